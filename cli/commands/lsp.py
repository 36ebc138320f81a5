"""`sprag lsp`: the lint and the audit inside an editor."""

import sys
from typing import Annotated

import typer

from ...config.packs.catalog import find_pack
from ...errors import SpragError
from ..options import main_command
from ..output import render
from ..output.console import is_terminal
from ..output.result import Say

Packs = Annotated[
    list[str] | None,
    typer.Option(
        "--pack",
        metavar="PACK",
        show_default=False,
        help="Use only this pack. Can be repeated. By default, all packs are used.",
    ),
]
Stdio = Annotated[
    bool, typer.Option("--stdio", help="Has no effect. Some editors always pass this option.")
]


@main_command("lsp", "sprag lsp", "sprag lsp --pack korean")
def lsp(packs: Packs = None, stdio: Stdio = False) -> None:
    """Show findings in your editor, as a language server.

    Your editor starts this command, and talks to it on standard input and output.
    """
    names = [_with_lint_rules(name.lower()) for name in packs or ()]
    if is_terminal(sys.stdin):
        hint = "Waiting for an editor. See docs/guide/editor.md. Press Ctrl-C to stop."
        render.write([Say(hint, "quiet")], sys.stderr)
    # `sprag --help` must not wait for these.
    from ...editor.stdio import serve
    from .editor_parts import command_parts

    sys.exit(serve(names, command_parts()))


def _with_lint_rules(name: str) -> str:
    if not find_pack(name).lint:
        raise SpragError(f"The pack {name} has no lint rules.", f"Leave out `--pack {name}`.")
    return name
