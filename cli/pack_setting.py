"""Shows and changes the settings of a pack's checks."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NoReturn

from ..config.choices import read_choices
from ..config.packs.pack import Pack
from ..hooks.standing import ON
from . import render
from .result import Block, Fields, Result, Say

SWITCH = {"on": True, "off": False}


def show_setting(
    pack: Pack,
    meanings: Mapping[str, Mapping[object, str]],
    change: dict[str, Any],
    *,
    dry_run: bool,
    as_json: bool,
) -> NoReturn:
    """Makes `change`, then shows each setting in `meanings` with what its value means."""
    blocks = _make(pack, change, dry_run) if change else []
    choices = read_choices()
    choice = replace(choices.pack(pack.name), **change)
    values = {key: getattr(choice, key) for key in meanings}
    blocks.append(Fields([(key.capitalize(), meanings[key][v]) for key, v in values.items()]))
    states = [choice.state, *(project.get(pack.name) for project in choices.projects.values())]
    if ON not in states:
        blocks.append(Say(f"This takes effect with `sprag {pack.name} on`.", "quiet"))
    render.show(Result(blocks, {"pack": pack.name, **values}), as_json=as_json)


def _make(pack: Pack, change: dict[str, Any], dry_run: bool) -> list[Block]:
    from ..config.apply import change_choices
    from .outcome import outcome_blocks

    edits = {("packs", pack.name, key): value for key, value in change.items()}
    cause = f"{pack.name} {' '.join(change)}"
    return outcome_blocks(change_choices(edits, cause=cause, dry_run=dry_run))
