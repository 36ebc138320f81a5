"""Finds where each value stands in JSON text that is known to be valid."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from .syntax import read_value

Key = str | int
KeyPath = tuple[Key, ...]

_PUNCTUATION = re.compile(r"[ \t\r\n,:]*")


class Node:
    """A value and its span. Children are scanned on first use, so a large file costs little."""

    def __init__(self, text: str, start: int, end: int, value: Any, key: Key = "") -> None:
        self._text = text
        self.start = start
        self.end = end
        self.value = value
        self.key = key  # its name in an object, or its index in a list
        self.key_start = self.key_end = start  # a list item's key takes no room

    @property
    def literal(self) -> str:
        return self._text[self.start : self.end]

    @cached_property
    def children(self) -> list[Node]:
        """Members or items in the order of the text. A repeated key appears each time."""
        is_container = isinstance(self.value, dict | list)
        children = list(self._scan()) if is_container and self.value else []
        for child in {child.key: child for child in children}.values():
            child.value = self.value[child.key]  # equal, and a large file is not held twice
        return children

    def child(self, key: Key) -> Node | None:
        """Of several members with one key, the last is the one that counts."""
        return self._by_key.get(key)

    def find(self, path: KeyPath) -> Node | None:
        if not path:
            return self
        child = self.child(path[0])
        return child and child.find(path[1:])

    def nearest(self, path: KeyPath) -> Node:
        """Like `find`, but it stays where it is for a key that is not there."""
        node = self
        for key in path:
            node = node.child(key) or node
        return node

    @cached_property
    def _by_key(self) -> dict[Key, Node]:
        return {child.key: child for child in self.children}

    def _scan(self) -> Iterator[Node]:
        text, index, is_object = self._text, 0, isinstance(self.value, dict)
        at = _skip(text, self.start + 1)
        while at < self.end - 1:
            key, key_end = read_value(text, at) if is_object else (index, at)
            start = _skip(text, key_end)
            value, end = read_value(text, start)
            node = Node(text, start, end, value, key)
            node.key_start, node.key_end = at, key_end
            yield node
            at, index = _skip(text, end), index + 1


def _skip(text: str, at: int) -> int:
    match = _PUNCTUATION.match(text, at)
    assert match
    return match.end()
