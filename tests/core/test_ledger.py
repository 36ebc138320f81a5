import os
import stat
import time
from pathlib import Path

import pytest
from systems import needs_modes, needs_symlinks

from sprag.core import folders, ledger
from sprag.core.ledger import Ledger

DAY = 24 * 3600


@pytest.fixture
def state(tmp_path):
    return str(tmp_path / "state")


def aged(path, days):
    os.utime(path, (time.time() - days * DAY,) * 2)


def session(state, name, idle_days=0):
    record = Ledger(state, name)
    record.claim("rules")
    aged(record.folder, idle_days)
    return record


def test_a_claim_is_won_once_until_it_is_released(state):
    record = Ledger(state, "s")
    assert not record.is_claimed("a.1")
    assert [record.claim(name) for name in ("a.1", "a.1", "b.1")] == [True, False, True]
    record.release("a.")
    assert (record.is_claimed("a.1"), record.is_claimed("b.1")) == (False, True)
    assert record.claim("a.1") is True


def test_the_holder_is_the_first_claimant(state):
    record = Ledger(state, "s")
    record.claim("event", "first"), record.claim("event", "second")
    assert record.holder("event") == "first"


def test_the_holder_is_awaited_while_it_writes(state, monkeypatch):
    record = Ledger(state, "s")
    record.claim("event")
    monkeypatch.setattr(time, "sleep", lambda _: Path(record.folder, "event").write_text("slow"))
    assert record.holder("event") == "slow"


def test_a_holder_that_never_writes_costs_a_tenth_of_a_second(state, monkeypatch):
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    assert Ledger(state, "s").holder("unclaimed") == ""
    assert sum(pauses) == pytest.approx(0.1, abs=0.01)


def test_two_hooks_may_create_the_session_at_once(state, monkeypatch):
    def lose_the_race(*arguments, **options):
        monkeypatch.setattr(os, "makedirs", makedirs)
        Ledger(state, "s").claim("theirs")
        makedirs(*arguments, **options)

    makedirs = os.makedirs
    monkeypatch.setattr(os, "makedirs", lose_the_race)
    assert Ledger(state, "s").claim("ours")


@pytest.mark.parametrize(
    "name", ["../../x", "/etc/x", "..", "a\0b", "A", "한글", "x" * 65, "\ud800"]
)
def test_a_session_id_is_never_a_path(state, name):
    record = Ledger(state, name)
    assert record.claim("rules")
    assert os.listdir(Path(state, "ledger", "v1")) == ["_" + ledger.fingerprint(name)]


def test_a_plain_id_names_its_folder_and_odd_ids_stay_apart(state):
    assert Ledger(state, "x" * 64).session == "x" * 64
    assert Ledger(state, "a/b").folder != Ledger(state, "a_b").folder


def test_without_an_id_nothing_is_shared(state):
    with pytest.raises(OSError, match="no session id"):
        Ledger(state, "").claim("rules")
    assert Ledger(state, "").history("bern") == []


@needs_modes
def test_files_are_for_the_owner_only(state):
    record = session(state, "s")
    assert stat.S_IMODE(os.stat(record.folder).st_mode) == 0o700
    record.claim("later")
    assert {stat.S_IMODE(file.stat().st_mode) for file in Path(record.folder).iterdir()} == {0o600}


def test_history_is_per_pack_in_order_and_skips_damage(state):
    record = Ledger(state, "s")
    start = int(time.time())
    record.record("bern", ledger.FULL), record.record("korean", ledger.FULL)
    with open(Path(record.folder, "journal"), "ab") as journal:
        journal.write(b"\xff\xfe\nsoon bern full\n1 bern\n1 bern full extra\n")
    record.record("bern", ledger.CHECKLIST)
    history = record.history("bern")
    assert [what for _, what in history] == ["full", "checklist"]
    assert all(start <= when <= time.time() for when, _ in history)


@pytest.mark.parametrize(
    ("verdicts", "expected"),
    [([], False), (["likely"], False), (["likely", "likely"], True), (["sure"], True)],
)
def test_a_session_is_in_dialect_after_one_sure_prompt_or_two_likely_ones(
    state, verdicts, expected
):
    record = Ledger(state, "s")
    for name in verdicts:
        record.record("bern", name)
    assert (record.in_dialect("bern"), record.in_dialect("other")) == (expected, False)


