"""`sprag statusline`. The client's own calls never get this far."""

from enum import StrEnum
from typing import Annotated

import typer

from ...config.chip_slot import hide_chip, show_chip
from ...config.choices import CHIP_STYLES, read_choices
from ...core.pack_states import DEFAULT_AGENT
from ...health.status import find_status
from ...hooks import dispatch
from ..options import command, new_group, root_for
from ..output import render
from ..output.agent_status import in_agents
from ..output.outcome import outcome_result
from ..output.result import Say

Style = StrEnum("Style", CHIP_STYLES)  # type: ignore[misc]
StyleOption = Annotated[
    Style | None, typer.Option(help="icon: sign and names. compact: sign only. text: names only.")
]

group = new_group(
    "Show the chip in Claude Code's status line. Bare, it renders it from standard input.",
    "sprag statusline on",
    "sprag statusline chip",
)
root_for("statusline").add_typer(
    group, name="statusline", short_help="Show the chip in the status line."
)


@group.callback(invoke_without_command=True)
def _bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        chip()


@command(group, "on", "sprag statusline on --style compact", writes=True, meets_links=True)
def on(style: StyleOption = None) -> None:
    """Show the chip. A status line that you have is kept."""
    outcome = show_chip(style and str(style))
    done = [Say("The chip is in your status line. `sprag statusline off` takes it out.", "good")]
    if not find_status().packs_on:
        place = in_agents([DEFAULT_AGENT]) if read_choices().agents else ""
        done.append(
            Say(f"It stays empty until a pack is on{place}. `sprag install` goes through them.")
        )
    render.show(outcome_result(outcome, *done))


@command(group, "off", "sprag statusline off", writes=True)
def off() -> None:
    """Remove the chip, and put your own status line back as it was."""
    render.show(outcome_result(hide_chip(), Say("The chip is off.", "good")))


@command(group, "chip", "sprag statusline chip --style text")
def chip(style: StyleOption = None) -> None:
    """Print the bare chip, for widgets and scripts."""
    dispatch.main(["statusline", *(["--style", style] if style else [])])
