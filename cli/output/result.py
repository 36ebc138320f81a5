"""What a command has to say. `render.show` prints it as text or as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["plain", "good", "warning", "error", "quiet", "heading"]


@dataclass(frozen=True)
class Say:
    """A paragraph. It is wrapped at a terminal, and stays on one line in a pipe.

    A line break in it is shown as an escape.
    """

    text: str = ""
    tone: Tone = "plain"
    indent: int = 0


@dataclass(frozen=True)
class Verbatim:
    """Text whose lines must stay as they are, such as a rulebook or a block to paste."""

    text: str
    tone: Tone = "plain"


class Annotation(str):
    """Our own command to a CI runner. No other text in a Verbatim is printed as one."""


@dataclass(frozen=True)
class Diff:
    """A unified diff."""

    text: str


@dataclass(frozen=True)
class Fields:
    """Labels with their values beside them."""

    rows: Sequence[tuple[str, str | Say]]


@dataclass(frozen=True)
class Grid:
    """A table with a header row."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Say | Verbatim | Diff | Fields | Grid


@dataclass
class Result:
    blocks: list[Block] = field(default_factory=list)
    data: dict[str, object] = field(default_factory=dict)  # the JSON document, less "version"
    exit_code: int = 0


def error_blocks(cause: str, remedy: str) -> list[Block]:
    """A remedy of several lines holds a diff or a block to paste, so it is not wrapped."""
    blocks: list[Block] = [Say(f"error: {cause}", "error")]
    if remedy:
        blocks.append(Verbatim(remedy) if "\n" in remedy else Say(remedy))
    return blocks
