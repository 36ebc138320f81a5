"""Packs that a settings file switches on, and that this user does not have."""

from __future__ import annotations

import os

from .ledger import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_TOLD_FOLDER = os.path.join("ledger", "told")
_MOST_NAMES = 20  # that are recorded; a stranger's file may hold any number
_NAMES_SHOWN = 3
_LONGEST_NAME = 32


def sentence(names: Iterable[str], config: str) -> str:
    """The names may be a stranger's text, so only a few short words are repeated."""
    missing = sorted(set(names))
    shown = [f"`{name}`" for name in missing if _is_plain(name)][:_NAMES_SHOWN]
    more = f" and {len(missing) - len(shown):,} more" if len(missing) > len(shown) else ""
    listed = f" ({', '.join(shown)}{more})" if shown else ""
    what, its = ("a pack", "its") if len(missing) == 1 else (f"{len(missing):,} packs", "their")
    return (
        f"The settings here name {what} that you do not have{listed}, so the model does not get "
        f"{its} rules. To use them, ask the person who wrote these settings for the pack's folder. "
        f"Then put that folder in {os.path.join(config, 'packs')}."
    )


def claim_untold(names: Iterable[str], project: str, state: str) -> list[str]:
    """Those that the user has not heard of in `project`. Raises OSError if it cannot record that.

    Of several hooks that run at once, exactly one gets each name.
    """
    folder = os.path.join(state, _TOLD_FOLDER)
    os.makedirs(folder, 0o700, exist_ok=True)
    missing, untold = sorted(set(names)), []
    for name in missing[:_MOST_NAMES]:
        mark = os.path.join(folder, fingerprint(f"{project}\0{name}"))
        try:
            os.close(os.open(mark, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
        except FileExistsError:
            continue
        untold.append(name)
    return untold and untold + missing[_MOST_NAMES:]


def _is_plain(name: str) -> bool:
    return len(name) <= _LONGEST_NAME and name.replace("-", "").replace("_", "").isalnum()
