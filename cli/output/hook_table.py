"""Lays out the user's hooks, as a table or as JSON. Commands are masked here."""

from collections.abc import Iterator, Sequence

from ...audit.hook_list import State
from ...core.secrets import mask
from ...user_hooks.listing import Listing, UserHook
from . import render
from .hook_cells import WHY_NOT, cell, event_order, short_action
from .result import Block, Grid, Say


def hook_data(hook: UserHook) -> dict[str, object]:
    return {
        "id": hook.id,
        "event": mask(hook.event),
        "matcher": mask(hook.matcher),
        "command": mask(hook.action),
        "enabled": hook.enabled,
        "kept": hook.kept,
        "runs": hook.state is State.RUNS,
        "state": hook.state.value if hook.state else "missing" if hook.is_missing else "taken-out",
        "copies": hook.copies,
        "owner": hook.owner,
        "source": hook.source.label,
        "path": str(hook.source.path),
    }


def hook_line(hook: UserHook) -> str:
    """Its id, then its event, matcher and command in brackets."""
    trigger = f"{hook.event} {hook.matcher}".strip()
    return f"{hook.id} ({cell(trigger)}: {cell(hook.action)})"


def listing_blocks(listing: Listing) -> Iterator[Block]:
    if listing.hooks:
        yield _table(
            listing.hooks, [hook.source.plugin or hook.source.label for hook in listing.hooks]
        )
    else:
        yield Say("There are no hooks here. `sprag hooks add` adds one.")
    if away := [hook for hook in listing.elsewhere if hook.saved and hook.saved.is_disabled]:
        yield from (Say(), Say("Disabled in other projects or profiles:"))
        yield _table(away, [render.short_path(hook.source.path) for hook in away])
    if notes := list(_notes(listing)):
        yield Say()
        yield from (Say(note, "warning") for note in notes)


def _table(hooks: Sequence[UserHook], origins: Sequence[str]) -> Grid:
    rows = sorted(zip(hooks, origins, strict=True), key=lambda row: event_order(row[0].event))
    return Grid(
        ("ID", "Event", "Matcher", "Command", "From", "State"), [_row(*row) for row in rows]
    )


def _row(hook: UserHook, origin: str) -> list[str]:
    texts = (hook.event, hook.matcher or "*", short_action(hook.action, hook.owner))
    return [hook.id, *map(cell, texts), render.one_line(origin), _state(hook)]


def _state(hook: UserHook) -> str:
    if hook.state is None:
        state = "MISSING" if hook.is_missing else "disabled"
    else:
        state = "on" if hook.state is State.RUNS else WHY_NOT[hook.state]
    extras = ["kept"] * hook.kept + [f"{hook.copies} copies"] * (hook.copies > 1)
    return ", ".join([state, *extras])


def _notes(listing: Listing) -> Iterator[str]:
    for hook in listing.hooks:
        if hook.is_missing and hook.source.path not in listing.ignored:
            remedy = f"`sprag hooks enable {hook.id}` puts it back."
            yield f"{hook.id} is kept, but gone from its file. {remedy}"
        elif hook.enabled and hook.saved and hook.saved.is_disabled:
            yield (
                f"You disabled {hook.id}, but it is in its file again. "
                f"Run `sprag hooks disable {hook.id}` or `sprag hooks enable {hook.id}`."
            )
    for path in listing.ignored:
        yield f"Claude Code ignores {render.short_path(path)}. `sprag audit` shows why."
