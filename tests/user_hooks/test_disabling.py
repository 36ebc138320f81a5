import itertools
import json
import os
import shutil
import subprocess
import sys

import pytest
from git_bash_stand_in import git_folder, with_git_bash  # noqa: F401
from managing import GUARDED, commands_in, handler, listed, manage
from settings_samples import group, save, stop, tree
from systems import has_mode, needs_symlinks, unix_only

from sprag.config import files, paths
from sprag.config.saved_hooks import saved_file
from sprag.config.settings import store

ALL = ["echo one", "echo two", "echo three", "echo four"]


@pytest.mark.parametrize("order", list(itertools.permutations(ALL))[::5])
def test_hooks_come_back_byte_for_byte_in_any_order(sprag, settings_path, order):
    raw = save(settings_path, json.dumps(GUARDED, indent="\t").replace("\n", "\r\n"))
    for command in ALL:
        manage(sprag, "disable", command)
    assert list(json.loads(settings_path.read_bytes())) == ["model", "env"]
    for command in order:
        manage(sprag, "enable", command)
    assert settings_path.read_bytes() == raw
    assert not saved_file().exists()


def test_the_copy_is_private_and_each_write_has_a_snapshot(sprag, settings_path):
    save(settings_path, GUARDED)
    manage(sprag, "disable", "echo one")
    assert has_mode(saved_file(), 0o600)
    assert sprag("history", "--json").json["snapshots"][0]["cause"] == "hooks disable"


def test_doing_it_twice_equals_once(sprag, settings_path):
    raw = save(settings_path, GUARDED)
    assert "already on" in manage(sprag, "enable", "echo one").out
    manage(sprag, "disable", "echo one")
    assert "already disabled" in manage(sprag, "disable", "echo one").out
    manage(sprag, "enable", "echo one", "echo one")
    assert settings_path.read_bytes() == raw


def test_copies_in_one_file_go_and_come_together(sprag, settings_path):
    twin = handler("echo twin")
    raw = save(settings_path, stop(group(twin, handler("echo a")), group(twin)))
    assert listed(sprag)["echo twin"]["copies"] == 2
    manage(sprag, "disable", "echo twin")
    assert commands_in(settings_path) == ["echo a"]
    manage(sprag, "enable", "echo twin")
    assert settings_path.read_bytes() == raw


def test_a_disabled_hook_that_a_stale_copy_brings_back_is_shown_as_running(sprag, settings_path):
    raw = save(settings_path, GUARDED)
    manage(sprag, "disable", "echo one")
    save(settings_path, raw)
    assert listed(sprag)["echo one"]["enabled"] and "in its file again" in sprag("hooks").out
    manage(sprag, "enable", "echo one")
    assert settings_path.read_bytes() == raw and not saved_file().exists()


def test_enabling_a_hook_that_now_locks_the_user_out_says_so(sprag, settings_path):
    save(settings_path, {"hooks": {"UserPromptSubmit": [group(handler("python3 ~/gone.py"))]}})
    manage(sprag, "disable", "python3 ~/gone.py")
    assert "refuses every prompt" in manage(sprag, "enable", "python3 ~/gone.py").out


def test_a_hook_whose_script_has_gone_stays_disabled(sprag, home, settings_path):
    (home / "p.py").write_text("pass\n")
    save(settings_path, {"hooks": {"UserPromptSubmit": [group(handler("python3 ~/p.py"))]}})
    manage(sprag, "disable", "python3 ~/p.py")
    (home / "p.py").unlink()
    ran = sprag("hooks", "enable", listed(sprag)["python3 ~/p.py"]["id"])
    assert ran.code == 1 and "p.py is missing" in ran.err and commands_in(settings_path) == []


def test_removing_a_disabled_hook_forgets_it(sprag, settings_path):
    save(settings_path, GUARDED)
    manage(sprag, "disable", "echo one")
    manage(sprag, "remove", "echo one")
    assert list(listed(sprag)) == ALL[1:]


