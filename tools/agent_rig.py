"""Runs the real Codex CLI or Copilot CLI against a mock model, cut off from everything else.

Agent and mock share fresh network and process namespaces with only a loopback interface, and the
agent gets a scratch home and none of our environment. Linux only: besides what claude_rig.py
needs, it uses `setsid`, `git` and `node`.
"""

from __future__ import annotations

import json
import os
import re
import select
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from claude_rig import DUMMY_KEY, enter_loopback, scratch_home, unshare_command
from mock_api import Json
from mock_openai import MockOpenAI, offers_tools, texts

DOWN, ENTER = "\x1b[B", "\r"
_LAYOUT = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]|\s")  # terminal control codes and white space
_URL = "{mock-url}"  # stands in for the mock's address until that is known
_CODEX_SETTINGS = (
    "model=gpt-6-sol",
    "model_provider=mock",
    f'model_providers.mock={{name="mock",base_url="{_URL}",env_key="MOCK_KEY"}}',
    "sandbox_mode=workspace-write",
    "check_for_update_on_startup=false",
    "analytics.enabled=false",
    "feedback.enabled=false",
    "features.daemon_auto_start=false",
    "features.daemon_updates=false",
    "features.remote_plugin=false",
    "features.apps=false",
)


@dataclass(frozen=True)
class _Program:
    options: Sequence[str]
    first_prompt: Sequence[str]  # the words in front of it
    next_prompt: Sequence[str]
    env: Mapping[str, str]


_PROGRAMS = {
    "codex": _Program(
        [word for setting in _CODEX_SETTINGS for word in ("-c", setting)],
        ["exec"],
        ["exec", "resume", "--last"],
        {"MOCK_KEY": DUMMY_KEY},
    ),
    "copilot": _Program(
        ["--allow-tool=write", "--allow-tool=shell"],
        ["-p"],
        ["--continue", "-p"],
        {
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_PROVIDER_BASE_URL": _URL,
            "COPILOT_PROVIDER_API_KEY": DUMMY_KEY,
            "COPILOT_MODEL": "gpt-4.1",
        },
    ),
}


@dataclass
class AgentRun:
    bodies: list[Json]
    output: str

    @property
    def requests(self) -> list[str]:
        """All that the model reads in each request, but for side queries without tools."""
        return ["\n".join(texts(one)) for one in self.bodies if offers_tools(one)]


@dataclass(frozen=True)
class AgentRig:
    """The agent works in `home`/project. `env` adds to the scrubbed environment."""

    agent: str  # codex or copilot
    program: Path
    home: Path
    env: Mapping[str, str] = field(default_factory=dict)
    timeout: float = 120  # for each process

    def run(
        self, prompts: Iterable[str], replies: Iterable[Json] = (), args: Sequence[str] = ()
    ) -> AgentRun:
        """One session, with a process for each prompt. mock_openai.py describes `replies`."""
        program = _PROGRAMS[self.agent]
        commands = [
            [*args, *(program.next_prompt if number else program.first_prompt), prompt]
            for number, prompt in enumerate(prompts)
        ]
        return self._isolate(commands, [], replies)

    def use_terminal(
        self, steps: Iterable[tuple[str, str]], replies: Iterable[Json] = ()
    ) -> AgentRun:
        """Uses the interactive program as a person does: waits for a text, then presses keys.

        A screen is redrawn only where it changes, so wait for short text on a line that was empty.
        """
        return self._isolate([[]], list(steps), replies)

    def approve(self) -> None:
        """Answers the dialogs on trust as a user would. The agent stores that in `home`."""
        if self.agent == "codex":
            steps = [("Trust and continue", ENTER), ("Trust all", DOWN + ENTER), ("shortcuts", "")]
        else:
            steps = [("remember", DOWN + ENTER), ("commands", "")]
        self.use_terminal(steps)

    def _isolate(
        self, commands: list[list[str]], steps: list[tuple[str, str]], replies: Iterable[Json]
    ) -> AgentRun:
        home, program = scratch_home(self.home), _PROGRAMS[self.agent]
        for name in ("project", "tmp"):
            (home / name).mkdir(parents=True, exist_ok=True)
        node = os.path.dirname(shutil.which("node") or "/usr/bin/node")
        env = {"PATH": os.defpath, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        env |= {"TMPDIR": str(home / "tmp"), **program.env, **self.env, "HOME": str(home)}
        env["PATH"] += os.pathsep + node
        subprocess.run(["git", "init", "-q", home / "project"], env=env, check=True)
        argv = [str(self.program.resolve()), *program.options]
        job = _Job([argv + words for words in commands], env, steps, list(replies), self.timeout)
        # With a process namespace, whatever the agent has detached ends with the job.
        own_processes = ["--pid", "--mount-proc", "--kill-child"]
        done = subprocess.run(
            [*unshare_command(), *own_processes, sys.executable, Path(__file__).resolve()],
            input=json.dumps(asdict(job)),
            capture_output=True,
            text=True,
            cwd=home / "project",
        )
        if done.returncode:
            raise RuntimeError(f"{self.agent} did not finish:\n{done.stderr}")
        return AgentRun(**json.loads(done.stdout))


@dataclass
class _Job:
    """What this file does when it is started again inside the namespaces."""

    commands: list[list[str]]
    env: dict[str, str]
    steps: list[tuple[str, str]]
    replies: list[Json]
    timeout: float

    def run(self) -> AgentRun:
        enter_loopback()
        api = MockOpenAI(self.replies)
        url = f"http://127.0.0.1:{api.server_port}/v1"
        env = {name: value.replace(_URL, url) for name, value in self.env.items()}
        start = self._in_terminal if self.steps else self._headless
        outputs = [start([word.replace(_URL, url) for word in argv], env) for argv in self.commands]
        return AgentRun(api.requests, b"".join(outputs).decode(errors="replace"))

    def _headless(self, argv: list[str], env: dict[str, str]) -> bytes:
        done = subprocess.run(
            argv, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=self.timeout
        )
        if done.returncode:
            sys.exit(f"exit code {done.returncode}: {done.stderr.decode(errors='replace')}")
        return done.stdout + done.stderr

    def _in_terminal(self, argv: list[str], env: dict[str, str]) -> bytes:
        import termios

        screen, terminal = os.openpty()
        termios.tcsetwinsize(terminal, (50, 140))
        argv = ["setsid", "--ctty", *argv]
        subprocess.Popen(argv, env=env, stdin=terminal, stdout=terminal, stderr=terminal)
        deadline = time.monotonic() + self.timeout
        output, seen = b"", 0
        for awaited, keys in self.steps:
            # A program may move the cursor in place of a space.
            while awaited.replace(" ", "").encode() not in _LAYOUT.sub(b"", output[seen:]):
                if time.monotonic() > deadline:
                    sys.exit(f"never saw {awaited!r} in {_LAYOUT.sub(b' ', output).split()[-200:]}")
                output += _read(screen, 0.2)
            output += _read(screen, 1)
            seen = len(output)
            for piece in filter(None, re.split(f"({ENTER})", keys)):  # One burst would be a paste.
                os.write(screen, piece.encode())
                output += _read(screen, 0.5)
        return output


def _read(screen: int, seconds: float) -> bytes:
    output, end = b"", time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0 and select.select([screen], [], [], left)[0]:
        output += os.read(screen, 65536)
    return output


if __name__ == "__main__":
    json.dump(asdict(_Job(**json.load(sys.stdin)).run()), sys.stdout)
