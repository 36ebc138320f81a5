"""`sprag status`. Without other options, cli/entry.py shows it before typer is imported."""

from __future__ import annotations

import typer

from ..options import AsJson, command
from ..output.overview import show_overview


def add_commands(group: typer.Typer) -> None:
    command(group, "status", "sprag status", "sprag status --json")(status)


def status(as_json: AsJson = False) -> None:
    """Show the packs, the settings, the chip and the watcher."""
    show_overview(as_json=as_json)
