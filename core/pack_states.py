"""Which packs are in force in a folder. The narrowest choice wins."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from .plan_types import PackPlan, Plan

ON = "on"
OFF = "off"
UNDECIDED = "undecided"


def project_states(plan: Plan, folder: str) -> dict[str, str]:
    """The choices made for `folder` and the projects that it lies in."""
    if not plan["projects"]:
        return {}
    inside = os.path.join(os.path.realpath(folder), "")
    states: dict[str, str] = {}
    for project in sorted(plan["projects"], key=len):
        if inside.startswith(os.path.join(project, "")):
            states.update(plan["projects"][project])
    return states


def states(plan: Plan, folder: str, offered: Collection[str]) -> dict[str, str]:
    """`offered` packs, which the plugin or a shared project file names, are on until decided."""
    chosen = {pack["name"]: pack["state"] for pack in plan["packs"]}
    chosen.update((name, pack["state"]) for name, pack in plan["broken_packs"].items())
    local = project_states(plan, folder)
    return {
        name: local.get(name, ON if state == UNDECIDED and name in offered else state)
        for name, state in chosen.items()
    }


def packs_in_force(plan: Plan, folder: str, offered: Collection[str]) -> list[PackPlan]:
    state = states(plan, folder, offered)
    packs = [pack for pack in plan["packs"] if state[pack["name"]] == ON]
    names = {pack["name"] for pack in packs}
    return [pack for pack in packs if not (names - {pack["name"]}) & set(pack["withheld_by"])]
