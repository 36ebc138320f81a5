"""What `hooks test` says about an answer. tests/real_client/ compares this with the client."""

import pytest
from hook_trials import handler, hook_ids, install_hooks, install_plugin, prints, specific
from systems import needs_sh

from sprag.audit.client_facts import EVENTS
from sprag.user_hooks.tryout.event_facts import EVENT_FACTS

DENY = prints(specific("PreToolUse", permissionDecision="deny", permissionDecisionReason="No."))
MISSING = "echo 'No such file or directory' >&2; exit 2"


def gives(event):
    return prints(specific(event, additionalContext="Hi"))


def tried(sprag, event, hook):
    return sprag("hooks", "test", *install_hooks({event: [hook]}), "--json")


def test_every_event_of_the_client_is_known():
    assert set(EVENT_FACTS) == set(EVENTS)


@pytest.mark.parametrize(
    ("event", "hook", "outcome", "words"),
    [
        ("PreToolUse", "true", "passes", "as usual"),
        ("PreToolUse", "echo Hi", "passes", "does not see plain output"),
        ("PreToolUse", "exit 1", "fails", "must exit with code 2"),
        ("PreToolUse", "exit 2", "blocks", "gives no reason"),
        ("PreToolUse", MISSING, "blocks", "blocks every time"),
        ("PreToolUse", "kill -9 $$", "fails", "Signal 9"),
        ("PreToolUse", "no-such-program", "fails", "not found"),
        ("PreToolUse", DENY, "blocks", "refuses the tool call"),
        ("PreToolUse", f"{DENY}; exit 1", "blocks", "even after exit code 1"),
        ("PreToolUse", f"echo Hi; {DENY}", "passes", "counts as plain text"),
        ("PreToolUse", "echo '{\"decision\": '", "passes", "counts as plain text"),
        ("PreToolUse", "echo '{\"a\": 1,}'", "fails", "is not valid"),
        ("PreToolUse", prints({"decision": "deny"}), "fails", '"approve" or "block"'),
        ("PreToolUse", prints({"continue": "no"}), "fails", "boolean"),
        ("PreToolUse", prints({"hookSpecificOutput": {}}), "fails", "hookEventName"),
        ("PreToolUse", gives("Stop"), "fails", 'must be "PreToolUse", not "Stop"'),
        ("PreToolUse", prints({"permissionDecision": "deny"}), "passes", "at the top level"),
        ("PreToolUse", prints(specific("PreToolUse", permissionDecision="ask")), "passes", "asks"),
        ("PreToolUse", prints({"continue": False}), "blocks", "still runs the tool"),
        ("PreToolUse", handler("exit 1", onFailure="block"), "blocks", "onFailure"),
        ("PreToolUse", handler("exit 2", **{"async": True}), "passes", "never block"),
        ("PreToolUse", f"{prints({'async': True})}; exit 2", "passes", "never block"),
        ("PostToolUse", handler(gives("PostToolUse"), **{"async": True}), "adds-context", "later"),
        ("PostToolUse", handler("exit 2", asyncRewake=True), "adds-context", "wakes"),
        ("PermissionRequest", "exit 2", "fails", "behavior"),
        ("SessionStart", "echo Hi", "adds-context", "Claude gets"),
        ("SessionStart", "exit 2", "fails", "blocks nothing"),
        ("SessionStart", prints({"continue": False}), "passes", "no effect"),
        ("SessionStart", "printf %010001d 0", "adds-context", "limit is 10,000"),
        ("SessionEnd", gives("SessionEnd"), "fails", "takes no `hookSpecificOutput`"),
        ("Stop", gives("Stop"), "adds-context", "does not stop"),
        ("Stop", MISSING, "fails", "seems to be missing"),
        ("Notification", gives("Notification"), "passes", "not tested with the real Claude Code"),
        ("Elicitation", prints(specific("Elicitation", action="decline")), "blocks", "declines"),
        ("WorktreeCreate", "echo /some/where", "passes", "/some/where"),
        ("WorktreeCreate", "true", "fails", "makes no worktree"),
    ],
)
@needs_sh
def test_the_outcome_and_its_explanation(sprag, event, hook, outcome, words):
    ran = tried(sprag, event, hook)
    assert (ran.json["outcome"], ran.code) == (outcome, outcome == "fails")
    assert words in " ".join([ran.json["explanation"], *ran.json["notes"]])


@needs_sh
def test_a_plugins_missing_script_refuses_no_prompt(sprag):
    assert tried(sprag, "UserPromptSubmit", MISSING).json["outcome"] == "blocks"
    install_hooks({})
    install_plugin({"UserPromptSubmit": [handler(MISSING)]})
    assert sprag("hooks", "test", *hook_ids(), "--json").json["outcome"] == "fails"


@needs_sh
def test_the_text_gives_the_exit_code_the_outcome_and_the_reason(sprag):
    ran = sprag("hooks", "test", *install_hooks({"PreToolUse": ["echo Not now | rev >&2; exit 2"]}))
    assert "exit code 2" in ran.out
    assert "blocks: Claude Code refuses the tool call" in ran.out
    assert ran.out.count("won toN") == 1


@pytest.mark.parametrize("options", [[], ["--json"], ["--dry-run"], ["--dry-run", "--json"]])
@needs_sh
def test_secrets_are_masked(sprag, monkeypatch, options):
    token = "ghp_" + "a1B2" * 9
    monkeypatch.setenv("MY_TOKEN", "inherited-word")
    command = f'echo "$PLAIN $MY_TOKEN {token}"; cat >&2; exit 2'
    (hook,) = install_hooks({"UserPromptSubmit": [command]}, env={"PLAIN": "settings-word"})
    payload = f'{{"prompt": "{token}", "password": "typed-word"}}'
    ran = sprag("hooks", "test", hook, "--payload", "-", *options, stdin=payload)
    assert "***" in ran.out
    assert token not in ran.out
    assert "-word" not in ran.out


@needs_sh
def test_the_text_shows_the_sample_and_the_message_for_the_user(sprag):
    hook = handler(prints({"systemMessage": "Careful."}), **{"if": "Bash(git push *)"})
    out = sprag("hooks", "test", *install_hooks({"PreToolUse": [hook]})).out
    assert "a sample: Bash, git push sample" in out
    assert "so that no shell can run" in out
    assert "Message for you\n  Careful." in out
