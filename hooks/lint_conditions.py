"""Whether a pack's lint rules hold right now. A dialect's do only while that dialect is spoken."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.plan_types import PackPlan
    from .call import Call


def lint_applies(call: Call, pack: PackPlan, *, all_session: bool) -> bool:
    """With `all_session`, an earlier turn in the dialect counts too."""
    is_spoken = call.is_turn_of(pack) or (all_session and call.ledger.in_dialect(pack["name"]))
    if not is_spoken or not any(pack["personal"].values()):
        return is_spoken
    from ..core.rules.user_rulebooks import own_rulebook_path

    return not own_rulebook_path(pack)  # which may spell things another way
