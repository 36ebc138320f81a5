"""`sprag hooks test` says what the real client does with the same hook."""

import json
import os

import pytest
from hook_trials import (
    bash,
    handler,
    hook_ids,
    install_hooks,
    install_plugin,
    prints,
    specific,
    transcript_rows,
)
from real_client import all_text

pytestmark = pytest.mark.client

TOOLS = ["--allowedTools", "Bash,Agent,Write,Grep", "--permission-mode", "default"]
ENV = {"CLAUDE_CODE_STOP_HOOK_BLOCK_CAP": "1", "CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"}
DONE = {"text": "Done."}
AGENT = {"description": "Sub", "prompt": "Work.", "run_in_background": False}
SUBAGENT = [{"tool": "Agent", "input": AGENT}]
TASK = [{"tool": "TaskCreate", "input": {"subject": "One", "description": "A task"}}]
FINISH = {"tool": "TaskUpdate", "input": {"taskId": "1", "status": "completed"}}
# The commands never spell this word, so only their output can bring it to the model.
WORD, SAY_WORD = "MARKED", "printf 'MARK%s' ED"
MISSING = 'echo "can\'t open file: No such file or directory" >&2; exit 2'


def says_word(answer):
    return prints(answer).replace(WORD, "MARK\\u0045D")


def context(event):
    return says_word(specific(event, additionalContext=WORD))


def is_told(run):
    return any(WORD in all_text(request) for request in run.requests)


def has_failed_tool(run):
    return '"is_error": true' in json.dumps(run.requests[-1]["messages"])


def has_row(kind):
    return any(row.get("attachment", {}).get("type") == kind for row in transcript_rows())


def was_sent_back(_):
    return any("hookFeedback" in row for row in transcript_rows())


def is_cut_short(count):
    return lambda run: len(run.requests) < count


def never(_):
    return False


# Each event with the prompts and replies that start it, and the sign that the client has blocked.
SESSIONS = {
    "SessionStart": (["Hi"], [], is_cut_short(1)),
    "UserPromptSubmit": (["Hi"], [], is_cut_short(1)),
    "UserPromptExpansion": (["/greet"], [], is_cut_short(1)),
    "PostToolUse": (
        ["Hi"],
        [bash("true")],
        lambda run: len(run.requests) < 2 or has_row("hook_blocking_error"),
    ),
    "PostToolUseFailure": (["Hi"], [bash("exit 3")], lambda _: has_row("hook_blocking_error")),
    "PostToolBatch": (["Hi"], [bash("true")], is_cut_short(2)),
    "Stop": (["Hi"], [], lambda run: was_sent_back(run) or has_row("hook_stopped_continuation")),
    "SubagentStart": (["Hi"], SUBAGENT, is_cut_short(3)),
    "SubagentStop": (
        ["Hi"],
        SUBAGENT,
        lambda run: was_sent_back(run) or has_row("hook_stopped_continuation"),
    ),
    "PostModelSwitch": (["/model sonnet", "Hi"], [], never),
}
# On these the client records nothing, so only a block can be seen.
GATES = {
    "PreCompact": (["Hi", "/compact"], [], is_cut_short(2)),
    "PreModelSwitch": (["/model sonnet", "Hi"], [], lambda r: "opus" in r.requests[-1]["model"]),
    "TaskCreated": (["Hi"], TASK, has_failed_tool),
    "TaskCompleted": (["Hi"], [*TASK, FINISH], lambda r: WORD in all_text(r.requests[-1])),
}
ANSWERS = {
    "text": lambda _: SAY_WORD,
    "context": context,
    "exit 2": lambda _: f"{SAY_WORD} >&2; exit 2",
    "block": lambda _: says_word({"decision": "block", "reason": WORD}),
    "stop": lambda _: prints({"continue": False}),
    "strict failure": lambda _: handler(f"{SAY_WORD} >&2; exit 1", onFailure="block"),
    "missing script": lambda _: MISSING,
}
MAIN_EVENTS = ("SessionStart", "UserPromptSubmit", "PostToolUse", "Stop")


def cases(events):
    """All of them take minutes, so TEST_EVERY_VERDICT=1 must ask for that."""
    return [
        (event, name)
        for event in events
        for name in ANSWERS
        if os.environ.get("TEST_EVERY_VERDICT") or event in MAIN_EVENTS or name == "exit 2"
    ]


def outcome_in(rows, is_blocked, is_given):
    kinds = {row.get("attachment", {}).get("type") for row in rows}
    signs = {
        "blocks": is_blocked,
        "times-out": "hook_cancelled" in kinds,
        "fails": "hook_non_blocking_error" in kinds,
        "adds-context": is_given,
    }
    return next((outcome for outcome, is_seen in signs.items() if is_seen), "passes")


