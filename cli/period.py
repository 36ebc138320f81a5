"""`--days N`, for the commands that count."""

import time
from typing import Annotated

import typer

from .output.render import count

Days = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=36500,
        metavar="N",
        help="Count only the last N days. Default: all days.",
    ),
]


def start_of(days: int | None) -> float:
    return time.time() - days * 24 * 60 * 60 if days else 0


def period_words(days: int | None, preposition: str) -> str:
    """For the end of a sentence, with a leading space."""
    return f" {preposition} the last {count(days, 'day')}" if days else ""
