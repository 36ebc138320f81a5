"""Finds the client's transcripts, and streams the rows in them that a command asks for."""

import codecs
import json
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from ...core.text_files import MB
from .long_lines import with_short_strings

_PIECE_BYTES = 256 * 1024  # parsing can take 30 times the size of the text
_ROW_START = b'{"parentUuid"'
_SUBAGENT_FOLDER = "subagents"


class Transcript(NamedTuple):
    changed: float
    path: str
    size: int


class TranscriptReader:
    """It parses only the lines that hold one of `signs`, as that test costs far less.

    `report` gets the megabytes that are read, and their total.
    """

    def __init__(self, signs: tuple[bytes, ...], report: Callable[[int, int], None]) -> None:
        self.transcripts: list[Transcript] = []  # the latest first
        self.unread: dict[str, str] = {}  # each path with the reason
        self.damaged_lines = 0
        self.total_bytes = 0
        self._signs = signs
        self._report = report
        self._done_bytes = 0

    def find(self, folder: str, since: float, *, with_subagents: bool = True) -> None:
        """Those of subagents lie further down, beside their session's."""
        seen: set[str] = set()
        for parent, folders, names in os.walk(folder, onerror=self._note, followlinks=True):
            # People link a project's folder to another, so that a moved project keeps its past.
            if (real := os.path.realpath(parent)) in seen:
                folders.clear()
                continue
            seen.add(real)
            if not with_subagents and _SUBAGENT_FOLDER in folders:
                folders.remove(_SUBAGENT_FOLDER)
            for path in (os.path.join(parent, name) for name in names if name.endswith(".jsonl")):
                try:
                    facts = os.stat(path)
                except OSError as error:
                    self._note(error)
                    continue
                if stat.S_ISREG(facts.st_mode) and facts.st_mtime >= since:
                    self.transcripts.append(Transcript(facts.st_mtime, path, facts.st_size))
        self.transcripts.sort(reverse=True)
        self.total_bytes = sum(transcript.size for transcript in self.transcripts)

    def rows(self, transcript: Transcript) -> Iterator[dict[str, Any]]:
        try:
            with open(transcript.path, "rb", buffering=_PIECE_BYTES) as file:
                if file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                    self.unread[transcript.path] = "It was saved as UTF-16, and must be UTF-8"
                    return
                file.seek(0)
                for line in self._wanted_lines(file):
                    if row := self._parsed(line):
                        yield row
        except OSError as error:
            self._note(error, transcript.path)

    def _wanted_lines(self, file: BinaryIO) -> Iterator[bytes]:
        while line := self._piece(file):
            is_wanted = any(map(line.__contains__, self._signs))
            if len(line) == _PIECE_BYTES and not line.endswith(b"\n"):
                rest = self._rest_of_line(file)
                line = with_short_strings(chain([line], rest)) if is_wanted else b""
                for _ in rest:
                    pass
            if is_wanted:
                yield line

    def _rest_of_line(self, file: BinaryIO) -> Iterator[bytes]:
        while piece := self._piece(file):
            yield piece
            if piece.endswith(b"\n"):
                return

    def _piece(self, file: BinaryIO) -> bytes:
        piece = file.readline(_PIECE_BYTES)
        before = self._done_bytes // MB
        self._done_bytes += len(piece)
        if self._done_bytes // MB > before:
            self._report(before, max(self.total_bytes // MB, before))
        return piece

    def _parsed(self, line: bytes) -> dict[str, Any] | None:
        if (row := _json_object(line)) is not None:
            return row
        self.damaged_lines += 1
        # After a crash, the next row follows the unfinished one on the same line.
        start = line.rfind(_ROW_START)
        return _json_object(line[start:]) if start > 0 else None

    def _note(self, error: OSError, path: str = "") -> None:
        # The client deletes old transcripts, also while we read.
        if not isinstance(error, FileNotFoundError):
            self.unread[path or error.filename] = error.strerror or str(error)


def seconds(stamp: str) -> float | None:
    """The time that a row's stamp stands for."""
    try:
        moment = datetime.fromisoformat(stamp)
        return moment.timestamp() if 1970 < moment.year < 3000 else None
    except (ValueError, OverflowError, OSError):
        return None


def _json_object(line: bytes) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        row = json.loads(line.removeprefix(codecs.BOM_UTF8).decode(errors="replace"))
        return row if isinstance(row, dict) else None
    return None
