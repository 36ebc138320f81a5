"""Runs sprag's commands and hooks the way a user and the client do."""

import io
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from systems import BARE_PATH, WINDOWS

PAYLOADS = Path(__file__).parent.parent / "data" / "payloads"
ROOT = Path(__file__).parent.parent.parent
SOURCE_FOLDERS = [init.parent for init in ROOT.glob("*/__init__.py")]


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def context(self):
        """What a hook's answer adds to the model's context."""
        answer = self.json if self.out else {}
        return answer.get("hookSpecificOutput", {}).get("additionalContext", "")


def payload(name, **fields):
    """Input captured from the real client, moved to the test's project."""
    captured = json.loads((PAYLOADS / f"{name}.json").read_text("utf-8"))
    captured.pop("workspace", None)
    return {**captured, "session_id": "session-1", "cwd": os.getcwd(), **fields}


def spawn(argv, stdin=b"", env=None, **options):
    """Runs a process. `stdin` is bytes, text or a JSON object."""
    if isinstance(stdin, dict):
        stdin = json.dumps(stdin, ensure_ascii=False)
    done = subprocess.run(
        argv,
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        env={**os.environ, **(env or {})},
        capture_output=True,
        timeout=300,
        **options,
    )
    return Ran(done.returncode, *(s.decode("utf-8", "replace") for s in (done.stdout, done.stderr)))


def spawn_sprag(*arguments, **options):
    return spawn([sys.executable, "-P", "-m", "sprag", *map(str, arguments)], **options)


def hook_command(event, *arguments):
    return [sys.executable, "-E", "-P", "-m", "sprag.hooks", event, *map(str, arguments)]


def run_hook(name, env=None, **fields):
    """Spawns the hook with the captured input `name`, such as "SessionStart.startup"."""
    sent = payload(name, **fields)
    ran = spawn(hook_command(sent["hook_event_name"]), sent, env)
    assert (ran.code, ran.err) == (0, "")
    return ran


@pytest.fixture
def sprag(capsys, monkeypatch):
    """Runs a command in this process, which is much quicker than `spawn_sprag`."""
    from sprag.cli.entry import main

    def run(*arguments, stdin=""):
        raw = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "argv", ["sprag", *map(str, arguments)])
        capsys.readouterr()
        code = 0
        with io.TextIOWrapper(tempfile.TemporaryFile(), "utf-8") as file:
            file.buffer.write(raw)
            file.seek(0)
            monkeypatch.setattr(sys, "stdin", file)
            try:
                main()
            except SystemExit as stop:
                code = stop.code or 0
        return Ran(code, *capsys.readouterr())

    return run


@pytest.fixture
def hook(sprag):
    """Like `run_hook`, in this process. Further arguments follow the event on the command line."""

    def run(name, *arguments, **fields):
        sent = payload(name, **fields)
        ran = sprag("hook", sent["hook_event_name"], *arguments, stdin=json.dumps(sent))
        assert (ran.code, ran.err) == (0, "")
        return ran

    return run


def registered_handlers(path):
    """Each event's handlers in a settings file."""
    hooks = json.loads(path.read_bytes()).get("hooks", {})
    return {e: [h for group in groups for h in group["hooks"]] for e, groups in hooks.items()}


def run_handler(handler, stdin, **options):
    """Starts a handler as the client does, in exec or shell form."""
    if "args" in handler:
        return spawn([handler["command"], *handler["args"]], stdin, **options)
    if WINDOWS:
        pytest.skip("needs /bin/sh")
    return spawn(["/bin/sh", "-c", handler["command"]], stdin, **options)


def path_with(folder, name, script):
    """A PATH without sprag, on which `name` is this shell script."""
    if WINDOWS:
        pytest.skip("needs scripts that start by their #! line")
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return str(folder) + os.pathsep + BARE_PATH


def path_with_sprag():
    return os.path.dirname(sys.executable) + os.pathsep + BARE_PATH
