"""Sends a corrupted question card or plan back before the user sees it."""

from __future__ import annotations

from ...core.ledger import fingerprint
from ...core.lint import may_hold_language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.plan_types import PackPlan, ReplyRules
    from ..call import Call


def check(call: Call) -> None:
    for pack in call.packs:
        rules, lint = pack["reply"], pack["lint"]
        may_block = lint is not None and lint["mode"] == "block"
        if rules and rules["card_message"] and may_block:
            try:
                _check_pack(call, pack, rules)
            except OSError:
                pass  # A refusal that cannot be remembered could come back for ever.


def _check_pack(call: Call, pack: PackPlan, rules: ReplyRules) -> None:
    """After a refusal, every card of its kind passes until a clean one, or the next prompt."""
    card, text = call.event.card, call.event.read_reply()
    if not may_hold_language(text, pack):
        return
    from .reply_check import check_language, may_have_errors
    from .turn_language import prompt_name

    is_wrong, is_foreign = check_language(call, pack, rules)
    if (is_foreign and not is_wrong) or not may_have_errors(call, pack):
        return
    from .reply_lint import complain, find_errors

    corruption, _ = find_errors(call, pack, rules["send_back"] or [], with_style=False)
    complaint = complain(call, rules["card_message"].replace("{card}", card), corruption)
    refused = f"refused.{pack['name']}.{fingerprint(card)}.{prompt_name(call, pack)}"
    if not complaint:
        if call.ledger.is_claimed(refused):
            call.ledger.release(refused)
    elif (
        call.speaks_for(pack)
        and call.ledger.claim(f"card.{pack['name']}.{fingerprint(text)}")
        and call.ledger.claim(refused)
    ):
        call.answer.blocks.append(complaint[0])
        call.counts.sent_back(pack["name"], complaint[0], is_card=True)
        call.answer.notices.append(f"sprag sent the {card} back: {complaint[1]}.")
