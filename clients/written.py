"""A file's whole text after a tool call, with what is needed to tell the call's part of it."""

from __future__ import annotations

from ..core.lint import MAX_BYTES


class Written:
    """With neither `earlier` nor `command`, the call wrote all of `text`."""

    def __init__(
        self,
        text: str,
        earlier: str = "",
        *,
        command: str = "",
        appended: bool = False,
        place: str = "",
    ) -> None:
        self.text = text
        self.earlier = earlier  # the text before the call
        self.command = command  # the shell command that changed a part of it
        self.appended = appended
        self.place = place  # what line numbers count in, if not the file


def file_text(path: str) -> str:
    """Empty if the file is gone or is not text."""
    from ..prose.decoding import decode

    try:
        with open(path, "rb") as file:
            decoded = decode(file.read(MAX_BYTES))
    except (OSError, ValueError):
        return ""
    return decoded.text if decoded else ""


def plain_lines(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
