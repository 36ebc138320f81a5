import json
import sys

import pytest
from git_bash_stand_in import git_folder, with_git_bash  # noqa: F401
from managing import GUARDED, handler, listed, manage
from running import spawn
from settings_samples import group, save, stop
from systems import native


def test_every_hook_is_listed_with_the_promised_keys(sprag, settings_path):
    save(settings_path, GUARDED)
    hooks = listed(sprag)
    assert list(hooks) == ["echo one", "echo two", "echo three", "echo four"]
    expected = {"event": "PreToolUse", "matcher": "Bash", "enabled": True, "kept": False}
    assert hooks["echo one"].items() >= expected.items()
    assert len({hook["id"] for hook in hooks.values()}) == 4
    assert hooks["echo one"]["id"] in sprag("hooks").out


def test_an_id_outlasts_moves_tuning_and_disabling(sprag, settings_path):
    save(settings_path, GUARDED)
    before = listed(sprag)["echo four"]["id"]
    save(settings_path, stop(group(handler("new")), group(handler("echo four", timeout=9))))
    assert listed(sprag)["echo four"]["id"] == before
    manage(sprag, "disable", "echo four")
    assert listed(sprag)["echo four"].items() >= {"id": before, "enabled": False}.items()


def test_ids_stay_the_same_in_every_release(sprag, settings_path):
    save(settings_path, stop(group(handler("echo a"))))
    assert listed(sprag)["echo a"]["id"] == "fe7820"


def test_one_command_in_two_scopes_has_two_ids(sprag, settings_path, project):
    (project / ".claude").mkdir()
    for path in (settings_path, project / ".claude/settings.json"):
        save(path, stop(group(handler("echo same"))))
    user, shared = sprag("hooks", "--json").json["hooks"]
    assert user["id"] != shared["id"]
    assert native(f"still runs from ~/project/.claude/settings.json, as {shared['id']}") in (
        sprag("hooks", "disable", user["id"]).out
    )


def test_secrets_are_masked(sprag, settings_path):
    save(settings_path, stop(group(handler("notify --token hunter2-secret"))))
    (hook,) = listed(sprag).values()
    said = [sprag("hooks", *words) for words in (["list"], ["disable", hook["id"]], ["--json"])]
    assert all("notify --token ***" in ran.out and "hunter2" not in ran.out for ran in said)


def test_the_start_of_an_id_is_enough_and_a_wrong_one_changes_nothing(sprag, settings_path):
    raw = save(settings_path, GUARDED)
    name = listed(sprag)["echo one"]["id"]
    ran = sprag("hooks", "disable", name, "zzzz")
    assert (ran.code, settings_path.read_bytes()) == (1, raw)
    assert "no hook with the ID 'zzzz'" in ran.err and "`sprag hooks`" in ran.err
    assert sprag("hooks", "disable", name[:4].upper()).code == 0


@pytest.mark.parametrize("verb", ["remove", "disable", "keep"])
def test_sprags_own_hooks_and_managed_ones_are_refused(sprag, home, settings_path, verb):
    (home / "managed").mkdir()
    save(home / "managed/managed-settings.json", stop(group(handler("echo policy"))))
    sprag("cohesion", "on")
    raw, hooks = settings_path.read_bytes(), listed(sprag)
    own = next(hook for hook in hooks.values() if hook["owner"] == "sprag")
    assert "sprag PACK off" in sprag("hooks", verb, own["id"]).err
    assert "administrator" in sprag("hooks", verb, hooks["echo policy"]["id"]).err
    assert settings_path.read_bytes() == raw


def test_a_file_that_the_client_ignores_is_named(sprag, settings_path):
    save(settings_path, json.dumps(GUARDED)[:-9])
    assert native("Claude Code ignores ~/.claude/settings.json") in sprag("hooks").out


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_the_shell_completes_ids_and_gets_no_command_to_evaluate(sprag, settings_path, shell):
    save(settings_path, stop(group(handler("echo $(date) `id` 'x'"))))
    (hook,) = listed(sprag).values()
    line = "sprag hooks disable "
    words = {"COMP_WORDS": line, "COMP_CWORD": "3", "_TYPER_COMPLETE_ARGS": line}
    env = {"_SPRAG_COMPLETE": f"complete_{shell}", **words}
    out = spawn([sys.executable, "-P", "-m", "sprag"], env=env).out
    assert hook["id"] in out and not {"$", "`"} & set(out)


def test_a_hook_that_is_on_but_faulty_is_marked(sprag, settings_path):
    groups = [
        group(handler("echo sound"), handler("echo slow", timeout=5000), matcher="Bash"),
        group(handler("echo never"), matcher="bash"),
    ]
    save(settings_path, {"hooks": {"PreToolUse": groups}})
    rules = {name: [f["rule"] for f in hook["findings"]] for name, hook in listed(sprag).items()}
    assert rules == {"echo sound": [], "echo slow": ["timeout-ms"], "echo never": ["dead-matcher"]}
    out = sprag("hooks").out
    assert out.count("on, 1 problem") == 1 and "2 hooks have problems. `sprag audit`" in out


def test_sound_hooks_get_no_warning(sprag, settings_path):
    save(settings_path, GUARDED)
    assert "problem" not in sprag("hooks").out


def test_a_script_in_place_of_an_id_gives_a_hint_and_changes_nothing(sprag, settings_path):
    raw = save(settings_path, GUARDED)
    ran = sprag("hooks", "remove", "three")
    assert (ran.code, settings_path.read_bytes()) == (1, raw)
    assert f"in their command: {listed(sprag)['echo three']['id']}." in ran.err


def test_changing_a_hook_checks_no_command(sprag, settings_path, monkeypatch):
    save(settings_path, GUARDED)
    name = listed(sprag)["echo one"]["id"]
    monkeypatch.delattr("sprag.audit.audited_file.AuditedFile.check")
    assert sprag("hooks", "disable", name).code == 0


def test_the_help_groups_the_commands_by_task(sprag):
    parts = [part.split("\n") for part in sprag("hooks", "--help").out.split("\n\n")]
    names = {title: [row.split()[0] for row in rows if row[2:3].strip()] for title, *rows in parts}
    assert names["See and test your hooks:"] == ["list", "test", "stats"]
    assert names["Change them:"] == ["add", "remove", "disable", "enable"]
    assert names["Protect them:"] == ["keep", "release"]
