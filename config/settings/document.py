"""A settings file as bytes, text and value, with edits that leave every other byte alone."""

from __future__ import annotations

import os
import stat
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import getitem
from pathlib import Path
from typing import Any

from ...core.held_files import COMMAND_SECONDS, open_to_read
from ...core.text_files import unreadable
from ...errors import SpragError
from . import splices
from .encoding import Encoding, decode_settings
from .layout import newline_of
from .spans import Key, KeyPath, Node
from .splices import Splice
from .syntax import MAX_BYTES, WHITESPACE, check_size, parse_object, position
from .syntax import SettingsSyntaxError as SettingsSyntaxError
from .unsaved import unsaved_content

SETTLE_SECONDS = 0.25
_REREADS = 10


@dataclass(frozen=True)
class Document:
    """Immutable: an edit returns a new document, once its text is proven to hold the new value."""

    path: Path
    raw: bytes
    text: str
    encoding: Encoding
    value: dict[str, Any]
    exists: bool

    @property
    def content(self) -> bytes | None:
        return self.raw if self.exists else None

    @cached_property
    def root(self) -> Node:
        """In a blank file, an empty object that takes no room."""
        end = len(self.text.rstrip(WHITESPACE))
        return Node(self.text, end - len(self.text.strip(WHITESPACE)), end, self.value)

    @property
    def is_blank(self) -> bool:
        return self.root.start == self.root.end

    def find(self, path: KeyPath) -> Node | None:
        return self.root.find(path)

    def node(self, path: KeyPath) -> Node:
        """Like `find`, for a value that is known to be there."""
        node = self.find(path)
        if node is None:
            raise KeyError(path)
        return node

    def value_with(self, path: KeyPath, value: Any) -> Any:
        """A copy of the settings, with `value` at `path`."""
        return _replaced(self.value, path, value)

    def error_at(self, path: KeyPath, problem: str, remedy: str) -> SpragError:
        line, column = position(self.text, self.node(path).start)
        return SpragError(f"{self.path}, line {line}, column {column}: {problem}.", remedy)

    def extend(self, path: KeyPath, values: dict[str, Any] | list[Any]) -> Document:
        """Adds new members to the object at `path`, or items to the list. Only inserts text."""
        if not values:
            return self
        if self.is_blank:
            return self.with_text(self.text + "{}" + newline_of(self.text)).extend(path, values)
        container = self.node(path)
        if container.children:
            splice = splices.append(self.text, self.root, container, values)
        else:
            parent = self.node(path[:-1]) if path else None
            splice = splices.fill(self.text, self.root, container, parent, values)
        grown = container.value | values if isinstance(values, dict) else container.value + values
        return self.splice([splice], _replaced(self.value, path, grown))

    def put(self, path: KeyPath, value: Any) -> Document:
        """Replaces the value at `path`, or inserts it along with any objects that lead to it."""
        node = self.find(path)
        if node is None:
            parent, member = path[:-1], {str(path[-1]): value}
            return self.extend(parent, member) if self.find(parent) else self.put(parent, member)
        edit = splices.replace(self.text, self.root, node, value)
        return self.splice([edit], _replaced(self.value, path, value))

    def put_literal(self, path: KeyPath, literal: str, value: Any) -> Document:
        """Replaces the value at `path` with `value`, spelled as `literal`."""
        node = self.node(path)
        intended = _replaced(self.value, path, value)
        return self.splice([Splice(node.start, node.end, literal)], intended)

    def remove(self, *paths: KeyPath) -> Document:
        """Removes values, none inside another. A key goes with the duplicates that it hides."""
        keys = defaultdict(set)
        for path in paths:
            keys[path[:-1]].add(path[-1])
        intended = self.value
        cuts: list[Splice] = []
        # Innermost first, because taking an item out of a list renumbers the paths through it.
        for parent in sorted(keys, key=len, reverse=True):
            node = self.node(parent)
            cuts += splices.remove(node, {c for c in node.children if c.key in keys[parent]})
            intended = _without(intended, parent, keys[parent])
        return self.splice(cuts, intended) if paths else self

    def splice(self, edits: Iterable[Splice], intended: dict[str, Any]) -> Document:
        """Applies edits of the text, and refuses a result that does not parse to `intended`."""
        try:
            edited = self.with_text(splices.apply(self.text, edits))
        except SettingsSyntaxError:
            edited = None
        if edited is None or edited.value != intended:
            raise SpragError(
                f"An edit of {self.path} gave a wrong result, so sprag did not save it.",
                "This is a bug in sprag. The file has not changed.",
            )
        return edited

    def with_text(self, text: str) -> Document:
        return parse_document(self.encoding.encode(text), self.path)


def parse_document(raw: bytes | None, path: Path) -> Document:
    """`raw` is None for a missing file, which holds no settings."""
    content = raw or b""
    check_size(len(content), path)
    text, encoding = decode_settings(content)
    if not encoding.is_read_by_client:
        form = "big-endian UTF-16" if encoding.bom else "UTF-16 without a byte order mark"
        raise SettingsSyntaxError(path, text, 0, f"the file is {form}", "Save it as UTF-8.")
    return Document(path, content, text, encoding, parse_object(text, path), raw is not None)


def read_document(path: Path) -> Document:
    """A file that is broken or blank, and was written a moment ago, gets time to be finished."""
    for _ in range(_REREADS):
        was_settled = _is_settled(path)
        try:
            document = parse_document(read_content(path), path)
            if not document.is_blank or (was_settled and _is_settled(path)):
                return document
        except SettingsSyntaxError:
            if was_settled and _is_settled(path):
                raise
        time.sleep(SETTLE_SECONDS / 5)
    return parse_document(read_content(path), path)


def read_content(path: Path) -> bytes | None:
    """The file's bytes. Only a missing file gives None."""
    if (unsaved := unsaved_content(path)) is not None:
        check_size(len(unsaved), path)
        return unsaved
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise SpragError(f"{path} is not a regular file.", "Move or rename it.")
        with open_to_read(path, COMMAND_SECONDS) as file:
            raw = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise unreadable(str(path), error) from None
    check_size(len(raw), path)
    return raw


def _is_settled(path: Path) -> bool:
    if unsaved_content(path) is not None:
        return True
    try:
        return abs(time.time() - os.stat(path).st_mtime) > SETTLE_SECONDS
    except OSError:
        return True


def _replaced(value: Any, path: KeyPath, new: Any) -> Any:
    """A copy of `value` with `new` at `path`. It shares all that is not on the way there."""
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = _replaced(value[path[0]], path[1:], new)
    return copy


def _without(value: Any, path: KeyPath, keys: Iterable[Key]) -> Any:
    container = reduce(getitem, path, value).copy()
    for key in sorted(keys, reverse=True):
        del container[key]
    return _replaced(value, path, container)
