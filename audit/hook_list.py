"""Lists every hook with what becomes of it, and reports the ones that are there twice."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ..clients.claude.own_entries import PLUGIN, is_our_handler
from ..config.migrate.legacy import classify_handler, classify_plugin
from ..config.settings.hook_identity import ACTION_KEYS, action_of
from .audited_file import AuditedFile
from .fault import Fault
from .handler_checks import never_fires, plain_matcher
from .loading.structure import HookEntry
from .overrides import Switches


class State(StrEnum):
    RUNS = "runs"
    DUPLICATE = "duplicate"
    NEVER_MATCHES = "never-matches"
    DISABLED = "disabled"
    SKIPPED = "skipped"
    FILE_IGNORED = "file-ignored"


@dataclass
class Hook:
    file: AuditedFile
    entry: HookEntry
    state: State
    is_repeat: bool = False  # it is reported as a copy of another

    @property
    def owner(self) -> str:
        plugin = self.file.source.plugin
        if plugin == PLUGIN or is_our_handler(self.entry.handler):
            return "sprag"
        legacy = classify_plugin(plugin) or classify_handler(self.entry.handler)
        return legacy.original.value if legacy else "other"

    @property
    def always_runs(self) -> bool:
        """Not only with its skill or agent."""
        return self.state is State.RUNS and not self.file.source.kind.is_front_matter

    @property
    def action(self) -> str:
        return action_of(self.entry.handler)


def list_hooks(files: Sequence[AuditedFile], switches: Switches) -> list[Hook]:
    hooks = [
        Hook(file, entry, _state(file, entry, switches))
        for file in files
        for entry in file.structure.entries
    ]
    exact: dict[Any, Hook] = {}
    similar: dict[Any, Hook] = {}
    for hook in hooks:
        if hook.state is not State.SKIPPED:
            _compare(hook, exact, similar)
    return hooks


def _state(file: AuditedFile, entry: HookEntry, switches: Switches) -> State:
    if not file.loads:
        return State.FILE_IGNORED
    if entry.is_skipped:
        return State.SKIPPED
    if switches.disables(file.source):
        return State.DISABLED
    return State.NEVER_MATCHES if never_fires(entry, file.source.project) else State.RUNS


def _compare(hook: Hook, exact: dict[Any, Hook], similar: dict[Any, Hook]) -> None:
    """The client merges exact copies, except those from a plugin. Look-alikes all run."""
    source, entry = hook.file.source, hook.entry
    identity = json.dumps(
        [entry.handler.get(key) for key in ("type", *ACTION_KEYS)], sort_keys=True
    )
    # What does not run, or only with its skill or agent, can only repeat something in its file.
    trigger = (trigger_of(entry), hook.always_runs or source.path)
    loose = identity.replace("${CLAUDE_PLUGIN_ROOT}", "$CLAUDE_PLUGIN_ROOT").replace('\\"', "")
    loose = re.sub(r' +(?=[" ])|(?<=") +', "", loose)
    loose = loose.replace("$CLAUDE_PLUGIN_ROOT", str(source.plugin_root))
    same = exact.setdefault((trigger, source.plugin, identity), hook)
    first = same if same is not hook else similar.setdefault((trigger, loose), hook)
    if same is not hook and hook.state is State.RUNS:
        hook.state = State.DUPLICATE
    # Ours handle each event once, however many scopes register them.
    if first is not hook and (first.file is hook.file or hook.owner != "sprag"):
        hook.is_repeat = True
        hook.file.add([_duplicate(hook, first, is_merged=same is not hook)])


def _duplicate(hook: Hook, first: Hook, *, is_merged: bool) -> Fault:
    is_same_file = first.file is hook.file
    file = "" if is_same_file else f" of {first.file.source.path}"
    message = (
        f"This repeats the hook on line {first.file.line_of(first.entry)}{file}. "
        f"Claude Code {'runs it only once' if is_merged else 'runs both'}."
    )
    is_fixable = is_same_file and first.entry.handler == hook.entry.handler
    is_fixable &= hook.file.structure.can_be_fixed
    remedy = "Remove one, or run `sprag audit --fix`." if is_fixable else "Remove one of them."
    return Fault((*hook.entry.where, "command"), "duplicate-handler", message, remedy)


def trigger_of(entry: HookEntry) -> tuple[str, frozenset[str]]:
    """Equal for handlers that start on the same occasions."""
    return entry.event, plain_matcher(entry)
