"""Compares the scripts that hooks run with their accepted versions."""

import os
from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..audit.confinement import holder_of, refusal
from ..config.settings.change import Change
from ..config.settings.facts import Fact
from ..core import links
from ..core.secrets import mask
from .changes import ChangeKind, Unread, Unreviewed
from .hook_changes import trigger_of
from .places import repository_of
from .report import Report
from .script_state import (
    MISSING,
    NEVER_READ,
    NOT_A_FILE,
    UNKNOWN,
    ScriptState,
    accept_state,
    accepted_state,
    read_script_state,
    state_file,
)


@dataclass
class _Uses:
    keys: list[str] = field(default_factory=list)  # in the record of the place
    triggers: set[str] = field(default_factory=set)
    is_accepted: bool = False  # whether one of the hooks that run it is
    is_projects: bool = False  # whether a project's file names it


class Scripts:
    """The scripts of one place. Each is read once, however many hooks run it."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._uses: defaultdict[Path, _Uses] = defaultdict(_Uses)
        project = report.place.project
        self._top = project and (repository_of(project) or project)

    def add(self, key: str, path: Path, hook: Fact, accepted: Set[Fact], is_projects: bool) -> None:
        uses = self._uses[path]
        uses.keys.append(key)
        uses.triggers.add(trigger_of(hook))
        uses.is_accepted |= hook in accepted
        uses.is_projects |= is_projects

    def compare(self) -> None:
        for path, uses in self._uses.items():
            self._compare(path, uses)

    def _compare(self, path: Path, uses: _Uses) -> None:
        report, known = self._report, self._report.record.scripts
        earlier = next((known[key] for key in uses.keys if key in known), str(path))
        old, new = accepted_state(earlier), self._read(path, uses)
        keep = partial(self._keep, path, uses, new, old if earlier == str(path) else None)
        if old is None:
            # The script of a new hook is accepted together with that hook.
            keep() if uses.is_accepted else report.on_accept.append(keep)
        elif what := _difference(old, new):
            is_read = new.digest != NEVER_READ
            detail = f"{mask(path.name)} {what}. It runs on {', '.join(sorted(uses.triggers))}"
            diff = _diff(path, old, new)
            report.changes.append(
                Unreviewed(ChangeKind.SCRIPT_CHANGED, path, detail, diff, is_read)
            )
            report.ends_with(state_file(str(path)))
            report.on_accept += [keep] if is_read else []
        elif new.digest != NEVER_READ:
            keep()

    def _read(self, path: Path, uses: _Uses) -> ScriptState:
        self._report.depends_on(path)
        holder = self._top and holder_of(path, self._top)
        link = links.way_out(path, holder) if holder else ""
        if error := refusal(path, holder):
            self._report.unread.append(Unread(path, mask(error.cause), error.remedy))
            return ScriptState(NEVER_READ, link=link)
        # A project's hook can name any of your files, and a hook may `source` a list of secrets.
        is_private = (uses.is_projects and not holder) or ".env" in os.path.realpath(path)
        try:
            return read_script_state(path, link=link, keeps_content=not is_private)
        except OSError as failure:
            cause = mask(f"Cannot read {path}: {failure.strerror}.")
            self._report.unread.append(Unread(path, cause, "Check the path and its permissions."))
            return ScriptState(NEVER_READ)

    def _keep(self, path: Path, uses: _Uses, new: ScriptState, stored: ScriptState | None) -> None:
        if stored is None or _facts(new) != _facts(stored):
            accept_state(str(path), new)
        self._report.record.scripts.update(dict.fromkeys(uses.keys, str(path)))


def _facts(state: ScriptState) -> tuple[str, bool, str]:
    return state.digest, state.is_executable, state.link


def _difference(old: ScriptState, new: ScriptState) -> str:
    """Empty if there is none to report."""
    if new.digest == NEVER_READ:
        if new.link and new.link != old.link:
            return mask(f"is now a link to {new.link}, which is outside the project")
        return "" if new.link or old.digest == NEVER_READ else "can no longer be read"
    if old.digest == NEVER_READ and old.link == new.link:
        return ""  # This is the first sight of its content.
    if old.digest == new.digest:
        is_stopped = old.is_executable and not new.is_executable
        return "is no longer executable" if is_stopped else ""
    if old.digest == UNKNOWN:
        return "may have changed: the record of the accepted version is damaged"
    states = {MISSING: "was deleted", NOT_A_FILE: "is no longer a regular file"}
    return states.get(new.digest, "was created" if old.digest == MISSING else "has new content")


def _diff(path: Path, old: ScriptState, new: ScriptState) -> str:
    is_known = old.content is not None or old.digest == MISSING
    return (
        Change(path, old.content, new.content).diff()
        if is_known and new.content is not None
        else ""
    )
