"""What the dictionary said about a word, and the cache that spares it the same question twice."""

import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from ...config.files import write_record
from ...core.records import read_record
from ...errors import SpragError
from .search_page import DictionaryEntry
from .site import CACHE_VERSION, digest

LIFETIME = 7 * 24 * 3600


class Status(StrEnum):
    FOUND = "found"
    ABSENT = "absent"
    UNKNOWN = "unknown"


@dataclass
class Answer:
    word: str
    status: Status = Status.UNKNOWN
    exact: list[DictionaryEntry] = field(default_factory=list)
    related: list[DictionaryEntry] = field(default_factory=list)
    pages: int = 0
    reason: str = ""  # why the status is unknown
    cached: bool = False


class AnswerCache:
    """One file a word, as old as its modification time. No fault in it fails a look-up."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, word: str) -> Answer | None:
        path = self._path(word)
        try:
            return _decode(read_record(path, CACHE_VERSION), word) if _is_fresh(path) else None
        except (OSError, ValueError, LookupError, SpragError, TypeError):
            return None

    def put(self, answer: Answer) -> None:
        if answer.status is Status.UNKNOWN:
            return
        with suppress(OSError, SpragError):
            write_record(self._path(answer.word), CACHE_VERSION, asdict(answer))
            for path in self._folder.glob("*.json"):
                if not _is_fresh(path):
                    path.unlink()

    def _path(self, word: str) -> Path:
        return self._folder / f"{digest(word)}.json"


def _is_fresh(path: Path) -> bool:
    return abs(time.time() - path.stat().st_mtime) < LIFETIME


def _decode(document: dict[str, Any], word: str) -> Answer | None:
    if document["word"] != word:
        return None
    exact, related = (list(map(_entry, document[key])) for key in ("exact", "related"))
    status = Status.FOUND if exact else Status.ABSENT
    return Answer(word, status, exact, related, int(document["pages"]), cached=True)


def _entry(fields: Any) -> DictionaryEntry:
    return DictionaryEntry(**{name: str(value) for name, value in dict(fields).items()})
