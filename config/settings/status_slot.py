"""Puts the chip into the status line slot, alone or around the user's line, and takes it out."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ...clients.claude.own_entries import is_our_status_line, line_command, wrapped_command
from ...core import own_command
from ...core.shell import quoting
from ...errors import SpragError
from . import splices
from .document import Document
from .spans import KeyPath

SLOT: KeyPath = ("statusLine",)
COMMAND: KeyPath = (*SLOT, "command")


@dataclass(frozen=True)
class StatusLine:
    command: str  # the chip alone
    wrap: Callable[[str], str]  # the chip around another command
    take: bool = False  # whether to wrap a command that holds the slot
    inherited: str | None = None  # the command in a lower scope, which this slot would hide


def holds_ours(document: Document) -> bool:
    return is_our_status_line(slot_command(document))


def wanted_command(document: Document, wanted: StatusLine) -> str | None:
    """What the slot's command should be, or None if the slot is someone else's to keep."""
    if "statusLine" in document.value and not holds_ours(document) and not wanted.take:
        return None
    present = slot_command(document)
    for candidate in (present, wanted.inherited):
        if (inner := foreign_command(candidate)) is not None:
            fresh = wanted.wrap(inner)
            return present if _serves_as_well(present or "", fresh) else fresh
    return wanted.command


def _serves_as_well(present: str, fresh: str) -> bool:
    """An earlier release's portable wrapper is renewed only on Windows, where it may not start."""
    if quoting.IS_WINDOWS or not own_command.is_wrapper_for_sh(present):
        return False
    is_portable = bool(own_command.portable_call(fresh))
    return is_portable and wrapped_command(present) == wrapped_command(fresh)


def problem(document: Document, wanted: StatusLine | None) -> str | None:
    if wanted is None:
        return "sprag's status line is no longer needed." if holds_ours(document) else None
    command = wanted_command(document, wanted)
    if command is None or (command == slot_command(document) and _has_type(document)):
        return None
    return f"sprag's status line is {'out of date' if holds_ours(document) else 'missing'}."


def occupy(document: Document, wanted: StatusLine) -> Document:
    if problem(document, wanted) is None:
        return document
    command = wanted_command(document, wanted)
    if "statusLine" not in document.value:
        return document.put(SLOT, {"type": "command", "command": command})
    if slot_command(document) is None:
        raise document.error_at(
            SLOT,
            "`statusLine` has no command to add the chip to",
            "Correct or remove `statusLine`.",
        )
    document = document.put(COMMAND, command)
    return document if _has_type(document) else document.put((*SLOT, "type"), "command")


def vacate(document: Document, *, inherited: str | None, original: str | None) -> Document:
    """Unwraps the user's command, spelled as `original`. A slot that was not theirs is removed."""
    if not holds_ours(document):
        return document
    inner = foreign_command(slot_command(document))
    if inner in (None, inherited):
        return vacate(_remove_slot(document), inherited=None, original=original)
    if original is not None:
        # Refused if the user has since edited the command inside the wrapper.
        with suppress(SpragError):
            return document.put_literal(COMMAND, original, inner)
    return document.put(COMMAND, inner)


def _remove_slot(document: Document) -> Document:
    """A slot cannot be left empty, so a line that the user added above ours takes its place."""
    *hidden, ours = (child for child in document.root.children if child.key == "statusLine")
    if not hidden:
        return document.remove(SLOT)
    intended = {**document.value, "statusLine": hidden[-1].value}
    return document.splice(splices.remove(document.root, {ours}), intended)


def slot_command(document: Document) -> str | None:
    return line_command(document.value)


def _has_type(document: Document) -> bool:
    return bool(document.value["statusLine"].get("type") == "command")


def foreign_command(command: str | None) -> str | None:
    """`command` without our wrappers, or None if it is the chip alone."""
    while is_our_status_line(command):
        command = wrapped_command(command)
    return command
