import json
import os
import shutil
import time
from pathlib import Path

import pytest
from git_bash_stand_in import git_folder, with_git_bash  # noqa: F401
from repositories import add_worktree, new_repository
from reviewing import changes, denying, hooks, install_plugin, kinds, put, refuse_writes, script
from running import payload
from settings_samples import load, save
from systems import WINDOWS, native
from watching import THEIRS, alerts, eventually

from sprag.config.saved_hooks import saved_file
from sprag.config.settings.baseline import review_folder
from sprag.config.watcher_alerts import current_alerts
from sprag.daemon import runtime, worker
from sprag.daemon.agenda import Agenda
from sprag.daemon.checks import review_alerts, settle
from sprag.daemon.pass_report import HOUSEKEEPING_SECONDS
from sprag.review.places import known_places, record_files

CHIP = "settings changed: sprag review"


@pytest.fixture
def next_pass(monkeypatch):
    """Acts as the loop does: there is a pass only if a file that it follows has changed."""
    agenda = Agenda()
    monkeypatch.setattr(settle, "MISSING_SECONDS", 0)

    def next_pass():
        is_needed = bool(agenda.is_due or agenda.changed(list(agenda.files)))
        if is_needed:
            result = worker.make_pass(agenda.request())
            assert not any("Unexpected error" in note for note in result.notes), result.notes
            agenda.take(result)
        return is_needed

    return next_pass


@pytest.fixture
def guarded(settings_path, home, next_pass):
    """The user's settings with no pack on, which only the watcher has seen."""
    save(settings_path, THEIRS | hooks("~/guard.sh"))
    script(home / "guard.sh")
    assert next_pass() and alerts() == {}
    return settings_path


def chip(sprag):
    return sprag("hook", "statusline", stdin=json.dumps(payload("statusLine"))).out


def test_a_change_shows_until_it_is_accepted(sprag, guarded, next_pass):
    save(guarded, load(guarded) | denying("Read(.env)"))
    next_pass()
    where = Path("~/.claude/settings.json")
    said = f"In {where}, permissions allow more: The deny rule Bash(rm:*) was removed"
    assert said in sprag("status").out and said in sprag("daemon", "status").out
    assert str(guarded) in sprag("status", "--json").json["problems"][0] and CHIP in chip(sprag)
    assert kinds(sprag) == ["permissions-loosened"] and list(alerts()) == ["review"]
    changes(sprag, "--accept")
    assert alerts() == {}
    assert next_pass() and alerts() == {}


def test_a_changed_script_shows_until_it_is_undone(guarded, home, next_pass):
    # The file's time stays. Windows keeps no time of change, so there the size has to differ.
    script(home / "guard.sh", "true" if WINDOWS else "exit 0")
    next_pass()
    assert "guard.sh has new content" in alerts()["review"]
    script(home / "guard.sh")
    assert next_pass() and alerts() == {}


def test_a_pass_causes_no_further_pass(guarded, next_pass):
    assert not next_pass()
    save(guarded, load(guarded) | hooks("other"))
    assert next_pass() and not next_pass()


def test_the_housekeeping_pass_looks_at_no_unchanged_place(guarded, next_pass, monkeypatch):
    looked = []
    monkeypatch.setattr(worker, "review_place", lambda subject, *_: looked.append(subject))
    now = time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now + HOUSEKEEPING_SECONDS + 1)
    assert next_pass() and looked == []
    monkeypatch.setattr(time, "monotonic", lambda: now + review_alerts.UNCHANGED_SECONDS + 1)
    assert next_pass() and len(looked) == 1


def test_our_own_writes_and_repairs_raise_nothing(sprag, guarded, next_pass):
    before = load(guarded)
    sprag("korean", "on")
    assert next_pass() and alerts() == {}
    save(guarded, before | {"theme": "dark"})
    assert next_pass() and alerts() == {} and changes(sprag) == []


def test_a_repair_does_not_accept_what_came_with_the_overwrite(sprag, guarded, next_pass):
    before = load(guarded)
    sprag("korean", "on")
    save(guarded, before | hooks("~/guard.sh", "evil"))
    next_pass()
    assert "sprag.hooks" in guarded.read_text() and "evil" in alerts()["review"]


def test_a_plugin_that_gets_hooks(guarded, home, next_pass):
    root = install_plugin(home)
    save(guarded, load(guarded) | {"enabledPlugins": {"guards@market": True}})
    assert next_pass() and alerts() == {}
    put(root / "hooks/hooks.json", hooks("new"))
    next_pass()
    assert "plugin guards@market" in alerts()["review"]


def test_a_project_that_was_only_reviewed(sprag, guarded, project, home, next_pass, monkeypatch):
    changes(sprag)
    next_pass()
    path = put(project / ".claude/settings.json", hooks("pulled"))
    next_pass()
    assert f"Run `sprag review` in {project}." in alerts()["review"]
    assert load(path) == hooks("pulled")
    monkeypatch.chdir(home)
    assert native("There are changes to review in ~/project") in sprag("review").out
    shutil.move(project, home / "away")
    assert next_pass() and alerts() == {}
    shutil.move(home / "away", project)
    assert next_pass() and list(alerts()) == ["review"]


def test_a_reviewed_file_that_breaks(sprag, guarded, project, next_pass):
    path = put(project / ".claude/settings.json", hooks("guard"))
    changes(sprag)
    save(path, "{")
    next_pass()
    assert "can no longer be reviewed" in alerts()["review"]


