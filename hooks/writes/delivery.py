"""Decides how findings reach the model: as a block, as context, or not once more."""

from __future__ import annotations

from ...core.ledger import fingerprint
from ...prose.finding import ERROR
from .. import feedback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.plan_types import PackPlan
    from ...prose.finding import Finding
    from ..call import Call
    from ..feedback import Group

ADVICE_TELLINGS = 2  # a session, for one finding
_MAX_CLAIMS = 200  # a call; each is a file in the ledger


def deliver(call: Call, pack: PackPlan, findings: list[Finding]) -> None:
    may_block = pack["lint"] is not None and pack["lint"]["mode"] == "block"
    errors = feedback.grouped([finding for finding in findings if finding.level == ERROR])
    advice = feedback.grouped([finding for finding in findings if finding.level != ERROR])
    blocking: list[Group] = []
    told: list[Group] = []
    for number, group in enumerate(errors):
        # A block that cannot be remembered could come back for ever.
        blocks = may_block and number < _MAX_CLAIMS and _claim(call, pack, group, "blocked")
        (blocking if blocks else told).append(group)
    told += [group for group in advice[:_MAX_CLAIMS] if _is_worth_telling(call, pack, group)]

    source, size = f"sprag ({pack['name']} lint)", call.client.size
    opening = f"{source}: the text is saved. Please confirm these findings in what you wrote."
    if blocking:
        call.answer.blocks.append(feedback.message(opening, blocking, size, feedback.MAX_SIZE))
    opening = f"{source}: not blocking. Please confirm these findings in what you wrote."
    if context := feedback.message(opening, told, size, call.room()):
        call.answer.context.append(context)


def _is_worth_telling(call: Call, pack: PackPlan, group: Group) -> bool:
    claims = (_claim(call, pack, group, f"advised{n}") for n in range(ADVICE_TELLINGS))
    return any(is_first is not False for is_first in claims)


def _claim(call: Call, pack: PackPlan, group: Group, what: str) -> bool | None:
    """None if the ledger cannot be written. Lines move, so they are no part of the name."""
    finding = group[0]
    name = fingerprint("\0".join([finding.path, finding.rule, finding.match]))
    try:
        return call.ledger.claim(f"{what}.{pack['name']}.{name}")
    except OSError:
        return None
