"""Every hook that a session in a project has or could have, each under a short id."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..audit.audited_file import settings_env
from ..audit.hook_list import Hook, State
from ..audit.run import live_hooks
from ..audit.sources import Kind, Source, settings_sources
from ..config.paths import Scope
from ..config.saved_hooks import SavedHook, id_in, read_saved
from ..config.settings.hook_identity import action_of, fingerprint, hook_id, matcher_of
from ..config.targets import Target
from ..core.links import repository_of
from ..errors import SpragError
from ..prose.finding import Finding

_SCOPES = {Kind.USER: Scope.USER, Kind.PROJECT: Scope.PROJECT, Kind.LOCAL: Scope.LOCAL}
_SHORTEST_PREFIX = 2


@dataclass(frozen=True)
class UserHook:
    id: str
    event: str
    matcher: str
    handler: dict[str, Any]
    source: Source
    state: State | None  # what the client does with it; None if it is not in its file
    owner: str = "other"
    saved: SavedHook | None = None
    copies: int = 1
    findings: Sequence[Finding] = ()  # from the audit

    @property
    def action(self) -> str:
        """Not masked."""
        return action_of(self.handler)

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.event, self.matcher, self.handler)

    @property
    def enabled(self) -> bool:
        return self.state is not None

    @property
    def kept(self) -> bool:
        return self.saved is not None and self.saved.is_kept

    @property
    def is_on_other_machines(self) -> bool:
        """Probably so: its file is a project's shared one, a link, or kept in git."""
        path = self.source.path
        if self.source.kind is not Kind.USER:
            return self.source.kind is Kind.PROJECT
        return any(map(os.path.islink, (path, path.parent))) or bool(repository_of(path.parent))

    @property
    def is_missing(self) -> bool:
        """Kept, and taken out by someone else."""
        return not self.enabled and self.saved is not None and self.saved.is_wanted


@dataclass
class Listing:
    hooks: list[UserHook] = field(default_factory=list)
    elsewhere: list[UserHook] = field(default_factory=list)  # saved from other projects or profiles
    env: dict[str, str] = field(default_factory=dict)  # what the settings give to every hook
    unread: dict[str, SpragError] = field(default_factory=dict)
    ignored: list[Path] = field(default_factory=list)  # files that the client does not load

    def pick(self, wanted: str) -> UserHook:
        """By its id, or the start of it."""
        start = wanted.strip().lower()
        for hooks in (self.hooks, self.elsewhere) if len(start) >= _SHORTEST_PREFIX else ():
            found = [hook for hook in hooks if hook.id.startswith(start)]
            if len(found) == 1:
                return found[0]
            if found:
                named = ", ".join(f"{hook.id} in {hook.source.path}" for hook in found[:5])
                raise SpragError(
                    f"Several hooks have an ID that starts with {wanted!r}: {named}.",
                    "Give the whole ID, and run the command in the hook's own project and profile.",
                )
        remedy = "`sprag hooks` lists the IDs. Run it in the hook's project."
        # People name a hook by its script. That only gives a hint, since a word may fit by chance.
        if alike := [hook.id for hook in self.hooks if start and start in hook.action.lower()]:
            remedy = (
                f"These hooks have that text in their command: {', '.join(alike[:5])}. {remedy}"
            )
        if unusable := [*self.unread, *map(str, self.ignored)]:
            remedy += (
                f" The hook may be in {unusable[0]}, which cannot be used. `sprag audit` shows why."
            )
        raise SpragError(f"There is no hook with the ID {wanted!r}.", remedy)


def find_hooks(project: Path, *, with_findings: bool = False) -> Listing:
    report = live_hooks(project, with_checks=with_findings)
    findings = {file: file.findings_by_hook() for file in report.files}
    listing = Listing(env=settings_env(file.settings for file in report.files))
    listing.unread = dict(report.unread)
    listing.ignored = [f.source.path for f in report.files if f.source.kind.is_json and not f.loads]
    saved = {(hook.target.key, hook.fingerprint): hook for hook in read_saved()}
    listing.hooks = _without_copies(
        _in_file(hook, saved, findings[hook.file].get(hook.entry.where, ()))
        for hook in report.hooks
    )
    shown = {hook.saved for hook in listing.hooks}
    sources = {os.path.realpath(source.path): source for source in settings_sources(project)}
    for hook in saved.values():
        if hook not in shown:
            source = sources.get(hook.target.key)
            (listing.hooks if source else listing.elsewhere).append(out_of_file(hook, source))
    return listing


def target_of(source: Source) -> Target | None:
    """None for a file that sprag does not edit, such as a plugin's."""
    if source.kind not in _SCOPES:
        return None
    project = None if source.kind is Kind.USER else source.path.parent.parent
    return Target(source.path, _SCOPES[source.kind], project)


def out_of_file(saved: SavedHook, source: Source | None = None) -> UserHook:
    placed, target = saved.places[0].placed, saved.target
    source = source or Source(target.path, Kind(target.scope.value), target.project)
    return UserHook(
        saved.id, placed.event, matcher_of(placed), placed.handler, source, None, saved=saved
    )


def _in_file(
    hook: Hook, saved: dict[tuple[str, str], SavedHook], findings: Sequence[Finding]
) -> UserHook:
    entry, source = hook.entry, hook.file.source
    mark = fingerprint(entry.event, entry.matcher, entry.handler)
    # A plugin's path changes with its version.
    home = source.plugin if source.kind is Kind.PLUGIN else str(source.path)
    name = id_in(target, mark) if (target := target_of(source)) else hook_id(home, mark)
    held = saved.get((os.path.realpath(source.path), mark)) if saved else None
    about = (entry.event, entry.matcher, entry.handler, source, hook.state, hook.owner)
    return UserHook(name, *about, saved=held, findings=findings)


def _without_copies(hooks: Iterable[UserHook]) -> list[UserHook]:
    """The client runs the copies in one file as one hook, so they are managed as one."""
    found: dict[tuple[str, str], UserHook] = {}
    for hook in hooks:
        first = found.get(key := (hook.id, hook.fingerprint))
        found[key] = replace(first, copies=first.copies + 1) if first else hook
    return list(found.values())
