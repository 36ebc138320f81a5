"""Finds the exits in a JavaScript or TypeScript file, by its braces. It is not parsed."""

import re
from itertools import islice

from .outline import Exit, Outline

_TEXT_OR_COMMENT = re.compile(
    r"""(?sx) //[^\n]*+ | /\*.*?(?:\*/|\Z) | \\.
    | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? | `(?:[^`\\]|\\.)*+`?"""
)
_EXIT = re.compile(r"\b(?:process|Deno)\.exit(?:\(|Code *=(?!=)) *(?:([0-9]{1,3})\b|(?=[^\s)]))")
_PRINT = re.compile(r"\b(?:console\.(\w+)|process\.(std...)\.write)\(")
_TO_STDERR = ("error", "warn", "stderr")
_MOST_EXITS = 200
_REACH = 1000  # characters before an exit


def javascript_outline(source: str) -> Outline | None:
    """None if it has too many exits to look at."""
    code = _TEXT_OR_COMMENT.sub(lambda match: re.sub(".", " ", match[0]), source)
    found = list(islice(_EXIT.finditer(code), _MOST_EXITS + 1))
    return Outline([_exit(m, code, source) for m in found]) if len(found) <= _MOST_EXITS else None


def _exit(match: re.Match[str], code: str, source: str) -> Exit:
    """`code` is `source` with spaces in place of its texts and comments."""
    end = match.start()
    reach = max(end - _REACH, 0)
    start = max(reach - 1, code.rfind("{", reach, end), code.rfind("}", reach, end)) + 1
    opening = source[max(reach, source.rfind("\n", 0, start) + 1) : start]
    condition = opening if opening.endswith("{") else ""
    prints = list(_PRINT.finditer(code, start, end))
    ends = [*(call.start() for call in prints[1:]), end]
    stdout, stderr = "", ""
    for call, stop in zip(prints, ends, strict=False):
        if (call[1] or call[2]) in _TO_STDERR:
            stderr += source[call.start() : stop]
        else:
            stdout += source[call.start() : stop]
    return Exit(
        int(match[1]) if match[1] else None,
        source.count("\n", 0, end) + 1,
        condition,
        stdout,
        stderr,
        only_prints=bool(condition) and code.count("(", start, end) == len(prints),
        is_on_error=re.search(r"\bcatch\b", condition) is not None,
    )
