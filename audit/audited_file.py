"""Reads one file, and runs the checks that need no other file."""

import json
import os
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import Any

from ..config.migrate.legacy import classify_handler, classify_plugin
from ..config.paths import is_absent
from ..config.settings.document import parse_document, read_content, read_document
from ..config.settings.encoding import decode_settings
from ..config.settings.spans import KeyPath
from ..config.settings.syntax import SettingsSyntaxError
from ..errors import SpragError
from ..prose.finding import ERROR, WARNING, Finding
from . import handler_checks, json_comments, key_checks
from .commands.command_check import STATUS_LINE, Command
from .commands.surroundings import Surroundings
from .confinement import refusal
from .fault import Fault, fatal
from .loading.ignored_files import settings_faults, size_fault
from .loading.structure import HookEntry, Structure
from .locate import AuditedText
from .permission_checks import permission_faults
from .sources import Kind, Source


class AuditedFile:
    """Raises SpragError for a file that is unreadable, beyond our limits or outside its project."""

    def __init__(self, source: Source, *, live: bool) -> None:
        if refused := refusal(source.path, source.holder):
            raise refused
        self.source = source
        self.findings: list[Finding] = []
        self.refused_scripts: dict[str, SpragError] = {}  # links that leave the project
        self.loads = True
        self.is_json = True
        self.structure = Structure(can_be_fixed=not source.is_draft)
        self.document, self.page = parse_document(b"", source.path), AuditedText(source.path, "")
        self._read(live)

    def _read(self, live: bool) -> None:
        source = self.source
        if link := broken_link(source.path):
            self.loads = self.is_json = False
            self.findings.append(self.page.place_at(_leads_nowhere(link, source), 0, 0))
            return
        if source.kind is not Kind.PLUGIN and (fault := size_fault(read_content(source.path))):
            self.is_json = False
            self.add([fault])  # Nothing in it has any effect, and a closer look would take long.
            return
        try:
            self.document = read_document(source.path)
            self.page = AuditedText(source.path, self.document.text)
        except SettingsSyntaxError as error:
            self._salvage(error)
        for place in source.hook_places:
            if node := self.document.find(place):
                self.structure.add_events(node.value, place)
        self.add(self.structure.faults)
        if source.kind is not Kind.PLUGIN:
            self.add(settings_faults(self.document, ERROR if live else WARNING))

    @property
    def settings(self) -> dict[str, Any]:
        """What the client takes from the file."""
        return self.document.value if self.loads and self.source.kind.is_settings else {}

    @property
    def policy(self) -> dict[str, Any]:
        """A managed file's switches hold even beside a value that the client rejects."""
        return self.document.value if self.is_json else {}

    def add(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            self.findings.append(self.page.place(fault, self.document.root))
            self.loads &= not fault.is_fatal

    def line_of(self, entry: HookEntry) -> int:
        """In YAML, a handler behind an alias has the line of that alias."""
        return self.page.line(self.document.root.nearest(entry.where).start)

    def findings_by_hook(self) -> dict[KeyPath, list[Finding]]:
        """For the place of each handler, those inside it and those about its group's matcher."""
        start_of = attrgetter("start")
        ordered = sorted(self.findings, key=start_of)

        def inside(where: KeyPath) -> list[Finding]:
            node = self.document.root.find(where)
            span = (node.start, node.end) if node else (0, 0)
            return ordered[slice(*(bisect_left(ordered, at, key=start_of) for at in span))]

        places = (entry.where for entry in self.structure.entries) if ordered else ()
        return {where: inside((*where[:-2], "matcher")) + inside(where) for where in places}

    def check(self, env: Mapping[str, str], live: set[KeyPath]) -> None:
        """`env` comes from all settings in force. `live` places the handlers that really run."""
        own_env = settings_env([] if self.source.kind.is_front_matter else [self.document.value])
        site = Surroundings(self.source.project, self.source.plugin_root, {**own_env, **env})
        self.refused_scripts = site.refused
        self._check_text()
        self.add(key_checks.hook_key_faults(self.structure, self.source.kind))
        self.add(handler_checks.matcher_faults(self.structure))
        for entry in self.structure.entries:
            self.add(handler_checks.handler_faults(entry, self.source.project))
            # A skill or an agent may be meant to work without any tool.
            is_narrowed = self.source.kind.is_front_matter or bool(
                handler_checks.plain_matcher(entry)
            )
            command = Command(
                entry.where, entry.event, entry.handler, entry.where in live, is_narrowed
            )
            self._check_command(command, site)
        if self.source.kind.is_settings:
            self.add(key_checks.settings_key_faults(self.document.value))
            self.add(permission_faults(self.document.value, self.source))
            if isinstance(line := self.document.value.get(STATUS_LINE), dict):
                self._check_command(Command((STATUS_LINE,), STATUS_LINE, line, is_live=False), site)

    def _check_command(self, command: Command, site: Surroundings) -> None:
        handler, plugin = command.handler, self.source.plugin
        if handler.get("type", "command") == "command" and isinstance(handler.get("command"), str):
            self.add(command.faults(site))
            # An original's plugin is reported once, where it is enabled.
            is_reported = classify_plugin(plugin) and "@skills-dir" not in plugin
            if not is_reported and (legacy := classify_handler(handler)):
                self.add([handler_checks.legacy_fault(legacy, (*command.where, "command"))])

    def _check_text(self) -> None:
        if self.document.encoding.bom:
            message = (
                "The file starts with a byte order mark. "
                "Claude Code in a terminal reads it, but users report that the desktop app "
                "does not."
            )
            fault = Fault((), "bom", message, "Run `sprag audit --fix`, which removes the mark.")
            self.findings.append(self.page.place_at(fault, 0, 0))
        or_fix = ", or run `sprag audit --fix`" if self.structure.can_be_fixed else ""
        self._check_repeated_keys(f"Merge the two{or_fix}.")

    def _check_repeated_keys(self, remedy_for_hooks: str) -> None:
        is_json = not self.source.kind.is_front_matter
        for where, hidden, winner in key_checks.repeated_keys(self.document.root, is_json=is_json):
            lost, remedy, level = "that earlier value", "Merge the two, or remove one.", WARNING
            if key_checks.holds_hooks(where) and hidden.value and hidden.value != winner.value:
                lost, remedy, level = "the hooks under that first key", remedy_for_hooks, ERROR
            message = (
                f"`{winner.key}` is already set on line {self.page.line(hidden.key_start)}. "
                f"Claude Code ignores {lost}."
            )
            fault = Fault((), "duplicate-key", message, remedy, level)
            self.findings.append(self.page.place_at(fault, winner.key_start, winner.key_end))

    def _salvage(self, error: SettingsSyntaxError) -> None:
        """Comments and trailing commas need not hide the file's other faults."""
        path = self.source.path
        text, encoding = decode_settings(read_content(path) or b"")
        self.page, self.loads, self.is_json = AuditedText(path, text), False, False
        remedy = error.own_remedy or "Correct the JSON at this place."
        with suppress(SpragError):
            self.document = parse_document(encoding.encode(json_comments.blanked(text)), path)
            remedy = "Run `sprag audit --fix`, which removes comments and trailing commas."
        fault = fatal((), "invalid-json", error.problem[0].upper() + error.problem[1:], remedy)
        self.findings.append(self.page.place_at(fault, error.offset, error.offset + 1))


def broken_link(path: Path) -> Path | None:
    """The file or its folder, if that is a link that leads nowhere."""
    return next((p for p in (path, path.parent) if os.path.islink(p) and is_absent(p)), None)


def _leads_nowhere(link: Path, source: Source) -> Fault:
    lost = "hook" if source.kind is Kind.PLUGIN else "setting"
    message = (
        f"{link} is a broken link: there is no file at {os.readlink(link)}. "
        f"Claude Code loads no {lost} from it."
    )
    return Fault((), "broken-link", message, "Correct the link, or remove it.")


def settings_env(settings: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    tables = (each["env"] for each in settings if isinstance(each.get("env"), dict))
    return {name: as_variable(value) for table in tables for name, value in table.items() if name}


def as_variable(value: object) -> str:
    """A JSON value as the client puts it into a hook's environment."""
    return value if isinstance(value, str) else json.dumps(value)
