"""Carries a reply's style errors to the next prompt, as nobody wants to read an answer twice."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.plan_types import PackPlan, ReplyRules
    from ..call import Call

TURNS_APART = 5
MAX_HABITS = 3  # in one reminder


def is_due(call: Call, pack: PackPlan) -> bool:
    """Whether the next prompt may carry a reminder."""
    return not call.ledger.read_note(_note_name(pack)).get("wait")


def remember(call: Call, pack: PackPlan, lines: list[str]) -> None:
    """`lines` are the pack's own words on each habit, and hold nothing of the reply."""
    try:
        call.ledger.write_note(_note_name(pack), {"lines": lines[:MAX_HABITS]})
    except OSError:
        pass  # Without a ledger, nothing could keep the reminders apart.


def forget(call: Call, pack: PackPlan) -> None:
    """Only the latest reply counts."""
    if call.ledger.read_note(_note_name(pack)).get("lines") and call.speaks_for(pack):
        remember(call, pack, [])


def remind(call: Call, pack: PackPlan, rules: ReplyRules) -> None:
    note = call.ledger.read_note(_note_name(pack))
    wait, lines = note.get("wait"), note.get("lines")
    if not (wait or lines) or not call.speaks_for(pack):
        return
    if isinstance(wait, int):
        call.ledger.write_note(_note_name(pack), {"wait": max(wait - 1, 0)})
        return
    from ...core.rules.rule_texts import RuleTexts

    reminder = "\n".join([f"sprag ({pack['name']} lint): {rules['note']}", *map(str, lines or ())])
    is_given = bool(pack["lint"] and pack["lint"]["mode"] != "off") and call.fits(reminder)
    call.ledger.write_note(_note_name(pack), {"wait": TURNS_APART - 1} if is_given else {})
    if is_given:
        call.answer.context.append(reminder)
        call.counts.feedback(pack["name"], reminder)
        config = call.project_config(call.event.project)
        checklist = RuleTexts(pack, call.client, config).checklist()
        if checklist not in call.answer.context and call.fits(checklist):
            call.answer.context.append(checklist)
            call.counts.checklist(pack["name"], checklist)


def _note_name(pack: PackPlan) -> str:
    return f"habits.{pack['name']}"
