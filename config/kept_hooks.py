"""Kept hooks as part of the desired state: which files have them, and which are missing."""

import os
from collections.abc import Iterable, Mapping

from ..core.secrets import mask
from .paths import Scope
from .saved_hooks import SavedHook, missing_from
from .settings.document import Document
from .targets import Target

Kept = Mapping[str, list[SavedHook]]  # by `Target.key`

SHARED_REMEDY = (
    "This settings file is shared with your team, so sprag does not put the hook back by itself. "
    "Run `sprag hooks enable ID` to put it back, or `sprag hooks release ID` to stop keeping it."
)


def with_kept_targets(targets: list[Target], kept: Kept) -> list[Target]:
    """`targets`, and the files that only have kept hooks. No pack is set up in those."""
    known = {target.key for target in targets} if kept else set()
    return [*targets, *(hooks[0].target for key, hooks in kept.items() if key not in known)]


def to_bring_back(target: Target, kept: Kept) -> list[SavedHook]:
    """git may have changed a shared file on purpose, so that is only reported."""
    hooks = [] if not kept or target.scope is Scope.PROJECT else kept.get(target.key, [])
    return [hook for hook in hooks if not gone_script(hook)]


def gone_script(hook: SavedHook) -> str:
    """A hook whose tool was uninstalled stays out: with no script, it may refuse every prompt."""
    return next((script for script in hook.scripts if not os.path.exists(script)), "")


def kept_drift(document: Document, hooks: Iterable[SavedHook]) -> list[str]:
    return [kept_problem(hook) for hook in missing_from(document, hooks)]


def kept_remedy(hook: SavedHook) -> str:
    """Empty if `apply` brings it back."""
    if hook.target.scope is Scope.PROJECT:
        return SHARED_REMEDY
    if gone_script(hook):
        return f"Put the script back and run `sprag apply`, or run `sprag hooks release {hook.id}`."
    return ""


def kept_problem(hook: SavedHook) -> str:
    also = f", and so is its script {script}" if (script := gone_script(hook)) else ""
    return mask(f"The kept {hook.places[0].placed.event} hook {hook.id} is missing{also}.")
