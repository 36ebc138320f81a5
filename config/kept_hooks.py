"""Kept hooks as part of the desired state: which files have them, and which are missing."""

from collections.abc import Iterable, Mapping

from ..core.secrets import mask
from .paths import Scope
from .saved_hooks import SavedHook, missing_from
from .settings.document import Document
from .targets import Target

Kept = Mapping[str, list[SavedHook]]  # by `Target.key`

SHARED_REMEDY = (
    "sprag does not edit a shared file for a kept hook. `sprag hooks enable ID` puts it back, "
    "and `sprag hooks release ID` lets it go."
)


def with_kept_targets(targets: list[Target], kept: Kept) -> list[Target]:
    """`targets`, and the files that only have kept hooks. No pack is set up in those."""
    known = {target.key for target in targets} if kept else set()
    return [*targets, *(hooks[0].target for key, hooks in kept.items() if key not in known)]


def to_bring_back(target: Target, kept: Kept) -> list[SavedHook]:
    """git may have changed a shared file on purpose, so that is only reported."""
    return [] if not kept or target.scope is Scope.PROJECT else kept.get(target.key, [])


def kept_drift(document: Document, hooks: Iterable[SavedHook]) -> list[str]:
    return [
        f"The kept {mask(hook.places[0].placed.event)} hook {hook.id} is missing."
        for hook in missing_from(document, hooks)
    ]
