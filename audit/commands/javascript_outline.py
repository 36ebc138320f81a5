"""Finds the exits in a JavaScript or TypeScript file, by its braces. It is not parsed."""

import re
from itertools import islice

from .outline import Cause, Exit, Outline, Trigger

_TEXT_OR_COMMENT = re.compile(
    r"""(?sx) //[^\n]*+ | /\*.*?(?:\*/|\Z) | \\.
    | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? | `(?:[^`\\]|\\.)*+`?"""
)
_EXIT = re.compile(
    r"\b(?:process|Deno)\.exit(?:\(|Code *=(?!=)) *(?:(\w+) *(?=[);\n]|\Z)|(?=[^\s)]))"
)
_PRINT = re.compile(r"\b(?:console\.(\w+)|process\.(std...)\.write)\(")
_MOVES_STDOUT = re.compile(r"\b(console\.\w+|stdout\.write) *=(?!=)")
_READS_INPUT = re.compile(r"(?i)stdin|readFileSync\( *0")
_ASKS_THE_WORLD = re.compile(r"\b(fetch|exec\w*Sync|spawn\w*|request|existsSync|axios)\b")
_ASSIGNMENT = re.compile(
    r"(\{[\w\s,:]{1,200}\}|\b\w{1,80}) *(?:\+?=(?![=>])| of )(?=([^;\n]{1,300}))"
)
_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*")
_TO_STDERR = ("error", "warn", "stderr")
_MOST_EXITS = 200
_MOST_ASSIGNMENTS = 2000
_LINE = 80  # characters before an assignment
_REACH = 1000  # characters before an exit


def javascript_outline(source: str, input_in_arguments: bool = False) -> Outline | None:
    """None if it has too many exits to look at."""
    code = _TEXT_OR_COMMENT.sub(lambda match: re.sub(".", " ", match[0]), source)
    found = list(islice(_EXIT.finditer(code), _MOST_EXITS + 1))
    if len(found) > _MOST_EXITS:
        return None
    holders = _holders_of_input(code, source, input_in_arguments)
    exits = [_exit(match, code, source, holders) for match in found]
    if _MOVES_STDOUT.search(code):
        exits = [exit._replace(only_prints=False) for exit in exits]
    return Outline(_TEXT_OR_COMMENT.sub(lambda m: "" if m[0][0] == "/" else m[0], source), exits)


def _holders_of_input(code: str, source: str, in_arguments: bool) -> set[str]:
    holders: set[str] = set()
    for match in list(islice(_ASSIGNMENT.finditer(code), _MOST_ASSIGNMENTS)) * 2:
        line = source[max(match.start() - _LINE, 0) : match.end(2)].rpartition("\n")[2]
        # In a listener, the line before names the stream.
        is_chunk = (
            "+=" in match[0] and "stdin.on" in code[max(match.start() - _LINE, 0) : match.start()]
        )
        is_read = is_chunk or _READS_INPUT.search(line) or (in_arguments and "argv" in line)
        if is_read or _holds_input(match[2], holders):
            holders.update(_NAME.findall(match[1]))
    return holders


def _holds_input(code: str, holders: set[str]) -> bool:
    return not holders.isdisjoint(_NAME.findall(code)) and not _ASKS_THE_WORLD.search(code)


def _trigger(test: str, before: str, holders: set[str]) -> Trigger:
    if not re.search(r"[{?]|\bif\b|&&|\|\||=>", before):
        return Trigger.NONE
    is_input = _holds_input(test, holders) or _READS_INPUT.search(test)
    return Trigger.INPUT if is_input and re.search(r"\bif\b", test) else Trigger.OTHER


def _code(written: str, code: str) -> int | None:
    if constant := written and re.search(rf"(?m)^const {written} *= *(\d+) *(;|$)", code):
        written = constant[1]
    return int(written) if re.fullmatch("[0-9]{1,3}", written) else None


def _exit(match: re.Match[str], code: str, source: str, holders: set[str]) -> Exit:
    """`code` is `source` with spaces in place of its texts and comments."""
    end = match.start()
    reach = max(end - _REACH, 0)
    start = max(reach - 1, code.rfind("{", reach, end), code.rfind("}", reach, end)) + 1
    opening = source[max(reach, source.rfind("\n", 0, start) + 1) : start]
    condition = opening if opening.endswith("{") else ""
    nearer = re.findall(r"\bif\b.*", code[start:end])
    test = nearer[-1] if nearer else code[start - len(condition) : start]
    prints = list(_PRINT.finditer(code, start, end))
    ends = [*(call.start() for call in prints[1:]), end]
    stdout, stderr = "", ""
    for call, stop in zip(prints, ends, strict=False):
        if (call[1] or call[2]) in _TO_STDERR:
            stderr += source[call.start() : stop]
        else:
            stdout += source[call.start() : stop]
    return Exit(
        _code(match[1] or "", code),
        source.count("\n", 0, end) + 1,
        Cause(_trigger(test, code[:end], holders), condition),
        stdout,
        stderr,
        only_prints=bool(condition) and code.count("(", start, end) == len(prints),
        is_on_error=re.search(r"\bcatch\b", condition) is not None,
    )
