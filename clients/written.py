"""A file's whole text after a tool call, with what is needed to tell the call's part of it."""

from ..core.held_files import HOOK_SECONDS, open_to_read
from ..core.lint import MAX_BYTES


class Written:
    """With neither `earlier` nor `command`, the call wrote all of `text`."""

    def __init__(
        self,
        text: str,
        earlier: str = "",
        *,
        command: str = "",
        sought: str = "",
        damage: str = "",
        appended: bool = False,
        place: str = "",
        is_part: bool = False,
    ) -> None:
        self.text = text
        self.earlier = earlier  # the text before the call
        self.command = command  # the shell command that changed a part of it
        self.sought = sought  # the old text that the command quotes, in order to find it
        self.damage = damage  # what the shell's encoding did to the file, and the remedy
        self.appended = appended
        self.place = place  # what line numbers count in, if not the file
        self.is_part = is_part  # the rest of the file's text is not known


def file_text(path: str) -> str:
    """What a client's tool wrote is UTF-8. Empty if the file is gone."""
    try:
        with open_to_read(path, HOOK_SECONDS) as file:
            return file.read(MAX_BYTES).decode("utf-8-sig", "replace")
    except OSError:
        return ""
