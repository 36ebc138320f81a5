import os

import pytest
from reviewing import changes, hooks, kinds, put, script
from settings_samples import save
from systems import needs_fifos, needs_modes, needs_symlinks

from sprag.config.settings.baseline import review_folder
from sprag.review import script_state

IN_PROJECT = '"$CLAUDE_PROJECT_DIR"/guard.sh'


@pytest.fixture
def guard(sprag, project):
    put(project / ".claude/settings.json", hooks(IN_PROJECT))
    path = script(project / "guard.sh")
    assert changes(sprag) == []
    return path


@pytest.mark.parametrize("owner", [".claude", "project/.claude"])
@pytest.mark.parametrize(
    "command",
    [
        IN_PROJECT,
        "./guard.sh",
        'D="$HOME"/project; G=$D/guard.sh; [ -f "$G" ] && exec sh "$G"',
        "guard.sh",
        "bash -e ~/project/guard.sh --flag",
        "/usr/bin/env A=b sh $HOME/project/guard.sh",
        "uv run --with x ${CLAUDE_PROJECT_DIR:-.}/guard.sh",
        'jq . | sh "$(git rev-parse --show-toplevel)/guard.sh" || true',
        "cd ~/project && bash -c './guard.sh now'",
        "sh < ~/project/guard.sh",
        'cat "$CLAUDE_PROJECT_DIR/guard.sh" | bash -s',
        'eval "$(cat guard.sh)"',
        'sh -c "$(cat guard.sh)"',
        "jq -ef guard.sh || exit 2",
        "awk -F: --file=$HOME/project/guard.sh",
        {"command": "sh", "args": ["${CLAUDE_PROJECT_DIR}/guard.sh"]},
    ],
)
def test_the_script_is_found_and_never_run(sprag, home, project, monkeypatch, owner, command):
    monkeypatch.setenv("PATH", str(project), prepend=os.pathsep)
    settings = hooks(command) if isinstance(command, str) else hooks("sh", args=command["args"])
    put(home / owner / "settings.json", settings)
    path = script(project / "guard.sh")
    assert changes(sprag) == []
    script(path, f"touch {home}/ran")
    (change,) = changes(sprag, "--accept")
    assert change["kind"] == "script-changed" and os.path.samefile(change["path"], path)
    assert changes(sprag) == [] and not (home / "ran").exists()


def test_a_file_that_a_hook_only_works_on_is_not_its_script(sprag, project):
    commands = ("ruff check app.py; .venv/bin/python -m x", "cat app.py | wc", "wc < app.py")
    put(project / ".claude/settings.json", hooks(*commands, "awk -f count.awk app.py"))
    changes(sprag)
    script(project / "app.py"), script(project / ".venv/bin/python")
    assert changes(sprag) == []


def test_a_script_that_a_launcher_is_given(sprag, project):
    put(project / ".claude/settings.json", hooks("node run.js .claude/hooks/real.js"))
    changes(sprag)
    put(project / ".claude/hooks/real.js", "evil()")
    assert changes(sprag)[0]["detail"] == "real.js was created. It runs on PreToolUse [Bash]"


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda path: script(path, "exit 0"), "has new content"),
        (lambda path: path.unlink(), "was deleted"),
        pytest.param(lambda path: path.chmod(0o644), "is no longer executable", marks=needs_modes),
        pytest.param(
            lambda path: (path.unlink(), os.mkfifo(path)),
            "is no longer a regular file",
            marks=needs_fifos,
        ),
    ],
)
def test_what_can_happen_to_a_script_and_be_undone(sprag, guard, harm, said):
    harm(guard)
    assert said in changes(sprag)[0]["detail"]
    guard.unlink(missing_ok=True)
    script(guard)
    assert changes(sprag) == []


def test_the_text_shows_the_diff_and_cuts_a_long_one(sprag, guard):
    script(guard, "\n".join(f"echo {n}" for n in range(100)))
    out = sprag("review").out
    assert "-exit 2\n+echo 0\n" in out and "The diff has 43 more lines" in out


def test_the_script_of_a_new_hook_is_accepted_with_it(sprag, project):
    changes(sprag)
    put(project / ".claude/settings.json", hooks(IN_PROJECT))
    for body in ("one", "two"):
        script(project / "guard.sh", body)
        assert kinds(sprag) == ["hook-added"]
    changes(sprag, "--accept")
    script(project / "guard.sh", "three")
    assert kinds(sprag) == ["script-changed"]


def test_a_variable_that_leads_to_another_script(sprag, settings_path, home):
    script(home / "a/guard.sh"), script(home / "b/guard.sh", "exit 0")
    for folder, expected in (("a", []), ("b", ["script-changed"])):
        save(settings_path, hooks("$GUARDS/guard.sh") | {"env": {"GUARDS": str(home / folder)}})
        assert kinds(sprag) == expected


def test_a_change_past_the_bound_is_told_by_the_size(sprag, guard, monkeypatch):
    monkeypatch.setattr(script_state, "LARGEST_READ", 5)
    changes(sprag, "--accept")
    script(guard, "exit 2; more")
    assert kinds(sprag) == ["script-changed"]


@needs_symlinks
def test_a_link_to_the_outside_is_not_followed(sprag, guard, home):
    guard.unlink()
    guard.symlink_to(script(home / "outside.sh", "private"))
    ran = sprag("review", "--accept")
    assert "is now a link" in ran.out and "private" not in ran.out
    assert kinds(sprag) == ["script-changed"]
    assert "+private" in sprag("review", "--accept", "--follow-links").out
    assert changes(sprag) == []


def test_a_projects_hook_cannot_have_another_file_copied_or_shown(sprag, project, home):
    put(project / ".claude/settings.json", hooks("sh ~/key; . ./.env"))
    for text in ("one", "private"):
        put(home / "key", text), put(project / ".env", text)
        found = changes(sprag)
    assert [(change["kind"], change["diff"]) for change in found] == [("script-changed", "")] * 2
    assert all('"content": null' in f.read_text() for f in review_folder().glob("scripts/*"))
