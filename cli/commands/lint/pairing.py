"""Pairs things with their earlier selves, wherever they have moved, in linear time."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def pair(
    earlier: Sequence[T], now: Sequence[T], *clues: Callable[[T], Iterable[Hashable]]
) -> dict[int, int]:
    """For each position in `now` that has a partner, the position of that in `earlier`.

    Two things fit if a clue gives the same key for both. Put the surest clue first. Among
    equals the first ones are paired, so it is the last copy that is left over.
    """
    partners: dict[int, int] = {}
    free = dict(enumerate(earlier))
    for clue in clues:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for position, thing in free.items():
            for key in clue(thing):
                waiting[key].append(position)
        for position, thing in enumerate(now):
            for key in () if position in partners else clue(thing):
                queue = waiting.get(key)
                while queue and queue[0] not in free:
                    queue.popleft()
                if queue:
                    partners[position] = queue[0]
                    del free[queue[0]]
                    break
    return partners
