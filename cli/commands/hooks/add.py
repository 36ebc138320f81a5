"""`sprag hooks add`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from ....audit.loading.ignored_files import require_loadable
from ....clients.claude.own_entries import is_our_handler
from ....clients.claude.vocabulary import BEFORE_TOOL
from ....config.apply import Outcome
from ....config.dry_run import is_dry_run
from ....config.paths import Scope
from ....config.saved_hooks import id_in
from ....config.settings.added_hooks import Group
from ....config.settings.hook_identity import by_fingerprint
from ....config.targets import target_for
from ....core.secrets import mask
from ....core.text_files import MB
from ....errors import SpragError
from ....user_hooks import changes
from ....user_hooks.admission import admit
from ....user_hooks.block import Block, block_from_options, read_block
from ....user_hooks.given_text import STDIN, read_given
from ....user_hooks.listing import Listing, UserHook, find_hooks
from ...options import ScopeOption, command
from ...output import render
from ...output.console import is_terminal
from ...output.hook_table import hook_line
from ...output.outcome import outcome_result
from ...output.result import Say
from .group import group
from .notes import home_paths, how_kept, obstacles

File = Annotated[
    str | None,
    typer.Argument(
        metavar="FILE",
        show_default=False,
        help="A file with the hooks as JSON, or - for standard input.",
    ),
]
Event = Annotated[
    str | None, typer.Option(help=f"The event, such as {BEFORE_TOOL}.", show_default=False)
]
Matcher = Annotated[
    str | None, typer.Option(help="With --command: the tools to match, such as Edit|Write.")
]
ShellCommand = Annotated[
    str | None,
    typer.Option("--command", help="The hook's shell command. Use it instead of a FILE."),
]
Keep = Annotated[
    bool, typer.Option("--keep", help="Also put the hooks back if another program removes them.")
]


@command(
    group,
    "add",
    "sprag hooks add block.json --dry-run",
    "sprag hooks add - --keep < README.md",
    f"sprag hooks add --event {BEFORE_TOOL} --matcher Bash --command '~/bin/guard.sh'",
    writes=True,
    meets_links=True,
)
def add(
    file: File = None,
    event: Event = None,
    matcher: Matcher = None,
    shell_command: ShellCommand = None,
    scope: ScopeOption = None,
    keep: Keep = False,
) -> None:
    """Check new hooks, and add them to your settings.

    Give the JSON as you copied it: whole settings, only the `hooks` part, or one event.
    You do not need to remove a code fence, comments or trailing commas.
    """
    block = _block(file, event, matcher, shell_command)
    project = Path.cwd()
    target = target_for(scope or Scope.USER, project)
    before = find_hooks(project)
    admitted = admit(block, target, project, before.env)
    groups = _without_sprags(admitted.groups)
    require_loadable(target.path)
    offered = {
        name: copies[0].handler
        for on, group in groups
        for name, copies in by_fingerprint({"hooks": {on: [group]}}).items()
    }
    names = list(offered)
    outcome = Outcome([changes.add(target, groups, names, keep=keep)])
    result = outcome_result(outcome)
    if not is_dry_run():
        now = find_hooks(project, with_findings=True)
        ids = {id_in(target, name) for name in names}
        added = [hook for hook in now.hooks if hook.id in ids]
        result.blocks += [_what_happened(hook, before) for hook in added]
        result.blocks += [
            s for hook in added for s in _differences(hook, offered[hook.fingerprint])
        ]
        result.blocks += [*obstacles(added, now.hooks), *home_paths(added)]
        result.blocks += how_kept(added) if keep else ()
    notes = [*_left_out(block, groups != admitted.groups), *admitted.warnings]
    result.blocks += [Say(note, "warning") for note in notes]
    render.show(result)


def _block(file: str | None, event: str | None, matcher: str | None, shell: str | None) -> Block:
    if (file is None) == (shell is None):
        raise typer.BadParameter("Give either a FILE (or - for standard input) or --command.")
    if file is not None:
        if matcher is not None:
            raise typer.BadParameter(
                "it works only together with --command", param_hint="--matcher"
            )
        if file == STDIN and is_terminal(sys.stdin):
            keys = "Enter, Ctrl-Z and Enter" if sys.platform == "win32" else "Enter and Ctrl-D"
            render.write([Say(f"Paste the JSON, then press {keys}.", "quiet")], sys.stderr)
        return read_block(*read_given(file, MB), event)
    if not event or not (shell and shell.strip()):
        raise typer.BadParameter("Give both --event and a --command that is not empty.")
    return block_from_options(event, matcher, shell)


def _without_sprags(groups: list[Group]) -> list[Group]:
    """Someone's whole settings may hold sprag's entries, which the packs decide."""
    theirs = [
        (event, {**group, "hooks": [h for h in group["hooks"] if not is_our_handler(h)]})
        for event, group in groups
    ]
    if not any(group["hooks"] for _, group in theirs):
        raise SpragError("These are sprag's own hooks.", "`sprag PACK on` adds them.")
    return theirs


def _what_happened(hook: UserHook, before: Listing) -> Say:
    was = next((known for known in before.hooks if known.id == hook.id), None)
    kept = " sprag keeps it." if hook.kept else ""
    if was is None:
        return Say(f"Added {hook_line(hook)}.{kept}", "good")
    if was.enabled:
        return Say(f"{hook_line(hook)} is already there, and stays as it is.{kept}")
    return Say(f"Enabled {hook_line(hook)} again.{kept}", "good")


def _differences(hook: UserHook, offered: dict[str, Any]) -> Iterator[Say]:
    keys = [key for key in hook.handler | offered if hook.handler.get(key) != offered.get(key)]
    if named := ", ".join(f"`{mask(key)}`" for key in keys):
        remedy = f"To use the new form, run `sprag hooks remove {hook.id}` and add it again."
        yield Say(f"{hook.id} differs from what you gave in {named}. {remedy}", "warning")


def _left_out(block: Block, has_sprags: bool) -> Iterator[str]:
    if block.other_keys:
        keys = ", ".join(f"`{mask(key)}`" for key in block.other_keys[:10])
        yield f"sprag adds only hooks. These keys were not added: {keys}."
    if has_sprags:
        yield "sprag's own hooks were not added. `sprag PACK on` adds them."
