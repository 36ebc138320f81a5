from pathlib import Path

import pytest
from agents import ENGLISH, KOREAN_PROMPT, RULES, Session, later, patch, switch_on, told
from checking import BERNESE, PASSIVE, PLAIN, ZURICH

from sprag.clients import events
from sprag.clients.copilot import transcript
from sprag.clients.copilot.adapter import COPILOT

SUBAGENT = {"parent_agent_id": "0a1b2c", "session_id": "ff", "agent_id": "ff"}


@pytest.fixture
def copilot(capsys, monkeypatch):
    switch_on("copilot", "korean", "bern")
    session = Session("copilot", capsys, monkeypatch)
    session.rules = told(session.send("SessionStart"))
    return session


def test_a_new_file_and_an_edit_are_checked(copilot):
    Path("a.md").write_text(PASSIVE, "utf-8")
    created = {"path": "a.md", "file_text": PASSIVE}
    assert "line 1:" in told(copilot.send("PostToolUse", tool_input=created))
    new = "결과가 표에도 보여집니다."
    Path("b.md").write_bytes(f"{PASSIVE}{new}\n".replace("\n", "\r\n").encode())
    edit = {"path": "b.md", "old_str": PLAIN.strip(), "new_str": new}
    assert "- line 2:" in told(copilot.send("PostToolUse.edit", tool_input=edit))


@pytest.mark.parametrize("new", ["", "다."])
def test_an_edit_is_not_blamed_for_old_text(copilot, new):
    Path("a.md").write_text(PLAIN + PASSIVE, "utf-8")
    edit = {"path": "a.md", "old_str": "까?", "new_str": new}
    assert not copilot.send("PostToolUse.edit", tool_input=edit)


def test_the_shell_is_powershell_on_windows(monkeypatch):
    sent = {"tool_name": "Bash", "tool_input": {"command": "ls"}}
    with monkeypatch.context() as windows:
        windows.setattr("os.name", "nt")
        event = COPILOT.parse("PostToolUse", sent)
    assert event.shell == events.POWERSHELL


@pytest.mark.parametrize("chance", ["prompt", "read-only command", "other tool"])
def test_rules_return_once_at_the_next_chance_after_compaction(copilot, chance):
    copilot.entries.append(["--with", "korean"])
    go_on = {
        "prompt": lambda: copilot.prompt("Go on."),
        "read-only command": lambda: copilot.shell("ls"),
        "other tool": lambda: told(copilot.send("PostToolUse", tool_name="Read")),
    }[chance]
    for _ in range(2):
        assert not copilot.send("PreCompact")
        assert not copilot.shell("ls", **SUBAGENT)
        copilot.record("session.compaction_complete", success=True)
        assert go_on() == copilot.rules
        assert not go_on() and not copilot.prompt("Go on.")


def test_resuming_brings_back_only_what_was_given_at_the_start(copilot):
    rulebook = copilot.prompt(BERNESE)
    assert told(copilot.send("SessionStart.resume")) == copilot.rules
    assert len(copilot.prompt(BERNESE)) < len(rulebook) / 2


def test_a_finished_background_command_leaves_the_turn_as_it_was(copilot):
    copilot.prompt(KOREAN_PROMPT)
    copilot.prompt("<system_notification>\nShell command has completed.\n</system_notification>")
    assert copilot.reply(ENGLISH)["decision"] == "block"


def test_findings_and_returning_rules_share_one_answer(copilot):
    copilot.prompt(BERNESE)
    copilot.send("PreCompact")
    Path("a.md").write_text(PASSIVE, "utf-8")
    text = copilot.shell("make-text > a.md")
    assert "double-passive" in text and copilot.rules in text and "<bern-rules>" in text


def test_with_claude_codes_entries_alone_the_transcript_shows_a_compaction(copilot):
    copilot.entries = [["--with", "korean"]]
    copilot.prompt("Go on.")
    copilot.record("session.compaction_complete", success=False)
    copilot.record("session.compaction_complete", by="ff", success=True)
    assert not copilot.prompt("Go on.")
    copilot.record("session.compaction_complete", success=True)
    assert copilot.prompt("Go on.") == copilot.rules
    assert not copilot.prompt("Go on.")


def test_a_hook_that_misses_an_event_brings_its_rules_back_at_its_next(copilot):
    switch_on("copilot", "bern")
    copilot.send("PreCompact")
    assert not copilot.send("PostToolUse", tool_name="Read")  # Claude Code's entry has a matcher.
    copilot.entries.append(["--with", "korean"])
    assert copilot.shell("ls") == copilot.rules
    assert not copilot.shell("ls")


def test_what_one_hook_has_brought_back_another_does_not_repeat(copilot):
    copilot.send("PreCompact")
    assert told(copilot.send("PostToolUse", tool_name="Read")) == copilot.rules
    copilot.entries.append(["--with", "korean"])
    assert not copilot.shell("ls")


@pytest.mark.parametrize("is_signalled", [True, False])
def test_resuming_right_after_a_compaction_gives_each_rulebook_once(copilot, is_signalled):
    rulebook = copilot.prompt(BERNESE)
    if is_signalled:
        copilot.send("PreCompact")
    copilot.record("session.compaction_complete", success=True)
    assert told(copilot.send("SessionStart.resume")) == copilot.rules
    assert copilot.prompt(BERNESE) == rulebook


def test_the_hooks_after_a_tool_share_one_cap(copilot, project, monkeypatch):
    (project / "own.md").write_text("- Schryb Bärndütsch.\n" * 430, "utf-8")
    monkeypatch.setenv("BERNDEUTSCH_RULES", str(project / "own.md"))
    switch_on("copilot", "bern")
    copilot.entries.append(["--with", "korean"])
    copilot.prompt(BERNESE)
    copilot.send("PreCompact")
    text = "\n\n".join(map(told, copilot.answers("PostToolUse.shell")))
    assert 9_000 < len(text) <= 10_000
    assert copilot.rules in told(copilot.answers("UserPromptSubmit")[-1])


