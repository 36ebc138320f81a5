"""Reads a text file that a person may have saved, in a way that the hooks can afford."""

from __future__ import annotations

import os

from ..errors import SpragError
from ..prose.decoding import USUAL_ENCODINGS, decode, with_plain_line_ends

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def read_plain_text(path: str, most_kb: int, encodings: Sequence[str] = USUAL_ENCODINGS) -> str:
    """With plain line ends. An error's cause goes on from the file's name: "is not a text file"."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            raise SpragError("is not a regular file")
        with open(path, "rb") as file:
            raw = file.read(most_kb * 1024 + 1)
    except OSError as error:
        raise SpragError(f"cannot be read: {error.strerror}") from None
    if len(raw) > most_kb * 1024:
        raise SpragError(f"is over the limit of {most_kb:,} KB", "Shorten it.")
    # The same result as `decode`, whose library takes longer to import than a hook to run.
    text = raw.decode("utf-8", "replace")
    if text.encode() == raw and "\0" not in text:
        return with_plain_line_ends(text.removeprefix("\ufeff"))
    if decoded := decode(raw, encodings):
        return with_plain_line_ends(decoded.text)
    raise SpragError("is not a text file in a known encoding", "Save it as UTF-8.")
