"""What a user should know once hooks have been changed."""

from collections.abc import Sequence
from pathlib import Path

from ....audit.hook_list import State
from ....audit.sources import Kind
from ....daemon import process
from ....prose.finding import ERROR
from ....user_hooks.listing import UserHook, find_hooks
from ...output import render
from ...output.hook_cells import BECAUSE
from ...output.result import Say


def obstacles(changed: Sequence[UserHook], now: Sequence[UserHook]) -> list[Say]:
    """`now` is every hook after the change, with its findings."""
    ids = {hook.id for hook in changed}
    here = [hook for hook in now if hook.id in ids]
    sentences = [
        f"{hook.id} will not run, because {BECAUSE[hook.state]}. `sprag audit` shows why."
        for hook in here
        if hook.state and hook.state not in (State.RUNS, State.DUPLICATE)
    ]
    sentences += [
        f"{hook.id}: {finding.message}"
        for hook in here
        for finding in hook.findings
        if finding.level == ERROR
    ]
    return [Say(sentence, "warning") for sentence in sentences]


def copies_that_run(gone: Sequence[UserHook]) -> list[Say]:
    names = {hook.fingerprint for hook in gone}
    return [
        Say(
            f"The same hook still runs from {render.short_path(hook.source.path)}, as {hook.id}.",
            "warning",
        )
        for hook in find_hooks(Path.cwd()).hooks
        if hook.fingerprint in names and hook.state is State.RUNS
    ]


def after_disabling(hooks: Sequence[UserHook]) -> list[Say]:
    shared = dict.fromkeys(hook.source.path for hook in hooks if hook.is_on_other_machines)
    notes = [
        Say(
            f"If you share or sync {render.short_path(path)}, the other machines lose the hook "
            "too. sprag saved its copy only on this machine, so enable it again from here."
        )
        for path in shared
    ]
    return [*copies_that_run(hooks), *notes]


def home_paths(hooks: Sequence[UserHook]) -> list[Say]:
    """The user's shell writes out an unquoted `~` before sprag sees the command."""
    home = f"{Path.home().as_posix()}/"
    return [
        Say(
            f"The command of {hook.id} contains {home}, which may not exist on other machines "
            'that use this file. To fix that, edit the file, and write "$HOME"/ in its place.',
            "warning",
        )
        for hook in hooks
        if hook.is_on_other_machines
        and hook.source.kind is Kind.USER
        and "args" not in hook.handler
        and home in hook.action
    ]


def how_kept(hooks: Sequence[UserHook]) -> list[Say]:
    is_shared = [hook.source.kind is Kind.PROJECT for hook in hooks]
    sentences = []
    if any(is_shared):
        sentences.append(
            "A project's settings.json is shared with others. "
            "If a kept hook is missing there, sprag tells you, but does not put it back."
        )
    if any(hook.is_on_other_machines and hook.source.kind is Kind.USER for hook in hooks):
        sentences.append(
            "sprag keeps hooks only on this machine. Before you edit or disable one on another "
            "machine, release it here. Otherwise sprag puts the old hook back."
        )
    if not all(is_shared) and not process.status().running:
        sentences.append(
            "If another program removes a kept hook, `sprag apply` puts it back. "
            "To make that automatic, start the watcher with `sprag daemon start`."
        )
    return list(map(Say, sentences))
