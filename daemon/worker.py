"""One pass over the targets and places that need it. The loop runs this module as a child."""

import json
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from ..config import paths
from ..config.apply import exclusive
from ..config.targets import Target
from ..core import ledger
from ..core.output_streams import prepare_output
from ..core.stamps import stamp
from ..errors import SpragError
from ..review.places import Place, places_folder, record_files
from .checks.reconcile import Reconciler
from .checks.review_alerts import places_of, review_place
from .checks.wanted import Wanted
from .memory import FileMemory, Memory, held_memory
from .pass_report import (
    FIRST_FLAG,
    REQUEST_FLAG,
    SHARED,
    PassReport,
    PassRequest,
    PassResult,
    Stamps,
)

# How long the checks of unchanged targets may keep a new change waiting.
TURN_SECONDS = 0.25
_RETRY_SECONDS = 60.0

Checks = dict[str, Callable[[], None]]  # by subject


def make_pass(request: PassRequest | None = None, *, first: bool = False) -> PassResult:
    """Without a request, it goes over every target."""
    with held_memory() as memory:
        said = set() if first else {alert["message"] for alert in memory.alerts()}
        for file in memory.files.values() if first else ():
            file.resume()
        result = _Pass(request or PassRequest(), memory).run()
        result.notes += [a["message"] for a in memory.alerts() if a["message"] not in said]
    if result.reports[SHARED]:
        ledger.prune(str(paths.state_folder()))
    return result


def check_target(target: Target, memory: FileMemory, report: PassReport, *, is_sound: bool) -> None:
    """The checks that only report. A file that `is_sound` is there, at rest, and parses.

    A check that reads further files adds their stamps to `report`, and runs again when one changes.
    """
    if is_sound:
        with _noting_failure(report):
            from .checks.error_alerts import review_errors  # The audit is slow to import.

            review_errors(target, memory, report)


class _Pass:
    """Repairs come first, as someone may be waiting for them."""

    def __init__(self, request: PassRequest, memory: Memory) -> None:
        self._request = request
        self._memory = memory
        self._result = PassResult()
        self._reports: dict[str, PassReport] = {}  # of the subjects in this pass
        self._sound: set[str] = set()

    def run(self) -> PassResult:
        has_forgotten = not self._memory.files
        with exclusive():
            shared = PassReport()
            wanted = Wanted(shared)
            changed, others = self._choose(wanted.targets, shared)
            self._reconcile([*changed, *others], wanted)
        # The audit and the review know only Claude Code.
        changed, others = ([t for t in some if t.is_claude] for some in (changed, others))
        changed_places, other_places = self._choose_places([*changed, *others], has_forgotten)
        urgent = self._checks_of(changed) | changed_places
        waiting = self._checks_of(others) | other_places
        for check in urgent.values():
            check()
        if urgent and waiting:
            self._memory.save()  # Their alerts need not wait for the rest.
        self._check_until_a_change(waiting)
        self._follow_new_places()
        self._result.add_up()
        return self._result

    def _choose(
        self, targets: list[Target], shared: PassReport
    ) -> tuple[list[Target], list[Target]]:
        """The targets whose files have changed, and the others that need a pass."""
        seen, due = self._request.seen, set(self._request.due)
        is_for_all = SHARED in due or shared.stamps != seen.get(SHARED) or not shared.again_in
        named = {str(target.path): target for target in targets}
        changed = {name for name in named if name in seen and _has_changed(seen[name])}
        settled = (seen.keys() & self._memory.files.keys()) - changed - due
        chosen = [name for name in named if is_for_all or name not in settled]
        self._reports = {name: PassReport(urgent=[name]) for name in chosen}
        self._memory.files = {name: self._memory.files.get(name) or FileMemory() for name in named}
        self._result.reports = {SHARED: shared if is_for_all else None}
        self._result.reports |= {name: self._reports.get(name) for name in named}
        if not is_for_all:
            self._result.notes += shared.notes
        first = [named[name] for name in chosen if name in changed]
        return first, [named[name] for name in chosen if name not in changed]

    def _reconcile(self, targets: list[Target], wanted: Wanted) -> None:
        # All are made before any runs, so that their waits for a missing file overlap.
        named = {str(target.path): target for target in targets}
        reconcilers = {
            name: Reconciler(target, wanted, self._memory, self._reports[name])
            for name, target in named.items()
        }
        for name, reconciler in reconcilers.items():
            with _noting_failure(self._reports[name]):
                if reconciler.run():
                    self._sound.add(name)

    def _choose_places(self, targets: list[Target], is_for_all: bool) -> tuple[Checks, Checks]:
        """The looks at places whose files have changed, and at others that need one."""
        seen, due = self._request.seen, set(self._request.due)
        places: dict[str, Place | None] = dict.fromkeys([*record_files(), *self._memory.followed])
        with _noting_failure(self._result):
            places |= places_of(targets, places)
        self._memory.places = {n: a for n, a in self._memory.places.items() if n in places}
        changed: Checks = {}
        others: Checks = {}
        for name, place in places.items():
            self._result.reports[name] = None
            is_changed = name in seen and _has_changed(seen[name])
            if is_changed or is_for_all or name in due or name not in seen:
                self._reports[name] = self._result.reports[name] = PassReport()
                (changed if is_changed else others)[name] = partial(self._review, name, place)
        return changed, others

    def _review(self, name: str, place: Place | None) -> None:
        with _noting_failure(self._reports[name]):
            review_place(name, place, self._memory, self._reports[name])

    def _follow_new_places(self) -> None:
        """Last, so that the records which this pass has written lead to no further one."""
        folder = str(places_folder())
        report = PassReport({folder: stamp(folder)})
        if not self._result.reports.keys() >= set(record_files()):
            report.come_back_in(0)
        self._result.reports[folder] = report

    def _checks_of(self, targets: list[Target]) -> Checks:
        return {str(target.path): partial(self._check, target) for target in targets}

    def _check(self, target: Target) -> None:
        name = str(target.path)
        file, report = self._memory.files[name], self._reports[name]
        check_target(target, file, report, is_sound=name in self._sound)

    def _check_until_a_change(self, checks: Checks) -> None:
        """What is left gets a pass of its own, once the change has had one."""
        turn_began = time.monotonic()
        for done, check in enumerate(checks.values(), 1):
            check()
            if self._request.seen and time.monotonic() - turn_began >= TURN_SECONDS:
                if self._is_overtaken():
                    for left in list(checks)[done:]:
                        self._reports[left].come_back_in(0)
                    return
                turn_began = time.monotonic()

    def _is_overtaken(self) -> bool:
        return any(
            _has_changed(self._request.seen.get(name, {}) | (report.stamps if report else {}))
            for name, report in self._result.reports.items()
        )


def _has_changed(stamps: Stamps) -> bool:
    return any(stamp(path) != seen for path, seen in stamps.items())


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


def main(words: list[str]) -> None:
    request = PassRequest(**json.load(sys.stdin)) if REQUEST_FLAG in words else None
    fields = dict(vars(make_pass(request, first=FIRST_FLAG in words)))
    if request is None:
        del fields["reports"]  # A loop from before an upgrade refuses keys that it does not know.
    sys.stdout.write(json.dumps(fields, default=vars))


if __name__ == "__main__":
    prepare_output()
    try:
        main(sys.argv[1:])
    except (SpragError, OSError) as failure:
        sys.exit(str(failure))
