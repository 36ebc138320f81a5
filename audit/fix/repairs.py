"""The repairs that have one right answer, as edits of a file's bytes."""

import copy
import json
from pathlib import Path

from ...config.settings import splices
from ...config.settings.document import Document, parse_document
from ...config.settings.encoding import decode_settings
from ...config.settings.handlers import all_handlers, remove_placed
from ...config.settings.syntax import SettingsSyntaxError
from ...core.fast_json import string, table
from .. import json_comments
from ..client_facts import EVENTS, respelled
from ..commands.command_check import LONGEST, Command
from ..commands.powershell_variables import with_env_variables
from ..loading.misplaced_guards import stray_faults
from ..loading.structure import read_structure, regrouped, would_work
from .repeated_keys import merged


def repaired(raw: bytes | None, path: Path) -> bytes | None:
    """A file that would still not be JSON afterwards comes back as it is."""
    try:
        document = _as_strict_json(raw, path)
    except SettingsSyntaxError:
        return raw
    joined = merged(document)
    mended = _mended(joined)
    # A dropped guard that is invalid would take the whole file with it once it is back.
    if joined is not document and _fatal_count(mended) > _fatal_count(apart := _mended(document)):
        mended = apart
    return _without_mark(mended)


def repaired_for(rule: str, raw: bytes, path: Path) -> bytes | None:
    """With only the repair for that rule's findings. All but one need a file that parses."""
    try:
        document = (_as_strict_json if rule == "invalid-json" else parse_document)(raw, path)
    except SettingsSyntaxError:
        return raw
    if rule == "bom":
        return _without_mark(document)
    steps = {
        "duplicate-key": merged,
        "unknown-event": _respelled_events,
        "bad-shape": _grouped,
        "phantom-env": _with_powershell_variables,
        "duplicate-handler": _without_duplicates,
    }
    mended = steps[rule](document) if rule in steps else document
    return raw if _fatal_count(mended) > _fatal_count(document) else mended.content


def _mended(document: Document) -> Document:
    return _without_duplicates(_with_powershell_variables(_grouped(_respelled_events(document))))


def _fatal_count(document: Document) -> int:
    faults = [*read_structure(document.value).faults, *stray_faults(document.value)]
    return sum(fault.is_fatal for fault in faults)


def _without_mark(document: Document) -> bytes | None:
    """The client reads UTF-16 only with its mark, so such a file becomes UTF-8."""
    if not document.encoding.bom:
        return document.content
    if document.encoding.codec == "utf-8":
        return document.raw.removeprefix(document.encoding.bom)
    try:
        return document.raw.decode("utf-16").encode()
    except UnicodeError:
        return document.content


def _as_strict_json(raw: bytes | None, path: Path) -> Document:
    try:
        return parse_document(raw, path)
    except SettingsSyntaxError:
        text, encoding = decode_settings(raw or b"")
    # Spaces cannot join two tokens into one, as cutting might.
    blanked = parse_document(encoding.encode(json_comments.blanked(text)), path)
    return blanked.splice(
        [splices.Splice(0, len(text), json_comments.stripped(text))], blanked.value
    )


def _respelled_events(document: Document) -> Document:
    hooks = document.value.get("hooks")
    for name, groups in hooks.items() if isinstance(hooks, dict) else ():
        if name not in EVENTS and (event := respelled(name, EVENTS)) and would_work(event, groups):
            document = _move_event(document, name, event)
    return document


def _move_event(document: Document, name: str, event: str) -> Document:
    hooks = document.value["hooks"]
    nodes = [node for node in document.node(("hooks",)).children if node.key == name]
    if len(nodes) > 1 or not isinstance(hooks.get(event, []), list):
        return document
    if event in hooks:
        return document.extend(("hooks", event), hooks[name]).remove(("hooks", name))
    renamed = {event if key == name else key: groups for key, groups in hooks.items()}
    edit = splices.Splice(nodes[0].key_start, nodes[0].key_end, f'"{event}"')
    return document.splice([edit], {**document.value, "hooks": renamed})


def _grouped(document: Document) -> Document:
    intended, edits = copy.deepcopy(document.value), []
    for placed in all_handlers(document.value):
        if placed.group is None and placed.event in EVENTS and (group := regrouped(placed.handler)):
            item = document.node(placed.path)
            intended["hooks"][placed.event][item.key] = group
            edits.append(splices.replace(document.text, document.root, item, group))
    return document.splice(edits, intended) if edits else document


def _with_powershell_variables(document: Document) -> Document:
    intended, edits = copy.deepcopy(document.value), []
    for placed in all_handlers(intended):
        handler = table(placed.handler)
        command = string(handler.get("command"))
        # Where PowerShell is only this machine's default, sh runs the same text for others.
        is_powershell = Command(placed.path, placed.event, handler, is_live=False).names_powershell
        if (
            is_powershell
            and len(command) <= LONGEST
            and (mended := with_env_variables(command)) != command
        ):
            handler["command"] = mended
            node = document.node((*placed.path, "command"))
            edits.append(splices.replace(document.text, document.root, node, mended))
    return document.splice(edits, intended) if edits else document


def _without_duplicates(document: Document) -> Document:
    seen, copies = set(), []
    for placed in all_handlers(document.value):
        if placed.group is not None:
            group = {**placed.group, "matcher": placed.matcher, "hooks": placed.handler}
            identity = json.dumps([placed.event, group], sort_keys=True)
            if identity in seen:
                copies.append(placed)
            seen.add(identity)
    return remove_placed(document, copies, lambda path: None)
