import pytest
from settings_samples import document, group, stop

from sprag.config.settings.missing import find_missing


def hook(given, **extra):
    handler = {"type": "command", "command": given} if isinstance(given, str) else given
    return group(handler, **extra)


def missing(before, after, **options):
    found = find_missing(document(stop(*before)), document(stop(*after)), **options)
    return [entry.name for entry in found.lost], [entry.name for entry in found.edited]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("echo done", "echo done --loud"),
        ("echo done", "echo all done"),
        ("echo done", "echo done2"),
        ("echo done", "echo 'done!' >> log.txt"),
        ("ruff check --fix .", "uv run ruff check ."),
        ("guard.sh strict", "guard.sh lax"),
        ("~/old/guard.sh", 'bash "$CLAUDE_PROJECT_DIR"/new/guard.sh 2>&1 || true'),
        ("python3 hooks/guard.py", "cd hooks && DEBUG=1 uv run guard.py"),
        ("check-v1.sh", "check-v2.sh"),
        ("tidy.sh", "if [ -x tidy.sh ]; then tidy.sh; fi"),
        ("tidy.sh", "sh -c 'tidy.sh --all'"),
        ("npx prettier@2 --write .", "npx prettier@3 --write ."),
        (r"pwsh -File C:\hooks\guard.ps1", r"pwsh -NoProfile -File D:\tools\guard.ps1"),
        ("node guard.js", {"command": "node", "args": ["/opt/guard.js"]}),
        ("guard", {"command": "guard", "if": "Bash(git *)"}),
        ({"url": "http://localhost:1/hook"}, {"url": "https://localhost:2/hook?v=2"}),
        ({"prompt": "Check that the tests ran."}, {"prompt": "Check that all the tests passed."}),
    ],
)
def test_an_edited_hook_is_not_lost(old, new):
    lost, edited = missing([hook(old)], [hook(new)])
    assert (lost, len(edited)) == ([], 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("echo done", "notify-send done"),
        ("echo done", "echo other"),
        ("echo hook-a", "echo unrelated"),
        ("make lint", "make test"),
        ("cat ~/.claude/context/rules.md", "cat ~/.claude/context/todo.md"),
        ("npm run lint", "npm run test"),
        ("ruff check .", "ruff format ."),
        ("python3 ~/.claude/hooks/guard.py", "python3 ~/.claude/hooks/sound.py"),
        ("python -m guard", "python -m sound"),
        ("python -c 'import guard'", "python -c 'print(1)'"),
        ("node ~/guard/index.js", "node ~/sound/index.js"),
        ("~/guard/hook.sh", "~/sound/hook.sh"),
        ("pwsh -File guard.ps1", "pwsh -File sound.ps1"),
        ("pwsh -File C:/Users/ada/hooks/guard.ps1", "pwsh -File C:/Users/ada/hooks/sound.ps1"),
        ("cd app && guard.sh", "cd app && sound.sh"),
        ("jq -r .path | xargs prettier", "jq -r .path | xargs eslint"),
        ("jq -r .path | xargs prettier", "jq -r .path"),
        ({"url": "http://localhost/guard"}, {"url": "http://localhost/metrics"}),
        ({"prompt": "Check that the tests ran."}, {"prompt": "Is the answer polite?"}),
        ({"server": "s", "tool": "guard"}, {"server": "s", "tool": "log"}),
        ("guard.sh", "'unclosed"),
        ("guard.sh", ""),
        ("guard.sh", {"command": 1, "args": [None]}),
        ("guard.sh", {}),
    ],
)
def test_an_unrelated_hook_does_not_stand_for_a_lost_one(old, new):
    lost, edited = missing([hook(old)], [hook(new)])
    assert (len(lost), edited) == (1, [])


def test_another_matcher_is_an_edit_only_of_the_same_command():
    old = [hook("guard.sh shell", matcher="Bash")]
    assert missing(old, [hook("guard.sh shell", matcher="Bash|Edit")]) == ([], ["guard.sh shell"])
    assert missing(old, [hook("guard.sh files", matcher="Edit")]) == (["guard.sh shell"], [])


def test_a_hook_that_was_there_before_is_no_edit_of_its_twin():
    kept = hook("guard.sh", matcher="Edit")
    assert missing([hook("guard.sh", matcher="Bash"), kept], [kept]) == (["guard.sh"], [])


def test_a_new_hook_stands_for_the_closest_old_one_alone():
    old = [hook("run.sh lint"), hook("run.sh test")]
    assert missing(old, [hook("run.sh test --fast")]) == (["run.sh lint"], ["run.sh test"])


def test_a_hook_on_another_event_is_no_edit():
    moved = {"hooks": {"SessionEnd": [hook("guard.sh")]}}
    assert find_missing(document(stop(hook("guard.sh"))), document(moved)).edited == []


def test_by_hand_the_same_program_is_enough():
    old = [hook("echo done")]
    assert missing(old, [hook("echo finished")], by_hand=True) == ([], ["echo done"])
    assert missing(old, [hook("notify-send hi")], by_hand=True) == (["echo done"], [])
