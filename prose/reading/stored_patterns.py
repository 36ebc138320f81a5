"""Compiles regular expressions, or takes them from a store that was compiled with the plan.

Importing `re` and compiling the patterns that a usual text needs is a fifth of a hook's time.
Python has no public way to save a compiled pattern, so the store holds the arguments that `re`
gives to its engine. Whatever the store lacks, or the engine refuses, goes to `re.compile`.
"""

from __future__ import annotations

import marshal
import sys
import zlib
from array import array
from functools import lru_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from re import Pattern

    # Flags, packed code, the number of groups, the numbers of named groups, and each group's name.
    _Parts = tuple[int, bytes, int, dict[str, int], tuple[str | None, ...]]

_PYTHON = sys.version.encode() + b"\0"  # Only the same build is sure to read the code alike.
_store: dict[str, _Parts] = {}


@lru_cache(maxsize=512)
def compiled(source: str) -> Pattern[str]:
    """Flags are a part of the source, as in `(?i)`."""
    try:
        return _assembled(source, _store[source])
    except Exception:  # The engine is private, and may refuse in any way.
        import re

        return re.compile(source)


def use_store(raw: bytes) -> None:
    """`raw` is what `make_store` gave. A store from another Python is passed over."""
    if raw.startswith(_PYTHON):
        _store.update(marshal.loads(memoryview(raw)[len(_PYTHON) :]))


def make_store(sources: Iterable[str]) -> bytes:
    store = {source: parts for source in sorted(set(sources)) if (parts := _parts(source))}
    return _PYTHON + marshal.dumps(store)


def _assembled(source: str, parts: _Parts) -> Pattern[str]:
    import _sre  # type: ignore[import-not-found]

    flags, code, *groups = parts
    steps = array("I", zlib.decompress(code)).tolist()
    pattern: Pattern[str] = _sre.compile(source, flags, steps, *groups)
    return pattern


@lru_cache(maxsize=1024)
def _parts(source: str) -> _Parts | None:
    """None unless they make the very pattern that `re.compile` makes."""
    import re

    try:
        expected = re.compile(source)
        tree = re._parser.parse(source)  # type: ignore[attr-defined]
        steps = array("I", re._compiler._code(tree, 0))  # type: ignore[attr-defined]
        numbers = dict(expected.groupindex)
        names = {number: name for name, number in numbers.items()}
        by_number = tuple(map(names.get, range(expected.groups + 1)))
        parts = int(expected.flags), zlib.compress(steps), expected.groups, numbers, by_number
        return parts if _assembled(source, parts) == expected else None
    except Exception:  # The compiler is private too.
        return None
