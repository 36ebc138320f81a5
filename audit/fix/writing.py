"""Writes the repairs for what an audit found, through the store."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ...config.apply import repair
from ...config.paths import is_absent
from ...config.settings import store
from ...config.settings.change import Change
from ...config.settings.snapshot_record import Cause
from ...errors import SpragError
from ..run import AuditReport
from ..sources import Kind
from .repairs import repaired

CAUSE = Cause("audit --fix")


@dataclass
class Fixes:
    changes: list[Change] = field(default_factory=list)
    failures: dict[str, SpragError] = field(default_factory=dict)

    def attempt(self, name: str, write: Callable[[], Change]) -> None:
        try:
            if (change := write()).changed:
                self.changes.append(change)
        except SpragError as error:
            self.failures[name] = error


def fix(audit: Callable[[], AuditReport], *, were_named: bool) -> Fixes:
    """Managed settings and plugins belong to others, so they are changed only when named."""
    fixes = Fixes()
    for file in audit().files:
        path = file.source.path
        is_ours_to_mend = were_named or file.source.kind not in (Kind.MANAGED, Kind.PLUGIN)
        if file.findings and file.source.kind.is_json and is_ours_to_mend and not is_absent(path):
            transform = partial(repaired, path=path)
            edit = partial(store.edit_bytes, path, transform, cause=CAUSE)
            fixes.attempt(str(path), edit)
    # Drift can be seen only in a file that parses, so this takes a second look.
    for target in audit().drifted:
        fixes.attempt(str(target.path), partial(repair, target, CAUSE))
    return fixes