def test_the_latest_prompt_says_whether_the_turn_is_in_dialect(state):
    record = Ledger(state, "s")
    for is_dialect in (False, True, True, False, False):
        record.note_turn("bern", is_dialect)
        assert record.is_dialect_turn("bern") is is_dialect
        assert not record.is_dialect_turn("other")


def test_a_turn_like_the_last_is_not_written(state):
    Ledger(state, "s").note_turn("bern", False)
    assert not os.path.exists(state)


@pytest.mark.parametrize("last", [ledger.FULL, ledger.PART, ledger.REARMED])
def test_last_given_looks_past_verdicts_and_checklists(state, last):
    record = Ledger(state, "s")
    assert record.last_given("bern") == ""
    for what in (ledger.FULL, ledger.REARMED, last, ledger.SURE, ledger.CHECKLIST):
        record.record("bern", what)
    assert record.last_given("bern") == last


def test_a_note_is_replaced_whole(state):
    record = Ledger(state, "s")
    assert record.read_note("turn") == {}
    record.write_note("turn", {"long": "x" * 50})
    record.write_note("turn", {"dialect": True})
    assert record.read_note("turn") == {"dialect": True}
    assert os.listdir(record.folder) == ["turn.json"]


def test_recent_lists_the_latest_first(state):
    for name, days in (("b", 2), ("c", 1), ("Odd", 3)):
        session(state, name, days)
    found = [record for _, record in ledger.recent(state)]
    assert [record.session for record in found] == ["c", "b", "_" + ledger.fingerprint("Odd")]
    assert all(record.is_claimed("rules") for record in found)


def test_recent_passes_over_a_session_that_was_just_pruned(state, monkeypatch):
    session(state, "kept")
    monkeypatch.setattr(os, "listdir", lambda _: ["gone", "kept"])
    assert [record.session for _, record in ledger.recent(state)] == ["kept"]


def test_without_a_ledger_there_are_no_sessions(state):
    assert ledger.recent(state) == []


def test_sessions_idle_for_thirty_days_are_pruned(state):
    session(state, "old", 30.01), session(state, "older", 90), session(state, "kept", 29.99)
    ledger.prune(state)
    assert [record.session for _, record in ledger.recent(state)] == ["kept"]


def test_a_session_is_idle_when_all_its_files_are_old(state):
    for name in ("idle", "active"):
        aged(Path(session(state, name).folder, "rules"), 40)
    Ledger(state, "active").record("bern", ledger.CHECKLIST)
    session(state, "starting").release("")
    ledger.prune(state)
    assert {record.session for _, record in ledger.recent(state)} == {"active", "starting"}


@needs_symlinks
def test_pruning_follows_no_link_and_gets_past_an_obstacle(state, tmp_path):
    stuck = Ledger(state, "stuck")
    Path(stuck.folder, "folder").mkdir(parents=True)
    aged(stuck.folder, 40), session(state, "old", 50)
    (tmp_path / "precious").write_text("")
    link = Path(state, "ledger", "v1", "link")
    link.symlink_to(tmp_path)
    os.utime(link, (0, 0), follow_symlinks=False)
    ledger.prune(state)
    assert (tmp_path / "precious").exists()
    assert sorted(os.listdir(link.parent)) == ["link", "stuck"]


def test_hooks_prune_once_a_day(state):
    ledger.prune_daily(state)
    first = session(state, "first", 40)
    ledger.prune_daily(state)
    assert not first.is_claimed("rules")
    second = session(state, "second", 40)
    for days, is_kept in ((0.99, True), (1.01, False)):
        aged(Path(state, "ledger", "pruned"), days)
        ledger.prune_daily(state)
        assert second.is_claimed("rules") is is_kept


def test_a_hook_prunes_without_the_watcher(sprag, hook):
    old = session(folders.state(), "old", 40)
    sprag("korean", "on")
    hook("SessionStart.startup")
    assert not os.path.exists(old.folder)
