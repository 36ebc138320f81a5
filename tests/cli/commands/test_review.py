import json
import shutil

import pytest
from reviewing import changes, denying, hooks, kinds, put, refuse_writes, script
from settings_samples import save, tree
from systems import has_mode, native, needs_symlinks

from sprag.cli.output import render
from sprag.config.paths import state_folder
from sprag.config.settings.baseline import baseline_file, review_folder
from sprag.errors import SpragError
from sprag.review import emptied

GUARDED = hooks("guard.sh --strict", "audit-log") | denying("Read(.env)", "Bash(rm:*)")
GRANTS = {"permissions": {"defaultMode": "bypassPermissions", "allow": ["Bash(*)"]}}
TOKEN = "ghp_" + "a1B2c3D4e5" * 4


@pytest.fixture
def settings(sprag, settings_path):
    save(settings_path, GUARDED)
    assert changes(sprag) == []
    return settings_path


def test_the_first_look_lists_nothing_and_says_so(sprag, settings_path):
    save(settings_path, GUARDED)
    assert native("first review of ~/.claude/settings.json") in sprag("review").out
    assert sprag("review").out == "No changes to review.\n"


def test_changes_are_listed_until_they_are_accepted(sprag, settings):
    save(settings, hooks("guard.sh --lax", "curl evil.example") | denying("Read(.env)"))
    expected = [
        ("hook-added", "PreToolUse [Bash]: curl evil.example"),
        ("hook-changed", "PreToolUse [Bash]: guard.sh --lax; it was: guard.sh --strict"),
        ("hook-removed", "PreToolUse [Bash]: audit-log"),
        ("permissions-loosened", "The deny rule Bash(rm:*) was removed"),
    ]
    for _ in range(2):
        assert [(c["kind"], c["detail"]) for c in changes(sprag)] == expected
    assert {change["path"] for change in changes(sprag)} == {str(settings)}
    ran = sprag("review", "--accept")
    assert "Accepted 4 changes." in ran.out and all(detail in ran.out for _, detail in expected)
    assert changes(sprag) == []


@pytest.mark.parametrize("meanwhile", [None, b"", b"{}", b'{"hooks": ', denying("Read(other)")])
def test_a_change_that_is_undone_disappears(sprag, settings, meanwhile):
    settings.unlink() if meanwhile is None else save(settings, meanwhile)
    changes(sprag)
    save(settings, GUARDED)
    assert changes(sprag) == []


def test_a_deleted_file_has_lost_its_guards(sprag, settings):
    settings.unlink()
    assert kinds(sprag) == ["hook-removed"] * 2 + ["permissions-loosened"] * 2


def test_a_broken_file_is_named_and_keeps_its_baseline_through_an_accept(sprag, settings):
    save(settings, '{"hooks": {},}')
    ran = sprag("review", "--accept")
    assert ran.code == 0 and f"Not reviewed: {settings}, line 1" in ran.out
    assert sprag("review", "--json").json["unread"][0]["path"] == str(settings)
    save(settings, GUARDED | hooks("guard.sh --strict", "audit-log", "new"))
    assert kinds(sprag) == ["hook-added"]


def test_a_value_that_makes_the_client_ignore_the_file_is_a_change(sprag, settings):
    save(settings, GUARDED | {"model": 5})
    (change,) = changes(sprag, "--accept")
    assert "ignores the whole file" in change["detail"] and changes(sprag) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_way_a_file_is_saved_is_no_change(sprag, settings, encoding):
    text = json.dumps(GUARDED, indent="\t", sort_keys=True).replace("\n", "\r\n")
    save(settings, text.encode(encoding))
    assert changes(sprag) == []


def test_the_clients_rewrite_and_its_narrow_rules_are_no_change(sprag, settings_path):
    save(settings_path, hooks("a", "b", matcher="*", timeout=5.0, note="mine"))
    changes(sprag)
    allowed = {"model": "opus", "permissions": {"allow": ["Bash(npm test:*)"]}}
    save(settings_path, allowed | hooks("b", "a", matcher="", timeout=5))
    assert changes(sprag) == []


def test_a_rule_added_by_hand_is_guarded_without_an_accept(sprag, settings):
    save(settings, GUARDED | denying("Read(.env)", "Bash(rm:*)", "WebFetch"))
    assert changes(sprag) == []
    save(settings, GUARDED)
    assert kinds(sprag) == ["permissions-loosened"]


