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
        help="Lint with this pack only. Can be repeated. Without it: every pack with lint rules.",
    ),
]
Stdio = Annotated[
    bool, typer.Option("--stdio", help="Changes nothing. Some editors pass it to every server.")
]


@main_command("lsp", "sprag lsp", "sprag lsp --pack korean")
def lsp(packs: Packs = None, stdio: Stdio = False) -> None:
    """Run a language server for your editor, on standard input and output."""
    names = [_with_lint_rules(name.lower()) for name in packs or ()]
    if is_terminal(sys.stdin):
        hint = "Waiting for an editor. See docs/guide/editor.md. Press Ctrl-C to stop."
        render.write([Say(hint, "quiet")], sys.stderr)
    # `sprag --help` must not wait for these.
    from ...editor.stdio import serve
    from .editor_parts import PARTS

    sys.exit(serve(names, PARTS))


def _with_lint_rules(name: str) -> str:
    if not find_pack(name).lint:
        raise SpragError(f"The pack {name} has no lint rules.", f"Leave out `--pack {name}`.")
    return name
