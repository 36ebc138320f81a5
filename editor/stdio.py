"""Runs the server over standard input and output, which carry nothing but the protocol."""

import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..config.dry_run import withholding_writes
from ..core.secrets import mask
from .command_parts import CommandParts
from .server import Server

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


def serve(pack_names: Sequence[str], parts: CommandParts) -> int:
    """The exit code. The protocol asks for 1 if the editor leaves without a shutdown."""
    incoming = _Incoming(io.FileIO(0, closefd=False))
    outgoing = _Outgoing(io.FileIO(os.dup(1), "w"))
    os.dup2(2, 1)  # What a library prints goes to the log.
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Masking("sprag lsp: %(message)s"))
    logging.basicConfig(level=logging.ERROR, handlers=[handler])
    # It calls each partial change unsupported, but the server applies those itself.
    logging.getLogger("pygls.workspace.text_document").disabled = True
    # pygls would wait for the thread that reads, and so for the next message.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with withholding_writes():
        server = Server(pack_names, parts)
        gc.freeze()  # lsprotocol's classes would be gone through at every full collection.
        gc.set_threshold(50_000)  # A check makes many objects at once, and few circles.
        server.start_io(incoming, outgoing)
    return 0 if server.is_shut_down else 1


class _Incoming(io.BufferedReader):
    def read(self, size: int | None = -1, /) -> bytes:
        """Neovim sends bytes that are not UTF-8 as they are. The change would be dropped."""
        text = super().read(size).decode("utf-8", "surrogateescape")
        return text.encode("utf-8", "surrogatepass")


class _Outgoing(io.BufferedWriter):
    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            written = super().write(data)
            self.flush()
        except OSError:
            # The editor is gone. Nothing is left to save, and the reading thread may never return.
            os._exit(1)
        return written


class _Masking(logging.Formatter):
    """A message that fails may quote a settings file."""

    def format(self, record: logging.LogRecord) -> str:
        return mask(super().format(record))