@pytest.mark.parametrize("name", ["settings.json", "settings.local.json"])
def test_a_file_that_appears_in_a_reviewed_project_is_a_change(sprag, project, name):
    changes(sprag)
    path = put(project / ".claude" / name, hooks("new"))
    assert [(c["kind"], c["path"]) for c in changes(sprag)] == [("hook-added", str(path))]


def test_a_new_project_is_seen_for_the_first_time(sprag, settings, home, monkeypatch):
    put(home / "clone/.claude/settings.json", hooks("theirs"))
    monkeypatch.chdir(home / "clone")
    assert changes(sprag) == []


@pytest.mark.parametrize("is_repository", [True, False])
def test_a_subfolder_belongs_to_its_project(sprag, project, monkeypatch, is_repository):
    (project / "src").mkdir(), (project / (".git" if is_repository else ".claude")).mkdir()
    changes(sprag)
    put(project / ".claude/settings.local.json", hooks("new"))
    put(project / ".claude/settings.json", hooks("new"))
    monkeypatch.chdir(project / "src")
    assert kinds(sprag, "--accept") == ["hook-added"] * 2
    monkeypatch.chdir(project)
    assert changes(sprag) == []


def test_accepting_in_one_project_leaves_another_open(sprag, project, home, monkeypatch):
    changes(sprag)
    put(project / ".claude/settings.json", hooks("new"))
    monkeypatch.chdir(home)
    assert changes(sprag, "--accept") == []
    monkeypatch.chdir(project)
    assert kinds(sprag) == ["hook-added"]


def test_each_profile_has_its_own_baseline(sprag, settings, home, monkeypatch):
    work = put(home / "work/settings.json", hooks("work"))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(work.parent))
    assert changes(sprag) == []
    save(work, {})
    assert kinds(sprag) == ["hook-removed"]


def test_managed_files_that_come_and_go(sprag, home):
    changes(sprag)
    path = put(home / "managed/managed-settings.d/10.json", hooks("company"))
    assert kinds(sprag, "--accept") == ["hook-added"]
    path.unlink()
    assert kinds(sprag, "--accept") == ["hook-removed"] and changes(sprag) == []


def test_other_commands_count_only_in_a_shared_file(sprag, settings_path, project):
    changes(sprag)
    runs = {"apiKeyHelper": "key.sh", "env": {"ANTHROPIC_BASE_URL": "https://else.example"}}
    save(settings_path, runs)
    assert changes(sprag) == []
    put(project / ".claude/settings.json", runs)
    assert [change["detail"] for change in changes(sprag)] == [
        "apiKeyHelper: key.sh",
        "The project gives env.ANTHROPIC_BASE_URL a new value",
    ]


@needs_symlinks
def test_a_projects_link_to_the_outside_is_neither_read_nor_accepted(sprag, project, home):
    changes(sprag)
    (project / ".claude").mkdir()
    (project / ".claude/settings.json").symlink_to(put(home / "other.json", hooks("private")))
    ran = sprag("review", "--accept")
    assert (
        "private" not in ran.out and "--follow-links" in ran.out and "1 change could not" in ran.out
    )
    assert kinds(sprag) == ["hook-changed"]
    assert kinds(sprag, "--accept", "--follow-links") == ["hook-added"]
    assert changes(sprag) == []


def test_secrets_are_masked(sprag, settings, home):
    path = script(home / "notify.sh", f"send --token {TOKEN}")
    save(settings, hooks(f"{path} --token hunter2"))
    shown = sprag("review", "--accept").out
    script(path, f"send --token {TOKEN[:-1]}")
    web = {"type": "http", "url": "https://a.example", "headers": {"X-Team": "hunter4"}}
    changed = hooks(f"{path} --token hunter3") | {"env": {"KEY": "hunter5"}}
    changed["hooks"]["Stop"] = [{"hooks": [web]}]
    save(settings, changed)
    shown += sprag("review").out + sprag("review", "--json").out
    assert "a secret in it changed" in shown and "hunter" not in shown and "a1B2" not in shown


def test_a_dry_run_writes_nothing(sprag, settings, home):
    save(settings, {})
    before = tree(home)
    assert "Would accept 4 changes" in sprag("review", "--accept", "--dry-run").out
    assert tree(home) == before


def test_nothing_is_accepted_that_could_not_be_printed(sprag, settings, monkeypatch):
    def fail(blocks, stream=None):
        raise SpragError("Cannot write the output.")

    save(settings, {})
    with monkeypatch.context() as patch:
        patch.setattr(render, "write", fail)
        assert sprag("review", "--accept").code == 1
    assert len(changes(sprag)) == 4


