"""The repairs for a settings file's unsaved text. Each is returned, and none is written."""

from contextlib import suppress
from pathlib import Path

from ...config.apply import repair
from ...config.settings.unsaved import as_if_saved
from ...errors import SpragError
from ..run import AuditReport, audit_named
from .repairs import repaired_for
from .writing import CAUSE

# The rules that have a repair, and what it does to the file.
REPAIRS = {
    "invalid-json": "Remove comments and trailing commas",
    "bom": "Remove the byte order mark",
    "duplicate-key": "Merge the repeated hook keys",
    "unknown-event": "Correct the spelling of event names",
    "bad-shape": "Put hooks that have no group into groups",
    "phantom-env": "Write $env: before variables in PowerShell hooks",
    "duplicate-handler": "Remove repeated hooks",
    "drift": "Put back the hooks that sprag manages",
}


def audit_unsaved(raw: bytes, path: Path, project: Path) -> AuditReport:
    """What `sprag audit PATH` would find in `project` if the file held `raw`."""
    with as_if_saved(path, raw):
        return audit_named([path], project)


def with_repair(rule: str, raw: bytes, path: Path, project: Path) -> bytes:
    """`raw` as it is, if the repair cannot be made."""
    with suppress(SpragError):
        if rule != "drift":
            return repaired_for(rule, raw, path) or raw
        for target in audit_unsaved(raw, path, project).drifted[:1]:
            with as_if_saved(path, raw):
                return repair(target, CAUSE).after or raw
    return raw
