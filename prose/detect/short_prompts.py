"""Recognises a prompt that is mostly jargon by its grammar: "fix dr Bug", "Tests si rot"."""

from __future__ import annotations

from ..prompt import without_inline_code
from .packing import unpacked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .spec import ShortSpec

_CLAUSE_ENDS = tuple(".,;:!?")
_AROUND = ".,;:!?…\"'«»„“”()"


def phrase_words(text: str, spec: ShortSpec) -> list[str]:
    """The words of the first listed phrase in `text`, or none."""
    slots = unpacked(spec["slots"])
    for clause in _clauses(text, spec["skipped"]):
        for phrase in spec["phrases"]:
            for start in range(len(clause) - len(phrase) + 1):
                words = clause[start : start + len(phrase)]
                pairs = zip(words, phrase, strict=True)
                if all(f" {word} " in slots[slot] for word, slot in pairs):
                    return words
    return []


def _clauses(text: str, skipped: str) -> list[list[str]]:
    """Flags and paths stay whole, so that `-d` is no article."""
    if not text.isascii():
        import unicodedata

        text = unicodedata.normalize("NFC", text)
    is_shouted = text.isupper()
    clauses: list[list[str]] = [[]]
    for chunk in without_inline_code(text).replace("'", " ").replace("’", " ").split():
        word = chunk.strip(_AROUND)
        # The DR of "run DR test" is an acronym. Of a compound, the last part counts.
        is_acronym = word.isupper() and not is_shouted and (len(word) > 1 or clauses[-1])
        word = word.rpartition("-")[2] if word[:1].isupper() else word
        word = word if is_acronym else word.lower()
        if f" {word} " not in skipped:
            clauses[-1].append(word)
        if chunk.endswith(_CLAUSE_ENDS):
            clauses.append([])
    return clauses
