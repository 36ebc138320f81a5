"""One language's rules, read from a folder."""

import codecs
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from charset_normalizer.utils import iana_name

from ...core.rules.user_rulebooks import MAX_RULEBOOK_BYTES
from ...core.text_files import MB, read_text
from ...errors import SpragError
from ...prose.decoding import USUAL_ENCODINGS, plain_lines
from ..choices import LINT_SCOPES
from ..toml_file import Table, read_table
from .detector_spec import load_detector_spec
from .language_tables import by_language
from .lint_rules import load_lint_rules
from .passages import load_passages
from .reply_rules import load_reply_rules

VERSION = 1
TOOLS = ("word", "corpus")

_KEYS = (
    *("title", "summary", "source", "credit", "licence", "locales", "encodings", "withheld_by"),
    *("tools", "opt_out", "framing", "scope", "personal", "sample", "translations"),
)
_FILES = (
    *("pack.toml", "rulebook.md", "checklist.md", "compact.md"),
    *("detect.toml", "lint.toml", "reply.toml", "teaching.toml"),
)
# Where users can put a rulebook or an overlay of their own.
_PERSONAL_KEYS = ("rulebook_variable", "overlay_variable", "memory_file")
_MAX_FRAMING = 2000
_MAX_CHECKLIST = 4000
_HEADER = re.compile(r"\A\s*<!--.*?-->", re.DOTALL)
# They show nothing themselves, but emoji, flags and Persian words are built with them.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")


@dataclass(frozen=True)
class Description:
    """What `sprag install` tells people about a pack. The model never gets it."""

    title: str
    summary: str
    source: str


@dataclass(frozen=True)
class Sample:
    """What `sprag doctor` sends to make the pack's hooks answer."""

    prompt: str
    mistake: str  # a text with a lint finding
    reply: str  # an answer to `prompt` that the reply check refuses


class Pack:
    def __init__(self, name: str, folder: Path) -> None:
        _check_file_names(folder)
        table = read_table(folder / "pack.toml", VERSION, *_KEYS)
        self.name = name
        self.folder = folder
        self.title = " ".join(table.get("title", str).split())
        if not (shown := _JOINERS.sub("", self.title).strip()) or not _is_printable(shown):
            raise table.error("title", "must be a few printable words")
        self.tools = table.strings("tools")
        if not set(self.tools) <= set(TOOLS):
            raise table.error("tools", f"can only name {' and '.join(TOOLS)}")
        framing = table.get("framing", str, "The user has chosen these writing rules.")
        if len(framing) > _MAX_FRAMING:
            raise table.error("framing", f"is over {_MAX_FRAMING:,} characters")
        self.framing = framing.strip()
        self.summary = table.get("summary", str, f"Gives the model the rules of {self.title}.")
        self.source = table.get("source", str, str(folder))
        self.description = Description(self.title, self.summary, self.source)
        self.translations = _translations(table.table("translations"), self.description)
        self.credit = table.get("credit", str, "")
        self.licence = table.get("licence", str, "")
        self.locales = table.strings("locales")
        self.encodings = _encodings(table)
        self.withheld_by = [other.lower() for other in table.strings("withheld_by")]
        self.opt_out = table.get("opt_out", str, "")
        self.scope_sentences = _strings(table.table("scope"), LINT_SCOPES)
        self.personal = _strings(table.table("personal"), _PERSONAL_KEYS)
        self.sample = Sample(**_strings(table.table("sample"), Sample.__match_args__))
        self.rulebook = _rulebook(folder / "rulebook.md")
        self.checklist = _checklist(folder / "checklist.md")
        self.compact = _optional_text(folder / "compact.md")
        self.detector = load_detector_spec(folder)
        self.lint = load_lint_rules(folder)
        self.reply = load_reply_rules(folder)
        self.passages = load_passages(folder)


def _check_file_names(folder: Path) -> None:
    """An optional file under a slightly wrong name would be left out without a word."""
    for path in folder.iterdir():
        meant = path.name.lower().removesuffix(".txt")
        if meant in _FILES and not os.path.lexists(folder / meant):
            raise SpragError(
                f"sprag does not read {path} under that name.", f"Rename it to {meant}."
            )


def _is_printable(text: str) -> bool:
    """An emoji may be newer than Python's table of characters."""
    return all(letter.isprintable() or "\U0001f000" <= letter <= "\U0001faff" for letter in text)


def _encodings(table: Table) -> tuple[str, ...]:
    if "encodings" not in table.values:
        return USUAL_ENCODINGS
    try:
        return tuple(iana_name(codecs.lookup(name).name) for name in table.strings("encodings"))
    except (LookupError, ValueError):
        remedy = 'Use the names that Python knows, such as "cp949" or "cp1252".'
        raise table.error("encodings", "names an unknown encoding", remedy) from None


def _translations(table: Table, original: Description) -> dict[str, Description]:
    """By language. A key that is not translated keeps its original text."""
    found = {}
    for language, translated in by_language(table).items():
        texts = _strings(translated, Description.__match_args__)
        given = {key: " ".join(text.split()) for key, text in texts.items() if text.strip()}
        found[language] = replace(original, **given)
    return found


def _strings(table: Table, keys: tuple[str, ...]) -> dict[str, str]:
    table.allow_only(*keys)
    return {key: table.get(key, str, "") for key in keys}


def _rulebook(path: Path) -> str:
    if _is_huge(path) or len((text := _text(path)).encode()) > MAX_RULEBOOK_BYTES:
        raise SpragError(f"{path} is over 100 KB, the limit for a rulebook.", "Shorten it.")
    if not text:
        raise SpragError(f"{path} is empty.", "Write the rules in it, as Markdown.")
    return text


def _checklist(path: Path) -> str:
    if _is_huge(path) or len(text := _optional_text(path)) > _MAX_CHECKLIST:
        raise SpragError(f"{path} is over {_MAX_CHECKLIST:,} characters.", "Shorten it.")
    return text


def _is_huge(path: Path) -> bool:
    """Too large to read. The reader's refusal would name its own limit, which is not the text's."""
    return os.path.isfile(path) and os.path.getsize(path) > MB


def _optional_text(path: Path) -> str:
    return _text(path) if os.path.lexists(path) else ""


def _text(path: Path) -> str:
    """A leading comment holds the evidence, which the model does not need."""
    return _HEADER.sub("", plain_lines(read_text(path).text)).strip()
