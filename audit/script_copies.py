"""Finds a script that two files start for the same event, under different paths."""

import filecmp
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import SpragError
from .commands.command_check import Command
from .commands.surroundings import Surroundings
from .confinement import holder_of, refusal
from .fault import Fault
from .hook_list import Hook, trigger_of

_LARGEST = 1024 * 1024  # bytes of a script that is compared with another


def report_copies(hooks: Sequence[Hook], env: Mapping[str, str]) -> dict[str, SpragError]:
    """Adds the findings to the hooks' files. Returns the scripts that it may not open."""
    by_trigger = defaultdict(list)
    for hook in hooks:
        if hook.always_runs and not hook.is_repeat and hook.owner != "sprag":
            by_trigger[trigger_of(hook.entry), str(hook.entry.handler.get("if"))].append(hook)
    refused: dict[str, SpragError] = {}
    for together in by_trigger.values():
        if any(hook.file is not together[0].file for hook in together):
            _compare(together, env, refused)
    return refused


def _compare(hooks: list[Hook], env: Mapping[str, str], refused: dict[str, SpragError]) -> None:
    namesakes: dict[Any, dict[Path, tuple[Hook, Path]]] = defaultdict(dict)
    for hook in hooks:
        source, entry = hook.file.source, hook.entry
        command = Command(entry.where, entry.event, entry.handler, is_live=True)
        if call := command.only_call(Surroundings(source.project, source.plugin_root, env)):
            script, arguments = call
            by_file = namesakes[os.path.normcase(script.name), arguments]
            for earlier in by_file.values():
                if earlier[0].file is not hook.file and _is_same(earlier, (hook, script), refused):
                    hook.file.add([_runs_twice(hook, earlier[0], script)])
                    break
            by_file.setdefault(source.path, (hook, script))


def _is_same(
    one: tuple[Hook, Path], other: tuple[Hook, Path], refused: dict[str, SpragError]
) -> bool:
    hooks, scripts = (one[0], other[0]), (one[1], other[1])
    try:
        if os.path.samefile(*scripts):
            return True
        # Plugins often share a launcher, which does something else in each of them.
        if all(hook.file.source.plugin for hook in hooks):
            return False
        for hook, script in (one, other):
            project = hook.file.source.project
            if project and (error := refusal(script, holder_of(script, project))):
                refused[str(script)] = error
                return False
        return 0 < scripts[0].stat().st_size <= _LARGEST and filecmp.cmp(*scripts, shallow=False)
    except (OSError, ValueError):
        return False


def _runs_twice(hook: Hook, first: Hook, script: Path) -> Fault:
    message = (
        f"The hook on line {first.file.line_of(first.entry)} of {first.file.source.path} starts "
        f"the same script, `{script.name}`. Claude Code runs both, so the script runs twice."
    )
    remedy = "Remove one of them."
    if hook.file.source.plugin:
        remedy = "Remove that hook, or disable the plugin."
    return Fault((*hook.entry.where, "command"), "duplicate-handler", message, remedy)
