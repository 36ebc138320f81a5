"""Audits the settings in force in a project, or named files."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..config import paths
from ..config.apply import find_drift
from ..config.choices import read_choices
from ..config.saved_hooks import kept_by_file
from ..config.settings.spans import KeyPath
from ..config.settings.unsaved import unsaved_content
from ..config.targets import Target, known_targets, read_targets
from ..errors import SpragError
from ..prose.finding import Finding
from .audited_file import AuditedFile, broken_link, settings_env
from .confinement import project_of_named, refusal
from .fault import Fault
from .front_matter_file import FrontMatterFile, report_overridden
from .front_matter_sources import front_matter_sources
from .hook_list import Hook, State, list_hooks
from .overrides import Switches
from .plugins import plugin_sources
from .script_copies import report_copies
from .sources import Kind, Source, lone_source, same_file, settings_sources
from .unread_files import may_be_unread, unread_files


@dataclass
class AuditReport:
    files: list[AuditedFile] = field(default_factory=list)
    hooks: list[Hook] = field(default_factory=list)
    unread: dict[str, SpragError] = field(default_factory=dict)
    drifted: list[Target] = field(default_factory=list)

    @property
    def findings(self) -> list[Finding]:
        return [
            finding
            for file in self.files
            for finding in sorted(file.findings, key=lambda finding: finding.start)
        ]


def audit_live(project: Path) -> AuditReport:
    """Everything that a session in `project` reads: settings, plugins, skills and agents."""
    return _audit_session(_live_settings(project), project, front_matter_sources(project))


def live_hooks(project: Path, *, with_checks: bool) -> AuditReport:
    """The hooks of `audit_live`, with their states. Checking their commands takes much longer."""
    report = _read_session(_live_settings(project), project, front_matter_sources(project))
    if with_checks:
        _check(report, live=True)
    else:
        report.hooks = list_hooks(report.files, Switches(report.files))
    return report


def _live_settings(project: Path) -> list[Source]:
    """A folder whose link leads nowhere is reported once, not for each file in it."""
    sources: dict[Path, Source] = {}
    for source in settings_sources(project):
        sources.setdefault(broken_link(source.path) or source.path, source)
    return [*sources.values()]


def audit_file(path: Path, *, live: bool) -> AuditReport:
    """One file on its own. Only in a live one is a hook that locks the user out an error.

    Raises SpragError if it is unreadable or beyond sprag's limits.
    """
    report = AuditReport([_open(lone_source(path), live)])
    _check(report, live)
    return report


def audit_named(named: Sequence[Path], project: Path) -> AuditReport:
    """A file that this machine's client reads is judged as part of its session."""
    report = AuditReport()
    for path in {os.path.realpath(path): path for path in named}.values():
        try:
            part = _audit_in_place(path, project)
        except SpragError as error:
            report.unread[str(path)] = error
            continue
        report.files += [file for file in part.files if file.source.path == path]
        report.hooks += [hook for hook in part.hooks if hook.file.source.path == path]
        report.unread |= {name: error for name, error in part.unread.items() if name == str(path)}
        report.drifted += [target for target in part.drifted if same_file(target.path, path)]
    for file in report.files:
        report.unread |= file.refused_scripts
    return report


def _audit_in_place(path: Path, project: Path) -> AuditReport:
    if not (_is_there(path) or broken_link(path)):
        raise SpragError(f"{path} does not exist.", "Check the path.")
    if error := refusal(path, project_of_named(path)):
        raise error
    target = next((target for target in read_targets() if same_file(target.path, path)), None)
    project = (target and target.project) or project
    sources = [
        replace(source, path=path, holder=None) if same_file(source.path, path) else source
        for source in settings_sources(project)
    ]
    if any(source.path == path for source in sources):
        return _audit_session(sources, project, with_drift=_can_drift(path))
    if not target and (unread := _as_unread(path, project)):
        return unread
    report = audit_file(path, live=target is not None)
    if target:
        _add_drift(report)
    return report


