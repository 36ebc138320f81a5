"""`--scope profile`: a choice for one CLAUDE_CONFIG_DIR."""

import pytest
from running import registered_handlers
from systems import make_link, native
from watching import has_ours, replace

from sprag.config import paths
from sprag.daemon.worker import make_pass

PROFILE = ("--scope", "profile")


@pytest.fixture
def use(home, monkeypatch):
    """Switches to a profile, and returns its settings file."""

    def switch(name):
        (home / name).mkdir(exist_ok=True)
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / name))
        return home / name / "settings.json"

    return switch


@pytest.fixture
def is_on(sprag, hook, tmp_path_factory):
    """By the hook. `status` and the chip have to agree, and to find nothing wrong."""

    def check():
        said = sprag("status", "--json").json
        session = tmp_path_factory.mktemp("session").name
        is_given = bool(hook("SessionStart.startup", session_id=session).context)
        assert said["problems"] == []
        assert said["packs"]["cohesion"]["registered"] is is_given
        assert bool(sprag("statusline", stdin="{}").out) is is_given
        return is_given

    return check


@pytest.mark.parametrize("words", [("cohesion", "on"), ("install", "--with", "cohesion")])
def test_on_holds_in_that_profile_alone(sprag, use, is_on, words):
    usual, work = use(".claude"), use("work")
    assert native("is on in the profile ~/work.") in sprag(*words, *PROFILE).out
    assert is_on() and sprag("cohesion", "--json").json["decided_by"] == "profile"
    use(".claude")
    assert not is_on()
    assert sprag("apply").code == 0
    assert has_ours(work) and not usual.exists()


def test_off_gives_back_the_bytes_while_another_profile_keeps_its_pack(sprag, use, is_on):
    use("other")
    sprag("cohesion", "on", *PROFILE)
    work = use("work")
    work.write_text('{"model": "opus"}')
    sprag("cohesion", "on", *PROFILE)
    assert native("still on in the profile ~/other") in sprag("cohesion", "off", *PROFILE).out
    assert work.read_text() == '{"model": "opus"}' and not is_on()
    use("other")
    assert is_on()


@pytest.mark.parametrize("form", ["--portable", "--no-portable"])
def test_off_overrides_the_users_on_until_a_plain_on(sprag, use, form):
    usual = use(".claude")
    sprag("cohesion", "on", form)
    work = use("work")
    sprag("cohesion", "on"), sprag("cohesion", "off", *PROFILE)
    make_pass()
    assert has_ours(usual) and not has_ours(work)
    assert sprag("cohesion", "--json").json["state"] == "off"
    sprag("cohesion", "on")
    assert has_ours(work) and sprag("cohesion", "--json").json["decided_by"] == "user"


def test_a_plain_off_ends_it_but_an_off_for_the_user_does_not(sprag, use, is_on):
    use("work")
    sprag("cohesion", "on", *PROFILE)
    assert "--scope profile" in sprag("cohesion", "off", "--scope", "user").out
    assert is_on()
    sprag("cohesion", "off")
    assert not is_on()


def test_a_projects_choice_is_narrower(sprag, use, is_on, home, monkeypatch):
    use("work")
    sprag("cohesion", "on", *PROFILE), sprag("cohesion", "off", "--scope", "local")
    assert not is_on()
    monkeypatch.chdir(home)
    assert is_on()


def test_the_usual_profile_is_the_same_under_every_name(sprag, is_on, home, monkeypatch):
    sprag("cohesion", "on", *PROFILE)
    make_link(home / "link", home / ".claude")
    for name in ("~/.claude/", str(home / "link")):
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", name)
        assert is_on()


def test_profiles_that_share_a_settings_file_keep_their_own_choices(sprag, use, is_on):
    usual = use(".claude")
    sprag("cohesion", "on")
    make_link(use("work"), usual)
    sprag("cohesion", "off", *PROFILE)
    assert not is_on()
    use(".claude")
    assert is_on()


def test_the_watcher_repairs_each_profile_by_its_own_choices(sprag, use):
    work = use("work")
    sprag("korean", "on", *PROFILE)
    usual = use(".claude")
    sprag("cohesion", "on", *PROFILE)
    before = [registered_handlers(path) for path in (work, usual)]
    replace(work, {"model": "opus"}), replace(usual, {"model": "opus"})
    make_pass()
    assert [registered_handlers(path) for path in (work, usual)] == before
    assert before[0] != before[1]


def test_a_choice_by_hand_is_applied_and_edited_where_it_stands(sprag, use, home):
    (home / "work").mkdir()
    paths.config_folder().mkdir(parents=True)
    paths.choices_file().write_text('[profiles."~/work"]\nCohesion = "on"\n')
    sprag("apply")
    assert has_ours(use("work"))
    sprag("cohesion", "off", *PROFILE)
    assert paths.choices_file().read_text() == '[profiles."~/work"]\nCohesion = "off"\n'


def test_a_wrong_value_names_its_key(sprag):
    paths.config_folder().mkdir(parents=True)
    paths.choices_file().write_text('[profiles.work]\nkorean = "yes"\n')
    ran = sprag("korean", "on", *PROFILE)
    assert ran.code == 1 and "`profiles.work.korean` must be one of on, off" in ran.err


def test_a_deleted_profile_does_not_come_back(sprag, use, home):
    work = use("work")
    sprag("cohesion", "on", *PROFILE)
    work.unlink(), work.parent.rmdir()
    use(".claude")
    assert sprag("apply").code == 0 and sprag("status", "--json").json["problems"] == []
    assert not work.parent.exists()


def test_other_commands_take_it_for_the_profiles_settings(sprag, use):
    work = use("work")
    assert sprag("hooks", "add", "--event", "Stop", "--command", "true", *PROFILE).code == 0
    assert "Stop" in registered_handlers(work)
    snapshots = sprag("history", *PROFILE, "--json").json["snapshots"]
    assert {snapshot["path"] for snapshot in snapshots} == {str(work)}
