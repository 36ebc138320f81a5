"""Shows on a folder of settings files that `on` only inserts, repeats, and is undone by `off`.

Usage: python tools/check_settings.py FOLDER

It also takes each hook out and puts it back, as `hooks disable` and `enable` do.

It works on copies in a temporary folder and runs none of their commands. Each file is also tried
minified, with CRLF line ends and as UTF-16.
"""

from __future__ import annotations

import argparse
import codecs
import json
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sprag.clients.claude.adapter import CLAUDE
from sprag.config import hook_commands
from sprag.config.settings.document import parse_document, read_document
from sprag.config.settings.handlers import all_handlers, remove_placed
from sprag.config.settings.hook_place import place_of, put_back
from sprag.config.settings.registration import Desired, Registration, StatusLine, drift, register
from sprag.config.settings.snapshot_record import Cause
from sprag.core.folders import STATE_VARIABLE
from sprag.errors import SpragError


def everything(*, take_line: bool = False) -> Desired:
    """All the entries that sprag can have in a file."""
    handlers = (
        Registration(e, matcher, hook_commands.hook_handler(CLAUDE, e))
        for e, matcher in CLAUDE.registrations(set(CLAUDE.events.values())).items()
    )
    line = StatusLine(hook_commands.status_line(), hook_commands.status_line, take_line)
    return Desired(tuple(handlers), line)


def only_inserts(before: bytes, after: bytes) -> bool:
    remaining = iter(after)
    return all(byte in remaining for byte in before)


def check(path: Path, original: bytes) -> str:
    """One of "restored" and "refused", or what went wrong."""
    path.write_bytes(original)
    os.utime(path, (0, 0))  # a broken file that was written just now would be waited for
    for desired in (everything(), everything(take_line=True)):
        try:
            after = register(path, desired, cause=Cause("on")).after
        except SpragError:
            return "refused" if path.read_bytes() == original else "FAILED: refused, but changed"
        if drift(parse_document(after, path), desired):
            return "FAILED: on left drift"
        if desired == everything() and not only_inserts(original, path.read_bytes()):
            return "FAILED: on did more than insert"
        if register(path, desired, cause=Cause("on")).changed:
            return "FAILED: the second on wrote"
        register(path, Desired(), cause=Cause("off"))
        if path.read_bytes() != original:
            return "FAILED: off gave other bytes"
    return "restored" if hooks_come_back(path) else "FAILED: enable gave other bytes"


def hooks_come_back(path: Path) -> bool:
    """Each hook on its own, and then all of them together."""
    original = read_document(path)
    hooks = [placed for placed in all_handlers(original.value) if isinstance(placed.handler, dict)]
    for chosen in (*([placed] for placed in hooks), hooks):
        document = remove_placed(original, chosen, lambda _: None)
        for placed in chosen:
            document = put_back(document, place_of(original, placed))
        if document.raw != original.raw:
            return False
    return True


def forms(source: Path) -> Iterator[tuple[str, bytes]]:
    raw = source.read_bytes()
    yield "as saved", raw
    try:
        document = parse_document(raw, source)
    except SpragError:
        return
    yield "minified", json.dumps(document.value, separators=(",", ":")).encode()
    yield "CRLF", document.encoding.encode(document.text.replace("\r", "").replace("\n", "\r\n"))
    yield "UTF-16", codecs.BOM_UTF16_LE + document.text.encode("utf-16-le", "surrogatepass")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    sources = sorted(parser.parse_args(arguments).folder.glob("*.json"))
    if not sources:
        parser.error("the folder holds no .json file")
    outcomes: Counter[tuple[str, str]] = Counter()
    for source in sources:
        for form, raw in forms(source):
            with tempfile.TemporaryDirectory() as scratch:
                os.environ[STATE_VARIABLE] = os.path.join(scratch, "state")
                outcome = check(Path(scratch, "settings.json"), raw)
            outcomes[form, outcome] += 1
            if outcome.startswith("FAILED") or (form, outcome) == ("as saved", "refused"):
                print(f"{source.name} ({form}): {outcome}")
    for (form, outcome), number in sorted(outcomes.items()):
        print(f"{form:10}{number:5} {outcome}")
    return int(any(outcome.startswith("FAILED") for _, outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
