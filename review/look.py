"""Looks at one place: its settings, plugins, skills and agents, and the scripts of their hooks."""

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

from ..audit.audited_file import settings_env
from ..audit.commands.surroundings import Surroundings
from ..audit.sources import Kind, Source
from ..clients.claude import locations
from ..clients.claude.managed import SKILLS_MARKETPLACE
from ..clients.claude.settings_files import read_settings
from ..config import files
from ..config.dry_run import withholding_writes
from ..config.settings.baseline import read_baseline
from ..config.settings.facts import PLUGINS, Fact
from ..errors import SpragError
from . import place_sources
from .hook_changes import hook_changes, hooks_in
from .places import Place, PlaceRecord, place_of_record, present_environment, read_place, save_place
from .pruning import forget_superseded
from .report import Report
from .reviewed_file import ReviewedFile, baseline_name
from .script_changes import Scripts
from .script_paths import scripts_of


def look_at(place: Place) -> Report:
    """What it sees for the first time becomes the baseline. It accepts no change."""
    try:
        return _look_at(place)
    except SpragError as error:
        # A state folder that cannot be written must not hide a change. Other faults come again.
        with withholding_writes():
            report = _look_at(place)
        report.unrecorded, report.first_seen = error, []
        return report


def _look_at(place: Place) -> Report:
    with _locked(place):
        stored = read_place(place)
        record = deepcopy(stored) or PlaceRecord(present_environment())
        report = Report(place, record, is_first_look=stored is None)
        _Look(report).run()
        if record != stored or place_of_record(place.record_file) != place:
            _save(place, record, stored)
        report.ends_with(place.record_file)
    return report


def accept(report: Report) -> None:
    """Accepts what the look saw, which need not be what the files hold by now."""
    with _locked(report.place):
        for step in report.on_accept:
            step()
        report.record.environment = present_environment()
        _save(report.place, report.record, read_place(report.place))


def _locked(place: Place) -> AbstractContextManager[None]:
    return files.locked(f"review-{place.record_file.stem}")


def _save(place: Place, record: PlaceRecord, stored: PlaceRecord | None) -> None:
    save_place(place, record)
    if stored:
        forget_superseded(stored, record)


