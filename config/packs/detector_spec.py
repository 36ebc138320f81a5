"""Reads and checks a pack's detect.toml."""

import math
import os
import unicodedata
from pathlib import Path

from ...prose.detect.packing import packed
from ...prose.detect.scoring import Scorer
from ...prose.detect.spec import ClassSpec, DetectorSpec, RequestSpec, ShortSpec, Thresholds
from ...prose.detect.voting_words import read_words
from ..toml_file import Table, read_table
from .lint_notation import Notation

VERSION = 1
LISTS = ("decisive", "supporting", "ambiguous", "foreign")
ROLES = ("target", "sibling", "host", "technical", "rival")

_KEYS = ("table", "thresholds", "class", "spelling", "words", "lists", "short", "request")


def load_detector_spec(folder: Path) -> DetectorSpec | None:
    """The detector of the pack in `folder`, or None if the pack has none."""
    path = folder / "detect.toml"
    if not os.path.lexists(path):
        return None
    document = read_table(path, VERSION, *_KEYS)
    spelling = document.table("spelling")
    spelling.allow_only("clitics", "plain")
    table = document.get("table", str, "")
    words, nouns = _words(document.table("words"), spelling.table("plain"))
    if not table and not {"decisive", "supporting", "ambiguous"} & set(words.values()):
        raise document.error("words", "lists nothing to detect", "List words, or name a `table`.")
    spec = DetectorSpec(
        table=str((folder / table).absolute()) if table else "",
        classes=_classes(document) if table else [],
        thresholds=_thresholds(document.table("thresholds")),
        words=words,
        nouns=nouns,
        neutral=_plain_list(document.table("words"), "neutral"),
        clitics=[clitic.lower() for clitic in spelling.strings("clitics")],
    )
    notation = Notation(document.table("lists"))
    if "short" in document.values:
        spec["short"] = _short(document.table("short"), notation, _letters(spelling.table("plain")))
    if "request" in document.values:
        spec["request"] = _request(document.table("request"), notation)
    if trained := Scorer(spec).table:
        trained.verify()  # A damaged table is reported now, and not first by a hook.
    return spec


def _thresholds(table: Table) -> Thresholds:
    table.allow_only("sure", "likely", "in_dialect", "veto")
    likely = _number(table, "likely", 3.0)
    sure = _number(table, "sure", likely + 1)
    in_dialect = _number(table, "in_dialect", likely / 2)
    veto = _number(table, "veto", -2.0)
    if likely <= 0:
        raise table.error("likely", "must be above 0")
    if sure <= likely:
        raise table.error("sure", "must be above `likely`")
    if not 0 < in_dialect <= likely:
        raise table.error("in_dialect", "must be above 0 and at most `likely`")
    if veto > 0:
        raise table.error("veto", "must not be above 0")
    return Thresholds(sure=sure, likely=likely, in_dialect=in_dialect, veto=veto)


def _classes(document: Table) -> list[ClassSpec]:
    tables = document.tables("class")
    names = [table.get("name", str) for table in tables]
    classes = [_class(table, names) for table in tables]
    roles = {kind["role"] for kind in classes}
    if "target" not in roles or roles <= {"target", "sibling"}:
        raise document.error("class", "needs a target, and a host or a rival", "Add a [[class]].")
    return classes


def _class(table: Table, names: list[str]) -> ClassSpec:
    table.allow_only("name", "role", "handicap", "borrows", "common")
    borrows = table.table("borrows")
    borrows.allow_only(*names)
    shares = {lender: _number(borrows, lender, 0.0) for lender in borrows.values}
    for lender, share in shares.items():
        if not 0 <= share <= 1:
            raise borrows.error(lender, "must be from 0 to 1")
    return ClassSpec(
        name=table.get("name", str),
        role=table.choice("role", ROLES),
        handicap=_number(table, "handicap", 0.0),
        borrows=shares,
        common=_plain_list(table, "common"),
    )


def _words(table: Table, plain: Table) -> tuple[dict[str, str], list[str]]:
    """Each spelling of each word with its list, and the spellings of the nouns."""
    table.allow_only(*LISTS, "neutral")
    letters = _letters(plain)
    words: dict[str, str] = {}
    nouns = []
    for name in LISTS:
        for entry in _entries(table, name):
            word = _as_read(table, name, entry)
            for spelling in dict.fromkeys((word, word.translate(letters))):
                if words.setdefault(spelling, name) != name:
                    raise table.error(name, f"has {entry!r}, which is also in `{words[spelling]}`")
                if entry[0].isupper():
                    nouns.append(spelling)
    return words, nouns


def _letters(plain: Table) -> dict[int, str]:
    for letter in plain.values:
        if len(letter) != 1:
            raise plain.error(letter, "must be a single letter")
    return {ord(letter): plain.get(letter, str) for letter in plain.values}


def _short(table: Table, notation: Notation, letters: dict[int, str]) -> ShortSpec:
    table.allow_only("phrases", "skipped")

    def spelt(key: str, entry: str) -> list[str]:
        words = notation.words(Table({key: entry}, table.path, "short."), key)
        # An acronym is matched in capitals and without.
        forms = (form for word in words for form in (word, word.lower()))
        return sorted({each for form in forms for each in (form, form.translate(letters))})

    phrases = [phrase.split() for phrase in table.strings("phrases")]
    if not phrases or min(map(len, phrases)) < 2:
        raise table.error("phrases", "must contain phrases of two words or more")
    slots = {slot: spelt("phrases", slot) for phrase in phrases for slot in phrase}
    cues = {word for phrase in phrases for word in min(map(slots.__getitem__, phrase), key=len)}
    return ShortSpec(
        phrases=[list(map(list(slots).index, phrase)) for phrase in phrases],
        slots=packed(list(map(_blank_around, slots.values()))),
        skipped=_blank_around(spelt("skipped", " ".join(table.strings("skipped")))),
        cues=_blank_around(sorted(cues)),
    )


def _blank_around(words: list[str]) -> str:
    return f" {' '.join(words)} "


def _request(table: Table, notation: Notation) -> RequestSpec:
    table.allow_only("names", "wording", "asks", "unless")

    def any_of(key: str) -> str:
        each = (Table({key: regex}, table.path, "request.") for regex in table.strings(key))
        return "|".join(f"(?:{notation.regex(one, key)})" for one in each)

    for key in ("names", "wording", "asks"):
        if not table.strings(key) or not all(table.strings(key)):
            raise table.error(key, "is missing or has an empty entry")
    names = [name.lower() for name in notation.words(table, "names")]
    decomposed = [unicodedata.normalize("NFD", name) for name in names]
    return RequestSpec(
        names=list(dict.fromkeys(names + decomposed)),
        patterns=packed([any_of("wording"), any_of("asks"), any_of("unless") or "(?!)"]),
    )


def _plain_list(table: Table, key: str) -> list[str]:
    return [_as_read(table, key, entry) for entry in _entries(table, key)]


def _entries(table: Table, key: str) -> list[str]:
    return " ".join(table.strings(key)).split()


def _as_read(table: Table, name: str, entry: str) -> str:
    """`entry` as the detector will see it in a prompt."""
    found = read_words(unicodedata.normalize("NFC", entry).lower())
    if len(found) != 1:
        raise table.error(name, f"has {entry!r}, which is not one word in Latin letters")
    return found[0].text


def _number(table: Table, key: str, default: float) -> float:
    value = table.get(key, float, default)
    if not math.isfinite(value):
        raise table.error(key, "must be a finite number")
    return value
