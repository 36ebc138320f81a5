"""Counts what a hook did, for `sprag PACK stats` and the chip. It stores numbers, never text.

A month is a file of JSON lines. Each hook appends with one write, so none waits for another.
"""

from __future__ import annotations

import os
import time

from . import fast_json
from .appending import append

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .ledger import Ledger

FOLDER = os.path.join("counts", "v1")
SUFFIX = ".jsonl"
MAX_MONTH_BYTES = 16 * 1024 * 1024

# A count is named "GROUP.WHAT". In the first two groups, WHAT is the id of a rule.
REPORTED = "reported"
FIXED = "fixed"
SENT_BACK = "sent-back"
REPLIES, CARDS = "replies", "cards"
TOKENS = "tokens"
RULES, CHECKLISTS, FEEDBACK = "rules", "checklists", "feedback"


def estimated_tokens(text: str) -> int:
    return round(len(text.encode("utf-8", "replace")) / 4)


class Counts:
    """Those of one run of a hook."""

    def __init__(self) -> None:
        self.now = int(time.time())
        self._numbers: dict[tuple[int, str], dict[str, int]] = {}  # by time and pack

    def rules(self, pack: str, text: str) -> None:
        self._add(pack, TOKENS, RULES, estimated_tokens(text))

    def checklist(self, pack: str, text: str) -> None:
        self._add(pack, TOKENS, CHECKLISTS, estimated_tokens(text))

    def feedback(self, pack: str, text: str) -> None:
        self._add(pack, TOKENS, FEEDBACK, estimated_tokens(text))

    def sent_back(self, pack: str, complaint: str, *, is_card: bool = False) -> None:
        self._add(pack, SENT_BACK, CARDS if is_card else REPLIES, 1)
        self.feedback(pack, complaint)

    def reported(self, pack: str, rule: str, number: int) -> None:
        self._add(pack, REPORTED, rule, number)

    def fixed(self, pack: str, rule: str, number: int, reported_at: int) -> None:
        """It has the time of the report, so that no period holds a fix without its finding."""
        self._add(pack, FIXED, rule, number, reported_at)

    def save(self, state: str, ledger: Ledger) -> None:
        """A state folder that cannot be written costs only the counts. `status` reports it."""
        lines = [as_line(when, pack, numbers) for (when, pack), numbers in self._numbers.items()]
        if not lines:
            return
        year, month, *_ = time.gmtime(self.now)
        path = os.path.join(state, FOLDER, f"{year}-{month:02}{SUFFIX}")
        # The line end comes first, so that a torn line cannot spoil the next one.
        text = "\n" + "\n".join(lines)
        try:
            append(path, text.encode("utf-8", "replace"), limit=MAX_MONTH_BYTES)
        except OSError:
            pass
        try:
            for (_, pack), numbers in self._numbers.items():
                ledger.add_to_score(pack, _sum(numbers, REPORTED), _sum(numbers, SENT_BACK))
        except OSError:
            pass

    def _add(self, pack: str, group: str, what: str, number: int, when: int = 0) -> None:
        if number:
            numbers = self._numbers.setdefault((when or self.now, pack), {})
            numbers[f"{group}.{what}"] = numbers.get(f"{group}.{what}", 0) + number


def as_line(when: int, pack: str, numbers: dict[str, int]) -> str:
    return fast_json.dumps({"time": when, "pack": pack, "counts": numbers})


def _sum(numbers: dict[str, int], group: str) -> int:
    return sum(number for name, number in numbers.items() if name.startswith(group))
