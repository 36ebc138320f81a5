"""A small editor for `sprag lsp`, for the tests and the benchmark. It shares no code with it."""

from __future__ import annotations

import json
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

Json = dict[str, Any]

_PATIENCE_SECONDS = 120
_PUBLISH = "textDocument/publishDiagnostics"


class Editor:
    def __init__(self, *arguments: str, **options: Any) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - closed with the server
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "sprag", "lsp", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            **options,
        )
        self.received: list[Json] = []
        self.shown: dict[str, Json] = {}  # the latest diagnostics, by URI
        self._incoming: queue.Queue[Json | None] = queue.Queue()
        self._numbers = count(1)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def start(self, folder: Path | None, capabilities: Json | None = None, **more: Any) -> Any:
        params = {"processId": None, "rootUri": folder and folder.as_uri(), **more}
        answer = self.request("initialize", {**params, "capabilities": capabilities or {}})
        self.notify("initialized", {})
        return answer

    def open(self, uri: str, text: str, language: str = "markdown") -> list[Json]:
        version = next(self._numbers)
        item = {"uri": uri, "languageId": language, "version": version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self.diagnostics(uri, version)

    def change(self, uri: str, text: str) -> list[Json]:
        return self.diagnostics(uri, self.type(uri, {"text": text}))

    def type(self, uri: str, *changes: Json) -> int:
        """Does not wait. Returns the new version."""
        document: Json = {"uri": uri, "version": (version := next(self._numbers))}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        return version

    def diagnostics(self, uri: str, version: int) -> list[Json]:
        self.wait(lambda: self.shown.get(uri, {}).get("version") == version)
        return list(self.shown[uri]["diagnostics"])

    def notify(self, method: str, params: Json | None = None) -> None:
        self.send({"method": method, "params": params})

    def request(self, method: str, params: Json | None = None) -> Any:
        number = next(self._numbers)
        self.send({"id": number, "method": method, "params": params})
        self.wait(lambda: bool(self.received) and self.received[-1].get("id") == number)
        if "error" in (answer := self.received[-1]):
            raise RuntimeError(answer["error"])
        return answer["result"]

    def send(self, message: Json) -> None:
        """A lone surrogate goes out as a byte that is not UTF-8."""
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False)
        self.send_bytes(body.encode("utf-8", "surrogateescape"))

    def send_bytes(self, body: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait(self, is_done: Callable[[], object]) -> None:
        while not is_done():
            if (message := self._incoming.get(timeout=_PATIENCE_SECONDS)) is None:
                raise RuntimeError(f"The server has ended, or broke the protocol: {self.log()}")
            self.received.append(message)
            if message.get("method") == _PUBLISH:
                self.shown[message["params"]["uri"]] = message["params"]
            elif "method" in message and "id" in message:
                self.send({"id": message["id"], "result": None})

    def params_of(self, method: str) -> list[Json]:
        return [message["params"] for message in self.received if message.get("method") == method]

    def log(self) -> str:
        self._log.seek(0)
        return self._log.read().decode("utf-8", "replace")

    def end(self) -> int:
        """Closes the server's input, and returns its exit code."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.close()
        try:
            return self.process.wait(_PATIENCE_SECONDS)
        finally:
            self.process.kill()
            self._reader.join()
            self.process.stdout.close()
            self._log.close()

    def _read(self) -> None:
        assert self.process.stdout
        try:
            while first := self.process.stdout.readline():
                size = int(first.removeprefix(b"Content-Length: "))
                while self.process.stdout.readline().strip():
                    pass
                self._incoming.put(json.loads(self.process.stdout.read(size)))
        finally:
            self._incoming.put(None)
