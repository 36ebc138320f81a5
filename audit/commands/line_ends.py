"""Finds where a CRLF line end breaks a shell script. A shell takes the CR for a letter."""

import re
from typing import NamedTuple

from .bounded_parse import parse_shell

# With a CR after it, none of these is a keyword, so its block never opens or never closes.
_KEYWORDS = {"then", "fi", "do", "done", "in", "esac"}
_MOST_LINES = 2000
_BRACES = {"{", "}"}
_TEXT = {"comment", "heredoc_body", "heredoc_content", "string", "string_content", "raw_string"}


class BadLineEnd(NamedTuple):
    line: int
    stops_shell: bool  # with exit code 2


def first_bad_line_end(text: str, *, is_dash: bool) -> BadLineEnd | None:
    """One that stops the shell comes before any other. In a comment or a text, a CR is harmless."""
    tree = parse_shell(text.replace("\r\n", " \n")) if "\r\n" in text else None
    if tree is None:
        return None
    first, end = None, -1
    for number, line in enumerate(text.encode(errors="replace").split(b"\n")[:_MOST_LINES], 1):
        end += len(line) + 1
        if not line.endswith(b"\r"):
            continue
        at_end = tree.root.descendant_for_byte_range(end - 1, end)
        if at_end and at_end.type in _TEXT:
            continue
        word = tree.root.descendant_for_byte_range(max(end - 2, 0), end - 1)
        kind = word.type if word else ""
        is_block = kind in _BRACES and word and word.parent and word.parent.type != "expansion"
        is_refused = rb"set [-+]\w+\r|set .*pipefail\r" if is_dash else rb"exit \d+\r"
        if kind in _KEYWORDS or (is_block and not is_dash) or re.fullmatch(is_refused, line):
            return BadLineEnd(number, stops_shell=True)
        first = first or BadLineEnd(number, stops_shell=False)
    return first
