"""What each session has been given. It holds counts and verdicts, never prompt text.

A session is a folder. A claim is a file in it, created exclusively, so that of several
simultaneous hooks exactly one wins. The journal lists what happened, a line each.
"""

from __future__ import annotations

import os
import time
import zlib

from . import fast_json, held_files
from .appending import append
from .held_files import HOOK_SECONDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FOLDER = os.path.join("ledger", "v1")
KEEP_SECONDS = 30 * 24 * 3600  # as long as the client keeps a session that can be resumed

# What the journal records.
FULL = "full"
PART = "part"  # of a rulebook whose last part is still to come
CHECKLIST = "checklist"
REARMED = "rearmed"
SURE = "sure"
LIKELY = "likely"

_JOURNAL = "journal"
_RAN = "ran"
_FINDING, _SENT_BACK = "f", "b"  # A score has a letter for each, so that adding is one append.
_PLAIN = frozenset("abcdefghijklmnopqrstuvwxyz0123456789-")


def fingerprint(data: str | bytes) -> str:
    """A short file name that stands for `data`."""
    raw = data.encode("utf-8", "surrogatepass") if isinstance(data, str) else data
    return f"{zlib.crc32(raw):08x}{zlib.adler32(raw):08x}"


def rules_prefix(pack: str) -> str:
    """How the claims on the parts of a pack's rules begin."""
    return f"rules.{pack}."


class Ledger:
    """One session's record. Methods that write raise OSError if they cannot; reads never do."""

    def __init__(self, state: str, session: str) -> None:
        is_plain = len(session) <= 64 and _PLAIN.issuperset(session)
        self.session = session if is_plain else "_" + fingerprint(session)
        self.folder = os.path.join(state, FOLDER, self.session or "_")

    def claim(self, name: str, holder: str = "") -> bool:
        """True for the first caller only."""
        try:
            self._write(name, os.O_EXCL, holder)
        except FileExistsError:
            return False
        return True

    def holder(self, name: str) -> str:
        """Who made a claim."""
        for _ in range(50):
            if holder := self._read(name):
                return holder
            time.sleep(0.002)  # The winner has created the file and not yet written to it.
        return ""

    def is_claimed(self, name: str) -> bool:
        return os.path.exists(os.path.join(self.folder, name))

    def has_any(self, prefix: str) -> bool:
        """Whether the name of a claim or a note starts with `prefix`."""
        return any(name.startswith(prefix) for name in _names(self.folder))

    def lock(self, name: str) -> None:
        """Waits a moment at most, as the hook that has the lock may have been killed."""
        for _ in range(100):
            if self.claim(f"lock.{name}"):
                return
            time.sleep(0.005)

    def unlock(self, name: str) -> None:
        self._delete(f"lock.{name}")

    def release(self, prefix: str | tuple[str, ...]) -> None:
        """Gives up every claim whose name starts with `prefix`."""
        for name in _names(self.folder):
            if name.startswith(prefix):
                self._delete(name)

    def note_run(self) -> None:
        """Proof that the client starts our hooks. The time is the file's own."""
        self._write(_RAN, 0, "")
        os.utime(os.path.join(self.folder, _RAN))

    def last_run(self) -> float | None:
        """An earlier release's hooks leave only the journal."""
        for name in (_RAN, _JOURNAL):
            try:
                return os.path.getmtime(os.path.join(self.folder, name))
            except OSError:
                pass
        return None

    def record(self, pack: str, what: str) -> None:
        self._append(_JOURNAL, f"{int(time.time())} {pack} {what}\n")

    def history(self, pack: str) -> list[tuple[int, str]]:
        """When what happened for `pack`, oldest first."""
        rows = (line.split(" ") for line in self._read(_JOURNAL).splitlines())
        return [
            (int(r[0]), r[2]) for r in rows if len(r) == 3 and r[1] == pack and r[0].isdecimal()
        ]

    def last_given(self, pack: str) -> str:
        """FULL, PART or REARMED, whichever came last. Empty before any of them."""
        kinds = (FULL, PART, REARMED)
        return next((what for _, what in reversed(self.history(pack)) if what in kinds), "")

    def in_dialect(self, pack: str) -> bool:
        """One `likely` prompt may be a false fire. A `sure` one, or a second, is not."""
        events = [what for _, what in self.history(pack)]
        return SURE in events or events.count(LIKELY) > 1

    def is_dialect_turn(self, pack: str) -> bool:
        """Whether the latest real prompt was in dialect."""
        return self.read_note(f"turn.{pack}").get("dialect") is True

    def note_turn(self, pack: str, is_dialect: bool) -> None:
        if is_dialect != self.is_dialect_turn(pack):
            self.write_note(f"turn.{pack}", {"dialect": is_dialect})

    def add_to_score(self, pack: str, findings: int, sent_back: int) -> None:
        if findings or sent_back:
            self._append(f"score.{pack}", _FINDING * findings + _SENT_BACK * sent_back)

    def score(self, pack: str) -> tuple[int, int]:
        """The findings that were reported, and the replies and cards that were sent back."""
        letters = self._read(f"score.{pack}")
        return letters.count(_FINDING), letters.count(_SENT_BACK)

    def write_note(self, name: str, note: dict[str, Any]) -> None:
        draft = f"draft.{os.getpid()}"
        self._write(draft, os.O_TRUNC, fast_json.dumps(note))
        try:
            held_files.replace(self._to_write(draft), self._to_write(f"{name}.json"), HOOK_SECONDS)
        except OSError:
            self._delete(draft)
            raise

    def read_note(self, name: str) -> dict[str, Any]:
        return fast_json.read_object(os.path.join(self.folder, f"{name}.json"))

    def has_note(self, name: str) -> bool:
        return self.is_claimed(f"{name}.json")

    def delete_note(self, name: str) -> None:
        self._delete(f"{name}.json")

    def _delete(self, name: str) -> None:
        held_files.delete(os.path.join(self.folder, name), HOOK_SECONDS)

    def _read(self, name: str) -> str:
        try:
            raw = held_files.read_bytes(os.path.join(self.folder, name), HOOK_SECONDS)
        except OSError:
            return ""
        return raw.decode("utf-8", "replace")

    def _to_write(self, name: str) -> str:
        if not self.session:
            raise OSError("the hook input has no session id")
        return os.path.join(self.folder, name)

    def _append(self, name: str, text: str) -> None:
        append(self._to_write(name), text.encode("utf-8", "replace"))

    def _write(self, name: str, flag: int, text: str) -> None:
        path = self._to_write(name)
        try:
            descriptor = held_files.open_to_write(path, flag, HOOK_SECONDS)
        except FileNotFoundError:
            os.makedirs(self.folder, 0o700, exist_ok=True)
            descriptor = held_files.open_to_write(path, flag, HOOK_SECONDS)
        try:
            raw = text.encode("utf-8", "replace")
            while raw:
                raw = raw[os.write(descriptor, raw) :]
        finally:
            os.close(descriptor)


