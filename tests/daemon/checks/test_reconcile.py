import copy
import json
import os
import shutil
import sys
import time
from types import SimpleNamespace

import pytest
from watching import THEIRS, alerts, has_ours, read, replace

from sprag.config import paths
from sprag.config.settings import snapshots
from sprag.core import ledger, plan_file
from sprag.core.shell.quoting import command_line
from sprag.core.stamps import stamp
from sprag.daemon.checks import error_alerts, reconcile, settle
from sprag.daemon.memory import held_memory


def test_dropped_entries_come_back_byte_for_byte(make_pass, settings):
    before = settings.read_bytes()
    replace(settings, THEIRS)
    assert any(note.startswith("Repaired") for note in make_pass().notes)
    assert settings.read_bytes() == before
    assert alerts() == {}


def test_its_own_write_is_no_reason_for_another_pass(make_pass, settings):
    replace(settings, THEIRS)
    report = make_pass()
    assert report.stamps == {path: stamp(path) for path in report.stamps}
    assert report.again_in > 600


def test_a_sound_file_is_snapshotted_and_left_alone(make_pass, settings):
    replace(settings, read(settings) | {"theme": "dark"})
    before = stamp(str(settings))
    assert make_pass().notes == []
    assert stamp(str(settings)) == before
    assert snapshots.history(settings)[-1].read() == settings.read_bytes()


@pytest.mark.parametrize(
    "raw", [b'{"model": "op', b'{"a": 1,}', b"[]", b"\0\0\0", b"[" * 500], ids=range(5)
)
def test_a_broken_file_is_reported_and_never_written(make_pass, settings, raw):
    settings.write_bytes(raw)
    make_pass()
    assert settings.read_bytes() == raw
    assert "sprag restore" in alerts()["broken"]
    replace(settings, THEIRS)
    assert alerts() == {}
    make_pass()
    assert has_ours(settings)


def test_a_file_that_is_filled_during_the_wait_is_left_for_the_next_pass(
    make_pass, settings, monkeypatch
):
    monkeypatch.setattr(settle, "BLANK_SECONDS", 600)
    monkeypatch.setattr(settle.time, "sleep", lambda _: settings.write_text('{"mod'))
    settings.write_text("")
    assert make_pass().again_in == 0
    assert settings.read_text() == '{"mod'
    assert alerts() == {}


@pytest.mark.skipif(sys.platform != "linux", reason="needs the mode of open files")
def test_an_empty_file_is_left_while_its_writer_has_it_open(make_pass, settings):
    with settings.open("w"):
        make_pass()
        assert settings.read_text() == ""
    with settings.open():
        make_pass()
    assert has_ours(settings)


def test_a_deleted_folder_is_repaired_only_once_it_is_back(make_pass, settings):
    shutil.rmtree(settings.parent)
    make_pass()
    assert not settings.parent.exists()
    settings.parent.mkdir()
    make_pass()
    assert has_ours(settings)
    assert "lost" in alerts()


def test_a_pack_that_is_off_stays_off(make_pass, settings, sprag):
    stale = settings.read_bytes()
    sprag("cohesion", "off")
    make_pass()
    assert read(settings) == THEIRS
    settings.write_bytes(stale)
    make_pass()
    assert not has_ours(settings)


def test_an_uninstall_is_not_undone(make_pass, settings, sprag):
    sprag("uninstall")
    make_pass()
    assert read(settings) == THEIRS
    assert alerts() == {}


def test_a_profile_that_was_never_set_up_is_not_written(make_pass, home, monkeypatch):
    (home / "other").mkdir()
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "other"))
    make_pass()
    assert list((home / "other").iterdir()) == []


def test_an_occupied_status_line_is_not_retaken(make_pass, settings):
    line = {"type": "command", "command": "echo mine"}
    replace(settings, THEIRS | {"statusLine": line})
    make_pass()
    assert has_ours(settings)
    assert read(settings)["statusLine"] == line


def test_drift_in_a_shared_file_is_only_reported(make_pass, sprag, project):
    shared = project / ".claude" / "settings.json"
    sprag("cohesion", "on", "--scope", "project")
    shared.write_text("{}")
    make_pass()
    assert shared.read_text() == "{}"
    assert list(alerts()) == ["drift"]
    sprag("apply")
    assert alerts() == {}


def test_the_advice_for_another_agents_shared_file_names_that_agent(make_pass, sprag, project):
    options = "--scope project --agent codex"
    sprag("cohesion", "on", *options.split())
    (project / ".codex" / "hooks.json").write_text("{}")
    make_pass()
    assert f"off {options}`" in alerts()["drift"]
    sprag("cohesion", "off", *options.split())
    make_pass()
    assert alerts() == {}


def test_drift_in_a_shared_file_ends_when_the_pack_is_turned_off(make_pass, sprag, project):
    sprag("cohesion", "on", "--scope", "project")
    (project / ".claude" / "settings.json").write_text("{}")
    make_pass()
    sprag("cohesion", "off", "--scope", "project")
    assert alerts() == {}


def test_a_local_file_is_repaired_until_its_project_is_deleted(make_pass, sprag, project, home):
    local = project / ".claude" / "settings.local.json"
    sprag("cohesion", "on", "--scope", "local")
    local.write_text("{}")
    make_pass()
    assert has_ours(local)
    os.chdir(home)
    shutil.rmtree(project)
    make_pass()
    assert not project.exists()
    assert alerts() == {}


