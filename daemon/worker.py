"""One pass over every target, the plan and the ledger. The loop runs this module as a child."""

import json
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from ..config import paths
from ..config.apply import exclusive
from ..config.choices import Choices, read_choices
from ..config.desired import desired_state
from ..config.kept_hooks import kept_drift, with_kept_targets
from ..config.plan import refresh_plan
from ..config.saved_hooks import kept_by_file, saved_file
from ..config.settings.document import Document
from ..config.settings.registration import drift
from ..config.targets import Target, known_targets, read_targets, targets_file
from ..core import ledger, plan_file
from ..core.plan_types import Plan
from ..core.stamps import stamp
from ..errors import SpragError
from .checks.reconcile import Problems, Reconciler
from .memory import FileMemory, Memory, held_memory
from .pass_report import FIRST_FLAG, PassReport

_RETRY_SECONDS = 60.0


def make_pass(*, first: bool = False) -> PassReport:
    """Repairs come first, as someone may be waiting for them."""
    report = PassReport()
    with held_memory() as memory:
        said = set() if first else {alert["message"] for alert in memory.alerts()}
        for file in memory.files.values() if first else ():
            file.resume()
        with exclusive():
            auditable = _tend_all(memory, report)
        for target in auditable:
            with _noting_failure(report):
                from .checks.error_alerts import review_errors

                review_errors(target, memory.files[str(target.path)], report)
        report.notes += [a["message"] for a in memory.alerts() if a["message"] not in said]
    ledger.prune(str(paths.state_folder()))
    return report


class _Wanted:
    """The choices, the plan and the kept hooks, as they are for one pass."""

    def __init__(self, report: PassReport) -> None:
        self._plan = _fresh_plan(report)
        self._set_up = {target.key for target in read_targets()}
        self.kept = kept_by_file()
        try:
            self.choices = read_choices()
        except SpragError as error:
            self.choices = Choices()
            report.notes.append(f"No repairs until the choices are mended: {error.cause}")

    def find_drift(self, target: Target, document: Document) -> Problems:
        kept = kept_drift(document, self.kept.get(target.key, ()))
        return Problems(self._pack_drift(target, document), kept)

    def _pack_drift(self, target: Target, document: Document) -> list[str]:
        """Repairs, but never installs. No choices at all may be an editor half-way through."""
        if target.key not in self._set_up or self.choices == Choices():
            return []
        return drift(document, desired_state(target, self.choices, self._plan, document.value))


def _tend_all(memory: Memory, report: PassReport) -> list[Target]:
    """Returns the targets whose files can be audited."""
    for source in map(str, (paths.choices_file(), targets_file(), saved_file())):
        report.stamps[source] = stamp(source)
    report.urgent = list(report.stamps)
    wanted = _Wanted(report)
    targets = with_kept_targets(known_targets(wanted.choices), wanted.kept)
    names = [str(target.path) for target in targets]
    report.urgent += names
    memory.files = {name: memory.files.get(name, FileMemory()) for name in names}
    auditable = []
    for target in targets:
        with _noting_failure(report):
            if Reconciler(target, wanted.find_drift, memory, report).run():
                auditable.append(target)
    return auditable


def _fresh_plan(report: PassReport) -> Plan:
    plan = plan_file.read(str(paths.state_folder()))
    if plan is None or not plan_file.is_fresh(plan):
        plan = refresh_plan()
        report.notes.append("Compiled the plan.")
    report.stamps = {source: stamp(source) for source in plan["stamps"]} | report.stamps
    if not plan_file.is_fresh(plan):
        report.come_back_in(0)
    return plan


@contextmanager
def _noting_failure(report: PassReport) -> Iterator[None]:
    """Trouble with one file must not cost the others their repair."""
    try:
        yield
    except (SpragError, OSError) as error:
        report.notes.append(str(error))
        report.come_back_in(_RETRY_SECONDS)
    except Exception:
        report.notes.append(f"Unexpected error: {traceback.format_exc()[-3000:]}")


if __name__ == "__main__":
    try:
        json.dump(asdict(make_pass(first=FIRST_FLAG in sys.argv)), sys.stdout)
    except (SpragError, OSError) as failure:
        sys.exit(str(failure))