def recent(state: str) -> list[tuple[float, Ledger]]:
    """Every session with the time of its last activity, latest first."""
    sessions = []
    for name in _names(os.path.join(state, FOLDER)):
        ledger = Ledger(state, "")
        ledger.session, ledger.folder = name, os.path.join(state, FOLDER, name)
        try:
            sessions.append((os.lstat(ledger.folder).st_mtime, ledger))
        except OSError:
            continue  # another process pruned it
    return sorted(sessions, key=lambda session: -session[0])


def prune(state: str) -> None:
    """Forgets sessions that have been idle for `KEEP_SECONDS`."""
    limit = time.time() - KEEP_SECONDS
    for last_active, ledger in recent(state):
        try:
            is_idle = last_active < limit or _holds_only_older(ledger.folder, limit)
            if is_idle and not os.path.islink(ledger.folder):
                ledger.release("")
                os.rmdir(ledger.folder)
        except OSError:
            continue


def prune_daily(state: str) -> bool:
    """For the hooks, which cannot look at every session on every call. True if it was due."""
    stamp = os.path.join(state, "ledger", "pruned")
    try:
        if not os.path.exists(stamp) or os.path.getmtime(stamp) < time.time() - 24 * 3600:
            with open(stamp, "wb"):
                os.utime(stamp)
            prune(state)
            return True
    except OSError:
        pass
    return False


def _holds_only_older(folder: str, limit: float) -> bool:
    """A folder also looks new after a copy, or after `off` has released a claim in it."""
    names = _names(folder)
    return bool(names) and all(os.lstat(os.path.join(folder, n)).st_mtime < limit for n in names)


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
