"""What holds for Codex and Copilot alike."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from agents import ENGLISH, KOREAN_PROMPT, RULES, Session, patch, switch_on, told
from checking import BERNESE, PASSIVE, ZURICH, replace_state_with_a_file
from running import PAYLOADS, hook_command, payload, spawn

from sprag.clients import borrower, events, registry
from sprag.core import agent_runs, failures, folders, ledger
from sprag.hooks import dispatch

BORROWED = ["--with", "korean"]


@pytest.fixture(params=["codex", "copilot"])
def session(request, capsys, monkeypatch):
    switch_on(request.param, "korean", "bern")
    return Session(request.param, capsys, monkeypatch)


def test_rules_come_once_at_the_start_and_to_subagents(session):
    assert RULES in told(session.send("SessionStart"))
    assert not session.prompt("Go on.")
    assert RULES in told(session.send("SubagentStart"))


def test_a_dialect_gets_its_rulebook_and_then_its_checklist(session):
    session.send("SessionStart")
    assert "bern" not in told(session.send("SubagentStart"))
    first, second = session.prompt(BERNESE), session.prompt(BERNESE)
    assert "<bern-rules>" in second and len(first) > 2 * len(second)
    assert "<bern-rules>" in told(session.send("SubagentStart"))
    assert "gaht" in session.reply(ZURICH)["reason"]


def test_a_write_gets_context_and_never_a_block(session):
    Path("a.md").write_text(PASSIVE * 2, "utf-8")
    text = patch("*** Update File: a.md", "@@", f" {PASSIVE}+{PASSIVE.strip()}")
    name = "PostToolUse.update" if session.agent == "codex" else "PostToolUse.patch"
    answer = session.send(name, tool_input={"command": text} if "update" in name else text)
    assert list(answer) == [{"codex": "hookSpecificOutput"}.get(session.agent, "additionalContext")]
    assert "the text is saved" in told(answer) and "Claude" not in told(answer)
    assert 'a.md:\n- line 2: "보여집니다"' in told(answer)


def test_a_shell_command_is_followed_from_where_it_started(session):
    Path("sub").mkdir()
    for name in ("sub/a.md", "a.md"):
        Path(name).write_text(PASSIVE, "utf-8")
    feedback = session.shell("cd sub; make-text > a.md")
    assert f"\n{Path('sub/a.md')}:" in feedback and "\na.md:" not in feedback


def test_a_reply_is_sent_back_once_in_each_turn(session):
    for turn in "12":
        session.prompt(KOREAN_PROMPT, turn_id=turn)
        answer = session.reply(ENGLISH, turn_id=turn)
        assert answer["decision"] == "block" and "English" in answer["reason"]
        assert not session.reply(ENGLISH, "Stop.retry", turn_id=turn)
        assert not session.reply(ENGLISH, turn_id=turn)
    session.prompt("Why does the build fail?", turn_id="3")
    assert not session.reply(ENGLISH, turn_id="3")


@pytest.mark.parametrize("with_own", ["no", "first", "last"])
def test_claude_codes_entries_serve_too_and_nothing_is_said_twice(session, with_own):
    own = session.entries[0]
    switch_on(session.agent, *([] if with_own == "no" else ["korean"]))
    session.entries = {"no": [BORROWED], "first": [own, BORROWED], "last": [BORROWED, own]}[
        with_own
    ]
    answer = session.send("SessionStart")
    assert RULES in told(answer) and ("additionalContext" in answer) == (session.agent == "copilot")
    Path("a.md").write_text(PASSIVE, "utf-8")
    assert "double-passive" in session.shell("make-text > a.md")
    for turn in "12":
        assert not session.prompt(KOREAN_PROMPT, turn_id=turn)
        assert session.reply(ENGLISH, turn_id=turn)["decision"] == "block"
    state = folders.state()
    assert agent_runs.last_run(state, session.agent, is_borrowed=True)
    assert bool(agent_runs.last_run(state, session.agent)) == (with_own != "no")


def test_entries_that_run_at_once_give_the_rules_once(session):
    def answers(name):
        sent = session.payload(name)
        commands = [hook_command(name.partition(".")[0], *entry) for entry in entries]
        with ThreadPoolExecutor() as pool:
            return "".join(pool.map(lambda command: spawn(command, sent).out, commands))

    entries = [session.entries[0], BORROWED, [*session.entries[0], *BORROWED]]
    assert answers("SessionStart").count(RULES) == 1
    if session.agent == "copilot":
        session.send("PreCompact")
    name = "PostToolUse.shell" if session.agent == "copilot" else "SessionStart.compact"
    assert answers(name).count(RULES) == 1


def test_each_agent_is_told_by_its_payload_whatever_it_has_inherited(monkeypatch):
    for name in ("COPILOT_PROJECT_DIR", "COPILOT_CLI", "CLAUDE_PROJECT_DIR", "CODEX_HOME"):
        monkeypatch.setenv(name, os.getcwd())
    for agent, folder in {"": "", "codex": "agents/codex", "copilot": "agents/copilot"}.items():
        captured = [json.loads(path.read_bytes()) for path in (PAYLOADS / folder).glob("*.json")]
        assert {borrower(sent) for sent in captured if isinstance(sent, dict)} == {agent}
    assert not borrower(payload("SessionStart.startup", timestamp="2026-01-01T00:00:00.000Z"))


def test_an_agents_choice_is_its_own(session, hook):
    assert not hook("SessionStart.startup").out
    switch_on(session.agent)
    assert not session.send("SessionStart")


def test_a_run_is_recorded_apart_even_with_every_pack_off(session, project):
    state = folders.state()
    session.send("SessionStart")
    assert [agent_runs.agent_of(one.session) for _, one in ledger.recent(state)] == [session.agent]
    user_file = registry.client(session.agent).settings_file("user", "")
    shared = agent_runs.entry_key(user_file, ["missing"], str(project))
    assert not agent_runs.last_run(state, session.agent, shared)
    switch_on(session.agent)
    session.entries[0] += ["--with", "missing"]
    session.send("SessionStart")
    assert agent_runs.last_run(state, session.agent, shared)
    assert [name for name in registry.NAMES if agent_runs.last_run(state, name)] == [session.agent]


def test_a_failure_is_marked_apart(session, sprag):
    state = folders.state()
    assert sprag("hook", "PostToolUse", "--agent", session.agent, stdin="[").code == 0
    assert list(failures.failing(agent_runs.folder(state, session.agent))) == ["PostToolUse"]
    assert not failures.failing(state)
    assert f"{session.agent} PostToolUse: " in Path(state, failures.LOG).read_text()
    session.shell("make-text > a.md")


@pytest.mark.parametrize("odd", [None, 7, [], {"path": 1, "command": []}, "\0", "\ud800"])
def test_fields_of_the_wrong_type_fail_nothing(session, odd):
    for path in (PAYLOADS / "agents" / session.agent).glob("*.json"):
        if path.stem.startswith("Stop") and session.agent == "copilot":
            session.monkeypatch.setattr("sprag.clients.copilot.transcript.WAIT_SECONDS", 0)
        sent = session.payload(path.stem)
        for kept in ((), ("tool_name", "session_id")):
            answer = session.send(path.stem, **dict.fromkeys(sent.keys() - set(kept), odd))
            assert "decision" not in answer


def test_without_a_state_folder_rules_and_checks_still_work(session, monkeypatch):
    replace_state_with_a_file(monkeypatch)
    assert RULES in told(session.send("SessionStart"))
    session.prompt(KOREAN_PROMPT)
    if session.agent == "codex":
        item = {"type": "UserMessage", "content": [{"type": "text", "text": KOREAN_PROMPT}]}
        session.append({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})
    assert session.reply(ENGLISH)["decision"] == "block"
    assert not session.reply(ENGLISH, "Stop.retry")


def test_an_unknown_agent_gets_silence(sprag):
    assert sprag("hook", "SessionStart", "--agent", "later", *BORROWED, stdin="{}").out == ""


def test_the_samples_for_doctor_provoke_each_answer(session, sprag, project):
    client = registry.client(session.agent)
    names = {kind: name for name, kind in client.events.items()}
    (path := project / "a.md").write_text(PASSIVE, "utf-8")
    for kind, text in [
        (events.START, ""),
        (events.SUBAGENT, ""),
        (events.WRITE, PASSIVE),
        (events.PROMPT, BERNESE),
        (events.REPLY, ZURICH),
    ]:
        event = events.Event(kind, names[kind], "sample", str(project))
        sent = json.dumps(client.sample_payload(event, text, str(path)))
        assert client.read_output(sprag("hook", event.name, *session.entries[0], stdin=sent).json)[
            0
        ]


def test_the_entries_do_not_depend_on_the_packs(session):
    client = registry.client(session.agent)
    assert client.registrations([events.START]) == dict.fromkeys(client.events)
    assert client.registrations([events.CARD]) == client.registrations([]) == {}


def test_each_agent_imports_no_other(session, sprag):
    def imported(sent, *arguments):
        command = hook_command("UserPromptSubmit", *arguments)[1:]
        ran = spawn([sys.executable, "-X", "importtime", *command], sent)
        return {line.rpartition("|")[2].strip() for line in ran.err.splitlines()}

    sprag("korean", "on")
    own = imported(session.payload("UserPromptSubmit"), *session.entries[0])
    of_claude = imported(payload("UserPromptSubmit"))
    assert dispatch.__name__ in own & of_claude
    words = ("codex", "copilot", "registry", "agent")
    assert not [name for name in of_claude if any(word in name for word in words)]
    assert {name for name in registry.NAMES[1:] if f"sprag.clients.{name}" in own} == {
        session.agent
    }
