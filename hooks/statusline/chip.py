"""The chip: which packs are at work in this session, or why they are not."""

from __future__ import annotations

import os

from ...clients.claude import locations
from ...clients.claude.adapter import CLAUDE, session_and_project
from ...clients.claude.settings_files import SettingsInForce, read_user_entries
from ...core import failures, ledger, pack_states
from ...core.alerts import read_alerts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...core.plan_types import PackPlan, Plan

ICON = "✍️"  # tmux 3.3a draws it one cell wide, so a blank always follows it.
_PROGRESS = {ledger.FULL: "rules loaded", ledger.PART: "loading"}


def render(plan: Plan, payload: dict[str, Any], state: str, style: str) -> str:
    """Empty if there is nothing to say. The client's own grey is the usual colour."""
    session, project = session_and_project(payload)
    registered = SettingsInForce(project)
    states = pack_states.states(plan, project, registered.offered(), locations)
    packs = pack_states.packs_in_force(plan, states)
    fault = _fault(packs, registered, state) if packs else ""
    warnings = [fault] if fault else []
    if plan["choices_error"]:
        warnings.append("choices.toml invalid: sprag status")
    broken = [name for name in plan["broken_packs"] if states[name] == pack_states.ON]
    warnings += [f"{name} pack invalid: sprag status" for name in broken]
    warnings += [alert["chip"] for alert in read_alerts(state, read_user_entries)]

    pieces = [_labels(packs, session, state, style)] if packs and not fault else []
    if warnings:
        pieces.append(warning("; ".join(list(dict.fromkeys(warnings))[:2]), style))
    return " ".join(pieces)


def warning(text: str, style: str) -> str:
    text = "".join(filter(str.isprintable, text))
    text = f"warning: {text}" if style == "text" else f"⚠ {text}"
    return text if os.environ.get("NO_COLOR") else f"\x1b[33m{text}\x1b[0m"


def _fault(packs: list[PackPlan], registered: SettingsInForce, state: str) -> str:
    events = CLAUDE.registrations({kind for pack in packs for kind in pack["event_kinds"]})
    if registered.is_disabled:
        return "hooks disabled: sprag audit"
    if registered.missing(events):
        return "hooks missing: sprag status"
    if failures.failing(state).keys() & set(events):
        return "hook failed: sprag status"
    return ""


def _labels(packs: list[PackPlan], session: str, state: str, style: str) -> str:
    record = ledger.Ledger(state, session) if session else None
    if style == "compact":
        score = sum(sum(record.score(pack["name"])) for pack in packs) if record else 0
        return f"{ICON} {score}" if score else ICON
    labels = ", ".join(pack["title"] + (_details(pack, record) if record else "") for pack in packs)
    return labels if style == "text" else f"{ICON} {labels}"


def _details(pack: PackPlan, record: ledger.Ledger) -> str:
    details = []
    if pack["detector"] is not None:
        details.append(_PROGRESS.get(record.last_given(pack["name"]), "waiting"))
    findings, sent_back = record.score(pack["name"])
    if findings:
        details.append(f"{findings} finding{'' if findings == 1 else 's'}")
    if sent_back:
        details.append(f"{sent_back} sent back")
    return f" ({', '.join(details)})" if details else ""
