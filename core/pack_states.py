"""Which packs are in force in a folder. The narrowest choice wins."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator
    from typing import Protocol

    from .plan_types import PackPlan, Plan

    class Locations(Protocol):
        """What the client knows. It is asked only if a choice depends on the answer."""

        def profile(self) -> str: ...

        def in_main_checkout(self, folder: str) -> str: ...


ON = "on"
OFF = "off"
UNDECIDED = "undecided"
DEFAULT_AGENT = "claude"


def profile_states(plan: Plan, locations: Locations) -> dict[str, str]:
    """The choices made for the profile in use."""
    profiles = plan["profiles"]
    return profiles.get(os.path.realpath(locations.profile()), {}) if profiles else {}


def project_states(plan: Plan, folder: str, locations: Locations) -> dict[str, str]:
    """The choices made for `folder` and the projects that it lies in."""
    if not (plan["projects"] or plan["local_projects"]):
        return {}
    real = os.path.realpath(folder)
    twin = locations.in_main_checkout(real) if plan["local_projects"] else real
    states: dict[str, str] = {}
    for here, there in reversed(list(_upwards(real, twin, locations))):
        states.update(plan["projects"].get(here, ()))
        states.update(plan["local_projects"].get(there, ()))
        states.update(plan["local_projects"].get(here, ()))
    return states


def agent_states(plan: Plan, folder: str, agent: str) -> dict[str, str]:
    """The choices made for an agent other than the default one, as they hold in `folder`."""
    if agent not in plan["agents"]:
        return {}
    chosen = plan["agents"][agent]
    states = dict(chosen["packs"])
    if chosen["projects"]:
        real = os.path.join(os.path.realpath(folder), "")
        for project in sorted(chosen["projects"], key=len):
            if real.startswith(os.path.join(project, "")):
                states.update(chosen["projects"][project])
    return states


def states(
    plan: Plan,
    folder: str,
    offered: Collection[str],
    locations: Locations,
    agent: str = DEFAULT_AGENT,
) -> dict[str, str]:
    """`offered` packs, which the plugin or a shared project file names, are on until decided.

    Each agent has its own choices. But a plain `off` declines a colleague's offer in every agent
    that has no choice of its own. So `locations` are always those of the default agent.
    """
    if agent != DEFAULT_AGENT:
        own = agent_states(plan, folder, agent)
        plain = states(plan, folder, offered, locations) if offered else {}
        names = (*(pack["name"] for pack in plan["packs"]), *plan["broken_packs"])
        return {n: own.get(n, plain[n] if n in offered else UNDECIDED) for n in names}
    chosen = {pack["name"]: pack["state"] for pack in plan["packs"]}
    chosen.update((name, pack["state"]) for name, pack in plan["broken_packs"].items())
    narrow = profile_states(plan, locations) | project_states(plan, folder, locations)
    return {
        name: narrow.get(name, ON if state == UNDECIDED and name in offered else state)
        for name, state in chosen.items()
    }


def packs_in_force(plan: Plan, states: dict[str, str]) -> list[PackPlan]:
    packs = [pack for pack in plan["packs"] if states[pack["name"]] == ON]
    names = {pack["name"] for pack in packs}
    return [pack for pack in packs if not (names - {pack["name"]}) & set(pack["withheld_by"])]


def _upwards(folder: str, twin: str, locations: Locations) -> Iterator[tuple[str, str]]:
    """`folder` and those above it, each with the same place in the main checkout."""
    yield folder, twin
    while (above := os.path.dirname(folder)) != folder:
        folder, twin = above, above if twin == folder else locations.in_main_checkout(above)
        yield folder, twin
