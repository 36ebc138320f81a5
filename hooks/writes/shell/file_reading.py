"""Reads a file that a shell wrote. The command's own words show which encoding it chose.

Windows PowerShell has three defaults, and appends in them whatever the file held before.
"""

from __future__ import annotations

from ....clients.events import POWERSHELL
from ....clients.written import Written
from ....core.held_files import HOOK_SECONDS
from ....core.lint import MAX_BYTES
from ....core.text_files import plain_text, read_whole
from ....errors import SpragError
from ....prose.decoding import plain_lines
from . import damage
from .damage import WIDE_MARKS
from .programs import APPENDED, REPLACED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ....clients.events import Event

_WIDE = "utf-16-le"
_NOT_LETTERS = {code: " " for code in range(128) if not chr(code).isalpha()}
_SHORTEST = 2  # letters of a word; the bytes of one occur by chance
_SEARCH_BUDGET = 50_000_000  # bytes, for each encoding


def read_written(
    path: str,
    way: int,
    *,
    event: Event,
    sought: list[str],
    encodings: list[str],
    log: Callable[[str], None],
) -> Written:
    """`log` hears why a file cannot be checked in full."""
    command = _unescaped(event.command) if event.shell == POWERSHELL else event.command
    written = Written("", command=command, sought="\n".join(sought), appended=way == APPENDED)
    raw = b""
    try:
        raw = read_whole(path, MAX_BYTES, HOOK_SECONDS)
        used = [] if _is_valid(raw, "utf-8") else _encodings_used(command, raw, encodings)
        if damage.is_mixed(raw, used, appended=written.appended):
            written.damage = damage.MIXED
        if written.damage or (used and not (len(used) == 1 and _is_valid(raw, used[0]))):
            log(f"{path} has text in more than one encoding. Only a part of it is checked.")
            last = used[-1] if used else _WIDE  # Where UTF-16 starts in a file cannot be told.
            return _in_part(written, "" if last == _WIDE else raw.decode(last, "replace"))
        written.text = (
            plain_lines(raw.decode(used[0])) if used else plain_text(raw, path, encodings)
        )
    except SpragError as error:
        log(f"{error.cause} Only the command's text is checked.")
        return _in_part(written, raw.decode("utf-8", "replace"))
    if damage.has_lost_letters(written.text, command, written.sought):
        written.damage = damage.LOST
    if way == REPLACED:
        written.command = ""
    return written


def _in_part(written: Written, text: str) -> Written:
    written.text = plain_lines(text.replace("\0", ""))  # The NULs of UTF-16 would split a CRLF.
    written.is_part = True
    return written


def _unescaped(command: str) -> str:
    """A match that follows `n in the command starts a line in the file."""
    return command.replace("`r", " ").replace("`n", "\n").replace("`t", "\t")


def _words(command: str) -> list[str]:
    """Those that encodings spell differently, the last ones first."""
    words = reversed(command.translate(_NOT_LETTERS).split())
    return [word for word in dict.fromkeys(words) if len(word) >= _SHORTEST and not word.isascii()]


def _encodings_used(command: str, raw: bytes, encodings: list[str]) -> list[str]:
    """Those in which `raw` holds one of the command's words. The last is the nearest to its end.

    What a byte order mark announces is left to the usual reading.
    """
    words = _words(command)[: _SEARCH_BUDGET // (len(raw) + 1)]
    ends: dict[int, str] = {}  # Two code pages can spell a word alike. The first stands for both.
    may_end_wide = b"\0" in raw and not raw.startswith(WIDE_MARKS)
    for encoding in ["utf-8", *encodings, *[_WIDE] * may_end_wide]:
        spelt = (_spelt(word, encoding) for word in words)
        end = max((raw.rfind(one) for one in spelt if one), default=-1)
        ends.setdefault(end, encoding)
    return [ends[end] for end in sorted(ends) if end >= 0]


def _spelt(word: str, encoding: str) -> bytes:
    try:
        return word.encode(encoding)
    except UnicodeError:
        return b""


def _is_valid(raw: bytes, encoding: str) -> bool:
    """Whether all of `raw` can be in this encoding. UTF-16 is left to the usual reading."""
    if b"\0" in raw or raw.startswith(WIDE_MARKS):
        return False
    try:
        raw.decode(encoding)
    except UnicodeError:
        return False
    return True
