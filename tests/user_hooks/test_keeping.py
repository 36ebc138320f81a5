import pytest
from git_bash_stand_in import git_folder, with_git_bash  # noqa: F401
from managing import GUARDED, commands_in, listed, manage
from settings_samples import load, save
from watching import alerts, eventually, has_ours, replace

from sprag.config import paths
from sprag.daemon import process
from sprag.daemon.checks.reconcile import MAX_REPAIRS
from sprag.daemon.worker import make_pass

STALE = {"model": "sonnet"}


@pytest.fixture
def settings(sprag, settings_path):
    save(settings_path, GUARDED)
    manage(sprag, "keep", "echo one", "echo two")
    make_pass(first=True)
    return settings_path


@pytest.fixture(params=["apply", "watcher"])
def repair(request, sprag):
    return make_pass if request.param == "watcher" else lambda: sprag("apply")


def test_kept_hooks_come_back_with_no_pack_on(sprag, settings, repair):
    replace(settings, STALE)
    assert sprag("status", "--json").json["drift"]
    repair()
    assert load(settings) == STALE | {"hooks": {"PreToolUse": GUARDED["hooks"]["PreToolUse"][:1]}}
    assert not sprag("status", "--json").json["drift"]


def test_they_come_back_in_one_write_with_sprags_own(sprag, settings):
    sprag("cohesion", "on")
    replace(settings, STALE)
    make_pass()
    causes = [snapshot["cause"] for snapshot in sprag("history", "--json").json["snapshots"]]
    assert has_ours(settings) and "echo one" in commands_in(settings)
    assert causes.count("watcher repair") == 1


@pytest.mark.parametrize("verb", ["release", "remove", "disable"])
def test_what_ends_the_keeping(sprag, settings, repair, verb):
    manage(sprag, verb, "echo one")
    assert ("echo one" in commands_in(settings)) == (verb == "release")
    replace(settings, STALE)
    repair()
    assert commands_in(settings) == ["echo two"]


def test_all_means_the_users_own_hooks_that_are_on(sprag, settings):
    sprag("hooks", "add", "--event", "Stop", "--command", "echo team", "--scope", "project")
    sprag("cohesion", "on")
    sprag("hooks", "disable", listed(sprag)["echo three"]["id"])

    def kept():
        hooks = sprag("hooks", "--json").json["hooks"]
        return sorted((hook["source"], hook["command"]) for hook in hooks if hook["kept"])

    assert sprag("hooks", "keep", "--all").code == 0
    assert kept() == [("user", f"echo {word}") for word in ("four", "one", "two")]
    assert sprag("hooks", "release", "--all").code == 0
    assert kept() == []
    assert "no hook to release" in sprag("hooks", "release", "--all").err


@pytest.mark.parametrize("arguments", [[], ["--all", "3fa9"]])
def test_it_takes_either_ids_or_all(sprag, arguments):
    ran = sprag("hooks", "keep", *arguments)
    assert ran.code == 2 and "either IDs or --all" in ran.err


def test_a_hook_is_kept_again_once_it_is_enabled(sprag, settings):
    manage(sprag, "disable", "echo one")
    manage(sprag, "enable", "echo one")
    assert listed(sprag)["echo one"]["kept"]


def test_a_tuned_timeout_is_no_drift(settings, repair):
    raw = save(settings, settings.read_text().replace('"timeout": 5', '"timeout": 50'))
    repair()
    assert settings.read_bytes() == raw


def test_the_watcher_stops_fighting(settings):
    for _ in range(MAX_REPAIRS + 1):
        replace(settings, STALE)
        make_pass()
    assert load(settings) == STALE and "paused" in alerts()


def test_keeping_installs_no_pack_after_uninstall(sprag, settings):
    sprag("cohesion", "on")
    sprag("uninstall")
    replace(settings, STALE)
    make_pass()
    assert commands_in(settings) == ["echo one", "echo two"]


def test_invalid_choices_neither_stop_it_nor_cost_sprags_entries(sprag, settings):
    sprag("cohesion", "on")
    paths.choices_file().write_text("[")
    save(settings, settings.read_text().replace("echo one", "true"))
    make_pass()
    assert has_ours(settings) and "echo one" in commands_in(settings)


@pytest.mark.parametrize(("scope", "name"), [("local", "settings.local"), ("project", "settings")])
def test_a_shared_file_is_only_reported(sprag, project, repair, scope, name):
    sprag("hooks", "add", "--event", "Stop", "--command", "echo x", "--scope", scope, "--keep")
    path = project / ".claude" / f"{name}.json"
    replace(path, STALE)
    repair()
    assert ("echo x" in commands_in(path)) == (scope == "local")
    if scope == "project":
        make_pass()
        assert "sprag hooks enable" in alerts()["drift"]
        assert sprag("status").out.count("sprag hooks enable") == 1
        manage(sprag, "enable", "echo x")
        assert commands_in(path) == ["echo x"] and "drift" not in alerts()


def test_a_running_watcher_learns_of_a_newly_kept_hook(sprag, project):
    process.start()
    try:
        sprag(
            "hooks", "add", "--event", "Stop", "--command", "echo x", "--scope", "local", "--keep"
        )
        replace(path := project / ".claude/settings.local.json", STALE)
        eventually(lambda: commands_in(path) == ["echo x"])
    finally:
        process.stop()


def test_a_hook_stays_out_while_its_script_is_gone(sprag, home, settings, repair):
    script, command = home / "guard.py", "python3 ~/guard.py"
    script.write_text("pass\n")
    sprag("hooks", "add", "--event", "UserPromptSubmit", "--command", command, "--keep")
    script.unlink()
    replace(settings, STALE)
    repair()
    assert commands_in(settings) == ["echo one", "echo two"]
    for said in (sprag("status").out, sprag("apply").out):
        assert "and so is its script" in said and script.name in said
        assert "sprag hooks release" in said
    script.write_text("pass\n")
    repair()
    assert command in commands_in(settings)
