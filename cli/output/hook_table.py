"""Lays out the user's hooks, as a table or as JSON. Commands are masked here."""

from collections.abc import Iterator, Sequence

from ...audit.hook_list import State
from ...core.secrets import mask
from ...prose.finding import ADVICE
from ...user_hooks.listing import Listing, UserHook
from . import render
from .hook_cells import WHY_NOT, cell, event_order, grid_without, short_action
from .result import Block, Grid, Say

_FAULTY = (State.NEVER_MATCHES, State.SKIPPED)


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
        "findings": findings_data(hook),
    }


def findings_data(hook: UserHook) -> list[dict[str, str]]:
    return [
        {"rule": f.rule, "level": f.level, "message": f.message, "remedy": f.remedy}
        for f in hook.findings
    ]


def hook_line(hook: UserHook) -> str:
    """Its id, then its event, matcher and command in brackets."""
    trigger = f"{hook.event} {hook.matcher}".strip()
    return f"{hook.id} ({cell(trigger)}: {cell(hook.action)})"


def listing_blocks(listing: Listing) -> Iterator[Block]:
    if len({hook.source.path for hook in listing.hooks}) == 1:
        yield Say(f"Hooks in {render.short_path(listing.hooks[0].source.path)}:")
        yield _table(listing.hooks, [""] * len(listing.hooks))
    elif listing.hooks:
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
    headers = ("ID", "Event", "Matcher", "Command", "From", "State")
    return grid_without([] if any(origins) else ["From"], headers, [_row(*row) for row in rows])


def _row(hook: UserHook, origin: str) -> list[str]:
    texts = (hook.event, hook.matcher or "*", short_action(hook.action, hook.owner))
    return [hook.id, *map(cell, texts), render.one_line(origin), _state(hook)]


def _state(hook: UserHook) -> str:
    if hook.state is None:
        state = "MISSING" if hook.is_missing else "disabled"
    else:
        state = "on" if hook.state is State.RUNS else WHY_NOT[hook.state]
    extras = ["kept"] * hook.kept + [f"{hook.copies} copies"] * (hook.copies > 1)
    if hook.state is State.RUNS and (problems := _problems(hook)):
        extras.append(render.count(problems, "problem"))
    return ", ".join([state, *extras])


def _problems(hook: UserHook) -> int:
    return sum(finding.level != ADVICE for finding in hook.findings)


def _notes(listing: Listing) -> Iterator[str]:
    for hook in listing.hooks:
        if hook.is_missing and hook.source.path not in listing.ignored:
            yield (
                f"{hook.id} is kept, but it is missing from its file. "
                f"`sprag hooks enable {hook.id}` puts it back. If you edited or removed it "
                f"on purpose, run `sprag hooks release {hook.id}` instead."
            )
        elif hook.enabled and hook.saved and hook.saved.is_disabled:
            yield (
                f"You disabled {hook.id}, but it is in its file again. "
                f"Run `sprag hooks disable {hook.id}` or `sprag hooks enable {hook.id}`."
            )
    faulty = sum(hook.state in _FAULTY or _problems(hook) > 0 for hook in listing.hooks)
    if faulty:
        verb = "has a problem" if faulty == 1 else "have problems"
        yield f"{render.count(faulty, 'hook')} {verb}. `sprag audit` shows what is wrong."
    for path in listing.ignored:
        yield f"Claude Code ignores {render.short_path(path)}. `sprag audit` shows why."
