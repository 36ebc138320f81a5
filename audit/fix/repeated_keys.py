"""Merges a repeated `hooks` or event key into the first one, so that no hook is dropped."""

from collections import defaultdict
from collections.abc import Iterator

from ...config.settings import splices
from ...config.settings.document import Document
from ...config.settings.spans import Node
from ...config.settings.splices import Splice
from ...config.settings.syntax import WHITESPACE
from ..key_checks import holds_hooks

_LEVELS = 4  # `hooks`, an event, a group, and the group's `hooks`


def merged(document: Document) -> Document:
    """From the outside in, since merging two `hooks` can bring two equal events together."""
    for _ in range(_LEVELS):
        if edits := list(_merges(document.root, ())):
            document = document.with_text(splices.apply(document.text, edits))
    return document


def _merges(node: Node, where: tuple[str | int, ...]) -> Iterator[Splice]:
    namesakes = defaultdict(list)
    for child in node.children:
        if holds_hooks((*where, child.key)):
            namesakes[child.key].append(child)
    later: set[Node] = set()
    for key, (first, *others) in namesakes.items():
        if not others:
            yield from _merges(first, (*where, key))
        elif isinstance(key, str) and {n.literal[0] for n in (first, *others)} in ({"{"}, {"["}):
            yield _joined(first, others)
            later.update(others)
    if later:
        yield from splices.remove(node, later)


def _joined(first: Node, others: list[Node]) -> Splice:
    """The members move as they are written."""
    filled = [node.literal[1:-1] for node in (first, *others) if node.value]
    inside = [text.rstrip(WHITESPACE) for text in filled[:-1]] + filled[-1:]
    return Splice(first.start + 1, first.end - 1, ",".join(inside))
