"""What a write did, or would do, to one file."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...core.secrets import MASK, mask_settings
from .encoding import decode_settings


@dataclass(frozen=True)
class Change:
    path: Path
    before: bytes | None  # None: there is no file
    after: bytes | None

    @property
    def changed(self) -> bool:
        return self.before != self.after

    def diff(self) -> str:
        """A unified diff, with secrets masked."""
        if not self.changed:
            return ""
        old, new = (decode_settings(raw or b"")[0] for raw in (self.before, self.after))
        path = str(self.path).replace("\n", "\\n")
        names = ["/dev/null" if raw is None else path for raw in (self.before, self.after)]
        return f"--- {names[0]}\n+++ {names[1]}\n" + "".join(_hunks(old, new))


def _hunks(old: str, new: str) -> Iterator[str]:
    # The real lines are compared, so that a changed secret still shows as a changed line.
    matcher = difflib.SequenceMatcher(None, _lines(old), _lines(new))
    shown_old, shown_new = _lines(mask_settings(old)), _lines(mask_settings(new))
    for hunk in matcher.get_grouped_opcodes():
        first, last = hunk[0], hunk[-1]
        yield f"@@ -{_range(first[1], last[2])} +{_range(first[3], last[4])} @@\n"
        for tag, old_start, old_end, new_start, new_end in hunk:
            if tag != "equal":
                yield from _marked("-", shown_old[old_start:old_end])
                yield from _marked("+", shown_new[new_start:new_end])
            else:
                # A line may be under `env`, or after a flag, on one side only.
                pairs = zip(shown_old[old_start:old_end], shown_new[new_start:new_end], strict=True)
                yield from _marked(" ", [max(pair, key=_masks_in) for pair in pairs])


def _masks_in(line: str) -> int:
    return line.count(MASK)


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _range(start: int, end: int) -> str:
    return f"{start + 1 if end > start else start},{end - start}"


def _marked(sign: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        note = "" if line.endswith("\n") else "\n\\ No newline at end of file\n"
        yield sign + line + note
