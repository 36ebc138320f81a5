import os

import pytest
from running import payload
from systems import native

from sprag.clients import events
from sprag.clients.claude.adapter import CLAUDE
from sprag.clients.claude.samples import read_output, sample_payload
from sprag.clients.events import Answer, Event


def parsed(name, **fields):
    sent = payload(name, **fields)
    return CLAUDE.parse(sent["hook_event_name"], sent)


@pytest.mark.parametrize(
    ("source", "start"),
    [
        ("startup", events.FRESH),
        ("clear", events.FRESH),
        ("resume", events.RESUMED),
        ("compact", events.COMPACTED),
    ],
)
def test_how_a_session_starts(source, start):
    event = parsed("SessionStart.startup", source=source)
    assert (event.kind, event.start, event.session) == (events.START, start, "session-1")


def test_only_the_clients_notification_is_automatic():
    notification = parsed("UserPromptSubmit.task-notification")
    assert notification.is_automatic
    assert not parsed("UserPromptSubmit", prompt=f"What is {notification.prompt}").is_automatic
    assert not parsed("UserPromptSubmit.scheduled").is_automatic


def test_the_project_is_where_the_session_started(monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "/project")
    event = parsed("PostToolUse.Bash", cwd="/project/docs", duration_ms=1500)
    assert (event.project, event.ended_in) == (native("/project"), native("/project/docs"))
    assert event.most_seconds == 1.5


def test_a_file_tool_names_its_file_unless_it_failed():
    call = {"tool_name": "Write", "tool_input": {"file_path": "a.md", "content": "new"}}
    files = parsed("PostToolUse.Write", **call).files
    assert {path: read().text for path, read in files.items()} == {os.path.abspath("a.md"): "new"}
    assert not parsed("PostToolUseFailure", **call).files


def test_an_answer_has_only_the_keys_that_it_needs():
    event, answer = parsed("PostToolUse.Write"), Answer()
    assert CLAUDE.render(event, answer) == {}
    answer.context, answer.blocks, answer.notices = ["a", "b"], ["c"], ["d"]
    output = CLAUDE.render(event, answer)
    assert output == {
        "decision": "block",
        "reason": "c",
        "hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "a\n\nb"},
        "systemMessage": "d",
    }
    assert read_output(output) == (True, "d")


def test_what_to_register():
    assert CLAUDE.registrations({events.WRITE, events.START}) == {
        "SessionStart": None,
        "PostToolUse": "Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell",
        "PostToolUseFailure": "Bash|PowerShell",
    }


@pytest.mark.parametrize(("name", "kind"), CLAUDE.events.items())
def test_a_sample_is_read_back_as_it_was_meant(name, kind):
    sent = sample_payload(Event(kind, name, "s", "/project"), "the text", "/a.md")
    event = CLAUDE.parse(name, sent)
    texts = [event.prompt, event.command, event.read_reply()]
    texts += [read().text for read in event.files.values()]
    assert (event.kind, event.session, event.project) == (kind, "s", native("/project"))
    assert any("the text" in text for text in texts) == (kind not in ("start", "subagent"))
