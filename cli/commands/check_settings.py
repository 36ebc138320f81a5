"""Shows and changes the settings of a pack's checks."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NoReturn

from ...clients.claude.settings_files import SettingsInForce
from ...config.apply import change_choices
from ...config.choices import Edits, read_choices
from ...config.dry_run import is_dry_run
from ...config.packs.pack import Pack
from ...core.pack_states import OFF, ON
from ...health.agent_status import agents_in_use
from ..output import render
from ..output.agent_status import agent_option
from ..output.outcome import outcome_result
from ..output.result import Fields, Result, Say
from ..translation import tr


def show_setting(
    pack: Pack,
    meanings: Mapping[str, Mapping[object, str]],
    change: dict[str, Any],
    *,
    as_json: bool,
) -> NoReturn:
    """Makes `change`, then shows each setting in `meanings` with what its value means."""
    result = Result()
    if change:
        edits: Edits = {("packs", pack.name, key): value for key, value in change.items()}
        result = outcome_result(change_choices(edits, cause=f"{pack.name} {' '.join(change)}"))
    choices = read_choices()
    choice = replace(choices.pack(pack.name), **change)
    values = {key: getattr(choice, key) for key in meanings}
    rows = [(key.capitalize(), tr(meanings[key][value])) for key, value in values.items()]
    result.blocks += [] if is_dry_run() and change else [Fields(rows)]
    states = [place.get(pack.name) for place in choices.every_state()]
    is_offered = choice.state != OFF and pack.name in SettingsInForce(os.getcwd()).offered()
    is_offered = is_offered or any(a.packs[pack.name].state == ON for a in agents_in_use())
    if ON not in states and not is_offered:
        command = f"sprag {pack.name} on{agent_option(*choices.usual_agents)}"
        said = tr(
            "The pack is not on. This takes effect after you run `{command}`.", command=command
        )
        result.blocks.append(Say(said, "quiet"))
    result.data.update(pack=pack.name, **values)
    render.show(result, as_json=as_json)
