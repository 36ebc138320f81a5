"""The hooks serve a client that shares no name, key or limit with Claude Code."""

import io
import json
import os
import sys
from pathlib import Path

import pytest
from checking import PASSIVE

from sprag.clients import events
from sprag.clients.written import Written
from sprag.core import failures, folders
from sprag.hooks import dispatch


class OtherClient:
    max_context = 2000

    def __init__(self):
        kinds = (events.START, events.PROMPT, events.WRITE, events.REPLY)
        self.events = {f"on-{kind}": kind for kind in kinds}

    def size(self, text):
        return len(text.encode())

    def memory_folders(self):
        return []

    def parse(self, name, payload):
        event = events.Event(self.events[name], name, "one-session", os.getcwd())
        event.prompt = text = payload.get("text", "")
        event.read_reply = lambda: text
        event.files = {payload["file"]: lambda: Written(text)} if "file" in payload else {}
        event.command = payload.get("run", "")
        return event

    def render(self, event, answer):
        return {"tell": "\n\n".join(answer.context), "insist": "".join(answer.blocks)}


@pytest.fixture
def send(sprag, monkeypatch, capsys):
    sprag("korean", "on")

    def run(name, **payload):
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode()))
        )
        dispatch.main([name], OtherClient())
        assert not failures.failing(folders.state())
        return json.loads(capsys.readouterr().out)

    return run


def test_the_rules_are_split_by_the_clients_own_measure(send, sprag):
    parts = [send("on-start")["tell"], *(send("on-prompt", text="Go.")["tell"] for _ in range(5))]
    assert all(len(part.encode()) <= OtherClient.max_context for part in parts)
    assert parts[1] and not parts[-1]
    lines = set(sprag("korean", "show").out.splitlines())
    assert lines <= set("\n".join(parts).splitlines())


def test_file_tools_and_shell_commands_are_checked(send):
    assert (
        "double-passive" in send("on-write", file=os.path.abspath("a.md"), text=PASSIVE)["insist"]
    )
    Path("b.md").write_text(PASSIVE, "utf-8")
    assert "b.md" in send("on-write", run="make-text > b.md")["insist"]


def test_a_reply_is_checked(send):
    send("on-prompt", text="빌드가 왜 실패하는지 알려 주세요.")
    assert "English" in send("on-reply", text="The cache is stale, so remove it. " * 6)["insist"]
