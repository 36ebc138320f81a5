"""Compiles one check of a lint.toml, and knows which keys each kind of check takes."""

from typing import Any, cast

from ...prose.lint.spec import Check
from ..toml_file import Table
from .lint_notation import Notation, by_beginning, letters, signs

BLOCKS = ("paragraph", "heading", "item", "cell", "comment", "string", "subtitle")

_CONDITIONS = ("before", "after", "not_before", "not_after", "near", "not_near")
# A rule can set these for all of its checks.
SHARED_KEYS = (
    *("message", "advice", "on_sight", "weight", *_CONDITIONS),
    *("skip_in", "documents_only", "in_quotes", "beside_letters", "judge_sentence"),
    *("never_error", "advice_in", "advice_near", "error_if", "shown_alone"),
    *("habit", "placeholder", "at_most"),
)
# The checks of a speech level read sentences alike, so a rule can set these for them too.
SPEECH_KEYS = ("regex", "speech", "level_names")
_EXCEPTIONS = ("except_endings", "except_words")
# For each kind, the keys that it needs and those that it may have.
_KINDS = {
    "phrase": (("find",), ("edge", "fix")),
    "regex": (("regex",), ("needs", "widen")),
    "script": (("letters",), ("length", "joiners", "among", "unless")),
    "escape": (("needs",), ()),
    "ending": (("endings", "mark"), (*_EXCEPTIONS, "edge", "fix")),
    "chain": (("endings", "length"), (*_EXCEPTIONS, "breakers")),
    "echo": (("endings", "mark", "length"), _EXCEPTIONS),
    "joint": (("marks",), ("endings", *_EXCEPTIONS, "fix")),
    "bare": (
        ("endings", "predicates", "particles", "length", "share"),
        (*_EXCEPTIONS, "neutral_words", "mark"),
    ),
    "word": (("words",), ("match_case", "replace")),
    "mix": (("words",), ()),
    "rare": (("letters", "table"), ("known", "unlisted")),
    "stutter": (("letters",), ("except_words",)),
    "particle": (("particles",), ("endings", "except_endings", "names")),
    "detached": (("particles",), ()),
    "spelling": (("words",), ("then", "nouns")),
    "term": (("regex",), ("except_words",)),
    "register": (SPEECH_KEYS, ("not_opening",)),
    "register-mix": (SPEECH_KEYS, ("not_opening",)),
}


def compile_check(table: Table, shared: dict[str, Any], notation: Notation) -> Check:
    kind = table.choice("kind", _KINDS, "phrase")
    required, optional = _KINDS[kind]
    keys = (*required, *optional, *SHARED_KEYS)
    table.allow_only("kind", "translations", *keys)
    check = {"kind": kind, **shared, **read_keys(table, keys, notation)}
    for key in (*required, "advice"):
        if not check.get(key):
            raise table.error(key, "is missing or empty", f"A check of kind {kind} needs it.")
    if kind == "phrase":
        check["forms"] = by_beginning(check.pop("find"))
        check["starts"] = _starts(list(check["forms"]))
    if kind == "mix":
        check["rivals"] = {rival: word for word, rival in check["words"].items()}
    if kind == "spelling":
        check |= _spellings(table, check.pop("words"))
    return cast(Check, {key: value for key, value in check.items() if value})


def _starts(phrases: list[str]) -> str:
    """Empty unless each phrase begins with two characters that `Page.pairs` can have."""
    starts = "".join(phrase[:2] for phrase in phrases)
    is_whole = len(starts) == 2 * len(phrases) and max(starts) <= "\uffff" and "\n" not in starts
    return starts if is_whole else ""


def _spellings(table: Table, words: dict[str, str]) -> dict[str, str]:
    """As three strings, since every hook parses the plan."""
    for wrong in words:
        if len(wrong.strip()) < 2 or max(wrong) > "\uffff":
            raise table.error("words", f"cannot contain {wrong!r}", "Use `find` and `fix` for it.")
    return {
        "wrong": "|".join(words),
        "right": "|".join(right.strip() for right in words.values()),
        "starts": "".join(wrong.strip()[:2] for wrong in words),
    }


def _letter_table(table: Table, key: str) -> str:
    path = table.path.parent / table.get(key, str)
    if path.parent != table.path.parent or not path.is_file():
        raise table.error(key, "must name a file beside lint.toml")
    return str(path.absolute())


def read_keys(table: Table, keys: tuple[str, ...], notation: Notation) -> dict[str, Any]:
    return {key: _read(table, key, notation) for key in keys if key in table.values}


def _read(table: Table, key: str, notation: Notation) -> object:
    match key:
        case "message" | "advice" | "mark" | "joiners":
            return table.get(key, str)
        case "weight" | "share":
            return table.between(key, 0.0, 1.0)
        case "length":
            return table.between(key, 2, 10)
        case "at_most":
            return table.between(key, 1, 1000)
        case "table":
            return _letter_table(table, key)
        case "known":
            return "".join(notation.words(table, key))
        case "edge":
            return table.choice(key, ("start", "end", "both", "none"))
        case "error_if":
            return table.choice(key, ("repeated", "clustered"))
        case "find":
            return notation.words(table, key)
        case "endings" | "except_endings" | "except_words" | "breakers":
            return "|".join(notation.words(table, key))
        case "marks" | "predicates" | "particles" | "neutral_words" | "names" | "then" | "unless":
            return "|".join(notation.words(table, key))
        case "fix" | "words":
            return notation.pairs(table.table(key))
        case "speech":
            levels = table.table(key)
            return {names: "|".join(notation.words(levels, names)) for names in levels.values}
        case "level_names":
            return {level: table.table(key).get(level, str) for level in table.table(key).values}
        case "letters":
            return letters(table, key)
        case "needs" | "among":
            return signs(table, key)
        case "skip_in" | "advice_in":
            return _blocks(table, key)
        case _ if key in ("regex", "habit", "advice_near", "not_opening") or key in _CONDITIONS:
            return notation.regex(table, key)
    return table.get(key, bool)


def _blocks(table: Table, key: str) -> list[str]:
    blocks = table.strings(key)
    if unknown := set(blocks) - set(BLOCKS):
        remedy = f"Use: {', '.join(BLOCKS)}."
        raise table.error(key, f"has the unknown block {min(unknown)!r}", remedy)
    return blocks
