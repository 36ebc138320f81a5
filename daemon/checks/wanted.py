"""What every target is measured against in one pass: the choices, the plan and the kept hooks."""

from dataclasses import dataclass

from ...clients.registry import client
from ...config import paths
from ...config.agent_files import moved_events
from ...config.choice_model import Choices
from ...config.choices import read_choices
from ...config.desired import desired_state
from ...config.kept_hooks import kept_drift, with_kept_targets
from ...config.plan import refresh_plan
from ...config.saved_hooks import kept_by_file, saved_file, store_problems
from ...config.settings.document import Document
from ...config.settings.registration import converged, drift, due_updates
from ...config.targets import (
    Target,
    agent_targets_file,
    read_agent_targets,
    read_targets,
    targets_file,
    targets_of_all_agents,
)
from ...core import plan_file
from ...core.plan_types import Plan
from ...core.stamps import stamp
from ...errors import SpragError
from ..pass_report import PassReport


@dataclass(frozen=True)
class Problems:
    """How a file has drifted, in sentences."""

    packs: list[str]
    kept: list[str]

    def __bool__(self) -> bool:
        return bool(self.packs or self.kept)


class Wanted:
    """Stamps its sources in `shared`. The caller holds the lock on the choices."""

    def __init__(self, shared: PassReport) -> None:
        sources = (paths.choices_file(), targets_file(), agent_targets_file(), saved_file())
        shared.urgent = list(map(str, sources))
        shared.stamps = {source: stamp(source) for source in shared.urgent}
        self.plan = _fresh_plan(shared)
        self._kept = kept_by_file()
        shared.notes += store_problems()
        try:
            self.choices = read_choices()
        except SpragError as error:
            self.choices = Choices()
            shared.notes.append(f"No repairs until you correct the choices file: {error.cause}")
        recorded = read_targets()
        self._set_up = {target.path for target in (*recorded, *read_agent_targets())}
        self.targets = with_kept_targets(targets_of_all_agents(self.choices, recorded), self._kept)

    def find_drift(self, target: Target, document: Document) -> Problems:
        kept = kept_drift(document, self._kept.get(target.key, ()))
        return Problems(self._pack_drift(target, document), kept)

    def check_repair(self, target: Target, document: Document) -> None:
        """Nobody reads what the watcher says, so it must not cost a user's hook its approval."""
        if (agent := client(target.agent)).approves_by_position:
            desired = desired_state(target, self.choices, self.plan, document.value)
            if moved_events(document, converged(document, desired)):
                raise SpragError(
                    f"That would move your own hooks in {target.path}, and {agent.title} would "
                    "skip them until you approve them again."
                )

    def _pack_drift(self, target: Target, document: Document) -> list[str]:
        """Repairs, but never installs. No choices at all may be an editor half-way through."""
        if target.path not in self._set_up or self.choices == Choices():
            return []
        desired = desired_state(target, self.choices, self.plan, document.value)
        return drift(document, desired) or due_updates(document, desired)


def _fresh_plan(shared: PassReport) -> Plan:
    plan = plan_file.read(str(paths.state_folder()))
    if plan is None or not plan_file.is_fresh(plan):
        plan = refresh_plan()
        shared.notes.append("Prepared the rules for the hooks.")
    shared.stamps = {source: stamp(source) for source in plan["stamps"]} | shared.stamps
    if not plan_file.is_fresh(plan):
        shared.come_back_in(0)
    return plan
