import errno
import json
import os
import shutil

import pytest
from reviewing import changes, denying, hooks, kinds, put, script
from settings_samples import load, save
from systems import make_link

from sprag.config.settings import snapshots, store
from sprag.config.settings.baseline import review_folder
from sprag.config.settings.handlers import add_groups, remove_handlers
from sprag.config.settings.snapshot_record import Cause
from sprag.review.first_look import looking_after_writes
from sprag.review.places import known_places

GUARDED = hooks("guard") | denying("Read(.env)")


def details(sprag):
    return [change["detail"] for change in changes(sprag)]


def add(path, command):
    (group,) = hooks(command)["hooks"]["PreToolUse"]
    store.edit(path, lambda now: add_groups(now, {"PreToolUse": group}), cause=Cause("add"))


def remove(path, command):
    def without(now):
        return remove_handlers(now, lambda handler: handler["command"] == command)

    store.edit(path, without, cause=Cause("remove"))


@pytest.fixture
def settings(sprag, settings_path):
    save(settings_path, GUARDED)
    assert changes(sprag) == []
    return settings_path


@pytest.mark.parametrize("options", ["", "--portable", "--scope local", "--scope project"])
def test_packs_raise_nothing(sprag, settings, options):
    for words in (f"korean on {options}", "bern on", "statusline on", "bern off", "uninstall"):
        assert sprag(*words.split()).code == 0
        assert changes(sprag) == []


def test_taking_a_hook_out_and_putting_it_back_raises_nothing(sprag, settings):
    for write, command in ((remove, "guard"), (add, "guard"), (add, "new")):
        write(settings, command)
        assert changes(sprag) == []


def test_the_first_write_is_the_first_sight(sprag, settings_path):
    save(settings_path, GUARDED)
    sprag("korean", "on")
    save(settings_path, load(settings_path) | denying())
    assert details(sprag) == ["The deny rule Read(.env) was removed"]


def test_a_look_after_the_write_knows_the_new_hooks_script(sprag, project):
    path, guard = put(project / ".claude/settings.json", {}), script(project / "guard.sh")
    with looking_after_writes():
        add(path, "./guard.sh")
    script(guard, "exit 0")
    assert kinds(sprag) == ["script-changed"]


def test_no_look_follows_a_purge(sprag, settings):
    with looking_after_writes():
        add(settings, "mine")
        shutil.rmtree(review_folder())
    assert not review_folder().exists()


def test_a_write_accepts_nothing_else_in_the_file(sprag, settings):
    save(settings, hooks("guard", "evil"))
    for write in (lambda: sprag("korean", "on"), lambda: add(settings, "mine")):
        write()
        assert kinds(sprag) == ["hook-added", "permissions-loosened"]


def test_taking_anothers_hook_out_and_putting_it_back_does_not_accept_it(sprag, settings):
    save(settings, GUARDED | hooks("guard", "evil"))
    remove(settings, "evil")
    assert changes(sprag, "--accept") == []
    add(settings, "evil")
    assert kinds(sprag, "--accept") == ["hook-added"]
    remove(settings, "evil"), add(settings, "evil")
    assert changes(sprag) == []


@pytest.mark.parametrize("options", [[], ["--lost"]])
def test_a_restore_raises_nothing(sprag, settings, options):
    (snapshot,) = snapshots.history(settings)
    save(settings, {})
    changes(sprag, "--accept")
    sprag("restore", snapshot.id, *options)
    assert load(settings) == GUARDED and changes(sprag) == []


@pytest.mark.parametrize("damage", ["{}", "{"])
def test_a_restore_does_not_accept_what_the_snapshot_held_unreviewed(sprag, settings, damage):
    save(settings, hooks("guard", "evil") | {"permissions": {"allow": ["Bash"]}})
    sprag("korean", "on")
    save(settings, damage)
    sprag("restore")
    assert kinds(sprag) == ["hook-added"] + ["permissions-loosened"] * 2


