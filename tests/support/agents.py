"""Sessions of Codex and Copilot, played to the hooks with input captured from those agents."""

import io
import itertools
import json
import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from running import PAYLOADS

from sprag.config import paths
from sprag.config.plan import refresh_plan
from sprag.core import agent_runs, failures, folders
from sprag.hooks import dispatch

RULES = "<korean-rules>"
KOREAN_PROMPT = "빌드가 왜 실패하는지 알려 주세요."
ENGLISH = "The build fails because the cache is stale, so remove it and run the build again. " * 2
_seconds = itertools.count()


def switch_on(agent, *packs):
    file = paths.choices_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    chosen = "".join(f'{pack} = "on"\n' for pack in packs)
    file.write_text(f"version = 1\n[agents.{agent}.packs]\n{chosen}", "utf-8")
    refresh_plan()  # A hook would start a process for it.


def patch(*lines):
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch", ""])


def told(answer):
    """The context in an answer of either agent's format."""
    return answer.get("hookSpecificOutput", answer).get("additionalContext", "")


def later():
    moment = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=next(_seconds))
    return moment.strftime("%Y-%m-%dT%H:%M:%S.000Z")


class Session:
    """`entries` are the arguments of each hook that the agent starts for an event, in order."""

    def __init__(self, agent, capsys, monkeypatch):
        self.agent, self.capsys, self.monkeypatch = agent, capsys, monkeypatch
        self.entries = [["--agent", agent]]
        self.id = "0a1b2c"
        self.transcript = Path.home() / ".codex" / "rollout-0a1b2c.jsonl"
        if agent == "copilot":
            self.transcript = Path.home() / ".copilot" / "session-state" / self.id / "events.jsonl"
            monkeypatch.setenv("COPILOT_PROJECT_DIR", os.getcwd())
            monkeypatch.setenv("CLAUDE_PROJECT_DIR", os.getcwd())
        self.transcript.parent.mkdir(parents=True)
        self.transcript.touch()

    def payload(self, name, **fields):
        sent = json.loads((PAYLOADS / "agents" / self.agent / f"{name}.json").read_text("utf-8"))
        own = {"cwd": os.getcwd(), "transcript_path": str(self.transcript), "timestamp": later()}
        own["tool_use_id"] = own["timestamp"]
        parent = "parent_agent_id" if "parent_agent_id" in sent else "session_id"
        own[parent] = own["sessionId"] = self.id
        return {**sent, **{key: own[key] for key in own.keys() & sent.keys()}, **fields}

    def answers(self, name, **fields):
        """Those of the entries that said something."""
        raw = json.dumps(self.payload(name, **fields)).encode()
        outputs = []
        for entry in self.entries:
            self.monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
            self.capsys.readouterr()
            dispatch.main([name.partition(".")[0], *entry])
            outputs.append(self.capsys.readouterr().out)
        failing = failures.failing(agent_runs.folder(folders.state(), self.agent))
        assert not failing, failing
        return [json.loads(output) for output in outputs if output]

    def send(self, name, **fields):
        answers = self.answers(name, **fields)
        assert len(answers) <= 1
        return answers[0] if answers else {}

    def prompt(self, text, **fields):
        answer = self.send("UserPromptSubmit", prompt=text, **fields)
        if self.agent == "copilot":
            self.record("user.message", content=text)
        return told(answer)

    def shell(self, command, **fields):
        return told(self.send("PostToolUse.shell", tool_input={"command": command}, **fields))

    def reply(self, text, name="Stop", **fields):
        if self.agent == "codex":
            return self.send(name, last_assistant_message=text, **fields)
        self.record("assistant.message", content=text, toolRequests=[])
        return self.send(name, timestamp=self.record("hook.start"), **fields)

    def record(self, kind, by="", **data):
        """Adds a row to Copilot's transcript, and returns its time."""
        row = {"type": kind, "data": data, **({"agentId": by} if by else {}), "timestamp": later()}
        self.append(row)
        return row["timestamp"]

    def append(self, row):
        with self.transcript.open("a", encoding="utf-8") as file:
            print(json.dumps(row, ensure_ascii=False, separators=(",", ":")), file=file)
