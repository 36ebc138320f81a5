"""Makes sprag's entries in one settings file match the desired state, or says how they differ."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...clients.claude.adapter import OLDER_MATCHERS
from ...clients.claude.own_entries import is_portable
from ...core.secrets import mask
from ...core.shell import git_bash
from ..files import is_surely_read_only
from . import our_handler, status_slot, store
from .change import Change
from .document import Document, parse_document, read_document
from .file_form import FileForm, is_marked, marked_again
from .footprint import Footprint, erase_footprint, read_footprint, save_footprint
from .handlers import add_groups, ours_by_event, remove_placed
from .our_handler import Registration as Registration
from .snapshot_record import Cause
from .status_slot import COMMAND
from .status_slot import StatusLine as StatusLine


@dataclass(frozen=True)
class Desired:
    """All that sprag should have in a file. The default is nothing."""

    handlers: tuple[Registration, ...] = ()
    status_line: StatusLine | None = None
    form: FileForm | None = field(default=None, compare=False)  # if it is another agent's file


def register(
    path: Path,
    desired: Desired,
    *,
    cause: Cause,
    first: Callable[[Document], Document] = lambda document: document,
) -> Change:
    """`first` is another edit to make in the same write."""

    def transform(found: Document) -> Document:
        document = first(found)
        footprint = _footprint(path, document, desired)
        edited = _converge(document, desired, footprint)
        if edited.content != document.content:
            save_footprint(path, footprint)
        return edited

    with store.locked(path):
        try:
            change = store.edit(path, transform, cause=cause)
        except store.ReadOnlyError as error:
            error.remedy = block_to_add(read_document(path), desired) or error.remedy
            raise
        if desired == Desired():
            erase_footprint(path)
    return change


def drift(document: Document, desired: Desired) -> list[str]:
    """A sentence for each difference that `register` would mend, but for older forms that work."""
    ours = ours_by_event(document.value)
    found = []
    if desired.form and desired.handlers and ours:
        found += [f"`{key}` is missing." for key in desired.form.lacking(document)]
        found += ["A byte order mark makes the agent ignore the file."] * is_marked(document)
    for wanted in desired.handlers:
        found += our_handler.problems(document, ours.pop(wanted.event, []), wanted)
    found += [f"sprag's {event} hook is no longer needed." for event in ours]
    if problem := status_slot.problem(document, desired.status_line):
        found.append(problem)
    return found


def misses_powershell(document: Document) -> bool:
    """Whether this is Windows, and an earlier release's entry leaves out its main shell."""
    placed = (one for on_event in ours_by_event(document.value).values() for one in on_event)
    return git_bash.ON_WINDOWS and any(one.matcher in OLDER_MATCHERS.values() for one in placed)


def due_updates(document: Document, desired: Desired) -> list[str]:
    """No drift, since the entries work. But the watcher may as well bring them up to date.

    A machine with an earlier release may share portable entries, and the two watchers would undo
    each other's writes.
    """
    is_unshared = any("args" in wanted.handler for wanted in desired.handlers)
    is_due = is_unshared and misses_powershell(document) and not is_surely_read_only(document.path)
    return ["sprag's hooks do not cover the PowerShell tool yet."] if is_due else []


def without_ours(document: Document) -> Document:
    """The file as it would be with every pack off."""
    return converged(document, Desired())


def converged(document: Document, desired: Desired) -> Document:
    """The file as `register` would leave it."""
    return _converge(document, desired, _footprint(document.path, document, desired))


def _footprint(path: Path, document: Document, desired: Desired) -> Footprint:
    events = [wanted.event for wanted in desired.handlers]
    footprint = read_footprint(path).renewed(document, events, desired.status_line)
    return footprint.with_form(document, desired.form) if desired.form else footprint


def _converge(original: Document, desired: Desired, footprint: Footprint) -> Document:
    document, ours = original, ours_by_event(original.value)
    if desired.form and desired.handlers:
        document = desired.form.prepared(document)
    missing = {}
    for wanted in desired.handlers:
        if on_event := ours.get(wanted.event):
            document, ours[wanted.event] = our_handler.converge(document, on_event, wanted)
        else:
            missing[wanted.event] = wanted.group()
    document = add_groups(document, missing)
    if desired.status_line:
        document = status_slot.occupy(document, desired.status_line)
    else:
        document = status_slot.vacate(
            document, inherited=footprint.inherited, original=footprint.original(COMMAND)
        )
    unwanted = [placed for on_event in ours.values() for placed in on_event]
    document = remove_placed(document, unwanted, footprint.original)
    if desired.form and unwanted and not desired.handlers:
        return _as_it_was(document, desired.form, footprint)
    return footprint.emptied(document) if original.value and not document.value else document


def _as_it_was(document: Document, form: FileForm, footprint: Footprint) -> Document:
    """Takes back what `form` asked for, once our entries are gone."""
    if document.value.keys() <= form.keys.keys() and form.is_ours and not footprint.originals:
        return parse_document(None, document.path)  # Another machine made it.
    if not (footprint.made_the_file and document.value.get("hooks")):
        document = document.remove(*((key,) for key in footprint.keys if key in document.value))
    document = document if document.value else footprint.emptied(document)
    return marked_again(document, footprint.marked)


def block_to_add(document: Document, desired: Desired) -> str | None:
    """None if adding is not enough, because something of ours has to change or go."""
    if ours_by_event(document.value) or status_slot.holds_ours(document):
        return None
    block: dict[str, Any] = desired.form.lacking(document) if desired.form else {}
    if desired.handlers:
        block["hooks"] = {wanted.event: [wanted.group()] for wanted in desired.handlers}
    advice = "Make it writable, or add this to the source that the file is made from"
    if not all(is_portable(wanted.handler) for wanted in desired.handlers):
        advice = f"With --portable, the hooks contain no path and work after an upgrade. {advice}"
    if (wanted := desired.status_line) and (line := status_slot.wanted_command(document, wanted)):
        # Only the user's own command can hold a secret. Ours has to be pasted as it is.
        if (own := status_slot.foreign_command(line)) and mask(own) != own:
            line = wanted.wrap(mask(own))
            advice += ", with your own secret in place of the asterisks"
        block["statusLine"] = {"type": "command", "command": line}
    return f"{advice}:\n{json.dumps(block, indent=2, ensure_ascii=False)}"
