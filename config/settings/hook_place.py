"""Notes where a handler stands and how it is written, and later puts it back just so.

The note is an *outline*: the file's text, with a fingerprint in place of each other handler of the
event, and 0 in place of every other value. So it holds the order and the spacing, and no secret
but the handler's own.
"""

from __future__ import annotations

import codecs
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from . import splices
from .document import Document, parse_document
from .encoding import Encoding
from .handlers import HOOKS, Placed, add_groups, all_handlers
from .hook_identity import by_fingerprint, fingerprint_of
from .layout import Layout, layout_at, spans_lines
from .spans import Key, KeyPath, Node
from .splices import Splice

_HOLDS_ANY_TEXT = Encoding("utf-16-le", codecs.BOM_UTF16_LE)  # stray bytes too

Names = list[set[Key]]  # for each child of a container: its key, or the hooks that it holds


class _Spot(NamedTuple):
    """The innermost container that is left, with its children now and in the outline."""

    path: KeyPath
    now: Names
    then: Names


@dataclass(frozen=True)
class Place:
    outline: str
    path: KeyPath  # of the handler, in the outline

    @cached_property
    def document(self) -> Document:
        return parse_document(_HOLDS_ANY_TEXT.encode(self.outline), Path())

    @property
    def placed(self) -> Placed:
        return next(p for p in all_handlers(self.document.value) if p.path == self.path)


def place_of(document: Document, placed: Placed) -> Place:
    edits = [
        Splice(child.start, child.end, "0")
        for depth in (0, 1)
        for child in _others(document.node(placed.path[:depth]), placed.path[depth])
    ]
    for other in all_handlers(document.value):
        if other.event == placed.event and other.path != placed.path:
            node = document.node(other.path)
            edits.append(Splice(node.start, node.end, f'"{fingerprint_of(other)}"'))
    return Place(splices.apply(document.text, edits), placed.path)


def put_back(document: Document, place: Place) -> Document:
    """Inserts the handler among the neighbours that are left, with any container that is gone."""
    placed = place.placed
    group = {**placed.group, "hooks": [placed.handler]} if placed.group else placed.handler
    appended = add_groups(document, {placed.event: group})  # refuses `hooks` of the wrong shape
    if document.is_blank:
        return appended
    spot = _find_spot(document, place)
    as_it_was = _insert(document, place, spot, is_verbatim=True)
    if not (back := by_fingerprint(as_it_was.value).get(fingerprint_of(placed))):
        return appended  # Someone has edited the outline, so the old group has another matcher.
    if _style(place_of(as_it_was, back[0])) == _style(place):
        return as_it_was
    return _insert(document, place, spot, is_verbatim=False)


def _find_spot(document: Document, place: Place) -> _Spot:
    placed = place.placed
    event = placed.path[:2]
    for depth in (0, 1):
        if not document.find(event[: depth + 1]):
            keys = (_keys(each.node(event[:depth])) for each in (document, place.document))
            return _Spot(event[:depth], *keys)
    now = _hooks_by_group(document, placed.event)
    then = _hooks_by_group(place.document, placed.event, restored=placed)
    members = then[int(placed.path[2])]
    if placed.group and (home := _own_group(document, placed, now, members)) is not None:
        return _Spot((*event, home, "hooks"), _each(now[home]), _each(members))
    return _Spot(event, list(map(set, now)), list(map(set, then)))


def _others(container: Node, key: Key) -> Iterator[Node]:
    return (child for child in container.children if child is not container.child(key))


def _keys(container: Node) -> Names:
    return _each([child.key for child in container.children])


def _each(names: Sequence[Key]) -> Names:
    return [{name} for name in names]


def _hooks_by_group(
    document: Document, event: str, restored: Placed | None = None
) -> list[list[str]]:
    """Fingerprints. In an outline, the handlers other than the `restored` one already are."""
    groups: list[list[str]] = [[] for _ in document.value["hooks"][event]]
    for placed in all_handlers(document.value):
        if placed.event == event:
            is_named = restored is not None and placed.path != restored.path
            name = placed.handler if is_named else fingerprint_of(placed)
            groups[int(placed.path[2])].append(name)
    return groups


