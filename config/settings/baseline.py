"""What the user last accepted in one file. `sprag review` compares the file with it."""

from collections.abc import Set
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from ...core.records import read_record
from .. import files
from ..dry_run import is_dry_run
from ..paths import is_absent, state_folder
from .facts import Fact

VERSION = 1
_MOST_DIGESTS = 2000
_DIGEST_LISTS = ("seen", "taken_out", "hidden")


@dataclass(frozen=True)
class Baseline:
    """The lists hold digests of facts. They keep a write of ours from accepting another's work."""

    facts: frozenset[Fact] = frozenset()
    seen: tuple[str, ...] = ()  # were in the file without being accepted
    taken_out: tuple[str, ...] = ()  # hooks that a command took out before they were accepted
    hidden: tuple[str, ...] = ()  # hooks that lay under a repeated key at first sight
    link: str = ""  # where the file led, if that was outside its project
    is_ignored: bool | None = None  # by the client; None until a review has looked
    is_damaged: bool = False  # the record cannot be read, so nothing counts as accepted
    missed: tuple[str, ...] = ()  # are accepted, and someone else once took them out of the file

    def having_seen(self, facts: Set[Fact]) -> Self:
        seen = with_digests(self.seen, facts - self.facts)
        return replace(self, seen=seen, missed=with_digests(self.missed, self.facts - facts))

    def after_acceptance(self) -> Self:
        """A change that was undone before is not accepted, and a snapshot may still hold it."""
        accepted = {fact.digest for fact in self.facts}
        return replace(
            self,
            seen=tuple(digest for digest in self.seen if digest not in accepted),
            taken_out=tuple(digest for digest in self.taken_out if digest not in accepted),
            missed=tuple(digest for digest in self.missed if digest in accepted),
        )


def with_digests(digests: tuple[str, ...], facts: Set[Fact]) -> tuple[str, ...]:
    new = sorted({fact.digest for fact in facts}.difference(digests))
    return (*digests, *new)[-_MOST_DIGESTS:]


def review_folder() -> Path:
    return state_folder() / "review"


def baseline_file(name: str) -> Path:
    """`name` is the path that the client uses: a baseline must outlive a change of its link."""
    return review_folder() / "files" / f"{files.key_for(Path(name))}.json"


def read_baseline(name: str) -> Baseline | None:
    """None before the first sight. Raises SpragError for the record of a newer sprag."""
    if is_absent(baseline_file(name)):
        return None
    record = read_record(baseline_file(name), VERSION)
    try:
        seen, taken_out, hidden = (tuple(map(str, record[key])) for key in _DIGEST_LISTS)
        facts = frozenset(map(_read_fact, record["facts"]))
        link, missed = str(record["link"]), tuple(map(str, record.get("missed", ())))
        return Baseline(facts, seen, taken_out, hidden, link, record["is_ignored"], missed=missed)
    except (KeyError, TypeError, ValueError):
        return Baseline(is_damaged=True)


def save_baseline(name: str, baseline: Baseline) -> None:
    """The caller holds the store's lock on the file."""
    fields = {**vars(baseline), "facts": sorted(baseline.facts)}
    del fields["is_damaged"]
    save_privately(baseline_file(name), {"path": name, **fields})


def note_link(path: Path) -> None:
    """Lets a write under another name of the same file find the baseline of `path`."""
    if files.real_path(path) != path and str(path) not in _linked_names():
        with files.locked("review-links"):
            save_privately(_links_file(), {"names": sorted({*_linked_names(), str(path)})})


def other_names(path: Path) -> set[str]:
    """Those under which the same file may have a baseline."""
    real = files.real_path(path)
    names = {name for name in _linked_names() if files.real_path(Path(name)) == real}
    return {str(real), *names} - {str(path)}


def save_privately(file: Path, fields: dict[str, Any]) -> None:
    """A command may hold a secret, so only the owner gets into the folder."""
    if is_dry_run():
        return
    with files.locked("review-records"):  # so that no living writer's staged copy is removed
        try:
            review_folder().mkdir(0o700, parents=True, exist_ok=True)
            file.parent.mkdir(0o700, exist_ok=True)
            files.remove_staged(file)
        except OSError as error:
            raise files.write_error(file, error) from None
        files.write_atomically(file, files.record_bytes(VERSION, fields, indent=None))


def _read_fact(stored: Any) -> Fact:
    path, text, is_item = stored
    fact = Fact(tuple(map(str, path)), text, bool(is_item))
    value = fact.value  # Raises for text that is no JSON.
    if not fact.path or (fact.is_hook and not (isinstance(value, dict) and "matcher" in value)):
        raise ValueError(text)
    return fact


def _links_file() -> Path:
    return review_folder() / "links.json"


def _linked_names() -> list[str]:
    names = read_record(_links_file(), VERSION).get("names")
    return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []
