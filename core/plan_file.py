"""Reads the plan, and has it recompiled when one of its sources has changed."""

from __future__ import annotations

import os
import sys

from . import fast_json, folders
from .ledger import fingerprint
from .stamps import stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .plan_types import Plan

VERSION = 1
_COMPILE_SECONDS = 8  # within the handlers' timeout
_SEAL = b'{"seal": "%s", '
_SEAL_LENGTH = len(_SEAL % fingerprint("").encode())


def path(state: str) -> str:
    """Each installation has its own plan, as a plan names that installation's files."""
    package = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
    return os.path.join(state, f"plan-{fingerprint(os.path.join(package, 'hooks'))[:8]}.json")


def patterns_path(state: str) -> str:
    """The plan's compiled patterns have a file of their own, as only the lint needs them."""
    return path(state).removesuffix(".json") + ".patterns"


def sealed_patterns(store: bytes) -> bytes:
    return _seal(store) + store


def read_patterns(file: str) -> bytes:
    """Empty if the file is missing or damaged. The lint is then slower, but still right."""
    try:
        return _unsealed(file)
    except (OSError, ValueError):
        return b""


def sealed(record: bytes) -> bytes:
    """A JSON object, with a fingerprint of the rest as its first key."""
    return _seal(record[1:]) + record[1:]


def read(state: str, *, defers_rules: bool = False) -> Plan | None:
    """None unless the file is as sprag wrote it. That is far cheaper to check than each value."""
    try:
        raw = _unsealed(path(state))
        lines = _lines(raw) if defers_rules else [memoryview(raw)]
        plan: Plan = _parse(b"{" + b"null".join(lines[::2]))
    except (OSError, ValueError):
        return None  # A plan can always be compiled again.
    if plan.pop("version", None) != VERSION:  # type: ignore[typeddict-item]
        return None
    lints = (pack["lint"] for pack in plan["packs"] if pack["lint"])
    for line, lint in zip(lines[1::2], lints, strict=False):
        lint["rules"]["rules"] = _DeferredRules(line)  # type: ignore[typeddict-item]
    return plan


def is_fresh(plan: Plan) -> bool:
    return all(stamp(source) == seen for source, seen in plan["stamps"].items())


def load(config: str, state: str) -> Plan:
    plan = read(state, defers_rules=True)
    if plan and is_fresh(plan) and os.path.join(config, "choices.toml") in plan["stamps"]:
        return plan
    return _recompile(config, state)


class _DeferredRules:
    """A pack's list of lint rules, parsed when it is first gone through. Most hooks never do."""

    def __init__(self, raw: memoryview) -> None:
        self._raw = raw
        self._rules: list[Any] = []

    def __iter__(self) -> Iterator[Any]:
        self._rules = self._rules or _parse(self._raw)
        return iter(self._rules)


def _lines(raw: bytes) -> list[memoryview]:
    """Without copying them."""
    lines, start = [], 0
    while (end := raw.find(b"\n", start)) >= 0:
        lines.append(memoryview(raw)[start:end])
        start = end + 1
    return [*lines, memoryview(raw)[start:]]


def _parse(raw: bytes | memoryview) -> Any:
    return fast_json.loads(str(raw, "utf-8", "surrogatepass"))


def _unsealed(name: str) -> bytes:
    with open(name, "rb", buffering=0) as file:
        seal, rest = file.read(_SEAL_LENGTH), file.read()
    if seal != _seal(rest):
        raise ValueError(f"{name} is damaged")
    return rest


def _seal(rest: bytes) -> bytes:
    return _SEAL % fingerprint(rest).encode()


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
        raise RuntimeError(f"the plan could not be compiled: {reason}")
    plan: Plan = fast_json.loads(child.stdout.decode("utf-8", "surrogatepass"))
    return plan
