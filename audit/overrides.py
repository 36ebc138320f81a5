"""Works out what one scope's settings switch off or hide in another."""

from collections.abc import Sequence
from typing import Any

from ..clients.claude.managed import DISABLE_ALL, MANAGED_ONLY, PLUGIN_ONLY, Policy
from ..clients.claude.own_entries import PLUGIN, is_our_status_line, wrapped_command
from ..config.migrate.legacy import classify_plugin
from ..prose.finding import ADVICE
from .audited_file import AuditedFile
from .fault import Fault
from .handler_checks import legacy_fault
from .sources import Kind, Source

_ASK = "Ask your administrator if you need them."
_ONLY_MANAGED = "only the hooks and the status line from managed settings"
# What runs under each managed switch, and the remedy.
_EFFECTS = {
    DISABLE_ALL: ("no hook and no status line", _ASK),
    MANAGED_ONLY: (_ONLY_MANAGED, _ASK),
    PLUGIN_ONLY: (
        "only the hooks from managed settings and from plugins",
        f"Move your hooks into a plugin. For sprag's hooks, install {PLUGIN}.",
    ),
}


class Switches:
    """`files` are in the order of precedence, the weakest first."""

    def __init__(self, files: Sequence[AuditedFile]) -> None:
        self._files = files
        self._managed = self._of(Kind.MANAGED)
        self._policy = Policy(file.policy for file in self._managed)
        # A project cannot switch on again what the user switched off.
        self._stops_unmanaged = _deciding(
            self._of(Kind.USER, Kind.LOCAL, Kind.FILE), DISABLE_ALL
        ) or _deciding(self._of(Kind.PROJECT, Kind.LOCAL), DISABLE_ALL)
        self.plugins = _enabled_plugins(files) | self._policy.plugins

    def disables(self, source: Source) -> bool:
        if source.kind is Kind.MANAGED or self._policy.enables(source.plugin):
            return DISABLE_ALL in self._policy.switches
        return bool(self._stops_unmanaged or self._policy.obstacle(source.plugin))

    def report(self) -> None:
        for key, number in self._policy.switches.items():
            self._managed[number].add([_disabled(key, *_EFFECTS[key])])
        if self._stops_unmanaged:
            remedy = "Remove it, or set it to false."
            self._stops_unmanaged.add([_disabled(DISABLE_ALL, _ONLY_MANAGED, remedy)])
        for file in self._files:
            self._report_misplaced_limit(file)
            self._report_legacy_plugins(file)
        self._report_shadowed_lines()

    def _of(self, *kinds: Kind) -> list[AuditedFile]:
        return [file for file in self._files if file.source.kind in kinds]

    def _report_misplaced_limit(self, file: AuditedFile) -> None:
        for key in (MANAGED_ONLY, PLUGIN_ONLY):
            if file.source.kind is not Kind.MANAGED and file.settings.get(key):
                message = f"`{key}` works only in managed settings. It is ignored elsewhere."
                remedy = "Remove it, unless this file is for managed settings."
                file.add([Fault((key,), "unknown-key", message, remedy, ADVICE, on_key=True)])

    def _report_legacy_plugins(self, file: AuditedFile) -> None:
        for key, is_on in _enabled_plugins([file]).items():
            if is_on and self.plugins[key] and (legacy := classify_plugin(key)):
                file.add([legacy_fault(legacy, ("enabledPlugins", key), on_key=True)])

    def _report_shadowed_lines(self) -> None:
        with_line = [file for file in self._files if "statusLine" in file.settings]
        for file in with_line[:-1]:
            winner = with_line[-1]
            hidden, shown = (each.settings["statusLine"]["command"] for each in (file, winner))
            if not _includes(shown, hidden):
                message = f"Claude Code shows the status line from {winner.source.path} instead."
                remedy = "Remove one of the two, or write one command that prints both."
                fault = Fault(("statusLine",), "statusline-shadowed", message, remedy, on_key=True)
                file.add([fault])


def _disabled(key: str, runs: str, remedy: str) -> Fault:
    message = f"`{key}` is on. Claude Code runs {runs}."
    return Fault((key,), "hooks-disabled", message, remedy, on_key=True)


def _deciding(files: Sequence[AuditedFile], key: str) -> AuditedFile | None:
    """The file that has the last word on `key`, if that word is true."""
    last = next((file for file in reversed(files) if file.settings.get(key) is not None), None)
    return last if last and last.settings[key] else None


def _enabled_plugins(files: Sequence[AuditedFile]) -> dict[str, Any]:
    tables = (file.settings.get("enabledPlugins", {}) for file in files)
    return {key: is_on for table in tables for key, is_on in table.items()}


def _includes(shown: str, hidden: str) -> bool:
    """Our wrapper still shows the line that it wraps."""
    if is_our_status_line(hidden):
        inner = wrapped_command(hidden)
        return is_our_status_line(shown) and inner in (None, wrapped_command(shown))
    return hidden in (shown, wrapped_command(shown))
