"""One version of a text that is open in the editor."""

import os
import re
from dataclasses import dataclass
from functools import cached_property

from pygls.uris import to_fs_path

from .positions import MARK, Counting, Positions

_SURROGATE = re.compile("[\ud800-\udfff]")
# The editors' names for languages, where Pygments has none or another. "" is the command's input.
_ENDINGS = {
    "": "md",
    "asciidoc": "adoc",
    "javascriptreact": "jsx",
    "plaintext": "txt",
    "shellscript": "sh",
    "typescriptreact": "tsx",
}


@dataclass(frozen=True)
class Buffer:
    uri: str
    version: int
    language: str
    sent: str  # the text exactly as the editor has it
    counting: Counting
    workspace: str  # the folder that the editor has open around it
    shows_mark: bool  # whether this editor sends a byte order mark. Most keep it to themselves

    @cached_property
    def text(self) -> str:
        """Without the mark, and with broken characters as a save would leave them."""
        return _SURROGATE.sub("\ufffd", self.sent.removeprefix(MARK))

    @property
    def has_mark(self) -> bool:
        return self.sent.startswith(MARK)

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.sent.removeprefix(MARK), self.counting, has_mark=self.has_mark)

    @cached_property
    def path(self) -> str:
        """Empty for a text that is no file, such as a new one or a notebook's cell."""
        return file_path(self.uri)

    @cached_property
    def name(self) -> str:
        """The file that the text is read as. That decides its format and its .sprag.toml."""
        return self.path or os.path.join(self.workspace, f"untitled.{_ending(self.language)}")


def file_path(uri: str) -> str:
    """Neovim names a new text `file://`."""
    path = to_fs_path(uri) or ""
    if not os.path.basename(path):
        return ""
    # pygls gives the drive's letter in lower case, unlike Windows and all of sprag's own paths.
    drive, rest = os.path.splitdrive(os.path.abspath(path))
    return (drive.upper() if drive.endswith(":") else drive) + rest


def _ending(language: str) -> str:
    from pygments.lexers import LEXERS

    if (language := language.lower()) in _ENDINGS:
        return _ENDINGS[language]
    globs = (glob for *_, names, known, _ in LEXERS.values() if language in names for glob in known)
    endings = (glob[2:] for glob in globs if re.fullmatch(r"\*\.\w+", glob))
    return next(endings, re.sub(r"\W", "", language))