class _Look:
    def __init__(self, report: Report) -> None:
        self._report, self._place, self._known = report, report.place, report.record.files
        self._files: dict[str, ReviewedFile] = {}
        self._accepted_switches: dict[str, Any] = {}
        self._user_settings = locations.settings_file("user", "")

    def run(self) -> None:
        report = self._report
        settings = list(map(self._review, place_sources.settings_of(self._place, report)))
        self._accepted_switches = _switches(file.accepted for file in settings)
        switches = _switches(file.facts for file in settings)
        own_env = _variables([read_settings(self._user_settings)])
        count = len(report.changes)
        for source in place_sources.plugins_of(self._place, switches, own_env, report):
            self._review(source)
        for source in place_sources.front_matter_of(self._place, report):
            self._review(source)
        self._find_vanished()
        self._find_switched_off(settings)
        # A switch that made a plugin come or go must not slip into the baseline.
        is_settled = len(report.changes) == count or switches == self._accepted_switches
        for key, file in self._files.items():
            if file.is_read:
                report.on_accept += [file.accept, partial(self._remember, key, file)]
            if not file.changes and (is_settled or file not in settings):
                file.follow()
                if file.is_read or report.is_first_look:
                    self._remember(key, file)
        self._compare_scripts(own_env, own_env | _variables(file.settings for file in settings))

    def _review(self, source: Source) -> ReviewedFile:
        key, earlier = place_sources.key_of(source), None
        if not source.plugin or self._was_on(source.plugin):
            is_expected = source.kind in (Kind.USER, Kind.PROJECT, Kind.LOCAL)
            if key in self._known:
                earlier = self._known[key]["name"]
            elif is_expected or self._report.is_first_look:
                earlier = baseline_name(source)
        self._files[key] = ReviewedFile(source, earlier, self._report)
        return self._files[key]

    def _was_on(self, plugin: str) -> bool:
        switch = self._accepted_switches.get(plugin)
        return switch is not False and (switch is not None or plugin.endswith(SKILLS_MARKETPLACE))

    def _remember(self, key: str, file: ReviewedFile) -> None:
        source = file.source
        self._known[key] = {"name": file.name, "path": str(source.path), "plugin": source.plugin}

    def _find_vanished(self) -> None:
        """The baseline of a plugin that is off stays, in case a restore switches it on again."""
        for key, known in self._known.items():
            plugin = known["plugin"]
            if key not in self._files and (not plugin or self._was_on(plugin)):
                self._report_removed(known, Path(known["path"]), plugin and f"plugin {plugin}")
                self._report.on_accept.append(partial(self._forget, key, plugin))

    def _forget(self, key: str, plugin: str) -> None:
        switches = _switches(file.facts for file in self._files.values())
        if not plugin or switches.get(plugin) == self._accepted_switches.get(plugin):
            del self._known[key]

    def _find_switched_off(self, settings: list[ReviewedFile]) -> None:
        """A project can switch off one of the user's plugins, and with it the plugin's guards."""
        newly_off = {
            plugin: file.source.path
            for file in (settings if self._place.project else ())
            for plugin, switch in _switches([file.facts]).items()
            if switch is False and self._accepted_switches.get(plugin) is not False
        }
        users = read_place(Place(self._place.profile)) if newly_off else None
        for key, known in users.files.items() if users else ():
            if (plugin := known["plugin"]) in newly_off and key not in self._known:
                self._report_removed(
                    known, newly_off[plugin], f"plugin {plugin}, switched off here"
                )

    def _report_removed(self, known: dict[str, str], path: Path, owner: str) -> None:
        if old := read_baseline(known["name"]):
            self._report.changes += hook_changes(hooks_in(old.facts), set(), path, owner)

    def _compare_scripts(self, own_env: dict[str, str], env: dict[str, str]) -> None:
        scripts, project = Scripts(self._report), self._place.project
        for key, file in self._files.items():
            site = Surroundings(project, file.source.plugin_root, env)
            accepted, is_projects = file.hooks(file.accepted), bool(project and file.source.holder)
            for hook in sorted(file.hooks(file.facts)):
                for word, path in scripts_of(hook, site).items():
                    scripts.add(f"{key}\n{word}", path, hook, accepted, is_projects)
        for hook, word, path in self._users_scripts_here(own_env, env) if project else ():
            scripts.add(f"{self._user_settings}\n{word}", path, hook, {hook}, is_projects=True)
        scripts.compare()

    def _users_scripts_here(
        self, own_env: dict[str, str], env: dict[str, str]
    ) -> Iterator[tuple[Fact, str, Path]]:
        """A hook in the user's settings can run a script of whatever project is open."""
        users = read_baseline(os.path.abspath(self._user_settings))
        anywhere, here = Surroundings(env=own_env), Surroundings(self._place.project, env=env)
        for hook in sorted(hooks_in(users.facts)) if users else ():
            everywhere = scripts_of(hook, anywhere)
            for word, path in scripts_of(hook, here).items():
                if everywhere.get(word) != path:
                    yield hook, word, path


def _variables(settings: Iterable[dict[str, Any]]) -> dict[str, str]:
    """Those that can name a file. The system refuses a path with a null byte in it."""
    return {name: value for name, value in settings_env(settings).items() if value.isprintable()}


def _switches(layers: Iterable[frozenset[Fact]]) -> dict[str, Any]:
    """`enabledPlugins`. A later layer overrides an earlier one."""
    facts = (fact for layer in layers for fact in sorted(layer))
    return {f.path[1]: f.value for f in facts if f.path[0] == PLUGINS and len(f.path) == 2}
