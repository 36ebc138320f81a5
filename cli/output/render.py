"""Prints results. Text from files passes through here, so control characters are made visible."""

import json
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NoReturn, TextIO

from ...core.terminal_width import width
from .result import Block, Diff, Fields, Grid, Result, Say, Tone, Verbatim

JSON_VERSION = 1
_COLOURS = {"good": "32", "warning": "33", "error": "31", "quiet": "2", "heading": "1"}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_DIFF_TONES: dict[str, Tone] = {"+": "good", "-": "error", "@": "quiet"}


def show(result: Result, *, as_json: bool = False) -> NoReturn:
    """Prints `result` and ends the command with its exit code."""
    if as_json:
        write_json({"version": JSON_VERSION, **result.data})
    else:
        write(result.blocks)
    sys.exit(result.exit_code)


def write(blocks: Iterable[Block], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    for block in blocks:
        text = "".join(f"{line}\n" for line in _lines(block, stream))
        # A console in a legacy code page cannot show every character.
        stream.write(text.encode(stream.encoding, "replace").decode(stream.encoding))
    stream.flush()


def write_json(document: object, *, indent: int | None = 2) -> None:
    """JSON is UTF-8 for whoever parses it, so on any other stream it is plain ASCII."""
    is_utf8 = sys.stdout.encoding.lower().replace("-", "") == "utf8"
    text = json.dumps(document, ensure_ascii=not is_utf8, indent=indent)
    print(_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text), flush=True)


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def short_path(path: Path | str) -> str:
    """`path` with the home folder as `~`."""
    try:
        return str("~" / Path(path).relative_to(Path.home()))
    except (ValueError, RuntimeError):
        return str(path)


def local_time(seconds: float | None) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _lines(block: Block, stream: TextIO) -> Iterator[str]:
    match block:
        case Say(text, tone, indent):
            for line in _wrap(printable(text), _columns(stream) - indent):
                yield " " * indent + _paint(line, tone, stream)
        case Verbatim(text, tone):
            for line in printable(text).removesuffix("\n").split("\n"):
                yield _paint(line, tone, stream)
        case Diff(text):
            for line in printable(text).splitlines():
                yield _paint(line, _DIFF_TONES.get(line[:1], "plain"), stream)
        case Fields(rows):
            margin = max((width(label) for label, _ in rows), default=0) + 2
            for label, value in rows:
                said = value if isinstance(value, Say) else Say(value)
                first, *rest = _lines(Say(said.text, said.tone, margin), stream)
                yield (printable(label) + first[width(label) :]).rstrip()
                yield from rest
        case Grid():
            yield from _grid_lines(block, stream)


def _grid_lines(grid: Grid, stream: TextIO) -> Iterator[str]:
    rows = [[printable(cell).expandtabs(2) for cell in row] for row in (grid.headers, *grid.rows)]
    columns = range(len(grid.headers))
    widths = [max(width(line) for row in rows for line in row[n].split("\n")) for n in columns]
    room = _columns(stream) - 2 * (len(widths) - 1)
    while (excess := sum(widths) - room) > 0 and max(widths) > 8:
        widths[widths.index(max(widths))] -= max(1, excess // len(widths) // 2)
    for number, row in enumerate(rows):
        cells = [list(_wrap(row[n], widths[n], break_words=True)) for n in columns]
        for depth in range(max(map(len, cells))):
            pieces = [cell[depth] if depth < len(cell) else "" for cell in cells]
            line = "  ".join(pieces[n] + " " * (widths[n] - width(pieces[n])) for n in columns)
            yield _paint(line.rstrip(), "plain" if number else "heading", stream)


def _columns(stream: TextIO) -> int:
    return max(40, shutil.get_terminal_size().columns) if stream.isatty() else sys.maxsize


def _wrap(text: str, columns: int, *, break_words: bool = False) -> Iterator[str]:
    """textwrap counts characters, not cells. Paths and commands stay whole unless in a table."""
    for paragraph in text.split("\n"):
        if width(paragraph) <= columns:
            yield paragraph
            continue
        line = ""
        for word in re.findall(r" *(?:`[^`]{1,40}`|[^ ])+", paragraph):
            if line and width(line + word) > columns:
                yield line
                line, word = "", word.lstrip(" ")
            line += word
            while break_words and width(line) > columns:
                fits = max(n for n in range(1, columns + 1) if n == 1 or width(line[:n]) <= columns)
                yield line[:fits]
                line = line[fits:]
        yield line


def _paint(text: str, tone: Tone, stream: TextIO) -> str:
    if not (text and tone in _COLOURS and stream.isatty()):
        return text
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return text if is_plain else f"\x1b[{_COLOURS[tone]}m{text}\x1b[0m"
