"""Sees settings as a set of the user's entries, to tell which were lost and put them back."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ...clients.claude.own_entries import is_our_status_line, wrapped_command
from ...core.secrets import MASK, mask
from .document import Document
from .handlers import HOOKS, all_handlers, as_command, is_ours
from .provider import PROVIDER_KEYS
from .spans import KeyPath
from .status_slot import SLOT

# What makes a handler the same one after the client has rewritten it or the user has tuned it.
_HANDLER_IDENTITY = ("command", "args", "if", "url", "prompt", "server", "tool", "bash")
_LABEL_LENGTH = 60
_FILE_VERSION = (("version",), 1)  # sprag writes it into Copilot's file, so it is no loss


@dataclass(frozen=True)
class Entry:
    """A handler, a list item such as a permission, or a key. A changed value is the same entry."""

    path: KeyPath  # of the key, or of the list
    item: str | None  # what sets it apart within the list
    value: Any = field(compare=False)
    name: str = field(compare=False, default="")

    def __str__(self) -> str:
        """Safe to show."""
        place = mask(".".join(map(str, self.path)))
        if self.item is None:
            return place
        is_private = "env" in self.path or self.path[0] in PROVIDER_KEYS
        name = MASK if is_private else mask(self.name)
        return f"{place}: {name if len(name) <= _LABEL_LENGTH else name[:_LABEL_LENGTH] + '...'}"


def foreign_entries(settings: dict[str, Any]) -> list[Entry]:
    return list(dict.fromkeys((*_plain_entries(settings, ()), *_handler_entries(settings))))


def lost_entries(before: Document, after: Document) -> list[Entry]:
    """What `before` has and `after` lacks, apart from sprag's own entries."""
    kept = set(foreign_entries(after.value))
    return [entry for entry in foreign_entries(before.value) if entry not in kept]


def add_entries(document: Document, entries: Iterable[Entry]) -> Document:
    """Splices lost entries back in. Where a newer value of another type is in the way, it stays."""
    patch: dict[Any, Any] = {}
    for entry in entries:
        parent = patch
        for key in entry.path[:-1]:
            parent = parent.setdefault(key, {})
        if entry.item is None:
            parent[entry.path[-1]] = entry.value
        else:
            parent.setdefault(entry.path[-1], []).append(entry.value)
    return _merge(document, (), patch)


def _merge(document: Document, path: KeyPath, patch: Any) -> Document:
    node = document.node(path)
    if (node.value in (None, [], {}) and type(node.value) is not type(patch)) or path == SLOT:
        return document.put(path, patch)
    if type(node.value) is not type(patch):
        return document
    if isinstance(patch, list):
        return document.extend(path, patch)
    for key in patch.keys() & node.value.keys():
        document = _merge(document, (*path, key), patch[key])
    return document.extend(path, {k: v for k, v in patch.items() if k not in node.value})


def _plain_entries(value: Any, path: KeyPath) -> Iterator[Entry]:
    if path == SLOT:
        command = value.get("command") if isinstance(value, dict) else None
        if not is_our_status_line(command) or wrapped_command(command) is not None:
            yield Entry(path, None, value)
    elif path[:-1] == HOOKS and isinstance(value, list):
        return
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _plain_entries(inner, (*path, key))
    elif isinstance(value, list):
        for identity, item in {_identity(item): item for item in value}.items():
            yield Entry(path, identity, item, item if isinstance(item, str) else "an item")
    elif (path, value) != _FILE_VERSION:
        yield Entry(path, None, value)


def _handler_entries(settings: dict[str, Any]) -> Iterator[Entry]:
    for placed in all_handlers(settings):
        handler = placed.handler
        if is_ours(handler) or not isinstance(handler, dict):
            continue
        identity = [as_command(handler).get(key) for key in _HANDLER_IDENTITY]
        yield Entry(
            (*HOOKS, placed.event),
            _identity([placed.matcher, identity]),
            {**placed.group, "hooks": [handler]} if placed.group else handler,
            next((part for part in identity if isinstance(part, str)), "a handler"),
        )


def _identity(value: Any) -> str:
    return json.dumps(value, sort_keys=True) if isinstance(value, dict | list) else repr(value)
