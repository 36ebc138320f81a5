"""Reads YAML into the same tree of values and spans as JSON, with limits on depth and aliases."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ...config.settings.spans import Node

if TYPE_CHECKING:
    import yaml

DEEPEST = 100
MOST_VALUES = 20_000  # with each alias counted as all that it stands for
MOST_CHARACTERS = 1_000_000
# The client reads YAML 1.2, where `no` and `on` are text. PyYAML's own types are those of 1.1.
_CONSTANTS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]++(\.[0-9]*+)?)([eE][-+]?[0-9]+)?")

Offset = Callable[[int, int], int]  # from a line and a column of the YAML, both counted from 0


class YamlSyntaxError(Exception):
    def __init__(self, problem: str, offset: int) -> None:
        self.problem = problem
        self.offset = offset


class YamlLimitError(Exception):
    pass


def read_yaml(source: str, page: str, offset: Offset) -> Node | None:
    """The first document, or None if there is none. Its spans are places in `page`."""
    import yaml  # It is slow to import, and only front matter needs it.

    # Only events are asked for: the library builds no object, follows no alias and never recurses.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    builder = _Builder(page, offset)
    try:
        for event in yaml.parse(source, loader):
            if isinstance(event, yaml.DocumentEndEvent):
                break
            if isinstance(event, yaml.ScalarEvent):
                is_plain = event.implicit[0]
                builder.add_scalar(event, _plain(event.value) if is_plain else event.value)
            elif isinstance(event, yaml.AliasEvent):
                builder.add_alias(event)
            elif isinstance(event, yaml.CollectionStartEvent):
                builder.open(event, {} if isinstance(event, yaml.MappingStartEvent) else [])
            elif isinstance(event, yaml.CollectionEndEvent):
                builder.close(event)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        at = offset(mark.line, mark.column) if mark else 0
        raise YamlSyntaxError(error.problem or "", at) from None
    except (yaml.YAMLError, ValueError, OverflowError):  # such as an escape for no character
        raise YamlSyntaxError("it holds a character that is not allowed", offset(0, 0)) from None
    return builder.root


def _plain(text: str) -> Any:
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _FLOAT.fullmatch(text) else _CONSTANTS.get(text, text)


class _Builder:
    def __init__(self, page: str, offset: Offset) -> None:
        self.root: Node | None = None
        self._page, self._offset = page, offset
        self._open: list[tuple[Node, str | None]] = []
        self._anchors: dict[str | None, Node] = {}
        self._values = self._characters = 0

    def add_scalar(self, event: yaml.ScalarEvent, value: Any) -> None:
        self._add(self._node(event, value), event.anchor)

    def add_alias(self, event: yaml.AliasEvent) -> None:
        if event.anchor is None or event.anchor not in self._anchors:
            raise YamlSyntaxError("a value that starts with `*` needs quotes", self._span(event)[0])
        value = self._anchors[event.anchor].value
        self._count(value, len(self._open))
        self._add(self._node(event, value), None)

    def open(self, event: yaml.CollectionStartEvent, empty: Any) -> None:
        if len(self._open) >= DEEPEST:
            raise YamlLimitError
        self._open.append((self._node(event, empty), event.anchor))

    def close(self, event: yaml.CollectionEndEvent) -> None:
        node, anchor = self._open.pop()
        node.end = self._span(event)[1]
        if isinstance(node.value, dict):
            keys, node.children = node.children[::2], node.children[1::2]
            for key, member in zip(keys, node.children, strict=True):
                member.key = key.value if isinstance(key.value, str) else key.literal
                member.key_start, member.key_end = key.start, key.end
            node.value = {member.key: member.value for member in node.children}
            merged = node.value.pop("<<", None)
            for other in merged if isinstance(merged, list) else [merged]:
                node.value = other | node.value if isinstance(other, dict) else node.value
        else:
            node.value = [item.value for item in node.children]
        self._add(node, anchor)

    def _add(self, node: Node, anchor: str | None) -> None:
        self._anchors[anchor] = node
        if self._open:
            siblings = self._open[-1][0].children
            node.key = len(siblings)
            siblings.append(node)
        else:
            self.root = node

    def _count(self, value: Any, depth: int) -> None:
        self._values += 1
        self._characters += len(value) if isinstance(value, str) else 0
        if depth > DEEPEST or self._values > MOST_VALUES or self._characters > MOST_CHARACTERS:
            raise YamlLimitError
        if isinstance(value, dict | list):
            for inner in [*value, *value.values()] if isinstance(value, dict) else value:
                self._count(inner, depth + 1)

    def _node(self, event: yaml.Event, value: Any) -> Node:
        node = Node(self._page, *self._span(event), value)
        node.children = []  # or it would scan the text as JSON
        return node

    def _span(self, event: yaml.Event) -> tuple[int, int]:
        start, end = event.start_mark, event.end_mark
        assert start and end
        return self._offset(start.line, start.column), self._offset(end.line, end.column)
