"""Sends a reply back once if it is in the wrong language or dialect."""

from __future__ import annotations

import time

from ...core.ledger import fingerprint
from ...prose.prompt import ends, split_pastes, without_fences, without_inline_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...core.plan_types import LanguageRules, PackPlan
    from ..call import Call

REPLY_NAME = "reply.md"  # a reply is read as Markdown
_FIRST_COMBINING = "\u0300"  # text without such characters is the same in NFC


def note_prompt(call: Call) -> None:
    """Notes the prompt's language, as the transcript may still lack it when the reply ends."""
    for pack in call.packs:
        if pack["reply"] and (rules := pack["reply"]["language"]):
            try:
                _note_language(call, pack, rules)
            except OSError:
                pass  # The check falls back on the transcript.


def check(call: Call) -> None:
    if call.event.is_retry:
        return
    for pack in call.packs:
        if not (rules := pack["reply"]):
            continue
        complaint = _wrong_language(call, pack, rules["language"]) if rules["language"] else ""
        if not complaint and rules["lint_message"]:
            complaint = _wrong_forms(call, pack, rules["lint_message"])
        if complaint and call.speaks_for(pack) and _is_first_block(call, pack):
            call.answer.blocks.append(complaint)


def _note_language(call: Call, pack: PackPlan, rules: LanguageRules) -> None:
    """The note is rewritten only when it must be. A claim says that it covers this prompt."""
    note = _read_note(call, pack)
    # A notification or a bare paste leaves the user's language as it was.
    if not call.event.is_automatic and (typed := _readable(call.event.prompt)):
        accepts = _accepted(typed, rules)
        if accepts is not None or note != {"accepts": None}:
            moment = {} if accepts is None else {"at": time.time_ns()}
            call.ledger.write_note(_note_name(pack), {"accepts": accepts, **moment})
    elif not note:
        return
    call.ledger.claim(_noted_claim(call, pack))


def _accepted(typed: str, rules: LanguageRules) -> list[str] | None:
    if max(typed, default="") < min(_FIRST_COMBINING, min(rules["letters"])[0]):
        return None  # It has none of the pack's letters, so it is spared the imports.
    from .reply_language import acceptable_languages

    return acceptable_languages(typed, rules)


def _wrong_language(call: Call, pack: PackPlan, rules: LanguageRules) -> str:
    note = _read_note(call, pack) if call.ledger.is_claimed(_noted_claim(call, pack)) else {}
    if note and note.get("accepts") is None:
        return ""
    from .reply_language import foreign_languages

    used = foreign_languages(_readable(call.event.read_reply()), rules)
    if not used:
        return ""
    accepted = note["accepts"] if note else _accepted(_last_typed(call), rules)
    if not isinstance(accepted, list) or any(language in accepted for language in used):
        return ""
    return rules["message"].replace("{language}", used[0])


def _wrong_forms(call: Call, pack: PackPlan, introduction: str) -> str:
    from ...core.lint import lint_text, may_hold_language, with_overlays
    from ..lint_conditions import lint_applies

    if not lint_applies(call, pack, all_session=False):
        return ""
    if not may_hold_language(reply := call.event.read_reply(), pack):
        return ""
    from ...prose.finding import ERROR
    from .. import feedback

    config = call.project_config(call.event.project)
    pack = with_overlays(pack, call.client.memory_folders)
    findings = lint_text(reply, REPLY_NAME, pack, config, judges_fixes=False)
    errors = feedback.grouped([finding for finding in findings if finding.level == ERROR])
    return "\n".join([introduction, *feedback.listed(errors, call.client.size)]) if errors else ""


def _last_typed(call: Call) -> str:
    return next(filter(None, map(_readable, call.event.typed_prompts)), "")


def _readable(text: str) -> str:
    """`text` without pastes, system reminders and code. Of a long one, only both ends."""
    return without_inline_code(ends(without_fences(split_pastes(text)[0]))).strip()


def _is_first_block(call: Call, pack: PackPlan) -> bool:
    """Without a turn or a ledger, `is_retry` alone prevents a loop."""
    # A message typed during a turn shares that turn's id, and is a prompt of its own.
    prompt = fingerprint(f"{call.event.turn} {_read_note(call, pack).get('at')}")
    return not call.event.turn or call.is_first_time(f"replied.{pack['name']}.{prompt}")


def _noted_claim(call: Call, pack: PackPlan) -> str:
    return f"noted.{pack['name']}.{fingerprint(call.event.turn)}"


def _note_name(pack: PackPlan) -> str:
    return f"language.{pack['name']}"


def _read_note(call: Call, pack: PackPlan) -> dict[str, Any]:
    return call.ledger.read_note(_note_name(pack))