def test_the_plugins_of_another_profile(sprag, guarded, home, next_pass, monkeypatch):
    work = put(home / "work/settings.json", {}).parent
    with monkeypatch.context() as patch:
        patch.setenv("CLAUDE_CONFIG_DIR", str(work))
        changes(sprag)
    put(work / "skills/new/.claude-plugin/plugin.json", {"name": "new", **hooks("inline")})
    next_pass()
    assert f"with CLAUDE_CONFIG_DIR set to {work}" in alerts()["review"]
    assert "CLAUDE_CONFIG_DIR" not in os.environ


def test_a_change_in_the_profile_looks_at_no_project(sprag, guarded, next_pass, monkeypatch):
    changes(sprag)
    next_pass()
    looked = []
    environment_of = review_alerts.environment_of
    monkeypatch.setattr(
        review_alerts, "environment_of", lambda p: looked.append(p.project) or environment_of(p)
    )
    save(guarded, load(guarded) | hooks("other"))
    assert next_pass() and looked == [None]


def test_dismissing_accepts_nothing_and_lasts_until_the_next_change(sprag, guarded, next_pass):
    save(guarded, load(guarded) | denying("Read(.env)"))
    next_pass()
    sprag("daemon", "dismiss")
    save(guarded, load(guarded) | {"theme": "dark"})
    assert next_pass() and alerts() == {} and kinds(sprag) == ["permissions-loosened"]
    save(guarded, load(guarded) | denying())
    assert next_pass() and list(alerts()) == ["review"]


def test_lost_memory_does_not_lose_the_alert(guarded, home, next_pass):
    script(home / "guard.sh", "exit 0")
    next_pass()
    runtime.memory_file().write_text("damaged")
    worker.make_pass()
    assert list(alerts()) == ["review"]


@pytest.mark.parametrize("left", [None, {}, {"model": "opus"}, {"theme": "dark"}])
def test_a_wipe_with_no_pack_on(sprag, guarded, next_pass, left):
    before = load(guarded)
    guarded.unlink() if left is None else save(guarded, left)
    next_pass()
    assert "sprag restore" in alerts()["lost"] and "settings lost" in chip(sprag)
    sprag("restore", "--lost")
    assert next_pass() and alerts() == {} and load(guarded) == before | (left or {})


def test_a_small_edit_with_no_pack_on_is_no_wipe(guarded, next_pass):
    save(guarded, {key: value for key, value in load(guarded).items() if key != "model"})
    assert next_pass() and alerts() == {}


def test_the_running_watcher_picks_up_a_review_and_then_a_script(sprag, project):
    put(project / ".claude/settings.json", hooks("./guard.sh"))
    script(project / "guard.sh")
    assert sprag("daemon", "start").code == 0
    changes(sprag)
    script(project / "guard.sh", "exit 0")
    eventually(lambda: CHIP in chip(sprag))


def damage_the_places():
    for record in record_files():
        Path(record).write_text("")


@pytest.mark.parametrize("harm", [damage_the_places, lambda: shutil.rmtree(review_folder())])
def test_lost_records_are_logged_and_the_places_still_followed(
    sprag, guarded, project, next_pass, harm
):
    changes(sprag)
    next_pass()
    harm()
    notes = worker.make_pass().notes
    assert sum(note.startswith("The review record of") for note in notes) == 2
    assert len(known_places()) == 2 and next_pass() and not next_pass()
    put(project / ".claude/settings.json", hooks("pulled"))
    assert next_pass() and "pulled" in alerts()["review"]


def test_a_damaged_record_that_the_watcher_never_read(sprag, settings_path, next_pass):
    save(settings_path, THEIRS)
    changes(sprag)
    damage_the_places()
    assert next_pass() and "no longer watches" in alerts()["review"]
    assert [place.project for place in known_places()] == [None]
    changes(sprag)
    assert alerts() == {} and len(known_places()) == 2


def test_a_change_is_told_when_nothing_can_be_recorded(guarded, next_pass, monkeypatch):
    refuse_writes(monkeypatch, review_folder())
    save(guarded, load(guarded) | hooks("~/guard.sh", "evil"))
    assert next_pass() and "evil" in alerts()["review"] and not next_pass()


def test_a_damaged_store_of_kept_hooks_is_logged(guarded):
    saved_file().write_text("{x")
    assert any(str(saved_file()) in note for note in worker.make_pass().notes)


@pytest.mark.parametrize("kind", ["commands", "agents"])
def test_a_new_file_in_an_empty_subfolder(sprag, guarded, project, next_pass, kind):
    (folder := project / ".claude" / kind / "deep/er").mkdir(parents=True)
    changes(sprag)
    next_pass()
    put(
        folder / "c.md",
        f"---\nname: c\ndescription: d\nhooks: {json.dumps(hooks('new')['hooks'])}\n---\n",
    )
    assert next_pass() and "c.md" in alerts()["review"]


def test_a_change_that_a_worktree_shares_is_told_once(sprag, guarded, home, next_pass, monkeypatch):
    new_repository(main := home / "main")
    add_worktree(main, worktree := home / "worktree")
    for folder in (main, worktree):
        monkeypatch.chdir(folder)
        changes(sprag)
    put(main / ".claude/settings.local.json", hooks("evil"))
    next_pass()
    assert [alert["folder"] for alert in current_alerts()] == [str(main)]
    found = sprag("review", "--json").json
    assert len(found["changes"]) == 1 and found["elsewhere"] == []
    put(main / ".claude/settings.json", hooks("pulled"))
    next_pass()
    assert len(current_alerts()) == 1
    assert sprag("review", "--json").json["elsewhere"] == [str(main)]
