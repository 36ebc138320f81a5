"""Whether a pack's lint rules hold right now. A dialect's do only while that dialect is spoken."""

from __future__ import annotations

from ..core.rules.user_rulebooks import own_rulebook_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.plan_types import PackPlan
    from .call import Call


def holds_for_reply(call: Call, pack: PackPlan) -> bool:
    return (
        not pack["detector"] or call.ledger.is_dialect_turn(pack["name"])
    ) and not own_rulebook_path(pack)


def holds_for_files(call: Call, pack: PackPlan) -> bool:
    if pack["detector"] and not (
        call.ledger.in_dialect(pack["name"]) or call.ledger.is_dialect_turn(pack["name"])
    ):
        return False
    return not own_rulebook_path(pack)  # which may spell things another way