def test_a_patch_that_failed_is_checked_as_far_as_it_got(copilot):
    for name in ("added.md", "failed.md", "not-reached.md"):
        Path(name).write_text(PASSIVE, "utf-8")
    Path("changed.md").write_text(PLAIN + PASSIVE, "utf-8")
    line, other = PASSIVE.strip(), "+표에도 보여집니다."
    text = patch(
        *("*** Add File: added.md", f"+{line}"),
        *("*** Update File: changed.md", "@@", f" {PLAIN.strip()}", f"+{line}"),
        *("*** Update File: failed.md", "@@", "-missing", other),
        *("*** Add File: not-reached.md", other),
    )
    feedback = told(copilot.send("PostToolUseFailure", tool_input=text))
    assert [row for row in feedback.splitlines() if ".md" in row] == ["added.md:", "changed.md:"]


@pytest.mark.parametrize(
    ("tool", "given"),
    [("Write", {"path": "a.md", "file_text": PASSIVE}), ("Bash", {"command": "make-text > a.md"})],
)
def test_any_other_tool_that_failed_has_written_nothing(copilot, tool, given):
    Path("a.md").write_text(PASSIVE, "utf-8")
    assert not copilot.send("PostToolUseFailure", tool_name=tool, tool_input=given)


def test_the_last_answer_to_a_prompt_holds_the_earlier_ones(copilot):
    switch_on("copilot", "korean")
    copilot.entries.append(["--with", "bern"])
    copilot.send("PreCompact")
    last = told(copilot.answers("UserPromptSubmit", prompt=BERNESE)[-1])
    assert last.count(RULES) == last.count("<bern-rules>") == 1
    assert RULES not in copilot.prompt(BERNESE)


def test_our_feedback_is_no_prompt_of_the_users(copilot):
    copilot.prompt(KOREAN_PROMPT)
    assert not copilot.prompt(copilot.reply(ENGLISH)["reason"])
    assert not copilot.reply(ENGLISH)
    copilot.prompt("ok")
    assert copilot.reply(ENGLISH)["decision"] == "block"

    copilot.prompt(BERNESE)
    assert not copilot.prompt(copilot.reply(ZURICH)["reason"])
    assert "<bern-rules>" in told(copilot.send("SubagentStart"))


def test_feedback_that_the_user_asks_about_is_a_prompt(copilot):
    copilot.prompt(KOREAN_PROMPT)
    pasted = copilot.reply(ENGLISH)["reason"]
    for prompt in (f"{pasted}\n이게 무슨 뜻이에요?", f"{pasted}\n왜 두 번 나와요?\n{pasted}"):
        copilot.prompt(prompt)
        assert copilot.reply(ENGLISH)["decision"] == "block"
    copilot.prompt(f"{pasted}\nWhat is this?")
    assert not copilot.reply(ENGLISH)


def test_a_subagents_prompt_and_stop_are_not_the_users(copilot):
    copilot.prompt(KOREAN_PROMPT)
    assert not copilot.send("UserPromptSubmit.subagent", prompt=BERNESE)
    assert not copilot.reply(ENGLISH, **SUBAGENT)
    assert copilot.reply(ENGLISH)["decision"] == "block"


def test_a_subagents_writes_are_checked_in_its_parents_dialect(copilot):
    copilot.prompt(BERNESE)
    Path("a.md").write_text(ZURICH, "utf-8")
    assert "gaht" in copilot.shell("make-text > a.md", **SUBAGENT)


def test_a_late_reply_is_waited_for(copilot, monkeypatch):
    copilot.prompt(KOREAN_PROMPT)
    stopped = later()
    arrive = lambda _: copilot.record("assistant.message", content=ENGLISH)  # noqa: E731
    monkeypatch.setattr(transcript.time, "sleep", arrive)
    assert copilot.send("Stop", timestamp=stopped)["decision"] == "block"


@pytest.mark.parametrize("newest", ["nothing", "the prompt", "a tool call", "a subagent's reply"])
def test_no_other_text_is_judged_in_place_of_a_missing_reply(copilot, monkeypatch, newest):
    monkeypatch.setattr(transcript, "WAIT_SECONDS", 0)
    copilot.prompt("Why does the build fail?")
    copilot.reply(ENGLISH)
    copilot.send("UserPromptSubmit", prompt=KOREAN_PROMPT)
    if newest != "nothing":
        copilot.record("user.message", content=KOREAN_PROMPT)
    if newest == "a tool call":
        copilot.record("assistant.message", content=ENGLISH, toolRequests=[{"name": "bash"}])
    if newest == "a subagent's reply":
        copilot.record("assistant.message", by="ff", content=ENGLISH)
    assert not copilot.send("Stop")


def test_it_has_a_file_of_its_own(home, project, monkeypatch):
    monkeypatch.setenv("COPILOT_HOME", str(home / "other"))
    assert Path(COPILOT.settings_file("user", "")) == home / "other/hooks/sprag.json"
    shared = COPILOT.settings_file("project", str(project))
    assert Path(shared) == project / ".github/hooks/sprag.json"


def test_rules_come_once_if_the_first_prompt_overtakes_the_start(capsys, monkeypatch):
    switch_on("copilot", "korean")
    session = Session("copilot", capsys, monkeypatch)
    assert RULES in told(session.send("UserPromptSubmit", prompt=KOREAN_PROMPT))
    assert not session.send("SessionStart")
