"""The repairs that have one right answer, as edits of a file's bytes."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...config.settings import splices
from ...config.settings.document import Document, parse_document
from ...config.settings.encoding import decode_settings
from ...config.settings.handlers import Placed, all_handlers, remove_placed
from ...config.settings.spans import Node
from ...config.settings.syntax import SettingsSyntaxError
from .. import json_comments
from ..client_facts import EVENTS, respelled
from ..loading.structure import regrouped, would_work


def repaired(raw: bytes | None, path: Path) -> bytes | None:
    """A file that would still not be JSON afterwards comes back as it is."""
    try:
        document = _as_strict_json(raw, path)
    except SettingsSyntaxError:
        return raw
    return _without_duplicates(_grouped(_respelled_events(document))).content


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


def _events(document: Document) -> list[Node]:
    hooks = document.find(("hooks",))
    if hooks is None or not isinstance(hooks.value, dict):
        return []
    return [node for node in hooks.children if hooks.child(node.key) is node]


def _respelled_events(document: Document) -> Document:
    for name in [str(node.key) for node in _events(document) if node.key not in EVENTS]:
        event = respelled(name, EVENTS)
        if event and would_work(event, document.value["hooks"][name]):
            document = _move_event(document, name, event)
    return document


def _move_event(document: Document, name: str, event: str) -> Document:
    hooks, holder = document.value["hooks"], document.find(("hooks",))
    nodes = [node for node in holder.children if node.key == name] if holder else []
    if len(nodes) > 1 or not isinstance(hooks.get(event, []), list):
        return document
    if event in hooks:
        return document.extend(("hooks", event), hooks[name]).remove(("hooks", name))
    renamed = {event if key == name else key: groups for key, groups in hooks.items()}
    edit = splices.Splice(nodes[0].key_start, nodes[0].key_end, f'"{event}"')
    return document.splice([edit], {**document.value, "hooks": renamed})


def _grouped(document: Document) -> Document:
    intended, edits = copy.deepcopy(document.value), []
    for event in _events(document):
        if event.key in EVENTS and isinstance(event.value, list):
            for item in event.children:
                if group := regrouped(item.value):
                    intended["hooks"][event.key][item.key] = group
                    edits.append(splices.replace(document.text, document.root, item, group))
    return document.splice(edits, intended) if edits else document


def _without_duplicates(document: Document) -> Document:
    return remove_placed(document, list(_exact_copies(document.value)), lambda path: None)


def _exact_copies(settings: dict[str, Any]) -> Iterator[Placed]:
    seen = set()
    for placed in all_handlers(settings):
        if placed.group is not None:
            group = {**placed.group, "matcher": placed.matcher, "hooks": placed.handler}
            identity = json.dumps([placed.event, group], sort_keys=True)
            if identity in seen:
                yield placed
            seen.add(identity)
