"""A regular install in a temporary home, and the CPU time of programs that run there."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Words = Sequence[str | Path]


@dataclass
class Home:
    python: Path
    folder: Path
    rounds: int

    @property
    def env(self) -> dict[str, str]:
        moved = {"HOME": str(self.folder), "SPRAG_MANAGED_DIR": str(self.folder / "managed")}
        path = f"{self.python.parent}{os.pathsep}{os.environ['PATH']}"
        return {"PATH": path, "LANG": "C.UTF-8", **moved}

    @property
    def settings(self) -> Path:
        return self.folder / ".claude" / "settings.json"

    def sprag(self, *words: str | Path) -> Words:
        return [self.python.with_name("sprag"), *words]

    def hook(self, event: str) -> Words:
        settings = json.loads(self.settings.read_text("utf-8"))
        if event == "statusline":
            return ["/bin/sh", "-c", settings["statusLine"]["command"]]
        handler = settings["hooks"][event][-1]["hooks"][0]  # Other tools' come first.
        if "args" not in handler:
            return ["/bin/sh", "-c", handler["command"]]
        return [handler["command"], *handler["args"]]

    def run(self, words: Words, given: bytes = b"") -> tuple[float, bytes]:
        """CPU seconds and output."""
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
            stdin.write(given)
            stdin.seek(0)
            child = subprocess.Popen(
                words, stdin=stdin, stdout=stdout, env=self.env, cwd=self.folder
            )
            _, child.returncode, usage = os.wait4(child.pid, 0)
            stdout.seek(0)
            return usage.ru_utime + usage.ru_stime, stdout.read()

    def python_cost(self, code: str, given: bytes = b"") -> Callable[[], float]:
        return lambda: self.run([self.python, "-c", code], given)[0]

    def ratio(self, cost: Callable[[], float], baseline: Callable[[], float]) -> float:
        return statistics.median(1 / baseline() * cost() for _ in range(self.rounds))


def install(folder: Path) -> Path:
    """Gives its Python. An editable install would start more slowly."""
    kept = ("PATH", "PYTHON", "PIP_", "SSL_", "HTTP", "http")
    env = {name: value for name, value in os.environ.items() if name.startswith(kept)}
    env |= {"HOME": str(folder), "SPRAG_MANAGED_DIR": str(folder / "managed")}
    command: Words = ["sh", ROOT / "packaging/install.sh", "--no-input"]
    subprocess.run(command, env=env, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder / ".local/share/sprag/env/bin/python"
