"""A folder of Bernese articles, filled one at a time so that a later run can carry on."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from ...config.files import write_atomically
from ...errors import SpragError
from ...prose.detect.spec import DetectorSpec
from ...prose.detect.verdict import NONE, Detector
from .site import digest
from .wiki import Wiki

_LICENCE = "CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/"
_MAX_FAILURES_IN_A_ROW = 3
_PASSAGE_WORDS = 30  # the detector reads this many in full
_LEAST_SHARE = 1 / 3  # lists, quotations and the bibliography are often in German


class Fate(StrEnum):
    KEPT = "kept"
    REJECTED = "rejected"
    FAILED = "failed"
    PENDING = "pending"


@dataclass
class Article:
    title: str
    fate: Fate
    path: Path | None = None
    reason: str = ""  # why it failed


class Corpus:
    """The folder holds articles and nothing else. Rejections are noted in the cache."""

    def __init__(self, folder: Path, spec: DetectorSpec, contact: str = "") -> None:
        if os.path.lexists(folder) and not folder.is_dir():
            raise SpragError(f"{folder} is not a folder.", "Name a folder for the articles.")
        self._folder = folder
        self._spec = spec
        self._wiki = Wiki(contact)
        self.is_slowed = self._wiki.is_slowed  # for want of a contact
        self._rejections = self._wiki.cache / "rejected" / digest(str(folder.resolve()))

    def survey(self) -> list[Article]:
        """The category's articles, with what earlier runs made of them."""
        return [self._recall(title) for title in self._wiki.titles()]

    def fetch(self, pending: Iterable[Article]) -> None:
        """Settles each article. One bad article does not stop it; a bad site does."""
        self._folder.mkdir(parents=True, exist_ok=True)
        failures = 0
        for article in pending:
            try:
                text = self._wiki.text(article.title).strip()
            except SpragError as error:
                article.fate, article.reason = Fate.FAILED, error.cause
                failures += 1
            else:
                self._settle(article, text)
                failures = 0
            if failures == _MAX_FAILURES_IN_A_ROW:
                return

    def _recall(self, title: str) -> Article:
        path = self._folder / file_name(title)
        if path.is_file():
            return Article(title, Fate.KEPT, path)
        was_rejected = self._folder.exists() and os.path.exists(self._rejections / digest(title))
        return Article(title, Fate.REJECTED if was_rejected else Fate.PENDING)

    def _settle(self, article: Article, text: str) -> None:
        if is_bernese(text, self._spec):
            article.fate, article.path = Fate.KEPT, self._folder / file_name(article.title)
            content = f"{self._heading(article.title)}\n{text}\n"
            write_atomically(article.path, content.encode("utf-8", "replace"), mode=0o666)
            return
        article.fate = Fate.REJECTED
        with suppress(OSError):
            self._rejections.mkdir(parents=True, exist_ok=True)
            (self._rejections / digest(article.title)).touch()

    def _heading(self, title: str) -> str:
        return (
            f"Title: {' '.join(title.split())}\n"
            f"Source: {self._wiki.address(title)}\n"
            "Authors: contributors to the Alemannic Wikipedia, named in the page's history\n"
            f"Licence: {_LICENCE}\n"
        )


def is_bernese(text: str, spec: DetectorSpec) -> bool:
    """Enough of it must be Bernese, and more of it than is in a neighbouring dialect."""
    detector = Detector(spec)
    words: Counter[str] = Counter()
    variety = 0.0
    for passage in _passages(text):
        verdict = detector.judge_prompt(" ".join(passage))
        words["bernese" if verdict.fires else verdict.name] += len(passage)
        variety += verdict.variety
    in_dialect = words.total() - words[NONE]
    return (
        2 * words["bernese"] > in_dialect
        and words["bernese"] >= _LEAST_SHARE * words.total()
        and variety >= spec["thresholds"]["veto"]
    )


def _passages(text: str) -> Iterator[list[str]]:
    """The detector is made for prompts, which are short."""
    for line in text.splitlines():
        words = [] if line.startswith("==") else line.split()
        for start in range(0, len(words), _PASSAGE_WORDS):
            yield words[start : start + _PASSAGE_WORDS]


def file_name(title: str) -> str:
    """The digest keeps apart titles that differ only in case, punctuation or a long tail."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title))
    return f"{'-'.join(words)[:50] or 'article'}-{digest(title)[:8]}.txt"
