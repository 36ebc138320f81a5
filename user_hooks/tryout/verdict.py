"""Says what the client would do with a hook's answer."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from ...clients.claude.adapter import CLAUDE
from ...core.fast_json import table
from ..listing import UserHook
from .answer import Answer, Output, read_output, trimmed
from .event_facts import EVENT_FACTS, MISSING_SCRIPT

_ASKS_FOR_ASYNC = re.compile(r'\s*\{\s*"async"\s*:\s*true\b[^\n]*')
_PERMISSIONS = {
    "allow": "Claude Code continues without asking you for permission.",
    "approve": "Claude Code continues without asking you for permission.",
    "ask": "Claude Code asks you for permission. With `claude -p`, it refuses.",
    "defer": "With `claude -p`, Claude Code ends the run and keeps the call for later.",
}


class Outcome(StrEnum):
    PASSES = "passes"
    ADDS_CONTEXT = "adds-context"
    BLOCKS = "blocks"
    FAILS = "fails"
    TIMES_OUT = "times-out"


@dataclass
class Verdict:
    outcome: Outcome
    explanation: str
    reason: str = ""  # of a block
    context: str = ""  # for the model
    output: Output = field(default_factory=Output)
    is_async: bool = False


def judge(hook: UserHook, answer: Answer) -> Verdict:
    stdout, is_async = answer.stdout, False
    if answer.http_status is None:
        asked = _ASKS_FOR_ASYNC.match(stdout)
        stdout = stdout[asked.end() :] if asked else stdout
        is_async = any((asked, hook.handler.get("async"), hook.handler.get("asyncRewake")))
    judging = _Judging(hook, answer, read_output(stdout, EVENT_FACTS[hook.event]), is_async)
    verdict = judging.verdict()
    verdict.output, verdict.is_async = judging.output, is_async
    return verdict


class _Judging:
    def __init__(self, hook: UserHook, answer: Answer, output: Output, is_async: bool) -> None:
        self.hook, self.answer, self.output, self.is_async = hook, answer, output, is_async
        self.facts = EVENT_FACTS[hook.event]
        given = output.specific.get("additionalContext", "")
        self.context: str = given if self.facts.takes_context else ""
        self.can_block = bool(self.facts.on_block) and not self.facts.blocks_by_behavior

    def verdict(self) -> Verdict:
        answer, output = self.answer, self.output
        if answer.timed_out:
            cause = (
                "The hook did not finish in time, so Claude Code stops it and ignores its output."
            )
            return self._failure(cause, Outcome.TIMES_OUT)
        if answer.error:
            return self._failure(answer.error)
        if self.is_async:
            return self._in_background()
        if decided := self._refusal_in_json() or self._exit_code_2():
            return decided
        if output.fault:
            return self._failure(output.fault)
        if output.fields is None and answer.exit_code:
            return self._failure(_ending(answer.exit_code))
        if answer.http_status and output.text:
            return self._failure("An http hook must answer with a JSON object, or with nothing.")
        return self._path() if self.facts.wants_path else self._success()

    def _refusal_in_json(self) -> Verdict | None:
        fields, specific = table(self.output.fields), self.output.specific
        known = {key: specific.get(key) for key in self.facts.specific or ()}
        if known.get("permissionDecision") == "deny":
            return self._block(specific.get("permissionDecisionReason") or fields.get("reason"))
        if table(known.get("decision")).get("behavior") == "deny":
            return self._block(specific["decision"].get("message"))
        if known.get("action") in ("decline", "cancel"):
            return self._block(fields.get("reason"))
        if fields.get("decision") == "block" and self.can_block:
            return self._block(fields.get("reason"))
        if fields.get("continue") is False and self.facts.on_stop:
            said = f"Claude Code {self.facts.on_stop}."
            return Verdict(Outcome.BLOCKS, said, fields.get("stopReason", ""))
        if fields.get("decision") == "block":
            return self._cannot_block('`"decision": "block"`')
        return None

    def _exit_code_2(self) -> Verdict | None:
        if self.answer.exit_code != 2:
            return None
        if self.facts.blocks_by_behavior and "decision" in self.output.specific:
            return None
        if not self.can_block:
            return self._cannot_block("Exit code 2")
        where = ("always", "in plugins") if self.hook.source.plugin else ("always",)
        is_forgiven = self.facts.forgives_missing in where and not trimmed(self.answer.stdout)
        if is_forgiven and has_missing_script(self.answer):
            return self._failure("The script seems to be missing, so exit code 2 does not block.")
        return self._block(self.answer.stderr.strip())

    def _cannot_block(self, means: str) -> Verdict:
        said = f"{means} blocks nothing on {self.facts.name}. Claude Code continues."
        if self.facts.blocks_by_behavior:
            said += ' To refuse, put `"decision": {"behavior": "deny"}` in `hookSpecificOutput`.'
        return Verdict(Outcome.FAILS, said, context=self.context)

    def _block(self, reason: object) -> Verdict:
        said = f"Claude Code {self.facts.on_block}."
        return Verdict(Outcome.BLOCKS, said, str(reason or ""), self.context)

    def _failure(self, cause: str, outcome: Outcome = Outcome.FAILS) -> Verdict:
        facts = self.facts
        is_strict = self.hook.handler.get("onFailure") == "block" and not self.is_async
        if is_strict and facts.on_block and facts.obeys_on_failure:
            said = f'{cause} Since `onFailure` is "block", Claude Code {facts.on_block}.'
            return Verdict(Outcome.BLOCKS, said)
        if facts.wants_path:
            return Verdict(outcome, f"{cause} Claude Code {facts.on_block}.")
        return Verdict(outcome, f"{cause} Nothing is blocked, and the session continues.")

    def _in_background(self) -> Verdict:
        code, said = self.answer.exit_code, "Claude Code does not wait for an async hook"
        if code == 2 and self.hook.handler.get("asyncRewake"):
            said += ", but exit code 2 wakes Claude with this text."
            return Verdict(Outcome.ADDS_CONTEXT, said, context=self.answer.stderr.strip())
        if self.context:
            said += ". Claude gets this text with a later request."
            return Verdict(Outcome.ADDS_CONTEXT, said, context=self.context)
        if self.output.fault or code not in (0, 2):
            return self._failure(self.output.fault or _ending(code or 0))
        return Verdict(Outcome.PASSES, f"{said}, so this hook can never block.")

    def _path(self) -> Verdict:
        path = self.output.specific.get("worktreePath") or self.output.text.rpartition("\n")[2]
        if not path:
            return self._failure("The hook must print the path of the new worktree.")
        return Verdict(Outcome.PASSES, f"Claude Code uses {path} as the new worktree.")

    def _success(self) -> Verdict:
        context = self.context or (self.output.text if self.facts.takes_text else "")
        if not context:
            return Verdict(Outcome.PASSES, self._permission() or "Claude Code continues as usual.")
        said = "Claude gets this text."
        if CLAUDE.size(context) > CLAUDE.max_context:
            said = (
                f"The text has {CLAUDE.size(context):,} characters, and the limit is "
                f"{CLAUDE.max_context:,}. Claude gets only the first 2,000, and the path of a file."
            )
        if self.facts.name in ("Stop", "SubagentStop"):
            said += " It then continues to work, and does not stop."
        return Verdict(Outcome.ADDS_CONTEXT, f"{said} {self._permission()}".strip(), "", context)

    def _permission(self) -> str:
        specific = self.output.specific
        if self.facts.blocks_by_behavior:
            return _PERMISSIONS["allow"] if specific else ""
        if "permissionDecision" not in (self.facts.specific or ()):
            return ""
        choice = specific.get("permissionDecision") or table(self.output.fields).get("decision")
        return _PERMISSIONS.get(choice or "", "")


def has_missing_script(answer: Answer) -> bool:
    """The client itself decides this by the words of the error."""
    return answer.exit_code == 2 and re.search(MISSING_SCRIPT, answer.stderr) is not None


def _ending(code: int) -> str:
    if code < 0:
        return f"Signal {-code} ended the hook."
    meaning = {126: ": a program could not be started", 127: ": a program was not found"}
    return f"The hook ended with exit code {code}{meaning.get(code, '')}."
