"""Reads the plan, and has it recompiled when one of its sources has changed."""

from __future__ import annotations

import os
import sys

from . import fast_json, folders
from .ledger import fingerprint
from .stamps import stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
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


def sealed(record: bytes) -> bytes:
    """A JSON object, with a fingerprint of the rest as its first key."""
    return _seal(record[1:]) + record[1:]


def read(state: str) -> Plan | None:
    """None unless the file is as sprag wrote it. That is far cheaper to check than each value."""
    try:
        with open(path(state), "rb") as file:
            raw = file.read()
        if not raw.startswith(_seal(raw[_SEAL_LENGTH:])):
            return None
        plan: Any = fast_json.loads("{" + raw[_SEAL_LENGTH:].decode("utf-8", "surrogatepass"))
    except (OSError, ValueError):
        return None  # A plan can always be compiled again.
    return plan if plan.pop("version", None) == VERSION else None


def is_fresh(plan: Plan) -> bool:
    return all(stamp(source) == seen for source, seen in plan["stamps"].items())


def load(config: str, state: str) -> Plan:
    plan = read(state)
    if plan and is_fresh(plan) and os.path.join(config, "choices.toml") in plan["stamps"]:
        return plan
    return _recompile(config, state)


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
