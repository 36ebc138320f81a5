"""Counts all that breaks each rule in a text, also what is too rare to report."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Census:
    """A lint fills it in. It spares the write check a second lint, unless something was hidden."""

    def __init__(self) -> None:
        self.matches: list[tuple[str, str]] = []  # each with the id of its rule in front
        self.rules: set[str] = set()  # the ids of those for which `matches` lacks nothing

    def covers(self, rules: Iterable[str]) -> bool:
        return self.rules.issuperset(rules)
