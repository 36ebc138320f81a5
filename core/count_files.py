"""Reads the files that `counts.py` writes, and keeps the old ones small."""

from __future__ import annotations

import os

from . import counts, fast_json, held_files
from .held_files import HOOK_SECONDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Entry = tuple[int, str, dict[str, int]]  # the time, the pack, and each count by its name

KEPT_MONTHS = 36
_EXACT_MONTHS = 2  # Older ones have a line for each day and pack.
_DAY = 24 * 3600
_LATEST_TIME = 2**34  # in the year 2514; every platform can print it
_LONGEST_LINE = 64 * 1024


def month_files(state: str) -> list[str]:
    """Oldest first. Raises OSError if their folder exists and cannot be read."""
    folder = os.path.join(state, counts.FOLDER)
    try:
        names = os.listdir(folder)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [os.path.join(folder, name) for name in sorted(filter(_is_month, names))]


def entries(path: str) -> Iterator[Entry | None]:
    """None stands for a line that is torn, or not ours."""
    with held_files.open_to_read(path, HOOK_SECONDS) as file:
        while line := file.readline(_LONGEST_LINE):
            if not line.isspace():
                yield _entry(line)


def condense(state: str) -> None:
    """Goes by the order of the files, so that a wrong clock cannot delete them all."""
    try:
        paths = month_files(state)
    except OSError:
        return
    for age, path in enumerate(reversed(paths)):
        try:
            if age >= KEPT_MONTHS:
                held_files.delete(path, HOOK_SECONDS)
            elif age >= _EXACT_MONTHS and _is_as_appended(path):
                _sum_by_day(path)
        except OSError:
            continue


def _is_month(name: str) -> bool:
    year, _, month = name.removesuffix(counts.SUFFIX).partition("-")
    return name.endswith(counts.SUFFIX) and year.isdecimal() and month.isdecimal()


def _entry(line: bytes) -> Entry | None:
    row = fast_json.parse_object(line.decode(errors="replace")) or {}
    when, pack, numbers = row.get("time"), row.get("pack"), row.get("counts")
    if type(when) is not int or not isinstance(pack, str) or not isinstance(numbers, dict):
        return None
    is_sound = all(type(number) is int and 0 <= number < 2**53 for number in numbers.values())
    return (when, pack, numbers) if is_sound and 0 < when < _LATEST_TIME else None


def _is_as_appended(path: str) -> bool:
    """Only a hook's own lines begin with a line end."""
    with open(path, "rb") as file:
        return file.read(1).isspace()


def _sum_by_day(path: str) -> None:
    """The sums stay the same, so it does no harm if two hooks do this at once."""
    days: dict[tuple[int, str], Entry] = {}
    for when, pack, numbers in filter(None, entries(path)):
        sums = days.setdefault((when // _DAY, pack), (when, pack, {}))[2]
        for name, number in numbers.items():
            sums[name] = sums.get(name, 0) + number
    text = "\n".join(counts.as_line(*entry) for entry in days.values())
    draft = f"{path}.{os.getpid()}"
    try:
        with open(held_files.open_to_write(draft, os.O_TRUNC, HOOK_SECONDS), "wb") as file:
            file.write(text.encode("utf-8", "replace"))
            file.flush()
            os.fsync(file.fileno())
        held_files.replace(draft, path, HOOK_SECONDS)
    except OSError:
        held_files.delete(draft, HOOK_SECONDS)
