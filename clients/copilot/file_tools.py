"""Works out a file's text before and after one of Copilot's file tools."""

from __future__ import annotations

import os

from ...core.fast_json import string, table
from ...prose.decoding import plain_lines
from ..written import Written, file_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def written_files(
    given: object, folder: str, *, has_failed: bool
) -> dict[str, Callable[[], Written]]:
    """Which tool a model gets depends on the model, so the input's shape decides.

    A patch that fails keeps the files that it has changed so far. The other tools write nothing.
    """
    if isinstance(given, str):
        from ..patched_files import patched_files

        return patched_files(given, folder, has_failed=has_failed)
    fields = {} if has_failed else table(given)
    if not string(fields.get("path")) or not fields.keys() & {"file_text", "old_str", "new_str"}:
        return {}
    path = os.path.normpath(os.path.join(folder, fields["path"]))
    return {path: lambda: _written(path, fields)}


def _written(path: str, fields: dict[str, Any]) -> Written:
    if isinstance(content := fields.get("file_text"), str):
        return Written(plain_lines(content))
    old, new = (plain_lines(string(fields.get(key))) for key in ("old_str", "new_str"))
    text = plain_lines(file_text(path))
    if not new:  # Nothing shows where a deletion was.
        return Written(text, text)
    if text.count(new) == 1 or (new in text and "\n" in new.strip()):
        return Written(text, old.join(text.rsplit(new, 1)))
    # Any of several places could be the new one, or something else has changed the file since.
    return Written(new, old, place="the new text", is_part=True)
