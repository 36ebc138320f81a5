"""Says whether the client will use a settings file at all."""

from collections.abc import Iterator
from pathlib import Path

from ...clients.claude.settings_files import CLIENT_MAX_BYTES
from ...config.settings.document import Document, read_document
from ...errors import SpragError
from ...prose.finding import ERROR, WARNING, Finding
from ..client_facts import CLIENT
from ..fault import Fault, dotted, fatal
from ..locate import AuditedText
from . import shapes
from .misplaced_guards import stray_faults
from .shapes import Gap
from .structure import read_structure


def reasons_ignored(document: Document) -> list[Finding]:
    """Empty if the client will use the file. Only measured behaviour counts as a reason.

    A reason is an error, or a warning if a newer client may well accept the file.
    """
    if fault := size_fault(document.raw):
        return [AuditedText(document.path, "").place_at(fault, 0, 0)]
    faults = [*settings_faults(document, WARNING), *read_structure(document.value).faults]
    page = AuditedText(document.path, document.text)
    return [page.place(fault, document.root) for fault in faults if fault.is_fatal]


def require_loadable(path: Path) -> None:
    """One bad entry makes the client drop the whole file, our hooks included.

    A value that a newer client may accept does not stop the command. `status` warns of it.
    """
    if reasons := [r for r in reasons_ignored(read_document(path)) if r.level == ERROR]:
        first = reasons[0]
        raise SpragError(
            f"Claude Code ignores all of {path}, so a hook there would never run. "
            f"Line {first.line}, column {first.column}: {first.message}",
            f"{first.remedy} `sprag audit` lists every problem. Nothing was changed.".strip(),
        )


def size_fault(raw: bytes | None) -> Fault | None:
    if len(raw or b"") <= CLIENT_MAX_BYTES:
        return None
    return fatal((), "invalid-json", "The file is over 2 MiB", "Make it smaller.")


def settings_faults(document: Document, doubt_level: str) -> Iterator[Fault]:
    """The fatal faults outside `hooks`. One that a newer client may not mind gets `doubt_level`."""
    for where, expected, gap in shapes.SETTINGS.mismatches(document.value):
        if gap is Gap.NEW_CHOICE:
            message = (
                f"`{dotted(where)}` is not {expected}. Claude Code {CLIENT.version} ignores the "
                "whole file. A later version may know the value."
            )
            remedy = "Correct the value, unless `claude doctor` accepts it."
            yield Fault(where, "wrong-type", message, remedy, doubt_level, is_fatal=True)
        elif gap is Gap.MISSING:
            problem = f"`{dotted(where[:-1])}` has no `{where[-1]}`"
            yield fatal(where[:-1], "wrong-type", problem, f"Add it, as {expected}.", on_key=True)
        else:
            problem = f"`{dotted(where)}` must be {expected}"
            yield fatal(where, "wrong-type", problem, "Correct the value, or remove the key.")
    yield from stray_faults(document.value)
