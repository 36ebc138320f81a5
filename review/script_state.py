"""Reads a script within bounds, and keeps the version that the user accepted. Runs nothing."""

import codecs
import errno
import hashlib
import os
import stat
from base64 import b64decode, b64encode
from dataclasses import dataclass
from pathlib import Path

from ..audit.commands.script_file import open_without_waiting
from ..config import files
from ..config.paths import is_absent
from ..config.settings import baseline
from ..core.records import read_record

LARGEST_READ = 8 * 1024 * 1024
LARGEST_KEPT = 128 * 1024
MISSING = "missing"
NOT_A_FILE = "not a file"
UNKNOWN = "unknown"  # The record is damaged.
NEVER_READ = ""
# Windows gives the last one for a name that no file can have.
_NO_SUCH_FILE = (errno.ENOENT, errno.ENOTDIR, errno.EINVAL)


@dataclass(frozen=True)
class ScriptState:
    digest: str  # of its content, or one of the four words above
    is_executable: bool = False
    link: str = ""  # where it leads, if that is outside its project
    content: bytes | None = None  # kept for a diff


def read_script_state(path: Path, *, link: str, keeps_content: bool) -> ScriptState:
    """Raises OSError if the file is there and cannot be read."""
    try:
        found = os.stat(path)
    except OSError as error:
        if error.errno not in _NO_SUCH_FILE:
            raise
        return ScriptState(MISSING)
    if not stat.S_ISREG(found.st_mode):
        return ScriptState(NOT_A_FILE, link=link)
    with open(path, "rb", opener=open_without_waiting) as file:
        raw = file.read(min(found.st_size, LARGEST_READ)) or b""
    digest = hashlib.sha256(raw)
    if found.st_size > LARGEST_READ:
        digest.update(f"{found.st_size} {found.st_mtime_ns}".encode())
    is_text = b"\0" not in raw or raw.startswith(codecs.BOM_UTF16_LE)
    content = raw if keeps_content and is_text and len(raw) <= LARGEST_KEPT else None
    return ScriptState(digest.hexdigest(), bool(found.st_mode & 0o111), link, content)


def state_file(path: str) -> Path:
    return baseline.review_folder() / "scripts" / f"{files.key_for(Path(path))}.json"


def accepted_state(path: str) -> ScriptState | None:
    """None before the first sight."""
    if is_absent(state_file(path)):
        return None
    record = read_record(state_file(path), baseline.VERSION)
    try:
        content = None if record["content"] is None else b64decode(record["content"])
        facts = str(record["digest"]), bool(record["is_executable"]), str(record["link"])
    except (KeyError, TypeError, ValueError):
        return ScriptState(UNKNOWN)
    return ScriptState(*facts, content)


def accept_state(path: str, state: ScriptState) -> None:
    content = None if state.content is None else b64encode(state.content).decode()
    baseline.save_privately(state_file(path), {"path": path, **vars(state), "content": content})
