"""Turns ids into the hooks to change, by file, and refuses those that belong to others."""

from collections.abc import Iterable
from dataclasses import replace

from ..audit.sources import Kind
from ..config.targets import Target, check_link
from ..errors import SpragError
from .listing import Listing, UserHook, target_of


def select(listing: Listing, ids: Iterable[str]) -> dict[Target, list[UserHook]]:
    """One bad id stops the whole command, before anything is changed."""
    by_file: dict[str, tuple[Target, list[UserHook]]] = {}
    for hook in {hook.id: hook for hook in map(listing.pick, ids)}.values():
        target = _editable_target(hook)
        by_file.setdefault(target.key, (target, []))[1].append(hook)
    return dict(by_file.values())


def own_hooks(listing: Listing) -> list[UserHook]:
    """The hooks that are the user's alone: not a plugin's, the team's or sprag's."""
    return [
        hook
        for hook in listing.hooks
        if hook.source.kind in (Kind.USER, Kind.LOCAL) and hook.owner != "sprag"
    ]


def _editable_target(hook: UserHook) -> Target:
    source, target = hook.source, target_of(hook.source)
    if hook.owner == "sprag" and target:
        raise SpragError(
            f"Hook {hook.id} is one of sprag's own hooks. It is there because a pack is on.",
            "Use `sprag PACK on` or `sprag PACK off` instead. `sprag status` lists the packs.",
        )
    if target is None:
        place, remedy = f"is in {source.path}", "Edit that file."
        if source.plugin:
            place = f"belongs to the plugin {source.plugin}"
            remedy = f"`claude plugin disable {source.plugin}` switches the whole plugin off."
        elif source.kind is Kind.MANAGED:
            remedy = "These are managed settings, so ask your administrator."
        raise SpragError(f"Hook {hook.id} {place}, which sprag does not change.", remedy)
    if hook.saved and not hook.saved.target.refusal:
        return replace(target, allowed_link=hook.saved.target.allowed_link)
    return replace(target, allowed_link=check_link(target.path)) if target.project else target
