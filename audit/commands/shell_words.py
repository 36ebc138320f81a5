"""Removes the quotes from a word of tree-sitter's syntax tree, as the shell would."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .words import UNKNOWN, Word, literal, variable

if TYPE_CHECKING:
    from tree_sitter import Node

_PLAIN = re.compile(r"[\w./-]+")


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def read_word(node: Node) -> Word:
    text = text_of(node)
    value = text if _PLAIN.fullmatch(text) else _value(node)
    if text.startswith("~"):
        value = variable("HOME") + value[1:] if re.match(r"~(/|$)", text) else UNKNOWN
    return Word(text, value)


def expanded_name(node: Node) -> str:
    """X in `$X` and in any `${X...}`."""
    match = re.match(r"\$\{?[#!]?([A-Za-z_]\w*)", text_of(node).lstrip(), re.ASCII)
    return match[1] if match else ""


def _value(node: Node) -> str:
    text = literal(text_of(node))
    match node.type:
        # In `[ -f ~/x ]` the grammar takes the tilde for an operator.
        case "word" | "number" | "unary_expression":
            return re.sub(r"(?s)\\(.)|[*?\[{]", lambda match: match[1] or UNKNOWN, text)
        case "raw_string":
            return text[1:-1]
        case "string":
            return _double_quoted(node)
        case "command_name" | "concatenation":
            return text if text == "[" else "".join(map(_value, node.children))
        case "simple_expansion" | "expansion":
            is_plain = re.fullmatch(r"\s*\$(\w+|\{\w+(:?[-?].*)?\})", text)
            return variable(expanded_name(node) if is_plain else "")
    return UNKNOWN


def _double_quoted(node: Node) -> str:
    """Goes by offsets, since the grammar gives some white space to no child, and some to `$`."""
    raw, pieces, done = node.text or b"", [], 1
    for child in node.named_children:
        if child.type != "string_content":
            own = child.text or b""
            start = child.end_byte - node.start_byte - len(own.lstrip())
            pieces += [_unescape(raw[done:start]), _value(child)]
            done = child.end_byte - node.start_byte
    return "".join(pieces) + _unescape(raw[done:-1])


def _unescape(raw: bytes) -> str:
    return re.sub(r'\\([$`"\\])', r"\1", literal(raw.decode(errors="replace")))
