import json

import pytest
from auditing import handler, on, write

TOKEN = "ghp_" + "a1B2" * 9
BROKEN = '{\n  // mine\n  "hooks": {"stop": [{"command": "true"}]},\n  "model": "opus",\n}\n'


def test_no_settings_is_fine(sprag):
    ran = sprag("audit")
    assert ran.code == 0
    assert ran.out == "Claude Code has no settings files here, so it will run no hooks.\n"


def test_the_table_comes_before_the_findings(sprag, settings_path):
    write(settings_path, on("PostToolUse", handler("echo hi", timeout=5000), matcher="Edit"))
    ran = sprag("audit")
    row = next(line for line in ran.out.splitlines() if line.startswith("PostToolUse"))
    assert row.split() == ["PostToolUse", "Edit", "echo", "hi"]
    assert ran.out.index(row) < ran.out.index("settings.json:10:24: warning[timeout-ms]")
    assert (ran.code, sprag("audit", "--strict").code) == (0, 1)


def test_the_table_names_the_source_and_the_owner_where_they_differ(sprag, settings_path, project):
    write(project / ".claude" / "settings.json", on("Stop", handler("echo hi")))
    sprag("cohesion", "on")
    rows = [line.split() for line in sprag("audit").out.splitlines()]
    assert ["Stop", "*", "echo", "hi", "project", "-"] in rows


def test_lost_hooks_of_sprag_are_reported_once(sprag, settings_path):
    sprag("korean", "on")
    write(settings_path, {"model": "opus"})
    assert sprag("audit").out.count("[drift]") == 1
    assert len(sprag("audit", "--json").json["findings"]) > 1


def test_the_diff_of_a_repair_comes_after_the_findings(sprag, settings_path):
    write(settings_path, on("stop"))
    text = sprag("audit", "--fix", "--dry-run").out
    assert text.index("[unknown-event]") < text.index('+    "Stop"') < text.index("Would repair")


def test_a_fault_that_repeats_does_not_bury_the_others(sprag, settings_path):
    many = [handler(f"echo {number}", timeout=5000) for number in range(30)]
    write(settings_path, on("Stop", *many, handler(timeout="1")))
    text = sprag("audit").out
    assert (text.count("warning[timeout-ms]"), text.count("error[wrong-type]")) == (25, 1)
    assert "Found 1 error and 30 warnings" in text and "Not shown: 5 more" in text
    assert len(sprag("audit", "--json").json["findings"]) == 31


def test_json_names_files_as_given(sprag, project):
    write(project / "a.json", {"model": 3, **on("Stop")})
    ran = sprag("audit", "--json", "a.json")
    assert (ran.code, ran.json["version"]) == (1, 1)
    assert ran.json["files"] == [{"path": "a.json", "loads": False, "source": "file"}]
    assert [(f["path"], f["rule"]) for f in ran.json["findings"]] == [("a.json", "wrong-type")]
    assert [(h["runs"], h["state"]) for h in ran.json["hooks"]] == [(False, "file-ignored")]


def test_ci_formats_carry_the_findings(sprag, project):
    write(project / "a.json", {"model": 3})
    [result] = sprag("audit", "--format", "sarif", "a.json").json["runs"][0]["results"]
    assert result["ruleId"] == "wrong-type"
    assert sprag("audit", "--format", "github", "a.json").out.startswith("::error file=a.json,")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        pytest.param(" " * 6_000_000, "5 MB", id="large"),
        pytest.param('{"a":' * 101 + "1" + "}" * 101, "100 levels", id="deep"),
        pytest.param("// c\n" + "[" * 100_000, "", id="deep behind a comment"),
    ],
)
def test_a_file_that_cannot_be_audited_fails_without_stopping_the_rest(
    sprag, project, content, cause
):
    if content:
        write(project / "bad.json", content)
    ran = sprag("audit", "--json", "bad.json", write(project / "good.json", {}).name)
    assert (ran.code, cause in ran.err) == (1, True)
    assert {f["path"]: f["loads"] for f in ran.json["files"]} == {
        "bad.json": False,
        "good.json": True,
    }


