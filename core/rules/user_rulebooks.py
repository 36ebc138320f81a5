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


def overlay_text(pack: PackPlan, memory_folders: Callable[[], list[str]]) -> str:
    """All overlays that can be read. The others are reported where the rules are given."""
    texts = []
    for path in overlay_paths(pack, memory_folders):
        from ..text_files import read_plain_text

        try:
            texts.append(read_plain_text(path, MAX_RULEBOOK_BYTES))
        except SpragError:
            continue
    return "\n#\n".join(texts)  # The heading ends a list of rejected forms.


def _named(variable: str, chosen: str) -> str:
    path = (os.environ.get(variable, "").strip() if variable else "") or chosen
    return os.path.abspath(os.path.expanduser(path)) if path else ""
