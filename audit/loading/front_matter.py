"""Finds and parses the front matter of a skill or an agent, as leniently as the client does."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate

from ...config.settings.spans import Node
from .yaml_tree import YamlLimitError, YamlSyntaxError, read_yaml

LONGEST_FRONT_MATTER = 64 * 1024  # characters
# The first `---` ends it, even in the middle of a line.
_BLOCK = re.compile(r"(?s)---[ \t\r]*+\n(.*?)---")
_MISPLACED = re.compile(
    r"(?s)\s*+(?:<!--.*?-->\s*+)?(---)-*+[ \t]*+[\r\n]\s*+(?:name|description|hooks):"
)
# Text that is copied from a web page may be indented with no-break spaces.
_FALSE_INDENT = re.compile(r"(?m)^ *+([^\S\0-\x7f])[^\S\n]*+(?:- |[\w-]++:)")
_TOP_MEMBER = re.compile(r"([a-zA-Z_-]+:[ \t]+)(\S.*)")
_NEEDS_QUOTES = re.compile(r"[{}\[\]*&#!|>%@`]|: ")
# The client takes these for ordinary characters. To PyYAML they are errors or line ends.
_ODD = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def find_block(text: str) -> tuple[int, int] | None:
    """Where the YAML between the two `---` starts and ends."""
    match = _BLOCK.match(text)
    return match.span(1) if match else None


def misplaced_block(text: str) -> int | None:
    """Where something starts that is meant as front matter, in a text that has none."""
    match = _MISPLACED.match(text)
    return match.start(1) if match else None


def false_indent(text: str) -> int | None:
    """Where a key or an item is first indented with a space that YAML takes for a letter."""
    match = _FALSE_INDENT.search(text)
    return match.start(1) if match else None


def without_env_values(text: str) -> str:
    """With stars for the values under `env`, in valid YAML or not. All else keeps its offset."""
    lines, margin = text.split("\n"), None
    for number, line in enumerate(lines):
        indent = len(line) - len(line.lstrip())
        if margin is not None and (indent > margin or not line.strip()):
            key = re.match(r"\s*+(?:[\w-]++:\s++)?", line)
        elif key := re.match(r"([\s-]*+)env:\s*+", line):
            margin = len(key[1])
        else:
            margin, key = None, re.search(r"[{,]\s*+env:\s*+", line)
        if key:
            lines[number] = line[: key.end()] + re.sub(r"\S", "*", line[key.end() :])
    return "\n".join(lines)


def parse_block(text: str, start: int, end: int) -> Node | None:
    """Raises YamlSyntaxError if the client cannot read it, and YamlLimitError."""
    if end - start > LONGEST_FRONT_MATTER:
        raise YamlLimitError
    written = text[start:end].split("\n")
    starts = list(accumulate((len(line) + 1 for line in written), initial=start))
    lines = [_ODD.sub("\ufffd", line.removesuffix("\r")) for line in written]

    def offset(line: int, column: int) -> int:
        return min(starts[line] + column, starts[line + 1] - 1) if line < len(lines) else end

    def attempt(mend: Callable[[str], str]) -> Node | None:
        return read_yaml("\n".join(map(mend, lines)), text, offset)

    for mend in (str, _tolerated):
        with suppress(YamlSyntaxError):
            return attempt(mend)
    return attempt(lambda line: _tolerated(_as_retried(line)))


def _as_retried(line: str) -> str:
    """After an error the client quotes top-level values that look odd, and indents with spaces."""
    if member := _TOP_MEMBER.fullmatch(line):
        value = member[2].rstrip()
        is_quoted = value[0] in "\"'" and value[0] == value[-1]
        if _NEEDS_QUOTES.search(value) and not is_quoted:
            return member[1] + _quoted(value)
    return re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), line)


def _tolerated(line: str) -> str:
    """Rewrites what the client's parser accepts and PyYAML does not."""
    if not line.strip() or line.startswith(": "):
        return ""
    line = re.sub(r"(?<=\S)\t", " ", line)
    stray = re.fullmatch(r"( *(?:[\w-]+:|-) +)([,\]}][^:]*)", line)
    return stray[1] + _quoted(stray[2]) if stray else line


def _quoted(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"
