"""The benchmark's rows and targets, and the table that says which targets are missed."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass

SCALES = {1: "usual size", 10: "ten times"}
_TESTS = {"at most": operator.le, "under": operator.lt, "at least": operator.ge}


@dataclass(frozen=True)
class Target:
    """It holds at every size, unless the work `grows` with the text."""

    relation: str
    limit: float
    grows: bool = False

    def is_met(self, scale: int, figures: dict[int, float]) -> bool:
        if self.grows and scale > 1:
            return figures[scale] <= scale * figures[1]
        return bool(_TESTS[self.relation](figures[scale], self.limit))

    def __str__(self) -> str:
        return f"{self.relation} {self.limit:g}{', then linear' if self.grows else ''}"


@dataclass(frozen=True)
class Row:
    name: str
    measure: Callable[[], float]
    target: Target | None = None


def table(targets: dict[str, Target | None], figures: dict[str, dict[int, float]]) -> str:
    """Both are by the row's name. `figures` has one for each scale that was measured."""
    lines = ["| Measure | Usual size | Ten times | Target | Missed at |", "|---|--:|--:|---|---|"]
    missing = 0
    for name, target in targets.items():
        own = figures[name]
        missed = [SCALES[scale] for scale in own if target and not target.is_met(scale, own)]
        missing += bool(missed)
        cells = [_rounded(own[scale]) if scale in own else "" for scale in SCALES]
        lines.append(f"| {' | '.join([name, *cells, str(target or ''), ', '.join(missed)])} |")
    judged = [target for target in targets.values() if target]
    lines += ["", f"Targets met: {len(judged) - missing} of {len(judged)}."]
    if any(target.grows for target in judged):
        lines.append('"Then linear" means that ten times the text may cost ten times as much.')
    return "\n".join(lines)


def _rounded(figure: float) -> str:
    return f"{figure:.3f}" if figure < 0.2 else f"{figure:.2f}"
