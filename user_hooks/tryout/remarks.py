"""Points out the parts of an answer that do not do what their author probably meant."""

import re
from collections.abc import Iterator

from ...core.fast_json import table
from ..listing import UserHook
from .answer import MOST_BYTES, Answer
from .event_facts import EVENT_FACTS, EventFacts
from .verdict import Outcome, Verdict, has_missing_script


def remarks(hook: UserHook, answer: Answer, verdict: Verdict) -> list[str]:
    facts = EVENT_FACTS[hook.event]
    said = [*_on_exit_code(facts, answer, verdict)]
    if not answer.timed_out:
        said += [*_on_text(facts, verdict), *_on_json(facts, verdict)]
    if answer.is_cut:
        said.append(f"sprag read only the first {MOST_BYTES // 2**20} MB of the output.")
    if answer.has_left_child:
        said.append(
            "The hook left a process running. Claude Code does not stop it, and does not read "
            "what it prints later."
        )
    if not facts.is_measured:
        said.append(f"What sprag says about {facts.name} was not tested with the real Claude Code.")
    return said


def _on_exit_code(facts: EventFacts, answer: Answer, verdict: Verdict) -> Iterator[str]:
    is_blocked = verdict.outcome is Outcome.BLOCKS
    if is_blocked and has_missing_script(answer):
        yield "If the hook's own script is missing, it blocks every time. Check the path."
    elif is_blocked and answer.exit_code == 2 and not verdict.reason:
        yield "The hook gives no reason. Print one to standard error, as in `echo why >&2`."
    if (answer.exit_code or 0) <= 0 or answer.exit_code == 2 or verdict.is_async:
        return
    if verdict.output.fields is not None:
        yield f"Claude Code uses valid JSON even after exit code {answer.exit_code}."
    elif answer.exit_code == 1 and facts.on_block and not (is_blocked or facts.blocks_by_behavior):
        yield "If the hook is meant to block, it must exit with code 2."


def _on_text(facts: EventFacts, verdict: Verdict) -> Iterator[str]:
    text = verdict.output.text
    if re.search(r'(?m)^[ \t]*\{|\{\s*"', text):
        yield (
            "The output counts as plain text, not as JSON. JSON must be one whole object, with "
            "nothing before or after it."
        )
    elif text and verdict.outcome is Outcome.PASSES and not facts.wants_path:
        remedy = " Use `additionalContext` in `hookSpecificOutput`." if facts.takes_context else ""
        place = "from an async hook" if verdict.is_async else f"on {facts.name}"
        yield f"Claude does not see plain output {place}.{remedy}"


def _on_json(facts: EventFacts, verdict: Verdict) -> Iterator[str]:
    fields, specific = table(verdict.output.fields), verdict.output.specific
    for key in verdict.output.ignored_keys[:10]:
        if key in (facts.specific or ()):
            yield f"Claude Code ignores `{key}` at the top level. Put it in `hookSpecificOutput`."
        else:
            yield f"Claude Code ignores `{key}` in this place on {facts.name}."
    if fields.get("continue") is False and not facts.on_stop:
        yield f'`"continue": false` has no effect on {facts.name}.'
    if "additionalContext" in specific.keys() & (facts.specific or {}) and not facts.takes_context:
        yield f"Claude does not get `additionalContext` on {facts.name}."
    if "updatedInput" in specific.keys() & (facts.specific or {}) and not verdict.is_async:
        yield "`updatedInput` replaces the whole input of the tool, so it must be complete."
