"""Reads and writes the file of accepted findings: JSON, sorted, with one entry on each line."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from .....config.files import is_read_only, write_atomically
from .....core import links
from .....core.lint import BASELINE_KIND, is_baseline
from .....core.merge_conflict import conflict_line
from .....core.text_files import MB, read_text
from .....errors import SpragError
from .....prose.composing import composed

VERSION = 1
_MAX_BYTES = 100 * MB


class Entry(NamedTuple):
    path: str  # from the baseline's folder
    pack: str
    rule: str
    match: str
    before: str  # the words next to the match, in its sentence
    after: str
    unreported: bool = False  # no finding yet, but a change elsewhere can make it one


def read_entries(path: str, *, to_rewrite: bool = False) -> list[Entry]:
    links.check_inside(path, links.project_of(path))
    if os.path.isdir(path) or not os.path.basename(path):
        remedy = "Give the baseline's file name first, and then the paths to check."
        raise SpragError(f"{path} is a folder, not a baseline.", remedy)
    if not os.path.exists(path):
        if to_rewrite:
            return []
        remedy = "Check the path, or create it with --write-baseline."
        raise SpragError(f"There is no baseline at {path}.", remedy)
    text = read_text(path, _MAX_BYTES).text
    if not text.strip():
        if to_rewrite:
            return []
        raise _damaged(path, "it is empty")
    # With a comment at its top, for example. A page that only shows a baseline is no damaged one.
    was_baseline = path.lower().endswith(".json") and f'"{BASELINE_KIND}"' in text
    if not (was_baseline or is_baseline(text.encode())):
        remedy = "sprag did not change it. Give a new file name, and then the paths to check."
        raise SpragError(
            f"{path} is not a baseline of sprag's lint.",
            remedy if to_rewrite else "Give a file that --write-baseline has written.",
        )
    return _parse(text, path)


def write_entries(path: str, entries: Iterable[Entry]) -> None:
    if os.path.exists(path) and is_read_only(Path(path)):
        raise SpragError(f"Cannot write {path}: it is read-only.", "Make it writable.")
    listed = ",".join(f"\n    {_line(entry)}" for entry in sorted(entries))
    head = f'  "version": {VERSION},\n  "kind": "{BASELINE_KIND}",'
    text = f'{{\n{head}\n  "findings": [{listed}\n  ]\n}}\n'
    # A byte of a name that is not UTF-8 becomes a JSON escape, and is read back as it was.
    write_atomically(Path(path), text.encode("utf-8", "backslashreplace"), mode=0o666)


def _line(entry: Entry) -> str:
    fields = {key: value for key, value in entry._asdict().items() if value is not False}
    return json.dumps(fields, ensure_ascii=False)


def _parse(text: str, path: str) -> list[Entry]:
    if line := conflict_line(text):
        remedy = "Keep one side of each conflict. Then run the lint with --write-baseline again."
        raise SpragError(f"{path} has a merge conflict on line {line}.", remedy)
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise _damaged(path, f"line {error.lineno} is not valid JSON") from None
    except (ValueError, RecursionError):
        raise _damaged(path, "it is not valid JSON") from None
    if not isinstance(document, dict):
        raise _damaged(path, "it is not a JSON object")
    version, listed = document.get("version"), document.get("findings")
    if document.get("kind") != BASELINE_KIND:
        raise _damaged(path, f"its `kind` is not {BASELINE_KIND!r}")
    if type(version) is int and version > VERSION:
        raise SpragError(f"{path} was written by a newer sprag.", "Upgrade sprag.")
    if version != VERSION or not isinstance(listed, list):
        raise _damaged(path, f"it needs `version` {VERSION} and a list of `findings`")
    return [_entry(fields, number, path) for number, fields in enumerate(listed, 1)]


def _entry(fields: object, number: int, path: str) -> Entry:
    if not isinstance(fields, dict):
        raise _damaged(path, f"entry {number} is not an object")
    texts = Entry._fields[:-1]
    for key in texts:
        if not isinstance(fields.get(key), str) or "\0" in fields[key]:
            raise _damaged(path, f"entry {number} has no text for `{key}`")
    is_unreported = fields.get("unreported") is True
    return Entry._make([*(composed(fields[key]) for key in texts), is_unreported])


def _damaged(path: str, reason: str) -> SpragError:
    remedy = "Restore it from git, or delete it and run the lint with --write-baseline again."
    return SpragError(f"The baseline {path} is damaged: {reason}.", remedy)
