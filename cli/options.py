"""Options that several commands share, and the way every command is declared."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, TypeVar

import typer

from ..config.paths import Scope

Command = TypeVar("Command", bound=Callable[..., object])

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Print the diff and change nothing.")]
ScopeOption = Annotated[
    Scope | None,
    typer.Option(
        case_sensitive=False,
        help="user: all your projects (the default). project: this one, for everyone. "
        "local: this one, for you alone.",
    ),
]


def new_group(summary: str, *examples: str) -> typer.Typer:
    return typer.Typer(
        help=summary,
        short_help=summary,
        epilog=_epilog(examples),
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def command(group: typer.Typer, name: str, *examples: str) -> Callable[[Command], Command]:
    """Declares a command whose help is its docstring, followed by `examples`."""

    def declare(function: Command) -> Command:
        # Without a short help of its own, a command's line in a list is cut off, not wrapped.
        summary = (function.__doc__ or "").partition("\n")[0]
        return group.command(name, short_help=summary, epilog=_epilog(examples))(function)

    return declare


def _epilog(examples: tuple[str, ...]) -> str:
    # A paragraph that starts with \b is not rewrapped.
    return "\b\nExamples:\n" + "\n".join(f"  {example}" for example in examples)
