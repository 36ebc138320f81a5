"""Suggestions about a set-up that works, but could do more or may fail elsewhere."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..clients.claude import locations, own_entries
from ..clients.claude.adapter import CLAUDE
from ..clients.claude.settings_files import SettingsInForce, read_settings, runnable_handlers
from ..config import hook_commands, paths
from ..config.choices import usable_choices
from ..config.files import is_surely_read_only, real_path
from ..config.packs.names import OPEN_TO_PACKS, pack_folders
from ..config.paths import Scope
from ..config.plan import current_plan
from ..config.settings.document import read_document
from ..config.settings.registration import misses_powershell
from ..config.targets import read_targets
from ..core import pack_states
from ..core.project_config import is_repository
from ..core.shell import git_bash
from ..errors import SpragError


def find_advice() -> list[str]:
    advice = []
    own = paths.settings_file(Scope.USER, Path.cwd())
    is_in_git = any(is_repository(str(folder)) for folder in real_path(own).parents)
    if is_in_git and usable_choices().portable is None and _has_unportable_hooks(own):
        advice.append(
            "Your settings are in a git repository, and sprag's hooks contain paths of this "
            "machine. To make the hooks work on every machine, run `sprag install --portable`."
        )
    shared = paths.settings_file(Scope.PROJECT, Path.cwd())
    is_set_up = any(t.path == shared and t.scope is Scope.PROJECT for t in read_targets())
    if is_set_up and _has_unportable_hooks(shared):
        advice.append(
            "sprag's hooks in this project's shared settings show errors to colleagues who do not "
            "have sprag. To stop that, run `sprag apply`."
        )
    advice += [
        f"Your pack in {folder} hides the command `sprag {name}`. To use the command, switch the "
        "pack off, rename its folder, and switch it on under the new name."
        for name, folder in pack_folders().items()
        if name in OPEN_TO_PACKS
    ]
    registered = SettingsInForce(str(Path.cwd()))
    return [*advice, *_about_optional_hooks(registered), *_about_powershell(registered)]


def _about_powershell(registered: SettingsInForce) -> Iterator[str]:
    """For the entries of an earlier release."""
    for path in map(Path, registered.files) if git_bash.ON_WINDOWS else ():
        remedy = "To add that, run `sprag apply`."
        if is_surely_read_only(path):
            remedy = (
                "The file is read-only. In the source that it is made from, add `|PowerShell` "
                "to the two matchers that contain Bash."
            )
        with suppress(SpragError):
            if misses_powershell(read_document(path)):
                yield (
                    "sprag can now also check the files that Claude writes with the PowerShell "
                    f"tool, but the hooks in {path} do not cover that tool yet. {remedy}"
                )


def _about_optional_hooks(registered: SettingsInForce) -> Iterator[str]:
    present = {event for event, _ in registered.handlers}
    plan = current_plan()
    states = pack_states.states(plan, str(Path.cwd()), registered.offered(), locations)
    for pack in pack_states.packs_in_force(plan, states):
        is_wanted = pack["reply"] and pack["lint"] and pack["lint"]["mode"] == "block"
        is_set_up = present.issuperset(CLAUDE.registrations(pack["event_kinds"]))
        for event, matcher in CLAUDE.registrations(pack["optional_kinds"]).items():
            if is_wanted and is_set_up and event not in present:
                remedy = _how_to_add(registered, pack["name"], event, matcher)
                yield (
                    "sprag can now also check Claude's questions and plans for broken text. "
                    f"This is optional, and needs one more hook. {remedy}"
                )


def _how_to_add(registered: SettingsInForce, pack: str, event: str, matcher: str | None) -> str:
    files = {Path(path): runnable_handlers(file) for path, file in registered.files.items()}
    path = max(files, key=lambda path: len(files[path]))
    if is_surely_read_only(path):
        is_portable = any(own_entries.is_portable(handler) for _, handler in files[path])
        handler = (
            hook_commands.portable_handler(event, [pack])
            if is_portable
            else hook_commands.hook_handler(CLAUDE, event, [pack])
        )
        entry = json.dumps({event: [{"matcher": matcher, "hooks": [handler]}]}, ensure_ascii=False)
        return f"{path} is read-only. Add this to `hooks` in the source it is made from: {entry}"
    if any(target.path == path for target in read_targets()):
        return "To add it, run `sprag apply`."
    scope = next((s for s in Scope if paths.settings_file(s, Path.cwd()) == path), Scope.LOCAL)
    return f"To add it, run `sprag {pack} on --scope {scope}`."


def _has_unportable_hooks(path: Path) -> bool:
    handlers = runnable_handlers(read_settings(str(path)))
    return not all(own_entries.is_portable(handler) for _, handler in handlers)
