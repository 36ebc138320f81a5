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
from ..translation import tr

Style = StrEnum("Style", CHIP_STYLES)  # type: ignore[misc]
StyleOption = Annotated[
    Style | None,
    typer.Option(help="icon: a symbol and names. compact: only the symbol. text: only the names."),
]

group = new_group(
    "Show sprag's chip in Claude Code's status line. The chip is a short text that shows which "
    "packs are on, and warns of problems.\n\nWithout a command, this prints the chip for the JSON "
    "that Claude Code sends to standard input.",
    "sprag statusline on",
    "sprag statusline chip",
)
root_for("statusline").add_typer(
    group, name="statusline", short_help="Show the active packs and warnings in the status line."
)


@group.callback(invoke_without_command=True)
def _bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        chip()


@command(group, "on", "sprag statusline on --style compact", writes=True, meets_links=True)
def on(style: StyleOption = None) -> None:
    """Show the chip. If you have a status line, sprag keeps it."""
    outcome = show_chip(style and str(style))
    said = tr("The chip is in your status line. To remove it, run `sprag statusline off`.")
    done = [Say(said, "good")]
    if not find_status().packs_on:
        place = in_agents([DEFAULT_AGENT]) if read_choices().agents else ""
        said = "It stays empty until a pack is on{place}. To choose packs, run `sprag install`."
        done.append(Say(tr(said, place=place)))
    render.show(outcome_result(outcome, *done))


@command(group, "off", "sprag statusline off", writes=True)
def off() -> None:
    """Remove the chip, and put your own status line back as it was."""
    render.show(outcome_result(hide_chip(), Say(tr("The chip is off."), "good")))


@command(group, "chip", "sprag statusline chip --style text")
def chip(style: StyleOption = None) -> None:
    """Print only the chip, for widgets and scripts."""
    dispatch.main(["statusline", *(["--style", style] if style else [])])
