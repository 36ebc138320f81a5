import pytest
from auditing import handler, on, write
from systems import needs_symlinks

from sprag.audit.run import audit_live

SCRIPT = "#!/bin/sh\necho tidy\n"
IN_PLUGIN = on("Stop", handler('sh "${CLAUDE_PLUGIN_ROOT}/hooks/tidy.sh"'))


def add_plugin(home, name):
    root = home / ".claude/skills" / name
    write(root / ".claude-plugin/plugin.json", {"name": name})
    write(root / "hooks/hooks.json", IN_PLUGIN)
    write(root / "hooks/tidy.sh", SCRIPT)


@pytest.mark.parametrize(
    ("settings", "text", "runs_twice"),
    [
        (on("Stop", handler("sh ~/.claude/hooks/tidy.sh")), SCRIPT, True),
        (on("Stop", handler('"$HOME"/.claude/hooks/tidy.sh')), SCRIPT, True),
        (on("Stop", handler("sh ~/.claude/skills/p/hooks/tidy.sh")), "", True),
        (on("Stop", handler("sh ~/.claude/hooks/tidy.sh")), SCRIPT.replace("tidy", "else"), False),
        (on("Stop", handler("sh ~/.claude/hooks/tidy.sh --all")), SCRIPT, False),
        (on("Stop", handler("MODE=all sh ~/.claude/hooks/tidy.sh")), SCRIPT, False),
        (on("SessionEnd", handler("sh ~/.claude/hooks/tidy.sh")), SCRIPT, False),
    ],
)
def test_a_script_in_settings_and_in_a_plugin(home, project, settings, text, runs_twice):
    add_plugin(home, "p")
    write(home / ".claude/settings.json", settings)
    write(home / ".claude/hooks/tidy.sh", text).chmod(0o755)
    found = [(f.rule, "runs twice" in f.message) for f in audit_live(project).findings]
    assert found == [("duplicate-handler", True)] * runs_twice


def test_two_plugins_may_share_a_launcher(home, project):
    add_plugin(home, "p"), add_plugin(home, "q")
    assert audit_live(project).findings == []


@needs_symlinks
def test_a_projects_script_is_not_opened_through_a_link(home, project):
    add_plugin(home, "p")
    write(
        project / ".claude/settings.json", on("Stop", handler('sh "$CLAUDE_PROJECT_DIR"/tidy.sh'))
    )
    (project / "tidy.sh").symlink_to(write(home / "private", SCRIPT))
    report = audit_live(project)
    assert (report.findings, list(report.unread)) == ([], [str(project / "tidy.sh")])
