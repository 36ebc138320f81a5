"""Finds, adds and removes handlers in a settings file without harming their neighbours."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ...clients.claude.own_entries import is_our_handler
from .document import Document
from .spans import KeyPath

# Gives the text to leave for an emptied event or `hooks`, or None to drop it.
EmptyForm = Callable[[KeyPath], str | None]

HOOKS: KeyPath = ("hooks",)
_MEND_SHAPE = "Correct it there, then run the command again. `sprag audit` shows the details."


@dataclass(frozen=True)
class Placed:
    """A handler and where it stands."""

    event: str
    path: KeyPath
    handler: Any
    group: dict[str, Any] | None  # None if it stands directly in the event's list

    @property
    def group_path(self) -> KeyPath:
        return self.path[:3]

    @property
    def matcher(self) -> Any:
        return plain_matcher((self.group or {}).get("matcher", ""))


def plain_matcher(matcher: Any) -> Any:
    """One spelling for the matchers that match everything."""
    return "" if matcher == "*" else matcher


def as_command(handler: Any) -> Any:
    """Copilot has the program in `exec`, where the others have it in `command`."""
    is_exec = isinstance(handler, dict) and "exec" in handler and "command" not in handler
    return {**handler, "command": handler["exec"]} if is_exec else handler


def is_ours(handler: Any) -> bool:
    return is_our_handler(as_command(handler))


def all_handlers(settings: dict[str, Any]) -> Iterator[Placed]:
    hooks = settings.get("hooks")
    for event, groups in hooks.items() if isinstance(hooks, dict) else ():
        for n, group in enumerate(groups if isinstance(groups, list) else ()):
            if isinstance(group, dict) and isinstance(group.get("hooks"), list):
                for m, handler in enumerate(group["hooks"]):
                    yield Placed(event, (*HOOKS, event, n, "hooks", m), handler, group)
            else:
                yield Placed(event, (*HOOKS, event, n), group, None)


def ours_by_event(settings: dict[str, Any]) -> dict[str, list[Placed]]:
    ours: dict[str, list[Placed]] = {}
    for placed in all_handlers(settings):
        if is_ours(placed.handler):
            ours.setdefault(placed.event, []).append(placed)
    return ours


def add_groups(document: Document, groups: dict[str, dict[str, Any]]) -> Document:
    """Appends one group to each of the events named."""
    if not groups:
        return document
    if "hooks" not in document.value:
        return document.put(HOOKS, {event: [group] for event, group in groups.items()})
    hooks = document.value["hooks"]
    if not isinstance(hooks, dict):
        raise document.error_at(HOOKS, "`hooks` must be an object", _MEND_SHAPE)
    for event in filter(hooks.__contains__, groups):
        if not isinstance(hooks[event], list):
            raise document.error_at((*HOOKS, event), f"`hooks.{event}` must be a list", _MEND_SHAPE)
        document = document.extend((*HOOKS, event), [groups[event]])
    return document.extend(HOOKS, {e: [group] for e, group in groups.items() if e not in hooks})


def remove_handlers(document: Document, predicate: Callable[[Any], bool]) -> Document:
    """Removes the handlers that `predicate` picks, and the containers which that empties."""
    unwanted = [placed for placed in all_handlers(document.value) if predicate(placed.handler)]
    return remove_placed(document, unwanted, lambda path: None)


def remove_placed(
    document: Document, unwanted: Collection[Placed], empty_form: EmptyForm
) -> Document:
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
    document = _tidy(document, {(*HOOKS, placed.event) for placed in unwanted}, empty_form)
    return _tidy(document, [HOOKS], empty_form)


def _tidy(document: Document, paths: Iterable[KeyPath], empty_form: EmptyForm) -> Document:
    dropped = []
    for path in paths:
        node, parent = document.node(path), document.node(path[:-1])
        if node.value:
            continue
        if (literal := empty_form(path)) is not None:
            document = document.put_literal(path, literal, node.value)
        elif sum(child.key == node.key for child in parent.children) == 1:
            dropped.append(path)  # otherwise it stays, to go on hiding its duplicate
    return document.remove(*dropped)
