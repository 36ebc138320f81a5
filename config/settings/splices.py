"""Works out the smallest edits of JSON text that add, replace or remove values."""

import dataclasses
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from .layout import layout_at, spans_lines
from .spans import Node


class Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def apply(text: str, splices: Iterable[Splice]) -> str:
    pieces = []
    done = 0
    for splice in sorted(splices):
        pieces += [text[done : splice.start], splice.text]
        done = splice.end
    return "".join(pieces) + text[done:]


def append(text: str, root: Node, container: Node, values: dict[str, Any] | list[Any]) -> Splice:
    """Inserts after the last child, where `remove` later cuts exactly the same text."""
    *others, last = container.children
    if spans_lines(text[others[-1].end if others else container.start : last.key_start]):
        layout = layout_at(text, root, last.key_start, on_one_line=False)
        separator = "," + layout.line_break
    else:
        layout = layout_at(text, root, last.end, on_one_line=not spans_lines(last.literal))
        separator = layout.comma
    added = "".join(separator + child for child in layout.write_children(values))
    return Splice(last.end, last.end, added)


def fill(
    text: str, root: Node, container: Node, parent: Node | None, values: dict[str, Any] | list[Any]
) -> Splice:
    """Inserts into an empty container, beside any white space that it holds."""
    is_open = spans_lines(container.literal)
    on_one_line = not is_open and parent is not None and not spans_lines(parent.literal)
    outer = layout_at(text, root, container.start, on_one_line=on_one_line)
    inside, closing = container.start + 1, container.end - 1
    if outer.step is None:
        return Splice(closing, closing, outer.comma.join(outer.write_children(values)))
    inner = dataclasses.replace(outer, margin=outer.margin + outer.step)
    added = ",".join(inner.line_break + child for child in inner.write_children(values))
    if is_open:
        return Splice(inside, inside, added)
    return Splice(closing, closing, added + outer.line_break)


def replace(text: str, root: Node, node: Node, value: Any) -> Splice:
    layout = layout_at(text, root, node.start, on_one_line=not spans_lines(node.literal))
    return Splice(node.start, node.end, layout.write(value))


def remove(container: Node, unwanted: Collection[Node]) -> Iterator[Splice]:
    """Cuts each child with the comma before it, or with the one after it at the front."""
    children = container.children
    first_kept = next((n for n, child in enumerate(children) if child not in unwanted), None)
    if first_kept is None:
        yield Splice(container.start + 1, container.end - 1)
        return
    yield Splice(children[0].key_start, children[first_kept].key_start)
    for n in range(first_kept, len(children)):
        if children[n] in unwanted:
            yield Splice(children[n - 1].end, children[n].end)
