import re

import pytest
from running import hook_command, payload, spawn
from systems import has_mode
from watching import THEIRS, alerts, has_ours, read, replace

from sprag.config import paths
from sprag.daemon.checks import loss_alerts, reconcile


def without(key):
    return {name: value for name, value in THEIRS.items() if name != key}


def follow_advice(sprag):
    command = re.search("`sprag (restore[^`]*)`", alerts()["lost"])[1]
    assert sprag(*command.split()).code == 0


@pytest.mark.parametrize(
    "stale",
    [without("model"), without("hooks"), THEIRS | {"permissions": {"deny": ["Read(.env)"]}}, {}],
)
def test_a_loss_is_shown_until_it_is_restored_even_with_no_pass(make_pass, settings, sprag, stale):
    before = read(settings)
    replace(settings, stale)
    make_pass()
    assert has_ours(settings)
    assert read(settings) != before
    replace(settings, read(settings) | {"theme": "dark"})
    follow_advice(sprag)
    assert alerts() == {}
    assert read(settings)["permissions"] == before["permissions"]
    assert read(settings)["theme"] == "dark"


@pytest.mark.parametrize("wipe", [lambda path: path.write_text(""), lambda path: path.unlink()])
def test_a_wiped_file_gets_our_entries_and_a_plain_restore_brings_the_rest(
    make_pass, settings, sprag, wipe
):
    before = settings.read_bytes()
    wipe(settings)
    make_pass()
    assert has_ours(settings)
    assert "model" not in read(settings)
    assert "4 entries" in alerts()["lost"]
    sprag("restore")
    assert settings.read_bytes() == before
    assert alerts() == {}


def test_status_and_the_chip_name_restore(make_pass, settings, sprag):
    replace(settings, {})
    make_pass()
    assert "sprag restore" in sprag("status").out
    assert "sprag restore" in sprag("daemon", "status").out
    assert "sprag restore" in spawn(hook_command("statusline"), payload("statusLine")).out


def test_an_edit_that_leaves_ours_alone_is_no_loss(make_pass, settings):
    edited = read(settings)
    del edited["model"], edited["permissions"]
    replace(settings, edited)
    make_pass()
    assert list(alerts()) == ["review"]
    replace(settings, {"hooks": THEIRS["hooks"]})
    make_pass()
    assert list(alerts()) == ["review"]


def test_restoring_an_older_snapshot_is_no_loss(make_pass, settings, sprag):
    first = sprag("history", "--json").json["snapshots"][-1]["id"]
    replace(settings, read(settings) | {"theme": "dark"})
    make_pass()
    sprag("restore", first)
    make_pass()
    assert alerts() == {}


def test_a_loss_is_seen_across_a_broken_state(make_pass, settings):
    settings.write_text("{")
    make_pass()
    replace(settings, without("model"))
    make_pass()
    assert "(model)" in alerts()["lost"]


def test_a_second_overwrite_during_the_repair_is_noticed(make_pass, settings, monkeypatch):
    repair = reconcile.repair

    def overwritten_first(*arguments):
        replace(settings, without("model"))
        return repair(*arguments)

    monkeypatch.setattr(reconcile, "repair", overwritten_first)
    replace(settings, THEIRS)
    make_pass()
    assert "(model)" in alerts()["lost"]


def test_the_chip_does_not_pass_for_a_lost_status_line(make_pass, settings, sprag):
    line = {"type": "command", "command": "echo mine"}
    replace(settings, read(settings) | {"statusLine": line})
    make_pass()
    replace(settings, THEIRS)
    make_pass()
    assert "statusLine" in read(settings)
    follow_advice(sprag)
    assert alerts() == {}
    assert read(settings)["statusLine"] == line


def test_an_entry_that_came_back_can_be_removed_on_purpose(make_pass, settings, sprag):
    replace(settings, without("model"))
    make_pass()
    repaired = read(settings)
    follow_advice(sprag)
    make_pass()
    replace(settings, repaired)
    make_pass()
    assert alerts() == {}


def test_the_chips_advice_holds_after_later_edits(make_pass, settings, sprag):
    replace(settings, without("model"))
    make_pass()
    for key in ("theme", "language"):
        replace(settings, read(settings) | {key: "x"})
        make_pass()
    assert "To keep both" in sprag("restore").out
    assert read(settings)["model"] == THEIRS["model"]
    assert alerts() == {}


def test_an_old_alert_does_not_take_a_broken_file_further_back(make_pass, settings, sprag):
    replace(settings, without("model") | {"theme": "dark"})
    make_pass()
    latest = settings.read_bytes()
    settings.write_text("{")
    sprag("restore")
    assert settings.read_bytes() == latest


def test_a_deleted_file_comes_back_for_its_owner_alone(make_pass, settings):
    settings.unlink()
    make_pass()
    assert has_mode(settings, 0o600)


def test_an_intended_loss_can_be_dismissed(make_pass, settings, sprag):
    replace(settings, {})
    make_pass()
    assert "Would clear" in sprag("daemon", "dismiss", "--dry-run").out
    assert "lost" in alerts()
    sprag("daemon", "dismiss")
    assert alerts() == {}
    make_pass(first=True)
    assert alerts() == {}
    assert "no warning to clear" in sprag("daemon", "dismiss").out


def test_a_run_of_losses_is_bounded_and_keeps_the_first(make_pass, settings, sprag):
    replace(settings, {})
    for number in range(loss_alerts.MAX_LOSSES + 2):
        make_pass(first=True)
        replace(settings, {f"key{number}": 1})
    shown = sprag("daemon", "status", "--json").json["alerts"]
    assert len(shown) == loss_alerts.MAX_LOSSES
    assert any("model" in alert["message"] for alert in shown)


def test_lost_secrets_stay_out_of_the_watchers_files(make_pass, settings):
    replace(settings, read(settings) | {"env": {"DB": "hunter2"}})
    make_pass()
    replace(settings, THEIRS)
    notes = make_pass().notes
    assert "env.DB" in alerts()["lost"]
    kept = [path.read_text() for path in (paths.state_folder() / "watcher").iterdir()]
    assert "hunter2" not in "".join(kept + notes)


def test_the_snapshot_that_an_alert_names_is_kept(make_pass, settings, sprag, monkeypatch):
    monkeypatch.setattr("sprag.config.settings.retention.RECENT", 3)
    replace(settings, without("model"))
    make_pass()
    for number in range(4):
        replace(settings, read(settings) | {"edit": number})
        make_pass()
    follow_advice(sprag)
    assert read(settings)["model"] == THEIRS["model"]