def _own_group(
    document: Document, placed: Placed, groups: list[list[str]], members: list[str]
) -> int | None:
    """The group that still holds most of the handler's old neighbours."""
    neighbours = {name for at, name in enumerate(members) if at != placed.path[-1]}
    ranked = [
        (-len(neighbours.intersection(names)), abs(number - int(placed.path[2])), number)
        for number, names in enumerate(groups)
        if neighbours.intersection(names) and document.find((*placed.path[:2], number, "hooks", 0))
    ]
    return min(ranked)[-1] if ranked else None


def _insert(document: Document, place: Place, spot: _Spot, *, is_verbatim: bool) -> Document:
    path, now, then = spot
    container, inner = document.node(path), place.path[len(path) :]
    source = place.document.node(place.path[: len(path)])
    child = source.child(inner[0])
    assert child is not None
    was_at = source.children.index(child)
    at = _position(now, then, was_at)
    value = _alone(child.value, inner[1:])
    if isinstance(container.value, dict):
        addition: Any = {child.key: value}
        grown = container.value | addition
    else:
        addition = [value]
        grown = [*container.value[:at], value, *container.value[at:]]
    if not container.children:
        if not is_verbatim:
            return document.extend(path, addition)
        return document.put_literal(path, _cut_out(place, source, inner, source.start), grown)

    anchor = container.children[max(at - 1, 0)]
    gap = _gap(place.outline, source, was_at) if is_verbatim else ""
    layout = _layout_beside(document, container, anchor)
    gap = gap or (layout.comma if layout.step is None else "," + layout.line_break)
    if is_verbatim:
        text = _cut_out(place, child, inner[1:], child.key_start)
    else:
        (text,) = layout.write_children(addition)
    offset, text = (anchor.end, gap + text) if at else (anchor.key_start, text + gap)
    return document.splice([Splice(offset, offset, text)], document.value_with(path, grown))


def _position(now: Names, then: Names, was_at: int) -> int:
    """After the nearest old neighbour in front, or else before the nearest one behind."""
    earlier = [(then[n], n, 1) for n in reversed(range(was_at))]
    later = [(then[n], n - 1, 0) for n in range(was_at + 1, len(then))]
    for names, expected, step in (*earlier, *later):
        if found := [number for number, held in enumerate(now) if held & names]:
            return min(found, key=lambda number: abs(number - expected)) + step
    return min(was_at, len(now))


def _alone(value: Any, path: KeyPath) -> Any:
    """`value` with nothing but what leads along `path`. A group keeps its other keys."""
    if not path:
        return value
    inner = _alone(value[path[0]], path[1:])
    if isinstance(value, list):
        return [inner]
    return {**value, path[0]: inner} if _is_in_group(path) else {path[0]: inner}


def _cut_out(place: Place, node: Node, path: KeyPath, start: int) -> str:
    """The text of what `_alone` gives."""
    cuts = [Splice(0, start), Splice(node.end, len(place.outline))]
    for depth, key in enumerate(path):
        if not _is_in_group(path[depth:]):
            cuts += splices.remove(node, list(_others(node, key)))
        node = node.child(key) or node
    return splices.apply(place.outline, cuts)


def _is_in_group(path: KeyPath) -> bool:
    return path[:-1] == HOOKS and isinstance(path[-1], int)


def _gap(text: str, container: Node, at: int) -> str:
    """The comma and the space that went out with the child. Empty for an only child."""
    pair = container.children[max(at - 1, 0) :][:2]
    return text[pair[0].end : pair[1].key_start] if len(pair) == 2 else ""


def _layout_beside(document: Document, container: Node, anchor: Node) -> Layout:
    is_inline = not spans_lines(document.text[container.start : container.children[0].key_start])
    return layout_at(document.text, document.root, anchor.key_start, on_one_line=is_inline)


def _style(place: Place) -> tuple[Layout, bool]:
    """What changes when another program rewrites the file."""
    text, root = place.outline, place.document.root
    is_open = spans_lines(text[root.start : root.children[0].key_start])
    return layout_at(text, root, 0, on_one_line=False), is_open
