from packs import write_pack
from running import registered_handlers

from sprag.config import paths


def test_removes_ours_from_every_target_and_nothing_else(
    sprag, home, project, settings_path, monkeypatch
):
    original = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "x"}]}]}}'
    settings_path.write_text(original)
    for scope in ("user", "project", "local"):
        sprag("korean", "on", "--scope", scope)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    sprag("bern", "on")
    monkeypatch.chdir(home)
    assert "-" in sprag("uninstall", "--dry-run").out and (home / "work").exists()
    assert sprag("uninstall").code == 0
    assert settings_path.read_text() == original
    assert not (home / "work").exists() and not (project / ".claude").exists()


def test_a_broken_file_that_was_never_ours_is_no_obstacle(sprag, project):
    (project / ".claude").mkdir()
    (project / ".claude/settings.local.json").write_text("{,")
    assert sprag("uninstall").code == 0


def test_a_colleagues_shared_entries_stay_and_are_named(sprag, project):
    sprag("korean", "on", "--scope", "project")
    paths.choices_file().unlink(), (paths.state_folder() / "targets.json").unlink()
    assert "shared settings still call sprag" in sprag("uninstall").out
    assert registered_handlers(project / ".claude/settings.json")


def test_a_reinstall_brings_the_chosen_packs_back(sprag, settings_path):
    sprag("korean", "on"), sprag("uninstall"), sprag("install")
    assert "SessionStart" in registered_handlers(settings_path)


def test_the_kept_choices_are_not_drift_and_bring_nothing_back(sprag, settings_path):
    sprag("korean", "on"), sprag("bern", "on"), sprag("uninstall")
    for command in ("status", "bern off", "korean lint off"):
        assert sprag(*command.split()).code == 0
        assert not settings_path.exists()
        assert sprag("status", "--json").json["drift"] is False
    sprag("apply")
    assert "SessionStart" in registered_handlers(settings_path)
    settings_path.write_text("{}")
    assert sprag("status", "--json").json["drift"] is True


def test_entries_that_were_put_back_by_hand_still_follow_off(sprag, settings_path):
    sprag("korean", "on")
    installed = settings_path.read_bytes()
    sprag("uninstall")
    settings_path.parent.mkdir(exist_ok=True)
    settings_path.write_bytes(installed)
    sprag("korean", "off")
    assert "sprag" not in settings_path.read_text()


def test_purge_leaves_only_the_users_own_packs(sprag, hook, home):
    folder = write_pack("plain")
    sprag("korean", "on"), hook("SessionStart.startup"), sprag("hook", "Stop", stdin="?")
    assert sprag("uninstall", "--purge").code == 0
    assert {path.parent for path in home.rglob("*") if path.is_file()} == {folder}
    # On macOS and Windows the packs are in that folder.
    assert paths.state_folder().exists() == folder.is_relative_to(paths.state_folder())


def test_purge_keeps_the_snapshots_while_a_file_could_not_be_cleaned(sprag, settings_path):
    sprag("korean", "on")
    settings_path.write_text(settings_path.read_text()[:-5])
    assert sprag("uninstall", "--purge").code == 1
    assert (paths.state_folder() / "snapshots").exists()