def test_a_read_only_file_is_reported_once_and_not_retried(make_pass, settings):
    replace(settings, THEIRS)
    settings.chmod(0o444)
    assert make_pass().again_in > 600
    assert "read-only" in alerts()["unrepaired"]
    assert make_pass().notes == []
    assert read(settings) == THEIRS
    settings.chmod(0o644)
    make_pass()
    assert has_ours(settings)
    assert alerts() == {}


def test_five_repairs_in_a_minute_pause_that_file_for_a_while(
    make_pass, settings, sprag, project, monkeypatch
):
    local = project / ".claude" / "settings.local.json"
    sprag("cohesion", "on", "--scope", "local")
    for _ in range(5):
        assert alerts() == {}
        replace(settings, THEIRS)
        make_pass()
        assert has_ours(settings)
    replace(settings, THEIRS)
    local.write_text("{}")
    assert make_pass().again_in <= reconcile.PAUSE_SECONDS
    assert list(alerts()) == ["paused"]
    assert not has_ours(settings)
    assert has_ours(local)

    later = time.time() + reconcile.PAUSE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert alerts() == {}
    make_pass()
    assert has_ours(settings)
    assert alerts() == {}


def test_a_pause_shows_on_the_chip_when_the_fight_also_cost_entries(make_pass, settings, sprag):
    for _ in range(6):
        replace(settings, {})
        make_pass()
    assert list(alerts()) == ["paused", "lost", "review"]
    assert "watcher paused" in sprag("statusline", "chip").out


def test_repairs_that_are_spread_out_never_pause(make_pass, settings, monkeypatch):
    start = time.time()
    for number in range(7):
        monkeypatch.setattr(time, "time", lambda number=number: start + 20 * number)
        replace(settings, THEIRS)
        make_pass()
        assert has_ours(settings)


def test_choices_edited_by_hand_reach_the_settings_and_the_plan(make_pass, settings):
    choices = paths.choices_file()
    choices.write_text(choices.read_text().replace('"on"', '"off"'))
    make_pass()
    assert not has_ours(settings)
    assert plan_file.is_fresh(plan_file.read(str(paths.state_folder())))


@pytest.mark.parametrize("text", ["", "[packs"])
def test_half_written_choices_remove_nothing(make_pass, settings, text):
    paths.choices_file().write_text(text)
    assert str(paths.choices_file()) in make_pass().stamps
    assert has_ours(settings)


def test_old_sessions_are_pruned(make_pass):
    old, new = (ledger.Ledger(str(paths.state_folder()), name) for name in ("old", "new"))
    old.claim("rules")
    new.claim("rules")
    os.utime(old.folder, (0, 0))
    make_pass()
    assert (old.is_claimed("rules"), new.is_claimed("rules")) == (False, True)


def with_script(settings, script):
    value = read(settings)
    handler = {"type": "command", "command": command_line([sys.executable, str(script)])}
    value["hooks"]["PreToolUse"] = [{"hooks": [handler]}]
    replace(settings, value)


def test_a_new_audit_error_is_shown_until_it_is_mended(make_pass, settings):
    sound = read(settings)
    replace(settings, sound | {"model": 5})
    make_pass()
    assert "wrong-type" in alerts()["audit"]
    settings.write_text("\n\n" + json.dumps(read(settings) | {"theme": "dark"}))
    make_pass()
    assert "audit" in alerts()
    replace(settings, sound)
    assert alerts() == {}


def test_a_missing_script_is_shown_until_it_exists(make_pass, settings, home):
    with_script(settings, home / "guard.py")
    assert str(home / "guard.py") in make_pass().stamps
    assert "missing-program" in alerts()["audit"]
    (home / "guard.py").touch()
    assert "audit" not in alerts()


def test_an_error_that_was_there_from_the_start_is_not_new(settings, home):
    from sprag.daemon.worker import make_pass

    with_script(settings, home / "guard.py")
    make_pass(first=True)
    make_pass()
    assert "audit" not in alerts()


def test_a_dismissed_error_stays_dismissed(make_pass, settings, sprag, home):
    with_script(settings, home / "guard.py")
    make_pass()
    assert "missing-program" in sprag("daemon", "dismiss").out
    make_pass()
    assert alerts() == {}


def reworded(finding):
    other = copy.copy(finding)
    other.message = f"In other words. {finding.message}"
    return other


def test_a_dismissed_error_is_known_under_a_new_wording(make_pass, settings, sprag, monkeypatch):
    replace(settings, read(settings) | {"model": 5})
    make_pass()
    sprag("daemon", "dismiss")
    audit_file = error_alerts.audit_file

    def in_other_words(path, **options):
        findings = audit_file(path, **options).findings
        return SimpleNamespace(findings=[reworded(finding) for finding in findings])

    monkeypatch.setattr(error_alerts, "audit_file", in_other_words)
    make_pass()
    assert alerts() == {}
    replace(settings, read(settings) | {"env": 5})
    make_pass()
    assert "In other words." in alerts()["audit"] and "`env`" in alerts()["audit"]


@pytest.mark.parametrize(("errors", "is_shown"), [({"model": 5}, False), ({"env": 5}, True)])
def test_errors_accepted_by_the_first_release_stay_so(make_pass, settings, errors, is_shown):
    replace(settings, read(settings) | {"model": 5} | errors)
    with held_memory() as memory:
        memory.files[str(settings)].old_errors = ["f34e22662eb0050a.1"]
    make_pass()
    assert ("audit" in alerts()) == is_shown