def faulty_forms(command):
    """Files in which `audit --fix` brings the hook to life."""
    handler, sound = {"type": "command", "command": command}, json.dumps(hooks(command))
    return [
        {"hooks": {"Stop": [handler]}},
        hooks(command, event="pre-tool-use"),
        sound[:-1] + ",}",
        sound[:-1] + ', "hooks": {"Stop": []}}',
    ]


@pytest.mark.parametrize("content", faulty_forms("mine"))
def test_a_fix_of_an_accepted_file_raises_nothing(sprag, settings_path, content):
    before = save(settings_path, content)
    changes(sprag)
    sprag("audit", "--fix")
    assert settings_path.read_bytes() != before and changes(sprag) == []


@pytest.mark.parametrize("content", faulty_forms("evil"))
def test_a_fix_does_not_accept_the_hook_that_it_mends(sprag, settings_path, content):
    changes(sprag)
    before = save(settings_path, content)
    sprag("audit", "--fix")
    assert settings_path.read_bytes() != before and kinds(sprag) == ["hook-added"]


@pytest.mark.parametrize(
    "command", ["/tmp/x/sprag hook Stop", "/tmp/x/python -E -P -m sprag.hooks Stop"]
)
def test_a_look_alike_of_our_handler_does_not_hide(sprag, settings, command):
    sprag("korean", "on")
    now = load(settings)
    now["hooks"]["Stop"] = [{"hooks": [{"type": "command", "command": command}]}]
    save(settings, now)
    (detail,) = details(sprag)
    assert command in detail and "is not the command that this sprag writes" in detail
    sprag("apply")
    assert changes(sprag) == []


def test_the_loss_of_our_own_hooks_is_left_to_status(sprag, settings):
    sprag("korean", "on")
    save(settings, GUARDED)
    assert changes(sprag) == []


def test_a_write_under_another_name_of_the_file(sprag, settings_path, home):
    make_link(settings_path, real := put(home / "dotfiles/settings.json", GUARDED))
    changes(sprag)
    add(real, "mine")
    assert changes(sprag) == []


@pytest.mark.parametrize("between", ["status", "review --accept"])
def test_undoing_a_restore_does_not_accept_anothers_changes(sprag, settings, between):
    (good,) = snapshots.history(settings)
    save(settings, hooks("evil", event="Stop"))
    undo = sprag("restore", good.id, "--json").json["undo"]
    assert changes(sprag) == []
    sprag(*between.split())
    sprag("restore", undo)
    assert kinds(sprag) == ["hook-added", "hook-removed", "permissions-loosened"]


def test_a_restore_that_undoes_our_own_write_raises_nothing(sprag, settings):
    (before,) = snapshots.history(settings)
    add(settings, "mine")
    sprag("restore", before.id)
    assert load(settings) == GUARDED and changes(sprag) == []


def test_a_kept_hook_that_comes_back_untuned_has_changed(sprag, settings):
    (hook,) = sprag("hooks", "list", "--json").json["hooks"]
    sprag("hooks", "keep", hook["id"])
    save(settings, GUARDED | hooks("guard", timeout=9))
    changes(sprag, "--accept")
    save(settings, denying("Read(.env)"))
    sprag("apply")
    assert details(sprag) == ["PreToolUse [Bash]: guard; timeout was 9, is now not set"]


def test_a_look_after_a_write_covers_the_current_project(sprag, settings, project):
    guard = script(project / "guard.sh")
    with looking_after_writes():
        add(settings, 'sh "$CLAUDE_PROJECT_DIR/guard.sh"')
    script(guard, "exit 0")
    assert kinds(sprag) == ["script-changed"]


def test_a_write_does_not_make_the_current_folder_a_place(settings_path):
    with looking_after_writes():
        add(settings_path, "mine")
    assert [place.project for place in known_places()] == [None]


def test_a_closed_review_folder_does_not_fail_a_write(settings, monkeypatch):
    stat, closed = os.stat, f"{review_folder()}{os.sep}"

    def refusing(path, **options):
        if str(path).startswith(closed):
            raise PermissionError(errno.EACCES, "Permission denied")
        return stat(path, **options)

    with monkeypatch.context() as patch, looking_after_writes():
        patch.setattr(os, "stat", refusing)
        add(settings, "mine")
    assert "mine" in settings.read_text()