def verdict(sprag, hook, *options, **more):
    return sprag("hooks", "test", hook, "--json", *options, **more).json


@pytest.mark.parametrize(("event", "answer"), cases(SESSIONS))
def test_the_outcome_on_each_event(client, sprag, project, event, answer):
    (project / ".claude/commands").mkdir(parents=True)
    (project / ".claude/commands/greet.md").write_text("Greet me.")
    (hook,) = install_hooks({event: [ANSWERS[answer](event)]}, env=ENV)
    prompts, replies, is_blocked = SESSIONS[event]
    run = client.run(prompts, replies, TOOLS)
    seen = outcome_in(transcript_rows(), is_blocked(run), is_told(run))
    assert verdict(sprag, hook)["outcome"] == seen


@pytest.mark.parametrize(("event", "answer"), cases(GATES))
def test_what_blocks_on_the_other_gates(client, sprag, event, answer):
    (hook,) = install_hooks({event: [ANSWERS[answer](event)]}, env=ENV)
    prompts, replies, is_blocked = GATES[event]
    run = client.run(prompts, replies, TOOLS)
    assert (verdict(sprag, hook)["outcome"] == "blocks") == is_blocked(run)


def guard_answers():
    def decides(choice):
        return prints(specific("PreToolUse", permissionDecision=choice))

    deny, given = decides("deny"), context("PreToolUse")
    return [
        *("true", SAY_WORD, "exit 1", "exit 2", "kill -9 $$", "no-such-program", MISSING),
        *(deny, decides("allow"), decides("block"), given, f"{given}; exit 1"),
        *(f"{deny}; exit 1", f"{decides('allow')}; exit 2", f"echo Hi; {deny}", f"{deny}; echo Hi"),
        *(f"{deny}; {deny}", rf"printf '\357\273\277'; {deny}", f"sleep 3 & {deny}"),
        *("echo '{broken'", "echo '{broken}'", "echo '{broken}'; exit 2", "echo '[1]'"),
        *(prints({"decision": choice}) for choice in ("block", "deny", "approve", None)),
        *(prints({"permissionDecision": "deny"}), says_word({"additionalContext": WORD})),
        *(prints({"hookSpecificOutput": {"permissionDecision": "deny"}}), context("Stop")),
        *(prints({"a": float("nan")}), f"{prints({})}; exit 1", "echo ${CLAUDE_PLUGIN_ROOT}"),
        handler(f"{deny}; sleep 30", timeout=0.2),
        handler("sleep 30", timeout=0.2, onFailure="block"),
        handler("exit 1", onFailure="block"),
        handler("exit 2", **{"async": True}),
        handler("no-such-program", args=[]),
        handler("sh", args=["-c", 'test -d "$0" && exit 2', "${CLAUDE_PROJECT_DIR}"]),
    ]


def one_call_each(answers):
    handlers = [handler(each) if isinstance(each, str) else each for each in answers]
    guards = [{**each, "if": f"Bash(touch case-{n})"} for n, each in enumerate(handlers)]
    return guards, [bash(f"touch case-{n}") for n in range(len(guards))]


def test_every_form_of_a_guards_answer(client, sprag, project):
    guards, calls = one_call_each(guard_answers())
    hooks = install_hooks({"PreToolUse": guards})
    run = client.run(["Hi"], calls, TOOLS)
    rows = transcript_rows()
    told = [all_text(request).count(WORD) for request in run.requests]
    uses = [row["message"]["content"][0]["id"] for row in rows if is_tool_use(row)]
    seen = {}
    for n, guard in enumerate(guards):
        own = [row for row in rows if row.get("attachment", {}).get("toolUseID") == uses[n]]
        is_refused = not (project / f"case-{n}").exists()
        seen[n, guard["command"]] = outcome_in(own, is_refused, told[n + 1] > told[n])
    assert {key: verdict(sprag, hooks[key[0]])["outcome"] for key in seen} == seen
    assert len(set(seen.values())) == 5


def is_tool_use(row):
    return row["type"] == "assistant" and row["message"]["content"][0]["type"] == "tool_use"


def test_only_json_refuses_a_permission(client, sprag):
    deny = prints(specific("PermissionRequest", decision={"behavior": "deny"}))
    allow = prints(specific("PermissionRequest", decision={"behavior": "allow"}))
    strict = handler("exit 1", onFailure="block")
    answers = [deny, allow, "exit 2", f"{allow}; exit 2", prints({"decision": "block"}), strict]
    guards, calls = one_call_each(answers)
    hooks = install_hooks({"PermissionRequest": guards})
    client.run(["Hi"], calls, ["--permission-mode", "default"])
    decisions = [row["permissionDecision"] for row in transcript_rows() if "toolUseResult" in row]
    seen = [(each["decision"], each["source"]) == ("reject", "hook") for each in decisions]
    assert [verdict(sprag, hook)["outcome"] == "blocks" for hook in hooks] == seen


