"""A project's links must not lead the audit to other files."""

import pytest
from auditing import handler, on, write
from systems import needs_file_name, needs_symlinks

from sprag.config.paths import Scope
from sprag.config.targets import Target, records_with
from sprag.daemon.checks.error_alerts import review_errors
from sprag.daemon.memory import FileMemory
from sprag.daemon.pass_report import PassReport

PRIVATE = '{"name": "marker", "hooks": {"stop": [{"command": "marker"}]},}'
MANIFEST = ".claude/skills/p/.claude-plugin/plugin.json"


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(target)


@pytest.mark.parametrize("format", ["text", "json", "sarif", "github"])
@pytest.mark.parametrize("options", [(), ("--fix",), ("--fix", "--dry-run")])
@pytest.mark.parametrize(
    ("name", "below"),
    [
        (".claude/settings.json", ""),
        (".claude/settings.local.json", ""),
        (".claude", "settings.json"),
        (".claude/skills/p/hooks/hooks.json", ""),
        (MANIFEST, ""),
    ],
)
@needs_symlinks
def test_an_outside_file_is_refused(sprag, home, project, name, below, format, options):
    write(home / ".claude/settings.json", on("Stop", handler(timeout=5000)))
    if "skills" in name:
        write(project / MANIFEST, {"name": "p"})
    content = PRIVATE.replace(",}", "}") if name == MANIFEST else PRIVATE
    outside = write(home / "outside" / below, content)
    link(project / name, home / "outside")
    ran = sprag("audit", "--format", format, *options)
    assert (ran.code, "marker" in ran.out + ran.err) == (1, False)
    assert all(word in ran.err for word in (str(project / name), str(outside), "--follow-links"))
    assert "timeout-ms" in ran.out
    assert outside.read_text() == content


@pytest.mark.parametrize("name", [".claude/settings.json", "config/other.json"])
@needs_symlinks
def test_naming_the_link_does_not_follow_it_but_the_flag_does(sprag, home, project, name):
    outside = write(home / "outside", PRIVATE)
    link(project / name, outside)
    ran = sprag("audit", "--fix", name)
    assert (ran.code, "marker" in ran.out + ran.err, outside.read_text()) == (1, False, PRIVATE)
    assert "marker" in sprag("audit", outside).out
    assert "marker" in sprag("audit", "--fix", "--follow-links", name).out
    assert '"Stop"' in outside.read_text()


@needs_symlinks
def test_a_refusal_does_not_read_as_a_clean_result(sprag, home, project, settings_path):
    write(settings_path, {})
    link(project / ".claude/settings.json", write(home / "outside", PRIVATE))
    out = sprag("audit").out
    assert "No hooks will run." not in out and "1 more file could not be audited" in out


@needs_symlinks
def test_a_link_within_the_project_is_followed(sprag, project):
    link(project / ".claude/settings.json", write(project / "shared/a.json", on("Stop")))
    assert len(sprag("audit", "--json").json["hooks"]) == 1


@needs_symlinks
def test_a_profile_may_be_linked_anywhere(sprag, home, tmp_path, monkeypatch):
    for name in ("settings.json", "settings.local.json"):
        write(tmp_path / name, on("Stop", handler(f"echo {name}")))
    link(home / ".claude", tmp_path)
    for folder in (home / "project", home):
        monkeypatch.chdir(folder)
        for named in ((), (home / ".claude/settings.json",)):
            ran = sprag("audit", "--json", *named)
            assert (ran.code, ran.json["hooks"][0]["command"]) == (0, "echo settings.json")


@needs_symlinks
def test_a_target_that_was_set_up_through_a_link_stays_allowed(sprag, home, project):
    path = project / ".claude/settings.local.json"
    link(path, write(home / "dotfiles/local.json", on("Stop")))
    target = Target(path, Scope.LOCAL, project, allowed_link=str(path.resolve()))
    write(target.record, records_with([target])[target.record])
    ran = sprag("audit", "--json")
    assert (ran.code, len(ran.json["hooks"])) == (0, 1)
    path.unlink()
    link(path, write(home / "other.json", on("Stop")))
    ran = sprag("audit", "--json")
    assert (ran.code, ran.json["hooks"]) == (1, [])


@needs_symlinks
def test_the_watchers_audit_says_nothing_of_an_outside_file(home, project):
    path = project / ".claude/settings.local.json"
    link(path, write(home / "outside", {"permissions": {"marker": {"PreToolUse": [1]}}}))
    memory, report = FileMemory(), PassReport()
    review_errors(Target(path, Scope.LOCAL, project), memory, report)
    [note] = report.notes
    assert (memory.alerts, str(home / "outside") in note, "marker" in note) == ([], True, False)


@pytest.mark.parametrize(
    "name", [".claude/settings.json", ".claude/settings.local.json", ".claude"]
)
@needs_symlinks
def test_a_link_that_leads_nowhere_is_one_finding(sprag, home, project, name):
    link(project / name, home / "gone")
    named = name if name.endswith(".json") else ".claude/settings.local.json"
    for words in ((), ("--fix",), (named,)):
        [finding] = sprag("audit", "--json", *words).json["findings"]
        assert (finding["rule"], str(home / "gone") in finding["message"]) == ("broken-link", True)
    assert not (home / "gone").exists()


@needs_file_name("a\nb")
def test_a_newline_in_a_name_starts_no_line(sprag, project):
    folder = project / ".claude/skills/d\n::warning::X\n"
    write(folder / ".claude-plugin/plugin.json", on("Stop", handler(timeout=5000)))
    out = sprag("audit").out
    assert "d\\n::warning::X\\n" in out
    assert not any(line.lstrip().startswith("::") for line in out.splitlines())


def test_a_secret_argument_is_not_named_as_a_script(sprag, settings_path):
    write(settings_path, on("Stop", handler("python3", args=["--token", "FAKE7abc.def"])))
    found = sprag("audit", "--json").json["findings"]
    assert found and not any("FAKE" in finding["message"] for finding in found)