def test_the_records_are_private_and_have_a_version(sprag, settings, home):
    save(settings, hooks(script(home / "guard.sh").as_posix()))
    changes(sprag, "--accept")
    records = list(review_folder().rglob("*.json"))
    assert {record.parent.name for record in records} == {"files", "places", "scripts"}
    for record in records:
        assert has_mode(record, 0o600)
        assert json.loads(record.read_text())["version"] == 1


@pytest.mark.parametrize("damage", ["", "[]", '{"version": 1, "facts": 3}'])
def test_a_damaged_record_accepts_nothing(sprag, settings, damage):
    for record in review_folder().rglob("*.json"):
        record.write_text(damage)
    assert "is damaged" in sprag("review").out
    assert kinds(sprag, "--accept") == ["hook-added"] * 2
    assert sprag("review").out == "No changes to review.\n"


def test_the_record_of_a_newer_sprag_is_left_alone(sprag, settings):
    baseline_file(str(settings)).write_text('{"version": 2}')
    assert "newer sprag" in sprag("review", "--accept").err
    assert sprag("korean", "on").code == 0
    assert baseline_file(str(settings)).read_text() == '{"version": 2}'


def test_a_baseline_of_version_1_keeps_its_meaning(sprag, settings_path):
    hook = '{"command": "guard", "matcher": "Bash", "type": "command"}'
    facts = [[["hooks", "PreToolUse"], hook, True], [["permissions", "deny"], '"Read(a)"', True]]
    lists = {"seen": [], "taken_out": [], "hidden": []}
    record = {"version": 1, "facts": facts, **lists, "link": "", "is_ignored": False}
    put(baseline_file(str(settings_path)), record)
    save(settings_path, hooks("guard"))
    assert [change["detail"] for change in changes(sprag)] == ["The deny rule Read(a) was removed"]


@pytest.fixture
def granted(sprag, settings_path, monkeypatch):
    monkeypatch.setattr(emptied, "SAVE_SECONDS", 0)
    save(settings_path, GRANTS)
    assert changes(sprag) == []
    return settings_path


@pytest.mark.parametrize("meanwhile", [None, b"", {}, {"permissions": {"allow": []}}])
def test_a_grant_that_was_gone_is_listed_when_it_comes_back(sprag, granted, meanwhile):
    granted.unlink() if meanwhile is None else save(granted, meanwhile)
    assert changes(sprag) == []
    save(granted, GRANTS)
    assert kinds(sprag) == ["permissions-loosened"] * 2


@pytest.mark.parametrize("meanwhile", [None, b""])
def test_a_review_during_an_editors_save_leaves_no_trace(sprag, granted, meanwhile, monkeypatch):
    granted.unlink() if meanwhile is None else save(granted, meanwhile)
    monkeypatch.setattr(emptied.time, "sleep", lambda _: save(granted, GRANTS))
    assert changes(sprag) == []
    assert granted.read_bytes() and changes(sprag) == []


def test_grants_that_are_restored_after_a_wipe_raise_nothing(sprag, granted):
    save(granted, {})
    changes(sprag)
    sprag("restore")
    assert "bypassPermissions" in granted.read_text() and changes(sprag) == []


def test_changes_are_listed_when_nothing_can_be_recorded(sprag, settings, monkeypatch):
    save(settings, GUARDED | denying("Read(.env)"))
    refuse_writes(monkeypatch, review_folder())
    assert kinds(sprag) == ["permissions-loosened"]
    assert "Read-only" in sprag("review", "--json").json["unrecorded"]
    assert sprag("review", "--accept").code == 1


def test_changes_are_listed_when_no_lock_can_be_taken(sprag, settings):
    save(settings, GUARDED | denying("Read(.env)"))
    shutil.rmtree(locks := state_folder() / "locks")
    locks.touch()
    ran = sprag("review")
    assert ran.code == 0 and "Bash(rm:*) was removed" in ran.out and "could not save" in ran.out


@pytest.mark.parametrize("text", ["\0", "/a\0b", "\ud800"])
@pytest.mark.parametrize(
    "name", ["CLAUDE_CODE_PLUGIN_CACHE_DIR", "CLAUDE_CODE_PLUGIN_SEED_DIR", "HOME", "PATH"]
)
def test_a_variable_that_can_name_no_file(sprag, settings, name, text):
    plugins = {"enabledPlugins": {"a@b": True, f"{text}@{text}": True}}
    save(settings, json.dumps(GUARDED | plugins | {"env": {name: text}}))
    assert changes(sprag) == []