@pytest.mark.parametrize("units", [10_000, 10_001])
def test_the_size_cap(client, sprag, units):
    text = "😀" * 4_000 + "a" * (units - 8_000)
    (hook,) = install_hooks({"UserPromptSubmit": [f"echo {text}"]})
    is_whole = text in all_text(client.run(["Hi"]).requests[0])
    assert ("limit" not in verdict(sprag, hook)["explanation"]) == is_whole == (units == 10_000)


def test_the_same_calls_start_a_hook_with_if(client, sprag, project, home):
    rules = ["Bash(git commit *)", "Bash(git push:*)", "Bash(echo hi)", "Write(*.md)", "Grep(f*)"]
    rules += ["Write(src/**)", "Write(./.env)", "Write(~/*.md)", "Task", "Agent(general-purpose)"]
    commands = ["cd a && A=1 sudo git commit", "git commitx", "echo hi > f", 'git "push" x', "$X"]
    files = ["A.MD", "src/x/c.ts", "a/src/d.ts", ".env", "../out.md"]
    calls = [*map(bash, commands), *SUBAGENT, {"tool": "Grep", "input": {"pattern": "foo"}}]
    paths = [os.path.normpath(project / name) for name in files]
    calls += [{"tool": "Write", "input": {"file_path": path, "content": "x"}} for path in paths]
    guards = [handler(f"cat >> ~/log-{n}", **{"if": rule}) for n, rule in enumerate(rules)]
    hooks = install_hooks({"PreToolUse": [*guards, "cat >> ~/log-all; exit 2"]})
    client.run(["Hi"], calls, TOOLS)
    payloads = (home / "log-all").read_text().splitlines()
    assert len(payloads) == len(calls)
    for n, rule in enumerate(rules):
        log = home / f"log-{n}"
        started = log.read_text().splitlines() if log.exists() else []
        plans = [verdict(sprag, hooks[n], "--dry-run", "--payload", "-", stdin=p) for p in payloads]
        ours = [p for p, plan in zip(payloads, plans, strict=True) if plan["would_start"]]
        assert ours == started, rule


def test_a_plugins_hook_gets_the_same_words_and_variables(client, sprag, home):
    names = "GREETING CLAUDECODE CLAUDE_PROJECT_DIR CLAUDE_PLUGIN_(ROOT|DATA|OPTION_.*)"
    listing = f"env | grep -E '^({'|'.join(names.split())})=' | sort"
    script = f'{{ pwd; echo "$@"; {listing}; }} > ~/seen'
    words = [
        "${CLAUDE_PLUGIN_ROOT}",
        "${CLAUDE_PLUGIN_DATA}",
        "${user_config.colour}",
        "$HOME",
        "~",
    ]
    install_plugin({"SessionStart": [handler("sh", args=["-c", script, "sh", *words])]})
    options = {"kit@skills-dir": {"options": {"colour": "green"}}}
    install_hooks({}, env={"GREETING": "$HOME"}, pluginConfigs=options)
    client.run(["Hi"])
    seen = (home / "seen").read_text()
    (home / "seen").unlink()
    assert verdict(sprag, *hook_ids())["outcome"] == "passes"
    assert (home / "seen").read_text() == seen
    assert len(seen.splitlines()) == 8


def test_the_samples_have_the_keys_of_real_events(client, sprag, home, project):
    events = [*SESSIONS, *GATES, "PreToolUse", "PostCompact", "SessionEnd", "CwdChanged"]
    events += ["InstructionsLoaded", "MessageDisplay", "Setup"]
    (project / ".claude/commands").mkdir(parents=True)
    (project / ".claude/commands/greet.md").write_text("Greet me.")
    (project / "CLAUDE.md").write_text("Be brief.")
    hooks = install_hooks({event: [f"cat >> ~/{event}.log"] for event in events}, env=ENV)
    replies = [bash("cd .claude"), bash("exit 3"), *TASK, FINISH, *SUBAGENT, DONE, DONE]
    client.run(["/greet", "/compact", "/model sonnet", "Hi"], replies, [*TOOLS, "--init"])
    for event, hook in zip(events, hooks, strict=True):
        real = json.loads((home / f"{event}.log").read_text().partition("\n")[0])
        assert set(verdict(sprag, hook, "--dry-run")["payload"]) == set(real), event
