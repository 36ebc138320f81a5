"""`sprag uninstall`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ...clients.claude.settings_files import SettingsInForce
from ...config import paths
from ...config.dry_run import is_dry_run
from ...config.removal import removal_command
from ...config.saved_hooks import saved_file
from ...config.uninstall import delete_stored, only_copies, stored_paths, unregister_all
from ...daemon import process, service
from ...errors import SpragError
from ...health.agent_status import agents_in_use
from ...user_hooks.listing import out_of_file
from ..options import main_command
from ..output import render
from ..output.hook_table import hook_line
from ..output.outcome import outcome_result
from ..output.result import Block, Say, Verbatim

Purge = Annotated[
    bool, typer.Option("--purge", help="Also delete the choices, snapshots, ledger and logs.")
]


@main_command(
    "uninstall",
    "sprag uninstall --dry-run",
    "sprag uninstall --purge",
    writes=True,
    meets_links=True,
)
def uninstall(purge: Purge = False) -> None:
    """Remove sprag's entries from every settings file."""
    blocks = _stop_watcher()
    outcome = unregister_all()
    if purge and is_dry_run():
        blocks += [Say(f"Would delete {render.short_path(p)}") for p in stored_paths()]
    result = outcome_result(outcome)
    result.blocks[:0] = blocks
    if not is_dry_run() and not outcome.failures:
        if purge:
            delete_stored()
        result.blocks += _farewell(purge)
    result.blocks += _hooks_left_out()
    render.show(result)


def _hooks_left_out() -> list[Block]:
    try:
        hooks = [out_of_file(saved) for saved in only_copies()]
    except SpragError as error:
        return [Say(f"{error.cause} It stays where it is.", "warning")]
    if not hooks:
        return []
    state = "disabled, or kept but missing" if any(h.is_missing for h in hooks) else "disabled"
    advice = (
        f"Their text stays in {render.short_path(saved_file())}, even after --purge. "
        "`sprag hooks enable ID` puts one back, so do that before you delete the program."
    )
    return [
        Say(f"These hooks of yours are still {state}:", "warning"),
        *(Say(f"{hook_line(h)}, from {render.short_path(h.source.path)}", indent=2) for h in hooks),
        Say(advice),
    ]


def _stop_watcher() -> list[Block]:
    """First, or it would put the entries back."""
    if not (service.is_enabled() or process.status().running):
        return []
    if is_dry_run():
        return [Say("Would stop the watcher and remove its service.")]
    if service.is_enabled():
        service.disable()
    process.stop()
    return [Say("Stopped the watcher.", "quiet")]


def _farewell(purged: bool) -> list[Block]:
    blocks: list[Block] = [Say("sprag's entries are gone from your settings.", "good")]
    if not purged:
        blocks.append(Say("Your choices and snapshots are kept; --purge deletes them."))
    elif (own_packs := paths.user_packs_folder()).exists():
        blocks.append(Say(f"Your own packs stay in {render.short_path(own_packs)}."))
    left = SettingsInForce(str(Path.cwd()))
    if left.handlers:
        blocks.append(
            Say("This project's shared settings still call sprag, as they were set up elsewhere.")
        )
    files = (file for agent in agents_in_use() for file in agent.files if file.handlers)
    for path in dict.fromkeys(file.target.path for file in files if not file.target.is_claude):
        blocks.append(
            Say(f"{render.short_path(path)} still calls sprag, as it was set up elsewhere.")
        )
    if left.has_plugin:
        blocks.append(Say("The plugin is still enabled: `claude plugin uninstall sprag@sprag`."))
    blocks.append(Say(f"The program itself is in {render.short_path(sys.prefix)}.", "quiet"))
    if command := removal_command():
        where = " in PowerShell" if sys.platform == "win32" else ""
        blocks += [Say(f"To remove it, run this{where}:", "quiet"), Verbatim(command)]
    return blocks
