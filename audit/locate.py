"""Turns faults into findings: a line, a column and the text there, with secrets masked."""

import json
import re
from bisect import bisect_right
from functools import cached_property, lru_cache
from pathlib import Path

from ..config.settings.spans import Node
from ..core.secrets import MASK, mask, mask_settings
from ..prose.finding import Finding
from .fault import Fault

_LONGEST_MATCH = 200
_LONGEST_MESSAGE = 600
_LINE_END = re.compile("\r\n?|\n")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


class AuditedText:
    """The text of one audited file."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self._text = text

    @cached_property
    def masked(self) -> str:
        """The text without its secrets. All else keeps its offset, so carets still fit."""
        pairs = zip(self._text.split("\n"), mask_settings(self._text).split("\n"), strict=True)
        return "\n".join(real if real == hidden else _align(real, hidden) for real, hidden in pairs)

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def place(self, fault: Fault, root: Node) -> Finding:
        """A fault about something that is not there points at what should hold it."""
        node = root.nearest(fault.where)
        if fault.on_key and node.key_end > node.key_start:
            return self.place_at(fault, node.key_start, node.key_end)
        # YAML may have it without escapes.
        for part in (_as_json(fault.part)[1:-1], fault.part) if fault.part else ():
            if (start := self._text.find(part, node.start, node.end)) >= 0:
                return self.place_at(fault, start, start + len(part))
        return self.place_at(fault, node.start, node.end)

    def place_at(self, fault: Fault, start: int, end: int) -> Finding:
        line = self.line(start)
        match = _LINE_END.split(self.masked[start : min(end, start + _LONGEST_MATCH)], 1)[0]
        return Finding(
            path=str(self.path),
            line=line,
            column=start - self._line_starts[line - 1] + 1,
            rule=fault.rule,
            level=fault.level,
            match=match,
            message=_shown(fault.message),
            remedy=_shown(fault.remedy),
            start=start,
            end=start + len(match),
            setting=".".join(key for key in fault.where if isinstance(key, str)),
        )

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self._text))]


def _align(real: str, hidden: str) -> str:
    """Stretches each mask in `hidden` over what it hides. Nothing is taken from `real`."""
    pieces = hidden.replace(f'"{MASK}"', MASK).split(MASK)
    aligned = [pieces[0]]
    done = len(pieces[0])
    for piece in pieces[1:-1]:
        start = max(real.find(piece, done + 1), done + 1)
        aligned.append("*" * (start - done) + piece)
        done = start + len(piece)
    aligned.append(pieces[-1].rjust(len(real) - done, "*"))
    return "".join(aligned)[: len(real)]


# Messages differ only between their backticks, so nearly all of their text is masked just once.
# There is room for a large file's, as an editor has it audited again after each change.
mask_piece = lru_cache(maxsize=4096)(mask)


@lru_cache(maxsize=4096)
def _shown(message: str) -> str:
    """Masked, and cut in the middle if need be, since the end says what the client does."""
    text = "`".join(map(mask_piece, message.split("`")))
    half = _LONGEST_MESSAGE // 2
    return text if len(text) <= _LONGEST_MESSAGE else f"{text[:half]}...{text[-half:]}"
