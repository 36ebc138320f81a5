"""`sprag hook`, for its help. The client's own calls leave in cli/entry.py."""

from typing import Annotated

import typer

from ...clients.claude.adapter import CLAUDE
from ...hooks import dispatch
from ..options import main_command


@main_command("hook", f"sprag hook {next(iter(CLAUDE.events))} < input.json")
def hook(event: Annotated[str, typer.Argument(help="The name of the event.")]) -> None:
    """Answer one hook event from an agent. The exit code is always 0."""
    dispatch.main([event])
