"""Parses a shell command with tree-sitter."""

from __future__ import annotations

from functools import cache
from time import process_time

from ...prose.extensions import extension

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tree_sitter import Node

# The grammar never finds the end of a heredoc whose delimiter is not ASCII. Control characters
# stand in: they mean nothing to it, and differ enough to tell the delimiter from other lines.
_AS_ASCII = bytes(byte if byte < 128 else 14 + byte % 18 for byte in range(256))
_CHUNK = 1024
# The parser's memory grows with the square of an unfinished pipeline: 2,000 bars take 70 MiB.
MOST_BARS = 1000


class ShellTree:
    """A Bash command's syntax tree. Ask it for a node's text: the node's own is only ASCII."""

    def __init__(self, command: str, seconds: float = float("inf")) -> None:
        """Raises TimeoutError, as `parse` does."""
        self._source = command.encode(errors="replace")
        as_ascii = _with_few_bars(self._source.translate(_AS_ASCII))
        self.root = parse(as_ascii, "tree_sitter_bash", seconds)

    def text(self, node: Node) -> str:
        return self._source[node.start_byte : node.end_byte].decode(errors="replace")

    def words(self, node: Node, *fields: str) -> list[str]:
        """The words in these fields of `node`, as they are written.

        The grammar splits `$A/$B.md` in two, and takes some heredoc lines for words.
        """
        words: list[str] = []
        end = -1
        for child in [child for field in fields for child in node.children_by_field_name(field)]:
            if (text := self.text(child)).startswith("\n"):
                break
            words.append(words.pop() + text if child.start_byte == end else text)
            end = child.end_byte
        return words


def parse(source: bytes, grammar: str, seconds: float) -> Node:
    """Raises TimeoutError after `seconds` of the processor. Some input takes quadratic time."""
    deadline = process_time() + seconds

    def read(start: int, _: object) -> bytes:
        return source[start : start + _CHUNK] if process_time() < deadline else b""

    root: Node = _parser(grammar).parse(read).root_node
    if process_time() >= deadline:
        raise TimeoutError
    return root


def _with_few_bars(source: bytes) -> bytes:
    """So many are a table in a heredoc. Real pipes stand before or after that, and stay."""
    if source.count(b"|") <= MOST_BARS:
        return source
    pieces, half = source.split(b"|"), MOST_BARS // 2
    return b"|".join([*pieces[:half], b"\x0e".join(pieces[half:-half]), *pieces[-half:]])


@cache
def _parser(grammar: str) -> Any:
    # The two `__init__` files import typing and importlib.resources, at twice the cost of a hook.
    core = extension("tree_sitter", "_binding")
    return core.Parser(core.Language(extension(grammar, "_binding").language()))
