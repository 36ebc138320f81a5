"""Adds, removes, disables, enables, keeps and releases hooks in one settings file.

A hook is saved before it leaves the settings, and its copy is dropped only once it is back. So a
kill at any moment leaves it in at least one of the two.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from ..audit.audited_file import settings_env
from ..audit.commands.command_check import Command
from ..audit.commands.surroundings import Surroundings
from ..config.apply import exclusive
from ..config.kept_hooks import gone_script
from ..config.saved_hooks import (
    SavedHook,
    missing_from,
    read_saved,
    saved_file,
    with_hooks,
    write_saved,
)
from ..config.settings import store
from ..config.settings.added_hooks import Group, forget_if_unused, with_groups, without_hooks
from ..config.settings.change import Change
from ..config.settings.document import Document, parse_document, read_document
from ..config.settings.handlers import Placed, remove_placed
from ..config.settings.hook_identity import by_fingerprint
from ..config.settings.hook_place import place_of
from ..config.settings.snapshot_record import Cause
from ..config.targets import Target
from ..core.secrets import mask
from ..errors import SpragError

Fingerprints = Collection[str]


class _Saved:
    """The saved hooks of one file, by fingerprint."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._stored = read_saved()
        self._others = [hook for hook in self._stored if hook.target.key != target.key]
        self.hooks = {hook.fingerprint: hook for hook in self._stored if hook not in self._others}

    def among(self, names: Fingerprints) -> list[SavedHook]:
        return [hook for name, hook in self.hooks.items() if name in names]

    def mark(self, names: Fingerprints, **flags: Any) -> None:
        for hook in self.among(names):
            self.hooks[hook.fingerprint] = replace(hook, **flags)

    def copy_from(self, document: Document, names: Fingerprints) -> None:
        """With the other saved hooks in their places, so that they can come back in any order."""
        whole = with_hooks(document, self.hooks.values())
        placed = by_fingerprint(whole.value)
        for name in filter(by_fingerprint(document.value).__contains__, names):
            places = tuple(place_of(whole, copy) for copy in placed[name])
            is_kept = name in self.hooks and self.hooks.pop(name).is_kept
            hook = SavedHook(self._target, name, places, is_kept=is_kept)
            self.hooks[name] = replace(hook, scripts=self._scripts_of(placed[name][0], document))

    def _scripts_of(self, placed: Placed, document: Document) -> tuple[str, ...]:
        site = Surroundings(self._target.project, env=settings_env([document.value]))
        command = Command(placed.path, placed.event, placed.handler, is_live=True)
        return tuple(command.script_paths(site))

    def write(self) -> None:
        held = [hook for hook in self.hooks.values() if hook.is_disabled or hook.is_kept]
        if (hooks := [*self._others, *held]) != self._stored:
            write_saved(hooks)
            self._stored = hooks


def add(target: Target, groups: Sequence[Group], names: Fingerprints, *, keep: bool) -> Change:
    """`names` are the hooks in `groups`. One that is saved comes back in its old place."""
    with _saved_for(target) as saved:
        change = _edit(
            target, "add", lambda found: with_groups(with_hooks(found, saved.among(names)), groups)
        )
        saved.mark(names, is_disabled=False)
        if keep:
            saved.copy_from(parse_document(change.after, target.path), names)
            saved.mark(names, is_kept=True)
    return change


def remove(target: Target, names: Fingerprints) -> Change:
    def take_out(document: Document) -> Document:
        """A disabled hook goes in first, so that what `add` made for it goes out with it."""
        return without_hooks(with_hooks(document, saved.among(names)), names)

    with _saved_for(target) as saved:
        change = Change(target.path, None, None)
        if not target.is_gone:
            change = _edit(target, "remove", take_out)
            if not saved.hooks.keys() - names:
                forget_if_unused(target.path, parse_document(change.after, target.path))
        saved.mark(names, is_disabled=False, is_kept=False)
    return change


def disable(target: Target, names: Fingerprints) -> Change:
    def take_out(document: Document) -> Document:
        saved.copy_from(document, names)
        saved.mark(names, is_disabled=True)
        saved.write()
        present = by_fingerprint(document.value)
        unwanted = [copy for name in names for copy in present.get(name, ())]
        return remove_placed(document, unwanted, lambda _: None)

    with _saved_for(target) as saved:
        try:
            return _edit(target, "disable", take_out)
        except SpragError:
            with suppress(SpragError):
                still_there = by_fingerprint(read_document(target.path).value).keys() & names
                saved.mark(still_there, is_disabled=False)
                saved.write()
            raise


def enable(target: Target, names: Fingerprints) -> Change:
    def put_in(document: Document) -> Document:
        for hook in missing_from(document, saved.among(names)):
            if script := gone_script(hook):
                raise SpragError(
                    mask(f"Hook {hook.id} was not enabled: its script {script} is missing."),
                    f"Put the script back, or remove the hook with `sprag hooks remove {hook.id}`.",
                )
        return with_hooks(document, saved.among(names))

    with _saved_for(target) as saved:
        change = _edit(target, "enable", put_in)
        saved.mark(names, is_disabled=False)
    return change


def keep(target: Target, names: Fingerprints) -> Change:
    """Keeping again renews the copy."""
    with _saved_for(target) as saved:
        _check_usable(target)
        saved.copy_from(read_document(target.path), names)
        saved.mark(names, is_kept=True)
    return Change(target.path, None, None)


def release(target: Target, names: Fingerprints) -> Change:
    with _saved_for(target) as saved:
        saved.mark(names, is_kept=False)
    return Change(target.path, None, None)


@contextmanager
def _saved_for(target: Target) -> Iterator[_Saved]:
    """The lock keeps the watcher from seeing the settings and the copies out of step."""
    with exclusive():
        saved = _Saved(target)
        yield saved
        saved.write()


def _edit(target: Target, verb: str, transform: Callable[[Document], Document]) -> Change:
    _check_usable(target)
    return store.edit(target.path, transform, cause=Cause(f"hooks {verb}"))


def _check_usable(target: Target) -> None:
    if refusal := target.refusal:
        raise refusal
    if target.is_gone:
        raise SpragError(
            f"The folder of {target.path} no longer exists.",
            f"Put the folder back, or copy the hook from {saved_file()} and add it elsewhere.",
        )
