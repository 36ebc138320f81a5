"""Prints results. Names and text from files pass through here, and must stay mere text."""

import errno
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NoReturn, TextIO

from ...core.terminal_width import width
from ...errors import SpragError
from .console import obeys_escapes
from .result import Annotation, Block, Diff, Fields, Grid, Result, Say, Tone, Verbatim

JSON_VERSION = 1
_NARROWEST_WRAPPED = 12
_COLOURS = {"good": "32", "warning": "33", "error": "31", "quiet": "2", "heading": "1"}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_UNDECODED = re.compile("[\udc80-\udcff]+")  # bytes of a name, as Python holds them
# CI runners obey `##[` anywhere in a line, and `::` after its indent. `:::` is only Markdown.
_COMMAND_ANYWHERE = re.compile(r"##(?=(?:vso|teamcity)?\[)")
_COMMAND_AT_START = re.compile(r"(?m)^((?:[^\S\n]|[\xad\u200b-\u200f\u2060\ufeff])*)::(?!:)")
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
        is_annotation = isinstance(block, Verbatim) and isinstance(block.text, Annotation)
        if "::" in text and not is_annotation:
            text = _COMMAND_AT_START.sub(r"\1\\::", text)
        with _writing():
            # A console in a legacy code page cannot show every character.
            stream.write(text.encode(stream.encoding, "backslashreplace").decode(stream.encoding))
    flush(stream)


def write_json(document: object, *, indent: int | None = 2) -> None:
    """JSON is UTF-8 for whoever parses it, so on any other stream it is plain ASCII."""
    is_utf8 = sys.stdout.encoding.lower().replace("-", "") == "utf8"
    text = _as_utf8(json.dumps(document, ensure_ascii=not is_utf8, indent=indent))
    text = _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    with _writing():
        print(_without_commands(text), flush=True)


def write_bytes(raw: bytes) -> None:
    """The user's own data, as it is."""
    with _writing():
        sys.stdout.buffer.write(raw)
        sys.stdout.flush()


def flush(stream: TextIO) -> None:
    with _writing():
        stream.flush()


def printable(text: str) -> str:
    if text.replace("\n", "").isprintable():  # the usual case
        return _without_commands(text)
    text = _as_utf8(text.replace("\r\n", "\n"), "backslashreplace")
    return _without_commands(_CONTROL.sub(lambda match: ascii(match[0])[1:-1], text))


def one_line(name: str) -> str:
    """For a name that goes into a block of several lines."""
    return name.replace("\n", "\\n")


def short_path(path: Path | str) -> str:
    """`path` on one line, with the home folder as `~`."""
    try:
        return one_line(str("~" / Path(path).relative_to(Path.home())))
    except (ValueError, RuntimeError):
        return one_line(str(path))


def with_short_paths(message: str) -> str:
    """`message` with the home folder as `~`, except in commands: not every shell knows `~`."""
    home = os.path.expanduser("~").rstrip(os.sep)
    if not home:
        return message
    command_or_home = rf"(`[^`]*`)|(?<![^\s(]){re.escape(home)}(?={re.escape(os.sep)})"
    return re.sub(command_or_home, lambda match: match[1] or "~", message)


def local_time(seconds: float | None) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.errno == errno.EINVAL and sys.platform == "win32":  # its word for a closed pipe
            raise BrokenPipeError from None
        raise SpragError(
            f"Cannot write the output: {error.strerror or error}.",
            "Free some disk space or send it elsewhere, then run the command again.",
        ) from None


def _as_utf8(text: str, errors: str = "surrogateescape") -> str:
    """In an ASCII locale, a name that is sound UTF-8 arrives undecoded too."""
    return _UNDECODED.sub(
        lambda match: match[0].encode("utf-8", "surrogateescape").decode("utf-8", errors), text
    )


def _without_commands(text: str) -> str:
    """The escape is JSON's, so JSON, and a diff of it, still mean the same."""
    return _COMMAND_ANYWHERE.sub(r"#\\u0023", text)


def _lines(block: Block, stream: TextIO) -> Iterator[str]:
    match block:
        case Say(text, tone, indent):
            # A paragraph has no line breaks of its own, so any in it come from a name.
            yield from _paragraphs(one_line(text), tone, indent, stream)
        case Verbatim(text, "plain"):
            yield printable(text).removesuffix("\n")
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
                first, *rest = _paragraphs(said.text, said.tone, margin, stream)
                yield (printable(label) + first[width(label) :]).rstrip()
                yield from rest
        case Grid():
            yield from _grid_lines(block, stream)


def _paragraphs(text: str, tone: Tone, indent: int, stream: TextIO) -> Iterator[str]:
    for line in _wrap(printable(text), _columns(stream) - indent):
        yield " " * indent + _paint(line, tone, stream)


def _grid_lines(grid: Grid, stream: TextIO) -> Iterator[str]:
    rows = [[printable(cell).expandtabs(2) for cell in row] for row in (grid.headers, *grid.rows)]
    columns = range(len(grid.headers))
    widths = [max(width(line) for row in rows for line in row[n].split("\n")) for n in columns]
    room = _columns(stream) - 2 * (len(widths) - 1)
    # A column wraps at its spaces first. A word is cut only if that is not enough.
    words = [max(width(word) for row in rows for word in row[n].split() or [""]) for n in columns]
    floors = [max(word, _NARROWEST_WRAPPED) for word in words]
    widths = [min(wide, max(room, floor)) for wide, floor in zip(widths, floors, strict=True)]
    while sum(widths) > room and (loose := [n for n in columns if widths[n] > floors[n]]):
        widths[max(loose, key=widths.__getitem__)] -= 1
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
                fits = line.rfind("/", fits // 2, fits) + 1 or fits  # keeps a file's name whole
                yield line[:fits]
                line = line[fits:]
        yield line


def _paint(text: str, tone: Tone, stream: TextIO) -> str:
    if not (text and tone in _COLOURS) or os.environ.get("NO_COLOR") or not obeys_escapes(stream):
        return text
    return f"\x1b[{_COLOURS[tone]}m{text}\x1b[0m"
