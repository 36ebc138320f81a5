"""The habits and the amount of text in a set of replies."""

from collections import Counter
from dataclasses import dataclass, field

PER_LETTERS = 10_000


@dataclass(slots=True)
class Sample:
    """A `rule` of None stands for all of them."""

    replies: int = 0
    letters: int = 0  # of the pack's language
    habits: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Sample") -> None:
        self.replies += other.replies
        self.letters += other.letters
        self.habits.update(other.habits)

    def hits(self, rule: str | None) -> int:
        return self.habits.total() if rule is None else self.habits[rule]

    def rate(self, rule: str | None) -> float | None:
        return PER_LETTERS * self.hits(rule) / self.letters if self.letters else None