def _can_drift(path: Path) -> bool:
    """Asked first, since looking for drift compiles every pack unless a plan is stored."""
    try:
        targets = known_targets(read_choices())
    except SpragError:
        return False
    targets += [hooks[0].target for hooks in kept_by_file().values()]
    return any(same_file(target.path, path) for target in targets)


def _as_unread(path: Path, project: Path) -> AuditReport | None:
    """A named file's hooks must not be said to run if the client never looks there."""
    if not may_be_unread(path, project):
        return None
    for file in _audit_session(settings_sources(project), project, with_drift=False).files:
        if file.source.kind is Kind.UNREAD and same_file(file.source.path, path):
            file.source = replace(file.source, path=path)
            return AuditReport([file])
    return None


def _audit_session(
    sources: list[Source],
    project: Path,
    with_front_matter: Sequence[Source] = (),
    *,
    with_drift: bool = True,
) -> AuditReport:
    report = _read_session(sources, project, with_front_matter)
    _check(report, live=True)
    if with_drift:
        _add_drift(report)
    report.files = [file for file in report.files if file.findings or _is_worth_listing(file)]
    report.files += list(unread_files(project, report.files))
    return report


def _read_session(
    sources: list[Source], project: Path, with_front_matter: Sequence[Source]
) -> AuditReport:
    report = AuditReport()
    _read(sources, report)
    # The client does not let a project's settings move the plugin folders.
    own_files = (file for file in report.files if file.source.kind in (Kind.USER, Kind.MANAGED))
    env = {**os.environ, **settings_env(file.settings for file in own_files)}
    _read(plugin_sources(Switches(report.files).plugins, project, env), report)
    _drop_spoilt_plugins(report.files)
    _read(with_front_matter, report)
    report_overridden(report.files)
    return report


def _is_worth_listing(file: AuditedFile) -> bool:
    if file.source.kind.is_front_matter:
        return bool(file.structure.entries)
    return _is_there(file.source.path)


def _is_there(path: Path) -> bool:
    return os.path.exists(path) or unsaved_content(path) is not None


def _open(source: Source, live: bool) -> AuditedFile:
    return (FrontMatterFile if source.kind.is_front_matter else AuditedFile)(source, live=live)


def _read(sources: Iterable[Source], report: AuditReport) -> None:
    for source in sources:
        try:
            report.files.append(_open(source, live=True))
        except SpragError as error:
            report.unread[str(source.path)] = error


def _drop_spoilt_plugins(files: list[AuditedFile]) -> None:
    """An invalid guard hook in one of a plugin's files costs it the hooks in all of them."""
    spoilt = {f.source.plugin for f in files if any(fault.is_fatal for fault in f.structure.faults)}
    for file in files:
        if file.source.plugin and file.source.plugin in spoilt:
            file.loads = False


def _check(report: AuditReport, live: bool) -> None:
    switches = Switches(report.files)
    switches.report()
    report.hooks = list_hooks(report.files, switches)
    running: defaultdict[AuditedFile, set[KeyPath]] = defaultdict(set)
    for hook in report.hooks:
        if live and hook.state is State.RUNS:
            running[hook.file].add(hook.entry.where)
    env = settings_env(file.settings for file in report.files)
    report.unread |= report_copies(report.hooks, env)
    for file in report.files:
        file.check(env, running[file])
        report.unread |= file.refused_scripts


def _add_drift(report: AuditReport) -> None:
    try:
        drifts = find_drift()
    except SpragError as error:
        report.unread[str(paths.choices_file())] = error
        return
    for drift in drifts:
        remedy = drift.remedy
        for file in report.files:
            if file.is_json and same_file(file.source.path, drift.target.path):
                report.drifted.append(drift.target)
                file.add(Fault(("hooks",), "drift", p, remedy, on_key=True) for p in drift.problems)
