"""Says which entries differ between two versions of a settings file."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Set
from dataclasses import dataclass
from pathlib import Path

from ...core.secrets import MASK, mask
from .edited_hooks import edited_pairs
from .entries import Entry
from .facts import Fact, is_genuine
from .provider import PROVIDER_KEYS
from .status_slot import SLOT

_LABEL_LENGTH = 80

Pair = tuple[Fact, Fact]  # the old form and the new


@dataclass(frozen=True)
class Differences:
    removed: list[Fact]
    added: list[Fact]
    changed: list[Pair]

    def names(self) -> dict[str, list[str]]:
        """For each of the three verbs. Safe to show."""
        changed = [new for _, new in self.changed]
        facts = {"removed": self.removed, "added": self.added, "changed": changed}
        return {verb: _names(some) for verb, some in facts.items()}


def compare(old: Set[Fact], new: Set[Fact]) -> Differences:
    removed, added = sorted(old - new), sorted(new - old)
    changed: list[Pair] = []
    for find_pairs in (_pairs_by(_place), _pairs_by(_job), _edited):
        changed += find_pairs(removed, added)
        paired = {fact for pair in changed for fact in pair}
        removed, added = ([f for f in some if f not in paired] for some in (removed, added))
    return Differences(removed, added, sorted(changed))


def _place(fact: Fact) -> Hashable:
    """A key is the same one by its path, and a hook also by its matcher and its action."""
    if fact.is_hook:
        return _job(fact), str(fact.value["matcher"])
    return _job(fact)


def _job(fact: Fact) -> Hashable:
    if fact.is_hook:
        return fact.path, fact.action
    return fact if fact.is_item else fact.path


def _pairs_by(key: Callable[[Fact], Hashable]) -> Callable[[list[Fact], list[Fact]], list[Pair]]:
    def find_pairs(removed: list[Fact], added: list[Fact]) -> list[Pair]:
        waiting = defaultdict(list)
        for fact in reversed(removed):
            waiting[key(fact)].append(fact)
        return [(alike.pop(), fact) for fact in added if (alike := waiting[key(fact)])]

    return find_pairs


def _edited(removed: list[Fact], added: list[Fact]) -> list[Pair]:
    old, new = ({_as_entry(f): f for f in some if f.is_hook} for some in (removed, added))
    pairs = edited_pairs(list(old), list(new), by_hand=True)
    return [(old[before], new[after]) for before, after in pairs]


def _as_entry(hook: Fact) -> Entry:
    handler = hook.value
    texts = (handler.get(key) for key in ("command", "url", "prompt", "server"))
    name = next((text for text in texts if isinstance(text, str)), "")
    return Entry(hook.path, hook.text, {"matcher": handler["matcher"], "hooks": [handler]}, name)


def _names(facts: list[Fact]) -> list[str]:
    """The user's hooks and rules come first, since a summary has room for few."""
    own = {fact for fact in facts if fact.is_hook and is_genuine(fact)}
    theirs = sorted((fact for fact in facts if fact not in own), key=lambda fact: not fact.is_item)
    return [*dict.fromkeys(map(_name, theirs)), *(["sprag's hooks"] if own else [])]


def _name(fact: Fact) -> str:
    place = _shortened(mask(".".join(fact.path[:1] if fact.path[:1] == SLOT else fact.path)))
    if not fact.is_item:
        return place
    item = fact.action if fact.is_hook else fact.value
    # In a list of arguments, only the word before a secret says that it is one.
    if not isinstance(item, str) or not (
        fact.is_hook or fact.path[0] in ("permissions", "sandbox")
    ):
        return f"{place}: {MASK if fact.path[0] in PROVIDER_KEYS else 'an item'}"
    return f"{place}: {_shortened(mask(item).replace(f'{Path.home()}/', '~/'))}"


def _shortened(text: str) -> str:
    """A script's name is at the end of its path, so the middle goes."""
    line, half = " ".join(text.split()), _LABEL_LENGTH // 2
    return line if len(line) <= _LABEL_LENGTH else f"{line[:half]}...{line[-half:]}"
