"""Finds hooks that are written to block, but cannot, or that block without giving their reason."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...prose.finding import ADVICE, WARNING
from ..client_facts import CLIENT, EVENTS
from ..fault import CommandProblem
from .hook_code import Code, hook_code
from .intent import is_a_verdict, is_meant_to_block, looks_like_refusal, runs_a_check, says_blocked
from .outline import BLOCKING_CODE, Exit, may_answer_in_json, refuses_in_json
from .script import Failure, read_script
from .started_scripts import started_scripts
from .surroundings import Surroundings

_RULE = "cannot-block"
_EVENT_NAME = re.compile(rf"""["']({"|".join(EVENTS)})["']|\b({"|".join(EVENTS)})\)""")
_LOADS_CODE = re.compile(r"(?m)^[ \t]*(source|\.) ")
_USES_CODE = re.compile(r"\$\?|\$\(|(?i:pipe(fail|status))|\b(set|sh|bash) -\w*e|\bexec ")
_SHELL_OPTION = re.compile(r"sh\b[\W]*(args\W*)?-(\w*e|[oO])")  # as in `bash -e`, in either form
# A JSON object that is printed as it is written, so that no other code can complete it.
_PRINTED_DENIAL = re.compile(
    r"""(?m)(?:print\(\s*json\.dumps\(|console\.log\(\s*JSON\.stringify\("""
    r"""|(?:^|[;&|{]|\bthen|\belse)[ \t]{0,80}(?:echo|printf|jq -n) ["'])\s*\{"""
    r"""(?P<nested>\s*\\?["']?hookSpecificOutput\\?["']?\s*:\s*\{)?[^{}]{0,300}?"""
    r"""permissionDecision\\?["']?\s*:\s*\\?["'](?:deny|ask)[^{}]{0,300}+[}\s]++(?!["'] *[|>])"""
)
_BLOCKS_OTHERWISE = re.compile(r"""hookEventName|["']block\\?["']|\bcontinue\\?["']?\s*:""")
_WITHOUT_PIPE = (
    'Test the command itself: `out=$(COMMAND 2>&1) || { echo "$out" | tail >&2; exit 2; }`.'
)


def guard_problems(
    event: str, handler: dict[str, Any], code: Iterable[Code], site: Surroundings
) -> Iterator[CommandProblem]:
    events = (*CLIENT.gate_events, "PostToolUse", "PermissionRequest")
    if event not in events or handler.get("asyncRewake"):
        return
    pieces = list(code)
    any_failure_blocks = handler.get("onFailure") == "block"
    if event == "PermissionRequest":
        yield from () if any_failure_blocks else _codes_without_effect(pieces)
    elif event in CLIENT.gate_events and handler.get("async"):
        if any_failure_blocks or any(map(_is_only_a_guard, pieces)):
            statement = "This hook is written to block, but with `async` Claude Code does not wait"
            remedy = "Remove `async`."
            yield CommandProblem(_RULE, f"{statement} for its answer", remedy, key="async")
    elif not handler.get("async") and any(map(_may_be_a_guard, pieces)):
        if event == "PreToolUse" and not any_failure_blocks:
            yield from _misshapen_denials(pieces)
        yield from _lost_reasons(pieces)
        if event in CLIENT.gate_events:
            keeps_codes = "pipefail" in str(handler)
            pipes = [] if keeps_codes else list(_pipes(pieces, event, site))
            has_options = _SHELL_OPTION.search(str(handler))
            yield from pipes or _hidden_codes(pieces)
            yield from () if pipes or has_options else _subshell_codes(pieces)
            if not any_failure_blocks:
                # With an `if`, the client has tested the input before the check runs.
                checks_count = event in CLIENT.finishing_events or "if" in handler
                yield from _wrong_codes(pieces, event, checks_count)
                yield from _xargs_codes(pieces)


def _exits(code: Code) -> list[Exit]:
    return code.outline.exits if code.outline else []


def _may_be_a_guard(code: Code) -> bool:
    """Each check of exit codes starts from one of these three, and most hooks have none."""
    return bool(_exits(code) or (code.outline and code.outline.pipes)) or refuses_in_json(code.text)


def _refuses_by_code(code: Code) -> bool:
    return any(map(is_meant_to_block, _exits(code)))


def _has_exit_trap(code: Code) -> bool:
    """A trap can turn one exit code into another."""
    return bool(re.search(r"\btrap ", code.text) and re.search(r"\bexit 2\b", code.text))


def _may_block_by_code(code: Code) -> bool:
    codes = {exit.code for exit in _exits(code)}
    return code.outline is None or not codes.isdisjoint({None, BLOCKING_CODE})


def _is_only_a_guard(code: Code) -> bool:
    """A script for several events or subcommands may block on one, and keep a log on another."""
    serves_several = code.has_subcommand or len(set(_EVENT_NAME.findall(code.text))) > 1
    return not serves_several and (_refuses_by_code(code) or refuses_in_json(code.text))


def _wrong_codes(pieces: list[Code], event: str, checks_count: bool) -> Iterator[CommandProblem]:
    """Beside a real way to block, only an exit that says in so many words that it blocks counts."""
    if any(may_answer_in_json(code.text) for code in pieces):
        return
    knows_how = any(_may_block_by_code(code) or _LOADS_CODE.search(code.text) for code in pieces)
    for code in pieces:
        is_passed_on = code.flow.failure is Failure.PASSED_ON and not _has_exit_trap(code)
        for exit in _exits(code) if is_passed_on else ():
            is_plain = says_blocked(exit) and not (knows_how and exit.is_nested)
            is_refusal = is_plain or (not knows_how and looks_like_refusal(exit, event))
            is_refusal &= is_a_verdict(exit, checks_count=checks_count)
            if exit.code not in (None, 0, BLOCKING_CODE) and is_refusal:
                statement = (
                    f"{code.place(exit.line)} refuses with exit code {exit.code}, but only exit "
                    "code 2 blocks. Claude Code reports a failed hook and continues"
                )
                remedy = "Exit with code 2, and print the reason to standard error."
                yield CommandProblem(_RULE, statement, remedy, code.name or f"exit {exit.code}")
                return


def _misshapen_denials(pieces: list[Code]) -> Iterator[CommandProblem]:
    """A denial counts only inside `hookSpecificOutput`, beside the event's name."""
    for code in pieces:
        has_other_way = _BLOCKS_OTHERWISE.search(code.text) or _LOADS_CODE.search(code.text)
        if has_other_way or _may_block_by_code(code):
            return
    for code in pieces:
        if denial := _PRINTED_DENIAL.search(code.text):
            fault = (
                "without `hookEventName`" if denial["nested"] else "outside `hookSpecificOutput`"
            )
            statement = (
                f"{f'`{code.name}`' if code.name else 'This command'} prints `permissionDecision` "
                f"{fault}. Claude Code does not use that decision"
            )
            remedy = (
                'Print `{"hookSpecificOutput": {"hookEventName": "PreToolUse", '
                '"permissionDecision": "deny"}}`.'
            )
            yield CommandProblem(_RULE, statement, remedy, code.name or "permissionDecision")
            return


def _pipes(pieces: list[Code], event: str, site: Surroundings) -> Iterator[CommandProblem]:
    for code in pieces:
        may_set_pipefail = _LOADS_CODE.search(code.text)
        for pipe in code.outline.pipes if code.outline and not may_set_pipefail else ():
            script = read_script(pipe.head)
            head = list(hook_code(pipe.head, script, started_scripts(script, site), site))
            is_guard = pipe.leads_to_block or any(map(_refuses_by_code, head))
            if is_guard or (event in CLIENT.finishing_events and runs_a_check(pipe.head)):
                statement = (
                    f"{code.place(pipe.line)} uses the exit code of `{pipe.filter}`, the last "
                    "command in the pipe. A failure before it is lost, and never blocks"
                )
                part, level = code.name or f"| {pipe.filter}", WARNING if is_guard else ADVICE
                yield CommandProblem(_RULE, statement, _WITHOUT_PIPE, part, level=level)
                return


def _hidden_codes(pieces: list[Code]) -> Iterator[CommandProblem]:
    """As in `guard.sh || true`, `guard.sh; exit 0` and `guard.sh &`."""
    commands = [code for code in pieces if not code.name]
    if any(_may_block_by_code(code) or _USES_CODE.search(code.text) for code in commands):
        return
    heard = {code.name for code in pieces if code.flow.failure is not Failure.HIDDEN}
    for code in pieces:
        is_dropped = code.name not in heard and (
            code.flow.has_fallback or not code.flow.is_conditional
        )
        if (
            code.name
            and is_dropped
            and _is_only_a_guard(code)
            and not may_answer_in_json(code.text)
        ):
            statement = (
                f"`{code.name}` blocks with exit code 2, but the rest of the command hides "
                "that code"
            )
            remedy = (
                "End the command with the script. "
                "If the script may be missing, check that with `if`."
            )
            yield CommandProblem(_RULE, statement, remedy, code.name)


def _may_answer_otherwise(pieces: list[Code]) -> bool:
    return any(may_answer_in_json(code.text) or _LOADS_CODE.search(code.text) for code in pieces)


def _subshell_codes(pieces: list[Code]) -> Iterator[CommandProblem]:
    """As in `(exit 2) || true`. In zsh and ksh, the end of a pipeline is no subshell."""
    for code in () if _may_answer_otherwise(pieces) else pieces:
        exits = [] if code.language in ("zsh", "ksh") else _exits(code)
        for number, exit in enumerate(exits):
            is_made_up_for = any(e.code != 0 and not e.is_dropped for e in exits[number:])
            if exit.is_dropped and is_meant_to_block(exit) and not is_made_up_for:
                statement = (
                    f"{code.place(exit.line)} exits with code 2 inside parentheses or a pipe. "
                    "That ends "
                    "only a subshell, and its exit code is lost"
                )
                remedy = (
                    "Write `{ ...; }` instead of `( ... )`, or add `|| exit 2` after the subshell."
                )
                yield CommandProblem(_RULE, statement, remedy, code.name or "exit 2")
                return


def _xargs_codes(pieces: list[Code]) -> Iterator[CommandProblem]:
    for code in () if _may_answer_otherwise(pieces) else pieces:
        is_last = code.flow.failure is Failure.PASSED_ON and not _has_exit_trap(pieces[0])
        if code.flow.through_xargs and is_last and _is_only_a_guard(code):
            statement = "`xargs` turns exit code 2 into a code of its own, which does not block"
            yield CommandProblem(_RULE, statement, "Add `|| exit 2` to the command.", "xargs")
            return


def _codes_without_effect(pieces: list[Code]) -> Iterator[CommandProblem]:
    for code in () if _may_answer_otherwise(pieces) else pieces:
        if code.flow.failure is not Failure.HIDDEN and _is_only_a_guard(code):
            statement = (
                "This hook refuses with exit code 2, which blocks nothing on PermissionRequest"
            )
            remedy = 'Move it to PreToolUse, or print a `decision` with `"behavior": "deny"`.'
            yield CommandProblem(_RULE, statement, remedy, code.name or "exit 2")
            return


def _lost_reasons(pieces: list[Code]) -> Iterator[CommandProblem]:
    for number, code in enumerate(pieces):
        # What starts a piece may move its output, or catch it.
        is_moved = number and re.search(r">&\s*2|/dev/stderr|\$\(", pieces[0].text)
        if is_moved or code.flow.failure is Failure.HIDDEN or may_answer_in_json(code.text):
            continue
        for exit in _exits(code):
            blocks = exit.code == BLOCKING_CODE and not exit.is_dropped
            if blocks and exit.stdout and exit.only_prints and not exit.stderr:
                statement = (
                    f"{code.place(exit.line)} prints to standard output and exits with code 2, but "
                    "Claude Code reads the reason only from standard error"
                )
                remedy = "Print the reason to standard error, as in `echo REASON >&2`."
                part = code.name or "exit 2"
                yield CommandProblem("lost-reason", statement, remedy, part, level=ADVICE)
                return
