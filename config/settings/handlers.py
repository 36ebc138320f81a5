"""Finds handlers in a settings file, and removes single ones without harming their neighbours."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from ...hooks.identity import is_our_handler
from .document import Document
from .spans import KeyPath

HOOKS: KeyPath = ("hooks",)


@dataclass(frozen=True)
class Placed:
    """A handler and where it stands."""

    event: str
    path: KeyPath
    handler: Any
    group: dict[str, Any] | None  # None if it stands directly in the event's list, by mistake

    @property
    def group_path(self) -> KeyPath:
        return self.path[:3]

    @property
    def matcher(self) -> Any:
        return plain_matcher((self.group or {}).get("matcher", ""))


def plain_matcher(matcher: Any) -> Any:
    """One spelling for the matchers that match everything."""
    return "" if matcher == "*" else matcher


def all_handlers(settings: dict[str, Any]) -> Iterator[Placed]:
    hooks = settings.get("hooks")
    for event, groups in hooks.items() if isinstance(hooks, dict) else ():
        for n, group in enumerate(groups if isinstance(groups, list) else ()):
            if isinstance(group, dict) and isinstance(group.get("hooks"), list):
                for m, handler in enumerate(group["hooks"]):
                    yield Placed(event, (*HOOKS, event, n, "hooks", m), handler, group)
            else:
                yield Placed(event, (*HOOKS, event, n), group, None)


def our_handlers(settings: dict[str, Any]) -> list[Placed]:
    return [placed for placed in all_handlers(settings) if is_our_handler(placed.handler)]


def remove_handlers(document: Document, predicate: Callable[[Any], bool]) -> Document:
    """Removes the handlers that `predicate` picks, and the containers which that empties."""
    unwanted = [placed for placed in all_handlers(document.value) if predicate(placed.handler)]
    return remove_placed(document, unwanted, lambda path: None)


def remove_placed(
    document: Document, unwanted: Collection[Placed], empty_form: Callable[[KeyPath], str | None]
) -> Document:
    """`empty_form` gives the text to leave for an emptied event or `hooks`, or None to drop it."""
    if not unwanted:
        return document
    losses = Counter(placed.group_path for placed in unwanted)
    paths = [
        placed.path
        if placed.group and losses[placed.group_path] < len(placed.group["hooks"])
        else placed.group_path
        for placed in unwanted
    ]
    document = document.remove(*paths)
    for path in (*{(*HOOKS, placed.event) for placed in unwanted}, HOOKS):
        document = _tidy(document, path, empty_form(path))
    return document


def _tidy(document: Document, path: KeyPath, empty_form: str | None) -> Document:
    node, parent = document.find(path), document.find(path[:-1])
    if node is None or parent is None or node.value:
        return document
    if empty_form is not None:
        return document.put_literal(path, empty_form, node.value)
    hides_a_duplicate = sum(child.key == node.key for child in parent.children) > 1
    return document if hides_a_duplicate else document.remove(path)
