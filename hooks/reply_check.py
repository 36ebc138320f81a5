"""The Stop hook: sends a reply back once if it is in the wrong language or dialect."""

from __future__ import annotations

import time

from ..prose.finding import ERROR
from ..prose.prompt import is_notification
from .ledger import fingerprint
from .reply_language import acceptable_languages, foreign_languages, readable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .call import Call
    from .plan_format import PackPlan
    from .reply_format import LanguageRules

REPLY_NAME = "reply.md"  # a reply is read as Markdown


def note_prompt(call: Call) -> None:
    """Notes the prompt's language for Stop, when the transcript may not hold the prompt yet."""
    prompt = call.text("prompt")
    for pack in call.packs:
        if not pack["reply"] or not (rules := pack["reply"]["language"]):
            continue
        typed = "" if is_notification(prompt) else readable(prompt).strip()
        # A notification or a bare paste leaves the user's language as it was.
        note = {"accepts": acceptable_languages(typed, rules)} if typed else _read_note(call, pack)
        if note:
            turn = {"prompt_id": call.text("prompt_id"), "at": time.time_ns()}
            try:
                call.ledger.write_note(_note_name(pack), note | turn)
            except OSError:
                pass  # Stop falls back on the transcript.


def check(call: Call) -> None:
    if call.payload.get("stop_hook_active"):
        return
    for pack in call.packs:
        if not (rules := pack["reply"]):
            continue
        complaint = _wrong_language(call, pack, rules["language"]) if rules["language"] else ""
        if not complaint and rules["lint_message"]:
            complaint = _wrong_forms(call, pack, rules["lint_message"])
        if complaint and call.speaks_for(pack) and _is_first_block(call, pack):
            call.blocks.append(complaint)


def _wrong_language(call: Call, pack: PackPlan, rules: LanguageRules) -> str:
    note = _read_note(call, pack)
    is_noted = note.get("prompt_id") == call.text("prompt_id")
    if is_noted and note.get("accepts") is None:
        return ""
    used = foreign_languages(readable(_reply(call)), rules)
    if not used:
        return ""
    accepted = note["accepts"] if is_noted else acceptable_languages(_last_typed(call), rules)
    if not isinstance(accepted, list) or any(language in accepted for language in used):
        return ""
    return rules["message"].replace("{language}", used[0])


def _wrong_forms(call: Call, pack: PackPlan, introduction: str) -> str:
    from ..prose.lint.relevance import may_apply
    from .dialect_gate import holds_for_reply

    if not (lint := pack["lint"]) or not holds_for_reply(call, pack):
        return ""
    if not may_apply(reply := _reply(call), lint["rules"]):
        return ""
    from . import feedback, linting

    config = linting.project_config(call, call.project)
    findings = linting.findings_in(reply, REPLY_NAME, pack, lint, config)
    errors = feedback.grouped([finding for finding in findings if finding.level == ERROR])
    return "\n".join([introduction, *feedback.listed(errors)]) if errors else ""


def _reply(call: Call) -> str:
    message = call.payload.get("last_assistant_message")
    if isinstance(message, str):
        return message
    from . import transcript

    return transcript.last_reply(call.text("transcript_path"))


def _last_typed(call: Call) -> str:
    from . import transcript

    typed = (readable(sent).strip() for sent in transcript.prompts(call.text("transcript_path")))
    return next(filter(None, typed), "")


def _is_first_block(call: Call, pack: PackPlan) -> bool:
    """Without a prompt id or a ledger, `stop_hook_active` alone prevents a loop."""
    if not (prompt_id := call.text("prompt_id")):
        return True
    # A message typed during a turn shares that turn's id, and is a prompt of its own.
    prompt = f"{prompt_id} {_read_note(call, pack).get('at')}"
    try:
        return call.ledger.claim(f"replied.{pack['name']}.{fingerprint(prompt)}")
    except OSError:
        return True


def _note_name(pack: PackPlan) -> str:
    return f"language.{pack['name']}"


def _read_note(call: Call, pack: PackPlan) -> dict[str, Any]:
    return call.ledger.read_note(_note_name(pack))
