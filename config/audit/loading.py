"""Says whether the client will use a settings file at all."""

from __future__ import annotations

from collections.abc import Iterator

from ...hooks.registered import CLIENT_MAX_BYTES
from ...prose.finding import Finding
from ..settings.document import Document
from . import shapes
from .fault import Fault, dotted, fatal
from .placing import Page
from .strays import stray_faults
from .structure import read_structure


def reasons_ignored(document: Document) -> list[Finding]:
    """Empty if the client will use the file. Only measured behaviour counts as a reason."""
    faults = [*settings_faults(document), *read_structure(document.value).faults]
    page = Page(document.path, document.text)
    return [page.place(fault, document.root) for fault in faults if fault.is_fatal]


def settings_faults(document: Document) -> Iterator[Fault]:
    """The fatal faults, apart from those in the entries of `hooks`."""
    if len(document.raw) > CLIENT_MAX_BYTES:
        yield fatal((), "invalid-json", "The file is over 2 MiB", "Make it smaller.")
    for where, expected, is_missing in shapes.SETTINGS.mismatches(document.value):
        if is_missing:
            problem = f"`{dotted(where[:-1])}` has no `{where[-1]}`"
            yield fatal(where[:-1], "wrong-type", problem, f"Add it, as {expected}.", on_key=True)
        else:
            problem = f"`{dotted(where)}` must be {expected}"
            yield fatal(where, "wrong-type", problem, "Correct the value, or remove the key.")
    yield from stray_faults(document.value)
