"""What a user should know once hooks have been changed."""

from collections.abc import Sequence
from pathlib import Path

from ....audit.hook_list import State
from ....audit.sources import Kind
from ....daemon import process
from ....user_hooks.listing import UserHook, find_hooks
from ...output import render
from ...output.hook_cells import WHY_NOT
from ...output.result import Say


def obstacles(changed: Sequence[UserHook], now: Sequence[UserHook]) -> list[Say]:
    """`now` is every hook after the change."""
    ids = {hook.id for hook in changed}
    here = [hook for hook in now if hook.id in ids]
    sentences = [
        f"{hook.id} will not run: {WHY_NOT[hook.state]}. `sprag audit` shows why."
        for hook in here
        if hook.state and hook.state not in (State.RUNS, State.DUPLICATE)
    ]
    sentences += [f"{hook.id}: {error}" for hook in here for error in hook.errors]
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


def how_kept(hooks: Sequence[UserHook]) -> list[Say]:
    is_shared = [hook.source.kind is Kind.PROJECT for hook in hooks]
    sentences = []
    if any(is_shared):
        sentences.append(
            "In a project's shared file, sprag only tells you when a kept hook is gone."
        )
    if not all(is_shared) and not process.status().running:
        sentences.append(
            "After an overwrite, `sprag apply` brings a kept hook back. "
            "`sprag daemon start` starts the watcher, which does that by itself."
        )
    return list(map(Say, sentences))
