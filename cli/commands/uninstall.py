"""`sprag uninstall`."""

import sys
from collections.abc import Iterator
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
from ..translation import tr

Purge = Annotated[
    bool,
    typer.Option("--purge", help="Also delete your saved choices, the snapshots and all logs."),
]


@main_command(
    "uninstall",
    "sprag uninstall --dry-run",
    "sprag uninstall --purge",
    writes=True,
    meets_links=True,
)
def uninstall(purge: Purge = False) -> None:
    """Remove sprag's hooks and chip from every settings file."""
    blocks = _stop_watcher()
    outcome = unregister_all()
    if purge and is_dry_run():
        doomed = map(render.short_path, stored_paths())
        blocks += [Say(tr("Would delete {path}", path=path)) for path in doomed]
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
        return [Say(f"{error.cause} sprag does not delete that file.", "warning")]
    if not hooks:
        return []
    state = "disabled or missing" if any(h.is_missing for h in hooks) else "disabled"
    advice = (
        f"Their text stays in {render.short_path(saved_file())}, even after --purge. "
        "To put one back, run `sprag hooks enable ID` before you delete the program."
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
        return [Say(tr("Would stop the watcher and remove its service."))]
    if service.is_enabled():
        service.disable()
    process.stop()
    return [Say(tr("Stopped the watcher."), "quiet")]


def _farewell(purged: bool) -> list[Block]:
    blocks: list[Block] = [Say(tr("sprag's hooks are removed from your settings."), "good")]
    if not purged:
        said = "Your choices and snapshots are kept. To delete them, run `sprag uninstall --purge`."
        blocks.append(Say(tr(said)))
    elif (own_packs := paths.user_packs_folder()).exists():
        blocks.append(Say(tr("Your own packs stay in {path}.", path=render.short_path(own_packs))))
    blocks += map(Say, _still_calling())
    said = tr("The program itself is in {path}.", path=render.short_path(sys.prefix))
    blocks.append(Say(said, "quiet"))
    if command := removal_command():
        said = tr("To remove it, run this:")
        if sys.platform == "win32":
            said = tr("To remove it, run this in PowerShell:")
        blocks += [Say(said, "quiet"), Verbatim(command)]
    return blocks


def _still_calling() -> Iterator[str]:
    left = SettingsInForce(str(Path.cwd()))
    if left.handlers:
        yield tr("This project's shared settings still call sprag. They were set up elsewhere.")
    files = (file for agent in agents_in_use() for file in agent.files if file.handlers)
    for path in dict.fromkeys(file.target.path for file in files if not file.target.is_claude):
        yield tr("{path} still calls sprag. It was set up elsewhere.", path=render.short_path(path))
    if left.has_plugin:
        yield tr("The plugin is still on. To remove it, run `claude plugin uninstall sprag@sprag`.")
