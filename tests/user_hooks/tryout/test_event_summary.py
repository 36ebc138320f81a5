"""`--input` puts the user's own command, file or prompt into the event."""

import pytest
from hook_trials import install_hooks, python

BLOCKS_SECRET = "import sys; sys.exit(2 * ('secret' in sys.stdin.read()))"


def guard(event, matcher=None, **keys):
    (hook,) = install_hooks({event: [python(BLOCKS_SECRET, timeout=60, **keys)]}, matcher)
    return hook


@pytest.mark.parametrize(
    ("event", "matcher"),
    [("PreToolUse", "Bash"), ("PreToolUse", "Edit"), ("UserPromptSubmit", None)],
)
def test_a_guard_gets_the_text(sprag, event, matcher):
    hook = guard(event, matcher)
    assert "--input" in sprag("hooks", "test", hook).out
    assert sprag("hooks", "test", hook, "--input", "secret", "--json").json["outcome"] == "blocks"


def test_a_file_gets_its_full_path_and_is_not_made(sprag, project):
    hook = guard("PreToolUse", "Write", **{"if": "Write(docs/*)"})

    def plan(name):
        return sprag("hooks", "test", hook, "--input", name, "--dry-run", "--json").json

    assert plan("docs/a.md")["payload"]["tool_input"]["file_path"] == str(project / "docs/a.md")
    assert (plan("docs/a.md")["would_start"], plan("src/a.md")["would_start"]) == (True, False)
    assert not (project / "docs").exists()


def test_an_event_without_such_a_text_is_refused(sprag):
    hook = guard("Stop")
    ran = sprag("hooks", "test", hook, "--input", "x")
    assert ran.code == 1 and "--payload" in ran.err
    assert "--input" not in sprag("hooks", "test", hook).out


def test_a_run_that_passes_still_shows_what_the_audit_finds(sprag):
    (hook,) = install_hooks({"Stop": [python("pass", timeout=5000)]}, None)
    assert "If you meant milliseconds" in sprag("hooks", "test", hook).out


def test_the_current_folder_is_not_taken_for_a_password(sprag, project, monkeypatch):
    monkeypatch.setenv("PWD", str(project))
    monkeypatch.setenv("MYSQL_PWD", "correct-horse")
    ran = sprag("hooks", "test", guard("PreToolUse", "Edit"), "--input", "correct-horse", "--json")
    assert ran.json["payload"]["tool_input"]["file_path"] == str(project / "***")