def test_a_refused_write_records_nothing(sprag, settings_path):
    save(settings_path, GUARDED)
    settings_path.chmod(0o444)
    ran = sprag("hooks", "disable", listed(sprag)["echo one"]["id"])
    assert ran.code == 1 and "read-only" in ran.err and not saved_file().exists()


class Killed(BaseException):
    pass


@pytest.mark.parametrize("verb", ["disable", "enable"])
@pytest.mark.parametrize("writes", range(8))
def test_a_kill_before_any_write_loses_no_hook(sprag, settings_path, monkeypatch, verb, writes):
    raw = save(settings_path, GUARDED)
    if verb == "enable":
        manage(sprag, "disable", "echo one")
    name, left = listed(sprag)["echo one"]["id"], iter(range(writes))

    def doomed(write):
        def run(*arguments):
            if next(left, None) is None:
                raise Killed
            return write(*arguments)

        return run

    with monkeypatch.context() as patch:
        patch.setattr(store.os, "replace", doomed(os.replace))
        patch.setattr(files, "remove", doomed(files.remove))
        try:
            sprag("hooks", verb, name)
        except Killed:
            pass
    manage(sprag, "enable", "echo one")
    assert settings_path.read_bytes() == raw


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (lambda text: text.encode("utf-16"), "not saved as UTF-8"),
        (lambda text: f"<<<<<<< a\n{text}=======\n>>>>>>> b\n".encode(), "conflict on line 1"),
        (lambda text: text.replace(",", "", 1).encode(), "line 3 is not valid JSON"),
        (lambda text: text.replace('"hooks"', '"a"', 1).encode(), "a list of `hooks`"),
        (lambda text: text.replace('"user"', '"User"').encode(), "hook 1 in it"),
    ],
    ids=["utf-16", "conflict", "comma", "key", "value"],
)
def test_the_damage_of_the_store_is_named(sprag, settings_path, damaged, cause):
    save(settings_path, GUARDED)
    manage(sprag, "disable", "echo one")
    saved_file().write_bytes(damaged(saved_file().read_text()))
    assert cause in sprag("hooks", "list").err


@pytest.mark.parametrize(
    "changed",
    [
        {"path": "a\0b"},
        {"allowed_link": []},
        {"scripts": [None]},
        {"places": [{"outline": '{"hooks": {"Stop": [{}, {}]}}', "path": ["hooks", "Stop", 0]}]},
        {"places": [{"outline": '{"hooks": {"Stop": ["a"]}}', "path": ["hooks", "Stop", 0]}]},
        {"places": [{"outline": '{"hooks": {"Stop": [{}]}}', "path": ["hooks", "Stop", 0.0]}]},
    ],
)
def test_a_wrong_value_in_the_store_stops_no_other_command(sprag, settings_path, changed):
    save(settings_path, GUARDED)
    manage(sprag, "keep", "echo one")
    stored = json.loads(saved_file().read_bytes())
    stored["hooks"][0] |= changed
    saved_file().write_text(json.dumps(stored))
    assert "hook 1 in it" in sprag("hooks", "list").err
    assert "hook 1 in it" in sprag("apply").out


def test_a_matcher_that_was_edited_in_the_store_gets_its_own_group(sprag, settings_path):
    save(settings_path, GUARDED)
    manage(sprag, "disable", "echo one")
    saved_file().write_text(saved_file().read_text().replace("Bash", "Read"))
    manage(sprag, "enable", "echo one")
    hooks = listed(sprag)
    assert (hooks["echo one"]["matcher"], hooks["echo two"]["matcher"]) == ("Read", "Bash")


