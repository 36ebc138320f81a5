"""Sends a reply back once if it is in the wrong language or dialect, or is corrupted."""

from __future__ import annotations

from ..readable import has_letters, is_mostly, normalised, readable
from . import habits, turn_language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.plan_types import PackPlan, ReplyRules
    from ..call import Call
    from .reply_lint import Complaint


def note_prompt(call: Call) -> None:
    """Notes what the check has to know of the prompt, and passes on the last reply's habits."""
    for pack in call.packs:
        if not (rules := pack["reply"]):
            continue
        try:
            if rules["language"]:
                turn_language.note_language(call, pack, rules["language"])
            if call.event.is_automatic or not call.is_turn_of(pack):
                continue
            if rules["excuses"]:
                from .excuses import note_excuses

                note_excuses(call, pack, rules)
            if rules["send_back"] is not None:
                habits.remind(call, pack, rules)
        except OSError:
            pass  # The check falls back on the transcript.


def check(call: Call) -> None:
    for pack in call.packs:
        if not (rules := pack["reply"]):
            continue
        complaint, is_foreign = check_language(call, pack, rules)
        if rules["send_back"] is not None:
            habits.forget(call, pack)
        if not is_foreign and rules["lint_message"] and may_have_errors(call, pack):
            from .reply_lint import lint_reply

            complaint = lint_reply(call, pack, rules)
        if complaint and call.speaks_for(pack) and _is_first_block(call, pack):
            call.answer.blocks.append(complaint[0])
            call.counts.sent_back(pack["name"], complaint[0])
            call.answer.notices.append(f"sprag sent the reply back: {complaint[1]}.")


def check_language(call: Call, pack: PackPlan, rules: ReplyRules) -> tuple[Complaint | None, bool]:
    """Also says whether the text is in another language, rightly or not."""
    if not (language := rules["language"]):
        return None, False
    reply = call.event.read_reply()
    is_other_turn = turn_language.is_other_turn(call, pack)
    if is_other_turn and not has_letters(normalised(reply), language["letters"]):
        return None, True
    if is_mostly(reply := readable(reply), language["letters"], language["reply_min_percent"]):
        return None, False
    from .reply_language import foreign_languages

    if not (used := foreign_languages(reply, language)):
        return None, False
    accepted = turn_language.accepted_languages(call, pack, language)
    if accepted is None or any(name in accepted for name in used):
        return None, True
    return (language["message"].replace("{language}", used[0]), f"it is in {used[0]}"), True


def may_have_errors(call: Call, pack: PackPlan) -> bool:
    if not call.is_turn_of(pack):
        return False  # without the imports
    from ...core.lint import may_hold_language
    from ..lint_conditions import lint_applies

    applies = lint_applies(call, pack, all_session=False)
    return applies and may_hold_language(call.event.read_reply(), pack)


def _is_first_block(call: Call, pack: PackPlan) -> bool:
    """Without a turn or a ledger, `is_retry` alone prevents a loop."""
    if call.event.is_retry or not call.event.turn:
        return not call.event.is_retry
    return call.is_first_time(f"replied.{pack['name']}.{turn_language.prompt_name(call, pack)}")
