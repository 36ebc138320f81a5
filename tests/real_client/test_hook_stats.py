"""`sprag hooks stats` counts the rows that the real client writes."""

import pytest
from hook_trials import bash, handler, install_hooks, prints, specific

pytestmark = pytest.mark.client

TOOLS = ["--allowedTools", "Bash,Agent"]
AGENT = {"description": "Sub", "prompt": "Work.", "run_in_background": False}
ONLY_ONCE = "grep -q 'active\":true' || "


def counts(sprag):
    hooks = sprag("hooks", "stats", "--json").json["hooks"]
    keys = ("runs", "failures", "timeouts", "blocks")
    return {hook["id"] or hook["event"]: tuple(hook[key] for key in keys) for hook in hooks}


def test_each_run_counts_once_for_its_own_hook(client, sprag):
    failed, blocked, passed = (1, 1, 0, 0), (1, 0, 0, 1), (1, 0, 0, 0)
    deny = prints(specific("PreToolUse", permissionDecision="deny"))
    expected = {
        "SessionStart": [
            (handler("exit 1", statusMessage="Checking"), failed),
            (handler("sh", args=["-c", "exit 3"]), failed),
            (handler("sleep 30", timeout=0.2), (1, 1, 1, 0)),
            ("echo Hi", passed),
            ("true", None),
        ],
        "UserPromptSubmit": [("grep -q Refused || exit 0; exit 2", blocked)],
        "PreToolUse": [
            (handler("exit 2", statusMessage="Guarding", **{"if": "Bash(rm *)"}), blocked),
            (handler(deny, **{"if": "Bash(mv *)"}), None),
        ],
        "PostToolUse": [
            (handler("exit 1", **{"if": "Bash(echo inside)"}), failed),
            (handler(f"{prints({})}; exit 2", **{"if": "Bash(echo inside)"}), blocked),
        ],
        "SubagentStop": [(f"{ONLY_ONCE}exit 2", blocked)],
        "Stop": [
            ("true", (2, 0, 0, 0)),
            ("echo Hi", (2, 0, 0, 0)),
            (handler("exit 1", statusMessage="Testing"), (2, 2, 0, 0)),
            (handler(f"{ONLY_ONCE}exit 2", statusMessage="Judging"), (2, 0, 0, 1)),
            (ONLY_ONCE + prints({"decision": "block"}), (2, 0, 0, 1)),
        ],
        "SessionEnd": [("exit 1", None)],
    }
    hooks = install_hooks({event: [h for h, _ in pairs] for event, pairs in expected.items()})
    replies = [bash("rm a"), bash("mv a b"), {"tool": "Agent", "input": AGENT}, bash("echo inside")]
    client.run(["Hi", "Refused"], replies, TOOLS)
    wanted = [count for pairs in expected.values() for _, count in pairs]
    named = {hook: count for hook, count in zip(hooks, wanted, strict=True) if count}
    assert counts(sprag) == {**named, "PreToolUse": blocked}


def test_a_fork_repeats_rows_that_count_once(client, sprag, home):
    failing, quiet = install_hooks({"UserPromptSubmit": ["exit 1"], "Stop": ["true"]})
    for options in ([], ["--continue"], ["--continue", "--fork-session"]):
        client.run(["Hi"], args=options)
    written = "".join(path.read_text() for path in home.glob(".claude/projects/*/*.jsonl"))
    assert written.count('"hook_non_blocking_error"') == 5
    assert counts(sprag) == {failing: (3, 3, 0, 0), quiet: (3, 0, 0, 0)}
