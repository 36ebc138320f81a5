"""Reads a Jupyter notebook's cells, and keeps the way back to the JSON that holds them."""

from collections.abc import Iterator

from . import markdown, plain
from .draft import Draft
from .inline_strings import decode_escape
from .languages import language_called
from .lazy_patterns import lazy
from .rewriting import Rewrite
from .source import reader_for

_TOKEN = lazy(r'"((?>[^"\\]++|\\.?)*+)(?:"(\s*+:)?|$)|[][{}]')
_LANGUAGE_KEYS = (["metadata", "kernelspec", "language"], ["metadata", "language_info", "name"])
_DEEPEST = 4  # cells, a cell, its source, a line


def read(text: str) -> tuple[Rewrite, Draft] | None:
    """The cells' text, unpacked from its strings, and its blocks. None if there are no cells."""
    sources = Rewrite(text)
    types: list[str] = []
    starts: list[int] = []
    language = "python"
    for path, start, end in _values(text):
        if path == ["cells", ""] and text[start] == "{":
            sources.replace(sources.done, start, "\n")
            types.append("")
            starts.append(sources.length)
        elif path == ["cells", "", "cell_type"] and types:
            types[-1] = text[start:end]
        elif path[:3] == ["cells", "", "source"] and types and text[start - 1] == '"':
            _unpack(sources, start, end)
        elif path in _LANGUAGE_KEYS:
            language = text[start:end]
    if not types:
        return None
    sources.replace(sources.done, len(text), "\n")
    draft = Draft(sources.finish().text)
    readers = {"markdown": markdown.read, "code": reader_for(language_called(language))}
    for cell_type, start, end in zip(types, starts, [*starts[1:], len(draft.text)], strict=True):
        if start < end - 1:
            readers.get(cell_type, plain.read)(draft, start, end - 1)
    return sources, draft


def _values(text: str) -> Iterator[tuple[list[str], int, int]]:
    """The contents of each string and the start of each object, with the keys that lead to it.

    An array's key is "". The text need not be valid, since an edit may have broken it.
    """
    path: list[str] = []
    depth = 0
    for token in _TOKEN.finditer(text):
        first = text[token.start()]
        if first in "]}":
            depth = max(depth - 1, 0)
            del path[depth:]
        elif first in "[{":
            if first == "{" and depth <= _DEEPEST:
                yield path, *token.span()
            depth += 1
            if depth <= _DEEPEST:
                path.append("")
        elif 0 < depth <= _DEEPEST:
            if token[2]:
                path[-1] = token[1]
            else:
                yield path, *token.span(1)


def _unpack(sources: Rewrite, start: int, end: int) -> None:
    text = sources.source
    position = sources.replace(sources.done, start)
    while (at := text.find("\\", position, end)) >= 0:
        if text.startswith("\\r\\n", at):
            decoded: tuple[str, int] | None = "\n", at + 4
        else:
            decoded = ("\t", at + 2) if text.startswith("\\t", at) else decode_escape(text, at)
        position = sources.replace(at, decoded[1], decoded[0]) if decoded else at + 1
    sources.replace(max(end, sources.done), max(end, sources.done))
