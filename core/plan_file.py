"""Reads the plan, and has it recompiled when one of its sources has changed."""

from __future__ import annotations

import os
import sys

from ..errors import SpragError
from . import fast_json, folders
from .ledger import fingerprint
from .records import read_record
from .stamps import stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .plan_types import Plan

VERSION = 1
_COMPILE_SECONDS = 8  # within the handlers' timeout
_KEYS = ("stamps", "packs", "broken_packs", "projects", "chip_style", "choices_error")


def path(state: str) -> str:
    """Each installation has its own plan, as a plan names that installation's files."""
    package = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
    return os.path.join(state, f"plan-{fingerprint(os.path.join(package, 'hooks'))[:8]}.json")


def read(state: str) -> Plan | None:
    try:
        plan: Any = read_record(path(state), VERSION)
    except SpragError:
        return None  # A plan can always be compiled again.
    return plan if all(key in plan for key in _KEYS) else None


def is_fresh(plan: Plan) -> bool:
    return all(stamp(source) == seen for source, seen in plan["stamps"].items())


def load(config: str, state: str) -> Plan:
    plan = read(state)
    if plan and is_fresh(plan) and os.path.join(config, "choices.toml") in plan["stamps"]:
        return plan
    return _recompile(config, state)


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