@pytest.mark.parametrize("damage", ['{"version": 1, "hooks": [{"pa', '{"version": 2}', ""])
def test_a_damaged_store_is_never_written_over(sprag, settings_path, damage):
    raw = save(settings_path, GUARDED)
    name = listed(sprag)["echo two"]["id"]
    manage(sprag, "disable", "echo one")
    saved_file().write_text(damage)
    assert str(saved_file()) in sprag("hooks", "disable", name).err
    assert all(saved_file().name in sprag(verb).out for verb in ("status", "apply", "doctor"))
    assert sprag("cohesion", "on").code == sprag("uninstall", "--purge").code == 0
    assert saved_file().read_text() == damage and settings_path.read_bytes() != raw


@pytest.mark.parametrize("flags", [[], ["--purge"]])
def test_uninstall_names_disabled_hooks_and_loses_none(sprag, settings_path, flags):
    raw = save(settings_path, GUARDED)
    manage(sprag, "keep", "echo two")
    manage(sprag, "disable", "echo one")
    said = sprag("uninstall", *flags).out
    assert "still disabled" in said and "echo one" in said and "echo two" not in said
    manage(sprag, "enable", "echo one")
    assert settings_path.read_bytes() == raw


def test_purge_leaves_nothing_if_every_hook_is_in_its_file(sprag, settings_path):
    save(settings_path, GUARDED)
    manage(sprag, "keep", "echo two")
    sprag("uninstall", "--purge")
    assert not paths.state_folder().exists()


def test_a_hook_from_a_deleted_project_is_shown_and_makes_no_folder(sprag, home, monkeypatch):
    other = home / "other"
    other.mkdir()
    monkeypatch.chdir(other)
    sprag("hooks", "add", "--event", "Stop", "--command", "echo x", "--scope", "local")
    manage(sprag, "disable", "echo x")
    monkeypatch.chdir(home / "project")
    shutil.rmtree(other)
    (hook,) = sprag("hooks", "--json").json["elsewhere"]
    assert "no longer exists" in sprag("hooks", "enable", hook["id"]).err
    assert sprag("hooks", "remove", hook["id"]).code == 0 and not other.exists()


@needs_symlinks
def test_a_projects_link_to_the_outside_needs_permission(sprag, home, project):
    raw = save(home / "outside.json", GUARDED)
    (project / ".claude").mkdir()
    (project / ".claude/settings.json").symlink_to(home / "outside.json")
    assert listed(sprag) == {}
    name = sprag("hooks", "list", "--json", "--follow-links").json["hooks"][0]["id"]
    assert sprag("hooks", "disable", name).code == 1
    assert sprag("hooks", "disable", name, "--follow-links").code == 0
    assert sprag("hooks", "enable", name, "--follow-links").code == 0
    assert (home / "outside.json").read_bytes() == raw


@pytest.mark.parametrize("verb", ["add", "remove", "disable", "enable", "keep", "release"])
def test_a_dry_run_changes_no_file(sprag, home, settings_path, verb):
    save(settings_path, GUARDED)
    manage(sprag, "keep", "echo two")
    manage(sprag, "disable", "echo one")
    ids = [hook["id"] for hook in listed(sprag).values()]
    words = ["--event", "Stop", "--command", "echo x", "--keep"] if verb == "add" else ids
    before = tree(home)
    assert "Dry run" in sprag("hooks", verb, *words, "--dry-run").out
    assert tree(home) == before


@unix_only("needs a pseudo-terminal")
def test_the_singular_typed_at_a_terminal_points_to_the_plural(sprag):
    controller, terminal = os.openpty()
    argv = [sys.executable, "-P", "-m", "sprag", "hook", "disable", "x"]
    done = subprocess.run(argv, stdin=terminal, capture_output=True, text=True, timeout=60)
    os.close(controller), os.close(terminal)
    assert done.returncode == 0 and "`sprag hooks disable`" in done.stderr
    quiet = subprocess.run(argv, input="", capture_output=True, text=True, timeout=60)
    assert (quiet.returncode, quiet.stdout, quiet.stderr) == (0, "", "")
