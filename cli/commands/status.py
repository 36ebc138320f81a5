"""`sprag status`. Without other options, cli/entry.py shows it before typer is imported."""

from ..options import AsJson, main_command
from ..output.overview import show_overview


@main_command("status", "sprag status", "sprag status --json")
def status(as_json: AsJson = False) -> None:
    """Show which packs are on, and whether anything is wrong."""
    show_overview(as_json=as_json)
