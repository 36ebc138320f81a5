"""A user's own rulebook and overlays, read afresh each time they are needed."""

from __future__ import annotations

import os

from ...errors import SpragError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..plan_types import PackPlan

MAX_RULEBOOK_BYTES = 100 * 1024


def own_rulebook_path(pack: PackPlan) -> str:
    """Empty if the pack's rulebook is in force."""
    return _named(pack["personal"]["rulebook_variable"], pack["personal"]["rulebook"])


def overlay_paths(pack: PackPlan, memory_folders: Callable[[], list[str]]) -> list[str]:
    """The named overlay, then those in the client's memory folders, each once."""
    personal = pack["personal"]
    paths = [_named(personal["overlay_variable"], personal["overlay"])]
    if name := personal["memory_file"]:
        paths += filter(os.path.lexists, (os.path.join(each, name) for each in memory_folders()))
    return list({os.path.realpath(path): path for path in paths if path}.values())


def read_rules(path: str, what: str) -> str:
    """`what` names the file in errors: rulebook or overlay."""
    from ...prose.decoding import decode

    remedy = "Correct the file, or the variable or choice that names it."
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            raise SpragError(f"Your {what} {path} is not a regular file.", remedy)
        with open(path, "rb") as file:
            raw = file.read(MAX_RULEBOOK_BYTES + 1)
    except OSError as error:
        raise SpragError(f"Cannot read your {what} {path}: {error.strerror}.", remedy) from None
    if len(raw) > MAX_RULEBOOK_BYTES:
        raise SpragError(f"Your {what} {path} is over the limit of 100 KB.", "Shorten it.")
    decoded = decode(raw)
    if decoded is None:
        raise SpragError(f"Your {what} {path} is not a text file.", "Save it as UTF-8.")
    return decoded.text.replace("\r\n", "\n").replace("\r", "\n").strip()


def _named(variable: str, chosen: str) -> str:
    path = (os.environ.get(variable, "").strip() if variable else "") or chosen
    return os.path.abspath(os.path.expanduser(path)) if path else ""
