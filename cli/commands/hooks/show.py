"""`sprag hooks list`."""

import sys
from pathlib import Path

import typer

from ....user_hooks.listing import find_hooks
from ...options import AsJson, command
from ...output import render
from ...output.hook_table import hook_data, listing_blocks
from ...output.result import Result, error_blocks
from .group import group


@group.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context, as_json: AsJson = False) -> None:
    if context.invoked_subcommand is None:
        list_hooks(as_json)
    elif as_json:
        raise typer.BadParameter("put it after the command's name", param_hint="--json")


@command(group, "list", "sprag hooks list", "sprag hooks list --json", meets_links=True)
def list_hooks(as_json: AsJson = False) -> None:
    """List every hook with its ID and its state."""
    listing = find_hooks(Path.cwd(), with_findings=True)
    for error in listing.unread.values():
        render.write(error_blocks(error.cause, error.remedy), sys.stderr)
    data: dict[str, object] = {
        "hooks": list(map(hook_data, listing.hooks)),
        "elsewhere": list(map(hook_data, listing.elsewhere)),
        "errors": [{"path": path, "message": e.cause} for path, e in listing.unread.items()],
    }
    result = Result(list(listing_blocks(listing)), data, exit_code=1 if listing.unread else 0)
    render.show(result, as_json=as_json)
