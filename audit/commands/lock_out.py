"""Finds a hook that blocks whatever it is given."""

import json
from collections.abc import Iterator
from typing import Any

from ..fault import CommandProblem
from .command_word import CommandWord, exec_word
from .fixed_answer import Answer, python_answer, shell_answer
from .outline import BLOCKING_CODE
from .powershell_checks import always_exits_two
from .script import Script, Shell
from .started_scripts import started_scripts
from .surroundings import Surroundings

_INTERPRETERS = ("sh", "bash", "dash", "python")
# The client rejects an answer in which a known key has another type.
_TEXT_KEYS = {"decision", "reason", "systemMessage"}
_SPECIFIC_TEXT_KEYS = {"hookEventName", "permissionDecision", "permissionDecisionReason"}


def lock_out_problems(
    event: str,
    handler: dict[str, Any],
    shell: Shell,
    script: Script,
    site: Surroundings,
) -> Iterator[CommandProblem]:
    programs = _Programs(script, site)
    if shell is Shell.SH:
        answer = shell_answer(handler["command"], programs.answer)
    elif shell is Shell.POWERSHELL:
        answer = Answer(BLOCKING_CODE) if always_exits_two(handler["command"]) else Answer()
    else:
        words = (handler["command"], *map(str, handler["args"]))
        answer = programs.answer([exec_word(word) for word in words])
    has_no_json = answer.stdout is not None and "{" not in answer.stdout
    if answer.code == BLOCKING_CODE:
        statement = "This command always exits with code 2"
    elif _refuses(event, answer.stdout or ""):
        statement = "This command always prints a refusal"
    elif answer.code and has_no_json and handler.get("onFailure") == "block":
        statement = "This command always fails, and `onFailure` is `block`"
    else:
        return
    remedy = "Check the input, and block only what you want to block."
    if event == "PreToolUse":
        remedy += " To forbid one tool, add a matcher or an `if`."
    yield CommandProblem("lock-out", statement, remedy, fails=True, exits_two=True)


class _Programs:
    def __init__(self, script: Script, site: Surroundings) -> None:
        self._site = site
        self._scripts = {started.word.value: started for started in started_scripts(script, site)}

    def answer(self, words: list[CommandWord]) -> Answer:
        """Known only without a wrapper or an option, either of which may change it."""
        if not words:
            return Answer()
        first, rest = words[0], [word.value for word in words[1:]]
        if first.name == "false" and first.value not in self._scripts:
            return Answer(1, "")
        if first.name in _INTERPRETERS and rest and self._site.which(first.value):
            if rest[0] == "-c" and rest[1:] and "\0" not in rest[1]:
                if first.name == "python":
                    return python_answer(rest[1])
                return shell_answer(rest[1], self.answer)
            return self._script_answer(rest[0], is_direct=False)
        return self._script_answer(first.value, is_direct=True)

    def _script_answer(self, word: str, *, is_direct: bool) -> Answer:
        started = self._scripts.get(word)
        if not started or started.is_direct != is_direct or not started.file.is_whole:
            return Answer()
        if is_direct and " -" in " ".join(started.file.shebang):
            return Answer()
        if started.reader == "python":
            return python_answer(started.file.text)
        is_shell = started.reader in _INTERPRETERS
        return shell_answer(started.file.text, lambda _: Answer()) if is_shell else Answer()


def _refuses(event: str, stdout: str) -> bool:
    try:
        answer = json.loads(stdout)
    except (ValueError, RecursionError):
        return False
    if not isinstance(answer, dict):
        return False
    specific = answer.pop("hookSpecificOutput", None)
    if not _holds_only_text(answer, _TEXT_KEYS):
        return False
    if specific is None:
        return answer.get("decision") == "block"
    return (
        _holds_only_text(specific, _SPECIFIC_TEXT_KEYS)
        and event == specific.get("hookEventName") == "PreToolUse"
        and specific.get("permissionDecision") == "deny"
        and answer.get("decision", "block") == "block"
    )


def _holds_only_text(value: Any, keys: set[str]) -> bool:
    is_known = isinstance(value, dict) and value.keys() <= keys
    return is_known and all(isinstance(each, str) for each in value.values())
