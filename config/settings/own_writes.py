"""Counts what sprag writes as accepted, and nothing else that is in the same file."""

import os
import re
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path

from ...errors import SpragError
from . import baseline as baselines
from .baseline import Baseline, with_digests
from .change import Change
from .document import Document, parse_document
from .facts import Fact, facts_of, hook_facts, is_genuine
from .hook_identity import fingerprint
from .snapshot_record import Origin

_WRITTEN: ContextVar[list[Path] | None] = ContextVar("written files", default=None)


@contextmanager
def noting_writes() -> Iterator[list[Path]]:
    """Gives a list that grows by each file which the store writes meanwhile."""
    written: list[Path] = []
    token = _WRITTEN.set(written)
    try:
        yield written
    finally:
        _WRITTEN.reset(token)


def accept(change: Change, origin: Origin) -> None:
    """The store calls this after a write, with its lock still held."""
    path = Path(os.path.abspath(change.path))
    if (written := _WRITTEN.get()) is not None:
        written.append(path)
    before, after = (_parsed(raw, path) for raw in (change.before, change.after))
    if after is None:
        return
    own = baselines.read_baseline(str(path)) or first_sight(before or after)
    others = {name: baselines.read_baseline(name) for name in baselines.other_names(path)}
    for name, old in {str(path): own, **others}.items():
        if old and not old.is_damaged:
            baselines.save_baseline(name, _after_write(old, before, after, origin))
    baselines.note_link(path)


def first_sight(document: Document) -> Baseline:
    return Baseline(facts_of(document.value), hidden=with_digests((), _hidden_hooks(document)))


def _after_write(
    old: Baseline, before: Document | None, after: Document, origin: Origin
) -> Baseline:
    if before is None and origin is not Origin.RESTORE:
        return old  # All that a mended file holds was written by someone else.
    was, now = facts_of(before.value if before else {}), facts_of(after.value)
    old = old.having_seen(was) if before else old
    removed, refused = was - now, set(old.taken_out)
    foreign = {fact for fact in removed - old.facts if fact.is_hook and not is_genuine(fact)}
    if origin is not Origin.COMMAND:
        refused.update(old.seen)  # A snapshot or a kept hook can bring these back.
    if origin is Origin.RESTORE:
        foreign = set()  # It brings back whole entries, and rewrites none.
        missed = set(old.missed)  # A snapshot can repeat someone else's removal.
        removed = frozenset(fact for fact in removed if fact.digest not in missed)
    elif before:
        refused.update({hook.digest for hook in _hidden_hooks(before)}.difference(old.hidden))
    rewritten, kept = set(map(_gist, foreign)), old.facts - removed
    # A lost hook that comes back with other options has changed. It is not a second hook.
    lost = {_identity(fact) for fact in kept - now if fact.is_hook}

    def is_own_work(fact: Fact) -> bool:
        if fact.is_hook and is_genuine(fact):
            return True
        is_anothers = fact.is_hook and (_gist(fact) in rewritten or _identity(fact) in lost)
        return fact.digest not in refused and not is_anothers

    facts = kept.union(filter(is_own_work, now - was))
    return replace(old, facts=facts, taken_out=with_digests(old.taken_out, foreign))


def _identity(hook: Fact) -> str:
    handler = hook.value
    return fingerprint(hook.path[1], handler["matcher"], handler)


def _gist(hook: Fact) -> str:
    """What stays of a hook when `audit --fix` moves it, or respells its variables."""
    return re.sub(r"env:|\W", "", hook.action)


def _hidden_hooks(document: Document) -> Set[Fact]:
    """Those under a key that a later one repeats. Merging the two keys would bring them to life."""
    tables = [node for node in document.root.children if node.key == "hooks"]
    events = (
        event for table in tables if isinstance(table.value, dict) for event in table.children
    )
    written = {hook for event in events for hook in hook_facts({event.key: event.value})}
    return written - hook_facts(document.value.get("hooks"))


def _parsed(raw: bytes | None, path: Path) -> Document | None:
    with suppress(SpragError):
        return parse_document(raw, path)
    return None
