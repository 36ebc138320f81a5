"""Whether another agent will read its hook file, and what a change to it means for the user."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..clients.registry import client
from ..core.project_config import is_repository
from ..errors import SpragError
from .paths import Scope
from .settings import snapshots
from .settings.change import Change
from .settings.document import Document, SettingsSyntaxError, parse_document, read_document
from .settings.file_form import is_marked, is_whole_text
from .settings.handlers import all_handlers, is_ours
from .settings.spans import KeyPath
from .targets import Target, project_of


@contextmanager
def worded_for(target: Target) -> Iterator[None]:
    """A syntax error names the agent whose file it is."""
    try:
        yield
    except SettingsSyntaxError as error:
        if target.is_claude:
            raise
        raise error.for_reader(client(target.agent).title) from None


def folders_read(agent: str, start: Path) -> list[Path]:
    """Those whose project files the agent reads when it is started in `start`."""
    folders = [start, *start.parents]
    root = next((n for n, folder in enumerate(folders) if is_repository(str(folder))), 0)
    return [folders[root]] if client(agent).reads_only_root else folders[: root + 1]


def require_readable(target: Target) -> Document:
    """One fault makes the agent ignore the whole file, our hooks included."""
    title = client(target.agent).title
    if target.project and target.project not in (
        read := folders_read(target.agent, target.project)
    ):
        raise SpragError(
            f"{title} reads a project's hooks only at the root of its repository.",
            f"Run the command in {read[0]}.",
        )
    with worded_for(target):
        document = read_document(target.path)
    ignores = f"{title} ignores the whole file"
    if not is_whole_text(document):
        raise SpragError(f"{target.path} is not UTF-8, so {ignores}.", "Save it as UTF-8.")
    if fault := client(target.agent).file_fault(document.text):
        place, problem = fault
        raise document.error_at(place, f"{problem}, so {ignores}", "Correct it there.")
    return document


def notices(target: Target, change: Change) -> Iterator[str]:
    """What the user has to know or do after `change`."""
    if target.is_claude or not change.changed:
        return
    agent = client(target.agent)
    before, after = (_parsed(raw, change.path) for raw in (change.before, change.after))
    if is_marked(before) and after.exists and not is_marked(after):
        yield (
            f"{agent.title} ignores a file with a byte order mark, so sprag saves {change.path} "
            "as UTF-8 without that mark while sprag's hooks are in it."
        )
    if agent.approves_by_position and (events := moved_events(before, after)):
        yield (
            f"Your own {' and '.join(events)} hooks get a new position in {change.path}. "
            f"{agent.title} remembers your approval by position, so start it and approve them "
            "again. Until then, it skips them."
        )
    was, now = _placement(before), _placement(after)
    is_new = any(entry not in was for entry in now) and (agent.approves_by_position or not was)
    if is_new and (step := agent.approval_step(target.scope)):
        yield step


def notices_after_restore(agent: str, change: Change) -> Iterator[str]:
    scope = Scope.USER if project_of(change.path) in (None, Path.home()) else Scope.PROJECT
    yield from notices(Target(change.path, scope, agent=agent), change)
    if (reader := client(agent)).approves_by_position:
        before, after = (_parsed(raw, change.path) for raw in (change.before, change.after))
        was, now = (_placement(document, ours=False) for document in (before, after))
        if any(entry not in was for entry in now) and not moved_events(before, after):
            yield (
                f"{reader.title} remembers your approval by a hook's text and position, so it may "
                "skip the restored hooks. Start it, and approve them if it asks."
            )


def moved_events(before: Document, after: Document) -> list[str]:
    """The events on which a hook of the user's stands elsewhere afterwards."""
    was, now = (_placement(document, ours=False) for document in (before, after))
    earlier = [(path[1], *entry) for path, *entry in was]
    moved = (new[0][1] for new in now if new not in was and (new[0][1], *new[1:]) in earlier)
    return list(dict.fromkeys(map(str, moved)))


def unchanged_since(document: Document) -> float:
    """When our entries last changed or moved, as far as the history can tell."""
    since, placement = os.path.getmtime(document.path), _placement(document)
    with suppress(SpragError):
        for snapshot in reversed(snapshots.history(document.path)):
            if _placement(snapshot.document()) != placement:
                break
            since = min(since, snapshot.time)
    return since


def _placement(document: Document, *, ours: bool = True) -> list[tuple[KeyPath, Any, Any]]:
    found = (one for one in all_handlers(document.value) if is_ours(one.handler) == ours)
    return [(placed.path, placed.matcher, placed.handler) for placed in found]


def _parsed(raw: bytes | None, path: Path) -> Document:
    try:
        return parse_document(raw, path)
    except SpragError:
        return parse_document(None, path)
