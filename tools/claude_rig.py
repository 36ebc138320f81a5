"""Runs the real Claude Code client against the mock API, cut off from everything else.

Client and mock share a fresh network namespace that has only a loopback interface, and the client
gets a scratch home and none of our environment. Linux only: it needs `unshare`, and either root
or unprivileged user namespaces.
"""

from __future__ import annotations

import contextlib
import io
import json
import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO

from mock_api import Json, MockAPI

DUMMY_KEY = "dummy-key-for-the-mock-api"
_STREAMING = ("-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json")


@dataclass
class Run:
    requests: list[Json]  # the bodies sent to /v1/messages, in order
    stdout: str
    stderr: str
    returncode: int  # negative if the process was stopped at the timeout

    @property
    def events(self) -> list[Json]:
        """The stream-json output of a session."""
        return [json.loads(line) for line in self.stdout.split("\n") if line.startswith("{")]


@dataclass(frozen=True)
class Rig:
    """User settings are read from `home`/.claude. `cwd` defaults to `home`/project.

    `env` adds to the scrubbed environment, and may replace PATH.
    """

    client: Path
    home: Path
    cwd: Path | None = None
    env: Mapping[str, str] = field(default_factory=dict)
    timeout: float = 120

    def run(
        self, prompts: Iterable[str], replies: Iterable[Json] = (), args: Sequence[str] = ()
    ) -> Run:
        """Sends `prompts` one after another to one `claude -p` session.

        `args` are further options, such as ["--allowedTools", "Write"] or ["--continue"].
        """
        return self._isolate([self.client.resolve(), *args, *_STREAMING], prompts, replies)

    def command(self, *args: str | Path) -> Run:
        """Runs a subcommand, such as `plugin list` or `doctor`."""
        return self._isolate([self.client.resolve(), *args], (), ())

    def drive(self, argv: Sequence[str | Path], replies: Iterable[Json] = ()) -> Run:
        """Runs any program, such as a tmux script, which finds the client in $RIG_CLIENT.

        The mock ends with that program, which must also end whatever it detached.
        """
        return self._isolate(argv, (), replies)

    def skip_first_run_dialogs(self) -> None:
        """Lets the interactive client go straight to its prompt."""
        state = self._profile() / ".claude.json"
        known = json.loads(state.read_bytes()) if state.exists() else {}
        known["hasCompletedOnboarding"] = True
        known["customApiKeyResponses"] = {"approved": [DUMMY_KEY[-20:]], "rejected": []}
        project = known.setdefault("projects", {}).setdefault(str(self._project()), {})
        project["hasTrustDialogAccepted"] = True
        state.write_text(json.dumps(known), "utf-8")

    def _isolate(
        self, argv: Sequence[str | Path], prompts: Iterable[str], replies: Iterable[Json]
    ) -> Run:
        job = _Job(
            argv=[str(word) for word in argv],
            env=self._environment(),
            cwd=str(self._project()),
            prompts=list(prompts),
            replies=list(replies),
            timeout=self.timeout,
        )
        inside = [*unshare_command(), sys.executable, __file__]
        done = subprocess.run(inside, input=json.dumps(asdict(job)), capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"could not run {argv[0]} in a namespace:\n{done.stderr}")
        return Run(**json.loads(done.stdout))

    def _environment(self) -> dict[str, str]:
        return {
            "PATH": os.defpath,
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            "TMPDIR": str(_made(scratch_home(self.home) / "tmp")),
            **self.env,
            "HOME": str(scratch_home(self.home)),
            "CLAUDE_CONFIG_DIR": str(self._profile()),
            "RIG_CLIENT": str(self.client.resolve()),
            "ANTHROPIC_API_KEY": DUMMY_KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }

    def _profile(self) -> Path:
        return _made(scratch_home(self.home) / ".claude")

    def _project(self) -> Path:
        return _made((self.cwd or scratch_home(self.home) / "project").resolve())


def scratch_home(home: Path) -> Path:
    import pwd

    # Tests change HOME, so only the account's own entry says which home is real.
    with contextlib.suppress(KeyError):
        if home.resolve() == Path(pwd.getpwuid(os.getuid()).pw_dir).resolve():
            raise ValueError("home must be a scratch folder")
    return home.resolve()


def can_isolate() -> bool:
    if sys.platform != "linux" or not shutil.which("unshare"):
        return False
    return subprocess.run([*unshare_command(), "true"], capture_output=True).returncode == 0


def unshare_command() -> list[str]:
    return ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]


def _made(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@dataclass
class _Job:
    """What this file does when it is started again inside the namespace."""

    argv: list[str]
    env: dict[str, str]
    cwd: str
    prompts: list[str]
    replies: list[Json]
    timeout: float

    def run(self) -> Run:
        enter_loopback()
        api = MockAPI(self.replies)
        with tempfile.TemporaryFile() as stderr:
            process = subprocess.Popen(
                self.argv,
                cwd=self.cwd,
                env={**self.env, "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{api.server_port}"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                start_new_session=True,
            )
            assert process.stdin and process.stdout
            deadline = threading.Timer(self.timeout, os.killpg, (process.pid, signal.SIGKILL))
            deadline.daemon = True
            deadline.start()
            stdout = _converse(process.stdin, process.stdout, self.prompts)
            process.wait()
            deadline.cancel()
            stderr.seek(0)
            errors = stderr.read().decode(errors="replace")
        return Run(api.requests, stdout.decode(errors="replace"), errors, process.returncode)


def _converse(stdin: IO[bytes], stdout: IO[bytes], prompts: list[str]) -> bytes:
    """Sends each prompt once the one before has its result, and returns all output."""
    output = io.BytesIO()
    # On a broken pipe the client has exited, and its standard error says why.
    with contextlib.suppress(BrokenPipeError), stdin:
        for prompt in prompts:
            message = {"type": "user", "message": {"role": "user", "content": prompt}}
            stdin.write(json.dumps(message).encode() + b"\n")
            stdin.flush()
            for line in stdout:
                output.write(line)
                if line.startswith(b"{") and json.loads(line).get("type") == "result":
                    break
    return output.getvalue() + stdout.read()


def enter_loopback() -> None:
    """Brings `lo` up. Refuses to go on in a namespace that has a real network."""
    import fcntl

    get_flags, set_flags, up = 0x8913, 0x8914, 0x1  # SIOCGIFFLAGS, SIOCSIFFLAGS, IFF_UP
    request = struct.Struct("16sH22x")
    with socket.socket() as sock:
        for _, name in socket.if_nameindex():
            _, flags = request.unpack(fcntl.ioctl(sock, get_flags, request.pack(name.encode(), 0)))
            if name != "lo" and flags & up:
                raise RuntimeError(f"not in an empty network namespace: {name} is up")
        fcntl.ioctl(sock, set_flags, request.pack(b"lo", up))


if __name__ == "__main__":
    json.dump(asdict(_Job(**json.load(sys.stdin)).run()), sys.stdout)
