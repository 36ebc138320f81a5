"""Reads the plan, and has it recompiled when one of its sources has changed.

The file is one JSON object. Its key `plan` holds all but the long lists that few hooks need. Those
follow under `later`, and the plan has the place and the fingerprint of each.
"""

from __future__ import annotations

import os
import sys

from ..errors import SpragError
from . import fast_json, folders
from .ledger import fingerprint
from .stamps import stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .plan_types import Plan

VERSION = 1
_COMPILE_SECONDS = 8  # within the handlers' timeout
_HEADER = b'{"version": %d, "seal": "%s", "size": %10d, "plan": '
_HEADER_BYTES = len(_HEADER % (VERSION, fingerprint("").encode(), 0))
_SIZE = slice(_HEADER_BYTES - len(b'0123456789, "plan": '), _HEADER_BYTES - len(b', "plan": '))
_LONGEST = 2**28  # bytes; a damaged size must not ask for all the memory


def path(state: str) -> str:
    """Each installation has its own plan, as a plan names that installation's files."""
    package = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
    return os.path.join(state, f"plan-{fingerprint(os.path.join(package, 'hooks'))[:8]}.json")


def patterns_path(state: str) -> str:
    """The plan's compiled patterns have a file of their own, as only the lint needs them."""
    return path(state).removesuffix(".json") + ".patterns"


def sealed(body: bytes) -> bytes:
    """`body` behind a header that has its size and its fingerprint."""
    return _header(body) + body


def read_patterns(file: str) -> bytes:
    """Empty if the file is missing or damaged. The lint is then slower, but still right."""
    try:
        return _unsealed(file)
    except (OSError, ValueError):
        return b""


def long_lists(plan: Plan) -> Iterator[tuple[str, Any, str]]:
    """Each list that is stored under `later`, as its pack, the table that holds it, and its key."""
    for pack in plan["packs"]:
        yield pack["name"], pack, "passages"
        if pack["lint"]:
            yield pack["name"], pack["lint"]["rules"], "rules"


def read(state: str) -> Plan | None:
    """None unless the file is as sprag wrote it. That is far cheaper to check than each value."""
    try:
        file = path(state)
        plan, end = _read_start(file)
        for _, table, key in long_lists(plan):
            table[key] = _read_list(file, end, *table[key])
    except (KeyError, OSError, TypeError, ValueError):  # The shape may be another release's.
        return None  # A plan can always be compiled again.
    return plan


def is_fresh(plan: Plan) -> bool:
    return all(stamp(source) == seen for source, seen in plan["stamps"].items())


def load(config: str, state: str) -> Plan:
    """For a hook. Each long list is read only when it is first gone through."""
    try:
        plan, end = _read_start(file := path(state))
    except (OSError, ValueError):
        return _recompile(config, state)
    if not is_fresh(plan) or os.path.join(config, "choices.toml") not in plan["stamps"]:
        return _recompile(config, state)

    def read_later(name: str, key: str, place: Any) -> list[Any]:
        try:
            return _read_list(file, end, *place)
        except (OSError, ValueError):  # The file is damaged, or has just been replaced.
            lists = long_lists(_recompile(config, state))
            return next((table[key] for n, table, k in lists if (n, k) == (name, key)), [])

    for name, table, key in long_lists(plan):
        table[key] = _Later(read_later, name, key, table[key])
    return plan


class _Later:
    """A list that `read(*arguments)` gives when it is first gone through."""

    def __init__(self, read: Callable[..., list[Any]], *arguments: object) -> None:
        self._read, self._arguments = read, arguments
        self._items: list[Any] | None = None

    def __iter__(self) -> Iterator[Any]:
        if self._items is None:
            self._items = self._read(*self._arguments)
        return iter(self._items)


def _read_start(file: str) -> tuple[Plan, int]:
    """The plan with places for its long lists, and the offset from which those are counted."""
    body = _unsealed(file)
    return _parse(body), _HEADER_BYTES + len(body)


def _read_list(file: str, end: int, offset: int, size: int, seal: str) -> list[Any]:
    with open(file, "rb", buffering=0) as opened:
        opened.seek(end + offset)
        raw = opened.read(size)
    if fingerprint(raw) != seal:
        raise ValueError(f"{file} is damaged")
    items: list[Any] = _parse(raw)
    return items


def _parse(raw: bytes) -> Any:
    return fast_json.loads(raw.decode("utf-8", "surrogatepass"))


def _unsealed(file: str) -> bytes:
    with open(file, "rb", buffering=0) as opened:
        header = opened.read(_HEADER_BYTES)
        body = opened.read(min(int(header[_SIZE]), _LONGEST))
    if header != _header(body):
        raise ValueError(f"{file} is damaged")
    return body


def _header(body: bytes) -> bytes:
    return _HEADER % (VERSION, fingerprint(body).encode(), len(body))


def _recompile(config: str, state: str) -> Plan:
    """In a child process, so that the libraries it needs stay out of the hooks."""
    import subprocess

    child = subprocess.run(
        [sys.executable, "-E", "-P", "-m", "sprag.config.plan"],
        env={**os.environ, folders.CONFIG_VARIABLE: config, folders.STATE_VARIABLE: state},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_COMPILE_SECONDS,
    )
    if child.returncode:
        reason = child.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
        raise SpragError(f"sprag could not read its packs and your choices: {reason}")
    plan: Plan = _parse(child.stdout)
    return plan
