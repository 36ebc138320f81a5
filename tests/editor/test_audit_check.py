"""Settings are audited from the unsaved text."""

import json
import sys

import pytest
from auditing import group, handler, on, write
from editing import (
    all_fixed,
    applied,
    as_reported,
    codes,
    hover,
    marked,
    quick_fixes,
    reported,
    wait_for_codes,
)
from systems import make_link


def pretty(settings):
    return json.dumps(settings, indent=2, ensure_ascii=False) + "\n"


STOP = json.dumps([group()])
REPAIRABLE = {
    "invalid-json": '{\r\n  // 😀\r\n  "model": "opus",\r\n}\r\n',
    "bom": "\ufeff" + pretty({"model": "opus"}),
    "duplicate-key": f'{{"hooks": {{"Stop": {STOP}}},\n "hooks": {{"SessionEnd": {STOP}}}}}',
    "unknown-event": pretty(on("stop")),
    "bad-shape": pretty({"hooks": {"Stop": [handler()]}}),
    "phantom-env": pretty(on("Stop", handler("echo $CLAUDE_PROJECT_DIR", shell="powershell"))),
    "duplicate-handler": pretty(on("Stop", handler(), handler())),
}
OTHERS = [
    "",
    '{"hooks": ',
    pretty({"env": {"😀": "\u2028"}, "model": 3, "permissions": {"deny": ["bash(rm *)"]}}),
    pretty(on("UserPromptSubmit", handler("python3 ~/gone.py"))),
    pretty(on("PreToolUse", handler(timeout=5000), matcher="Bash(git commit*)")),
]


@pytest.fixture
def path(project):
    return project / ".claude/settings.json"


@pytest.mark.parametrize(
    "name",
    [
        "project/.claude/settings.json",
        "project/.claude/settings.backup.json",
        ".claude/settings.json",
        ".claude/settings.local.json",
        "managed/managed-settings.json",
    ],
)
def test_findings_are_those_of_the_command(editor, sprag, home, name):
    path, rules = home / name, set()
    for text in (*OTHERS, *REPAIRABLE.values()):
        shown = editor.open(path.as_uri(), text, "json")
        write(path, text)
        assert as_reported(text, shown) == reported(sprag("audit", path, "--json")), text
        write(path, '{"cleanupPeriodDays": 0}')
        rules.update(codes(shown))
    assert rules & {"unknown-event", "unread-file"}


@pytest.mark.parametrize("rule", REPAIRABLE)
def test_a_quick_fix_ends_its_finding_as_the_command_does(editor, sprag, path, rule):
    uri, text = path.as_uri(), REPAIRABLE[rule]
    assert rule in codes(editor.open(uri, text, "json"))
    (fix,) = quick_fixes(editor, uri)
    assert codes(fix["diagnostics"]) == [rule]
    assert rule not in codes(editor.change(uri, applied(text, fix)))
    sprag("audit", "--fix", write(path, text))
    assert applied(text, fix) == path.read_bytes().decode()


def test_fixing_all_makes_no_repair_since_editors_do_it_on_save(editor, path):
    for rule, text in REPAIRABLE.items():
        assert rule in codes(editor.open(path.as_uri(), text, "json"))
        assert all_fixed(editor, path.as_uri(), text) == text


def test_a_quick_fix_makes_no_other_repair_and_is_not_offered_in_vain(editor, path):
    hooks = {"stop": [group()], "PreCommit": [group()], "SessionEnd": [handler()]}
    editor.open(path.as_uri(), text := pretty({"hooks": hooks}), "json")
    respell, _ = quick_fixes(editor, path.as_uri())
    assert marked(text, respell["diagnostics"]) == ['"stop"']
    assert applied(text, respell) == text.replace("stop", "Stop")


def test_drift_is_judged_and_repaired_in_the_buffer(editor, sprag, settings_path, home):
    sprag("korean", "on")
    uri, saved = settings_path.as_uri(), settings_path.read_text()
    files = {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}
    assert editor.open(uri, saved, "json") == []
    assert set(codes(editor.change(uri, text := '{"model": "opus"}'))) == {"drift"}
    (fix,) = quick_fixes(editor, uri)
    assert json.loads(applied(text, fix))["hooks"] == json.loads(saved)["hooks"]
    assert all_fixed(editor, uri, text) == text
    assert {file: file.read_bytes() for file in home.rglob("*") if file.is_file()} == files


def test_drift_is_found_in_a_projects_file_too(editor, sprag, path):
    sprag("korean", "on", "--scope", "project")
    assert editor.open(path.as_uri(), path.read_text(), "json") == []
    assert set(codes(editor.change(path.as_uri(), "{}"))) == {"drift"}


def test_a_script_outside_the_project_gets_a_note_before_the_first_save(editor, path, home):
    make_link(path.parents[1] / "stop.sh", outside := write(home / "private.sh", "true\n"))
    text = pretty(on("Stop", handler('sh "$CLAUDE_PROJECT_DIR/stop.sh"')))
    (note,) = editor.open(path.as_uri(), text, "json")
    assert str(outside) in note["message"]


def test_nothing_is_run_and_no_secret_is_sent(editor, path, project):
    secret = "sk-ant-api03-" + "Zx9Qw7Er5Ty3" * 4
    text = pretty(on("Stop", handler(f"touch {project}/ran; $(touch {project}/ran); ./{secret}")))
    assert editor.open(path.as_uri(), text, "json")
    assert list(project.iterdir()) == []
    assert secret not in json.dumps(editor.received)


def test_hover_explains_an_audit_rule(editor, path, sprag):
    (shown,) = editor.open(path.as_uri(), REPAIRABLE["unknown-event"], "json")
    value = hover(editor, path.as_uri(), **shown["range"]["start"])["contents"]["value"]
    assert sprag("explain", "unknown-event", "--json").json["summary"] in value


def test_other_files_are_followed(editor, path, project, settings_path):
    stop = handler(sys.executable, args=["${CLAUDE_PROJECT_DIR}/stop.py"])
    uri, settings = path.as_uri(), on("Stop", stop)
    assert codes(editor.open(uri, pretty(settings), "json")) == ["missing-program"]
    script = write(project / "stop.py", "pass\n")
    editor.notify("textDocument/didSave", {"textDocument": {"uri": script.as_uri()}})
    wait_for_codes(editor, uri, [])
    write(settings_path, settings)
    wait_for_codes(editor, uri, ["duplicate-handler"])


def test_a_mark_that_the_editor_hides_is_reported_without_a_fix(editor, path):
    write(path, "\ufeff{}")
    assert codes(editor.open(path.as_uri(), "{}", "json")) == ["bom"]
    assert quick_fixes(editor, path.as_uri()) == []


def test_only_claude_codes_settings_are_audited(editor, project, home, settings_path):
    make_link(settings_path, linked := write(home / "dotfiles/claude.json", {}))
    for file, expected in [
        (project / ".vscode/settings.json", []),
        (project / ".claude/other.json", []),
        (project / "inner/.claude/settings.json", ["invalid-json"]),
        (home / ".claude-work/settings.json", ["invalid-json"]),
        (linked, ["invalid-json"]),
    ]:
        assert codes(editor.open(file.as_uri(), "{,", "json")) == expected, file


def test_a_file_beyond_the_limits_gets_a_note(editor, path):
    (note,) = editor.open(path.as_uri(), '{"a": ' + "[" * 5000 + "]" * 5000 + "}", "json")
    assert str(path) in note["message"] and "code" not in note
