"""A team's own terms and speech level: one pack's table in .sprag.toml.

The model is told both, and the file may be a stranger's. So a term is a short phrase without
punctuation, and a speech level is one of three words.
"""

from __future__ import annotations

import re
import unicodedata

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .ignore_patterns import Pattern

STYLE_KEYS = ("register", "register_by_path", "terms")
_KOREAN_NAMES = {"hamnida": "합니다체", "haeyo": "해요체", "haera": "해라체"}
REGISTERS = tuple(_KOREAN_NAMES)
ANY_REGISTER = "any"  # frees a path
MAX_TERM = 40  # characters
MAX_TERM_WORDS = 5
MAX_PATHS = 100

_LETTERS = r"[^\W_\u115f\u1160\u3164\uffa0]++"  # Hangul's fillers are letters, but invisible.
_WORD = rf"{_LETTERS}(?:-{_LETTERS})*+"
_TERM = re.compile(rf"{_WORD}(?: {_WORD}){{0,{MAX_TERM_WORDS - 1}}}")
# Paths as a shell or Windows spells them. The model would be told a level that is never checked.
_MATCHES_NOTHING = re.compile(r"(?:^|/)\.\.?(?:/|$)|\\(?![ !#*?\[\]])")
_TERM_LIMITS = (
    f"up to {MAX_TERM_WORDS} words and {MAX_TERM} characters. "
    "Use only letters, digits, single spaces and hyphens"
)
_REGISTER_CHOICES = ", ".join(f'"{name}" ({korean})' for name, korean in _KOREAN_NAMES.items())


class HouseStyle:
    """`terms` maps a wrong term to the team's, both composed (NFC) and in the file's order."""

    def __init__(self) -> None:
        self.register = ""
        self.register_by_path: dict[str, str] = {}
        self.terms: dict[str, str] = {}
        self._patterns: list[tuple[Pattern, str]] = []

    def register_of(self, path: str) -> str:
        """Empty if none is set. `path` starts at the folder of .sprag.toml, and uses `/`."""
        chosen = self.register
        if self._patterns:
            from .ignore_patterns import Places

            places = Places(path)
            matches = (register for one, register in reversed(self._patterns) if one.ends(places))
            chosen = next(matches, chosen)
        return "" if chosen == ANY_REGISTER else chosen

    def take(self, pack: str, values: dict[str, Any], complain: Callable[[str], None]) -> None:
        """Keeps what is sound, and complains of the rest."""
        for key in [key for key in values if key not in STYLE_KEYS]:
            complain(f"{key[:60]!r} is not a key of [{pack}]. Its keys are {', '.join(STYLE_KEYS)}")
        if (register := values.get("register", "")) in REGISTERS:
            self.register = register
        elif "register" in values:
            complain(f"`{pack}.register` must be one of {_REGISTER_CHOICES}")
        for key, take in (("register_by_path", self._take_paths), ("terms", self._take_terms)):
            if isinstance(table := values.get(key, {}), dict):
                take(table, f"`{pack}.{key}`", complain)
            else:
                complain(f"`{pack}.{key}` must be a table")

    def _take_paths(self, table: dict[str, Any], key: str, complain: Callable[[str], None]) -> None:
        if not table:
            return
        from .ignore_patterns import Pattern, pattern_fault

        if len(table) > MAX_PATHS:
            complain(f"{key} has over {MAX_PATHS} patterns. Use fewer")
            return
        for pattern, register in table.items():
            named = f"{pattern[:60]!r} in {key}"
            if register not in (*REGISTERS, ANY_REGISTER):
                complain(f'{named} must be one of {_REGISTER_CHOICES}, "{ANY_REGISTER}"')
            elif not pattern.strip() or pattern.startswith("!"):
                complain(
                    f"{named} must be a pattern for paths, without `!`. "
                    f'To allow every speech level for some paths, set them to "{ANY_REGISTER}"'
                )
            elif _MATCHES_NOTHING.search(pattern):
                complain(f"{named} matches nothing. Write it like docs/api/, without ./ or \\")
            elif fault := pattern_fault(pattern):
                complain(f"{named} {fault}")
            else:
                self.register_by_path[pattern] = register
                self._patterns.append((Pattern(pattern), register))

    def _take_terms(self, table: dict[str, Any], key: str, complain: Callable[[str], None]) -> None:
        terms = {}
        for typed, given in table.items():
            wrong, right = _term(typed), _term(given)
            if not wrong:
                complain(f"{typed[:60]!r} in {key} must have {_TERM_LIMITS}")
            elif not right:
                complain(f"the term for {wrong!r} in {key} must be a string with {_TERM_LIMITS}")
            else:
                terms[wrong] = right
        for wrong, right in terms.items():
            if right in terms:  # Fixes would go round in a circle, or take two runs.
                complain(
                    f"{key} replaces {wrong!r} with {right!r}, but also lists {right!r} as wrong. "
                    "Change one of the two lines"
                )
            else:
                self.terms[wrong] = right


def _term(value: object) -> str:
    """Composed, or empty if it is no term."""
    # A decomposed Hangul syllable has up to three characters.
    if not isinstance(value, str) or len(value) > 3 * MAX_TERM:
        return ""
    term = unicodedata.normalize("NFC", value)
    return term if len(term) <= MAX_TERM and _TERM.fullmatch(term) else ""
