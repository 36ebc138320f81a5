"""Fuzz targets for the JSON files that sprag writes and later reads, with first inputs."""

from __future__ import annotations

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from sprag.cli.commands.lint.baseline.baseline_entries import pair_entries
from sprag.cli.commands.lint.baseline.baseline_file import Entry, read_entries, write_entries
from sprag.config import saved_hooks
from sprag.config.paths import Scope
from sprag.config.settings import baseline
from sprag.config.settings.document import parse_document
from sprag.config.settings.facts import facts_of
from sprag.config.settings.hook_identity import by_fingerprint
from sprag.config.targets import target_for
from sprag.errors import SpragError
from sprag.review.hook_changes import hook_changes, hooks_in
from sprag.review.loosening import loosenings
from sprag.user_hooks import changes
from sprag.user_hooks.listing import out_of_file

_HANDLERS = [
    {"type": "command", "command": "echo 가", "args": ["a"], "timeout": 5},
    {"type": "http", "url": "http://localhost/", "headers": {"a": "b"}},
]
_SETTINGS = {
    "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": _HANDLERS}]},
    "permissions": {"deny": ["Read(.env)"], "allow": ["Bash(git *)"], "defaultMode": "auto"},
    "statusLine": {"command": "a"},
}
_ODD_VALUES: list[Any] = [
    None,
    True,
    0,
    -1,
    1.5,
    10**30,
    "",
    "\0",
    "\ud800",
    "가\n\u0303",
    [],
    {},
    [[]],
]


def fuzz_lint_baseline(data: bytes) -> None:
    Path("baseline.json").write_bytes(data)
    try:
        entries = read_entries("baseline.json")
    except SpragError:
        return
    assert len(pair_entries(entries, entries)) == len(entries)
    write_entries("baseline.json", entries)
    assert Counter(read_entries("baseline.json")) == Counter(entries)


def lint_baselines() -> list[bytes]:
    entry = Entry("문서/a.md", "korean", "double-passive", "보여집니다", "그 결과가", "a b")
    write_entries("baseline.json", [entry, entry._replace(path="\udce4", unreported=True)])
    text = Path("baseline.json").read_text("utf-8")
    return [text.encode(), text.replace("\n", "\r\n").encode("utf-16"), text.encode("cp949")]


def fuzz_review_baseline(data: bytes) -> None:
    baseline.baseline_file("a").write_bytes(data)
    try:
        old = baseline.read_baseline("a")
    except SpragError:
        return
    assert old is not None
    now = facts_of(_SETTINGS)
    before, after = (hooks_in(facts, is_shared=True) for facts in (old.facts, now))
    list(hook_changes(before, after, Path("a"), ""))
    loosenings(old.facts, now, is_shared=True)
    old.having_seen(now).after_acceptance()
    if not old.is_damaged:
        baseline.save_baseline("a", old)
        assert (again := baseline.read_baseline("a")) and again.facts == old.facts


def review_baselines() -> list[bytes]:
    baseline.save_baseline("a", baseline.Baseline(facts_of(_SETTINGS), seen=("a",)))
    return [baseline.baseline_file("a").read_bytes()]


def fuzz_saved_hooks(data: bytes) -> None:
    """Whatever is read can be listed and put back. No path in it is opened."""
    saved_hooks.saved_file().write_bytes(data)
    try:
        hooks = saved_hooks.read_saved()
    except SpragError:
        return
    assert all(isinstance(out_of_file(hook).action, str) for hook in set(hooks))
    saved_hooks.kept_by_file()
    group = {"matcher": "Bash", "hooks": _HANDLERS[:1]}
    for settings in ({"model": "a"}, {"hooks": {"PreToolUse": [group]}}):
        document = parse_document(json.dumps(settings).encode(), Path("settings.json"))
        present = by_fingerprint(saved_hooks.with_hooks(document, hooks).value)
        assert all(hook.fingerprint in present for hook in hooks)
    saved_hooks.write_saved(hooks)
    assert saved_hooks.read_saved() == hooks


def saved_hook_files() -> list[bytes]:
    target = target_for(Scope.USER, Path.cwd())
    target.path.parent.mkdir()
    target.path.write_text(json.dumps(_SETTINGS))
    disabled, kept = by_fingerprint(_SETTINGS)
    changes.keep(target, [kept])
    changes.disable(target, [disabled])
    return [saved_hooks.saved_file().read_bytes()]


def json_mutator(of_bytes: Callable[[bytes, int], bytes]) -> Callable[[bytes, int, int], bytes]:
    """Changed bytes are seldom JSON any more, so two times in three this changes a value."""

    def mutate(data: bytes, longest: int, seed: int) -> bytes:
        chance = random.Random(seed)
        with suppress(ValueError, RecursionError, IndexError):
            if chance.randrange(3):
                return _with_other_value(data.decode(), chance).encode()[:longest]
        return of_bytes(data, longest)

    return mutate


def _with_other_value(text: str, chance: random.Random) -> str:
    root = json.loads(text)
    places = list(_places(root))
    (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
    if isinstance(holder[key], str) and holder[key].startswith("{") and chance.randrange(4):
        holder[key] = _with_other_value(holder[key], chance)  # JSON inside a string
    elif chance.randrange(5):
        moved = json.loads(json.dumps(other[other_key]))
        holder[key] = chance.choice([moved, chance.choice(_ODD_VALUES)])
    else:
        del holder[key]
    return json.dumps(root)


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
