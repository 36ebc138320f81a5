"""Reads a file that a shell wrote. The command's own words show which encoding it chose.

Windows PowerShell has three defaults, and appends in them whatever the file held before.
"""

from __future__ import annotations

from codecs import BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE

from ....clients.events import POWERSHELL
from ....clients.written import Written
from ....core.held_files import HOOK_SECONDS
from ....core.lint import MAX_BYTES
from ....core.text_files import plain_text, read_whole
from ....errors import SpragError
from ....prose.decoding import plain_lines
from .programs import APPENDED, REPLACED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ....clients.events import Event

_WIDE = "utf-16-le"
_WIDE_MARKS = (BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_BE)
_NOT_LETTERS = {code: " " for code in range(128) if not chr(code).isalpha()}
_SHORTEST = 2  # letters of a word; the bytes of one occur by chance
_SEARCH_BUDGET = 50_000_000  # bytes, for each encoding


def read_written(
    path: str, way: int, event: Event, encodings: list[str], log: Callable[[str], None]
) -> Written:
    """`log` hears why a file cannot be checked in full."""
    is_powershell = event.shell == POWERSHELL
    command = _unescaped(event.command) if is_powershell else event.command

    def in_part(text: str) -> Written:
        lines = plain_lines(text.replace("\0", ""))  # The NULs of UTF-16 would split a CRLF.
        return Written(lines, command=command, appended=way == APPENDED, is_part=True)

    raw, words = b"", []
    try:
        raw = read_whole(path, MAX_BYTES, HOOK_SECONDS)
        if is_powershell or not _is_valid(raw, "utf-8"):
            words = _words(command)[: _SEARCH_BUDGET // (len(raw) + 1)]
        used = _encodings_of(words, raw, ["utf-8", *encodings])
        if used and not (len(used) == 1 and _is_valid(raw, used[0])):
            rest = "It is not" if used[-1] == _WIDE else "Only the command's text is"
            log(f"{path} holds text in more than one encoding. {rest} checked.")
            return in_part("" if used[-1] == _WIDE else raw.decode(used[-1], "replace"))
        text = plain_lines(raw.decode(used[0])) if used else plain_text(raw, path, encodings)
    except SpragError as error:
        log(f"{error.cause} Only the command's text is checked.")
        return in_part(raw.decode("utf-8", "replace"))
    if any(word not in text and _is_lost(word, text) for word in words):
        log(f"{path} has question marks for text that its encoding cannot hold.")
    return Written(text, command="" if way == REPLACED else command, appended=way == APPENDED)


def _unescaped(command: str) -> str:
    """A match that follows `n in the command starts a line in the file."""
    return command.replace("`r", " ").replace("`n", " ").replace("`t", " ")


def _words(command: str) -> list[str]:
    """Those that encodings spell differently, the last ones first."""
    words = reversed(command.translate(_NOT_LETTERS).split())
    return [word for word in dict.fromkeys(words) if len(word) >= _SHORTEST and not word.isascii()]


def _encodings_of(words: list[str], raw: bytes, encodings: list[str]) -> list[str]:
    """Those in which `raw` holds one of the words. The last is the nearest to its end.

    What a byte order mark announces is left to the usual reading.
    """
    ends: dict[int, str] = {}  # Two code pages can spell a word alike. The first stands for both.
    may_end_wide = b"\0" in raw and not raw.startswith(_WIDE_MARKS)
    for encoding in [*encodings, _WIDE] if may_end_wide else encodings:
        spelt = (_spelt(word, encoding) for word in words)
        end = max((raw.rfind(one) for one in spelt if one), default=-1)
        if end >= 0 and encoding == "utf-8" and _is_valid(raw, encoding):
            return [encoding]
        ends.setdefault(end, encoding)
    return [ends[end] for end in sorted(ends) if end >= 0]


def _spelt(word: str, encoding: str) -> bytes:
    try:
        return word.encode(encoding)
    except UnicodeError:
        return b""


def _is_valid(raw: bytes, encoding: str) -> bool:
    """Whether all of `raw` can be in this encoding. UTF-16 is left to the usual reading."""
    if b"\0" in raw or raw.startswith(_WIDE_MARKS):
        return False
    try:
        raw.decode(encoding)
    except UnicodeError:
        return False
    return True


def _is_lost(word: str, text: str) -> bool:
    return len(word) > _SHORTEST and word.encode("ascii", "replace").decode() in text
