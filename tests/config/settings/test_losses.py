import re

import pytest
from settings_samples import load, save

from sprag.config.settings import losses, snapshots
from sprag.config.settings.losses import loss_notice
from sprag.config.settings.snapshot_record import Cause, Origin

OWN = {"model": "opus", "permissions": {"deny": ["Read(.env)"]}}


@pytest.fixture
def settings(sprag, settings_path):
    settings_path.parent.mkdir(exist_ok=True)
    save(settings_path, OWN)
    assert sprag("cohesion", "on").code == 0
    return settings_path


@pytest.mark.parametrize("wipe", [lambda path: save(path, {"theme": "dark"}), lambda p: p.unlink()])
def test_a_loss_outlasts_the_repair_and_ends_when_the_advice_is_followed(sprag, settings, wipe):
    wipe(settings)
    notice = loss_notice(settings)
    assert "lost 2 entries (model; permissions.deny: Read(.env))" in notice
    sprag("apply")
    assert loss_notice(settings) == notice
    sprag(*re.search("`sprag (.*)`", notice)[1].split())
    assert loss_notice(settings) == ""
    assert load(settings).items() >= OWN.items()


def test_only_what_is_still_missing_is_named_and_only_for_a_day(sprag, settings, monkeypatch):
    save(settings, {})
    sprag("apply")
    save(settings, load(settings) | {"model": "sonnet"})
    assert "lost 1 entry (permissions.deny" in loss_notice(settings)
    monkeypatch.setattr(losses, "NOTICE_SECONDS", 0)
    assert loss_notice(settings) == ""


def test_an_edit_that_keeps_our_entries_is_no_loss(sprag, settings):
    save(settings, {key: value for key, value in load(settings).items() if key != "model"})
    assert loss_notice(settings) == ""
    sprag("cohesion", "off")
    assert loss_notice(settings) == ""


@pytest.mark.parametrize("content", [OWN, b'{"model": '])
def test_dropping_ours_alone_or_breaking_the_file_is_no_loss(settings, content):
    save(settings, content)
    assert loss_notice(settings) == ""


@pytest.mark.parametrize(("origin", "is_told"), [(Origin.WATCHED, False), (Origin.FOUND, True)])
def test_what_the_watcher_saw_is_left_to_its_alert(settings, origin, is_told):
    snapshots.take(settings, save(settings, {}), Cause("in any words", origin))
    assert bool(loss_notice(settings)) == is_told


def test_status_and_apply_both_name_the_loss(sprag, settings):
    save(settings, {})
    for command in ("status", "apply", "status"):
        assert "was overwritten and lost 2 entries" in sprag(command).out