@pytest.mark.parametrize("format", ["text", "json", "sarif", "github"])
@pytest.mark.parametrize("options", [(), ("--fix", "--dry-run")])
def test_secrets_and_control_characters_never_show(sprag, settings_path, format, options):
    hooks = {
        "Stop": [
            {"command": f"/gone/{TOKEN} \x1b[2J"},
            {"command": "a", "args": ["--token", "s3cr3t"]},
        ],
        "\x1b]0;\x9b": [],
    }
    text = json.dumps({"env": {"A": "hunter2"}, "hooks": hooks}, ensure_ascii=False)
    write(settings_path, text[:-1] + ",}")
    ran = sprag("audit", "--format", format, *options)
    assert "bad-shape" in ran.out
    for hidden in ("hunter2", "s3cr3t", TOKEN[4:12], "\x1b", "\x9b"):
        assert hidden not in ran.out + ran.err


def test_a_dry_run_shows_the_diff_and_writes_nothing(sprag, home, settings_path):
    write(settings_path, BROKEN)
    before = set(home.rglob("*"))
    assert "-  // mine" in sprag("audit", "--fix", "--dry-run").out
    assert (settings_path.read_text(), set(home.rglob("*"))) == (BROKEN, before)


def test_dry_run_alone_is_wrong_usage(sprag):
    assert sprag("audit", "--dry-run").code == 2


def test_fix_repairs_keeps_a_snapshot_and_reports_what_is_left(sprag, home, settings_path):
    write(settings_path, BROKEN.replace('"true"', '"true", "timeout": 5000'))
    ran = sprag("audit", "--fix", "--json")
    assert (ran.code, [f["rule"] for f in ran.json["findings"]]) == (0, ["timeout-ms"])
    expected = {**on("Stop", handler(timeout=5000)), "model": "opus"}
    assert json.loads(settings_path.read_text()) == expected
    assert "before audit --fix" in sprag("history").out
    assert sprag("audit", "--fix", "--json").json["changes"] == []


def test_fix_leaves_managed_and_read_only_files_alone(sprag, home, settings_path):
    managed = write(home / "managed/managed-settings.json", BROKEN)
    write(settings_path, BROKEN).chmod(0o444)
    ran = sprag("audit", "--fix")
    assert (ran.code, "read-only" in ran.err) == (1, True)
    assert managed.read_text() == settings_path.read_text() == BROKEN


def test_a_repair_does_not_hide_what_else_was_lost(sprag, settings_path):
    write(settings_path, {"model": "opus"})
    sprag("korean", "on")
    write(settings_path, {})
    assert "was overwritten and lost 1 entry (model)" in sprag("audit", "--fix").out


@pytest.mark.parametrize("overwritten", [None, "{}", '{"model": "opus",}'])
def test_drift_is_found_and_fixed(sprag, settings_path, overwritten):
    assert sprag("korean", "on").code == 0
    assert sprag("audit", "--strict").code == 0
    hooks = json.loads(settings_path.read_text())["hooks"]
    settings_path.unlink()
    if overwritten:
        write(settings_path, overwritten)
    assert {f["rule"] for f in sprag("audit", "--json").json["findings"]} & {
        "drift",
        "invalid-json",
    }
    assert sprag("audit", "--fix", "--strict").code == 0
    assert json.loads(settings_path.read_text())["hooks"] == hooks


def test_the_fix_for_a_read_only_file_is_shown_as_a_diff(sprag, settings_path):
    settings_path.write_text('{\n  "model": "opus",\n}\n')
    settings_path.chmod(0o444)
    ran = sprag("audit", "--fix")
    assert ran.code == 1 and '\n+  "model": "opus"\n' in ran.err


def test_skills_and_unread_files_show_no_secret_and_are_not_fixed(sprag, project):
    skill = "\ufeff---\nhooks:\n  stop:\n    - hooks:\n        - type: command\n"
    skill += f"          command: /gone --token s3cr3t {TOKEN}\n---\n"
    servers = '{"mcpServers": {"a": {"args": ["hunter2"]}},}'
    files = {project / ".claude/skills/a/SKILL.md": skill, project / ".claude/mcp.json": servers}
    for path, text in files.items():
        write(path, text)
    shown = sprag("audit", "--fix").out
    assert all(text in shown for text in ("skill a", "unknown-event", "unread-file"))
    assert not any(secret in shown for secret in ("s3cr3t", "hunter2", TOKEN[4:12]))
    assert {path: path.read_text("utf-8") for path in files} == files
