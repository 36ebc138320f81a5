"""Keeps track of the language that a reply is due in, as the transcript lags behind."""

from __future__ import annotations

import time

from ...core.ledger import fingerprint
from ..readable import FIRST_COMBINING, normalised, readable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...core.plan_types import FollowUps, LanguageRules, PackPlan
    from ..call import Call

# For a turn in the pack's language, the other languages that it asks for. Otherwise None.
Accepted = list[str] | None
Verdict = tuple[Accepted, bool]  # and whether that of the prompt before it comes first

_SHORT = 14  # characters; a longer prompt in the language is more than a word of assent
_MAX_FOLLOW_UPS = 50  # that are passed over in a transcript


def note_language(call: Call, pack: PackPlan, rules: LanguageRules) -> None:
    """The note is rewritten only when it must be. A claim says that it covers this prompt."""
    note = _read_note(call, pack)
    # A notification or a bare paste leaves the user's language as it was.
    if not call.event.is_automatic and (typed := readable(call.event.prompt)):
        earlier = note.get("accepts")
        if _is_dialect_turn(call, pack):  # also when the dialect is asked for in this language
            accepts = None
        elif _is_foreign(typed, rules):
            accepts = earlier if earlier is not None and call.is_follow_up(pack) else None
        else:
            accepts, carries_on = _judge(typed, rules, pack["follow_ups"])
            if carries_on and not note and accepts is None:
                return  # This session may be a fork of one that the transcript knows.
            accepts = earlier if carries_on and earlier is not None else accepts
        if accepts is not None or note != {"accepts": None}:
            moment = {} if accepts is None else {"at": time.time_ns()}
            call.ledger.write_note(_note_name(pack), {"accepts": accepts, **moment})
    elif not note:
        return
    call.ledger.claim(_noted_claim(call, pack))


def is_other_turn(call: Call, pack: PackPlan) -> bool:
    """Whether the note alone shows that no reply is due in the pack's language."""
    note = _current_note(call, pack)
    return bool(note) and note.get("accepts") is None


def accepted_languages(call: Call, pack: PackPlan, rules: LanguageRules) -> Accepted:
    if note := _current_note(call, pack):
        return note["accepts"] if isinstance(note.get("accepts"), list) else None
    latest: Accepted = None
    typed_prompts = filter(None, map(readable, call.event.typed_prompts))
    for typed, _ in zip(typed_prompts, range(_MAX_FOLLOW_UPS), strict=False):
        accepts, carries_on = _judge(typed, rules, pack["follow_ups"])
        latest = latest if accepts is None else accepts
        if not carries_on:
            break
    return latest


def prompt_name(call: Call, pack: PackPlan) -> str:
    """A message typed during a turn shares that turn's id, and is a prompt of its own."""
    return fingerprint(f"{call.event.turn} {_read_note(call, pack).get('at')}")


def _judge(typed: str, rules: LanguageRules, follow_ups: FollowUps | None) -> Verdict:
    from .reply_language import acceptable_languages

    accepts = acceptable_languages(typed := normalised(typed), rules)
    if not follow_ups or accepts or (accepts is not None and len(typed) > _SHORT):
        return accepts, False
    if accepts is not None:
        from ..follow_ups import is_follow_up

        return accepts, is_follow_up(typed, follow_ups)
    from .prompt_language import judge_unclear

    return judge_unclear(typed, rules, follow_ups)


def _is_foreign(typed: str, rules: LanguageRules) -> bool:
    """True only if it has none of the pack's letters. Such a prompt is spared the imports."""
    return max(typed) < min(FIRST_COMBINING, min(rules["letters"])[0])


def _is_dialect_turn(call: Call, pack: PackPlan) -> bool:
    others = (other["name"] for other in call.packs if other["detector"] and other is not pack)
    return any(map(call.ledger.is_dialect_turn, others))


def _current_note(call: Call, pack: PackPlan) -> dict[str, Any]:
    return _read_note(call, pack) if call.ledger.is_claimed(_noted_claim(call, pack)) else {}


def _noted_claim(call: Call, pack: PackPlan) -> str:
    return f"noted.{pack['name']}.{fingerprint(call.event.turn)}"


def _note_name(pack: PackPlan) -> str:
    return f"language.{pack['name']}"


def _read_note(call: Call, pack: PackPlan) -> dict[str, Any]:
    return call.ledger.read_note(_note_name(pack))
