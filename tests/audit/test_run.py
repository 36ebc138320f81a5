"""What comes of all the scopes and plugins together."""

import pytest
from auditing import group, handler, on, write
from systems import WINDOWS, needs_symlinks

from sprag.audit.run import audit_live, audit_named


@pytest.fixture
def scopes(home, project, settings_path):
    places = {
        "user": settings_path,
        "project": project / ".claude/settings.json",
        "local": project / ".claude/settings.local.json",
        "managed": home / "managed/managed-settings.d/10.json",
    }

    def audit(**settings):
        for scope, content in settings.items():
            write(places[scope], content)
        return audit_live(project)

    return audit


def says(word):
    return on("SessionStart", handler(f"echo {word} >> ran"))


def running(report):
    return sorted(hook.action.split()[1] for hook in report.hooks if hook.state == "runs")


def found(report):
    kinds = {str(file.source.path): file.source.kind for file in report.files}
    return [(kinds[finding.path], finding.rule) for finding in report.findings]


def install(home, key, hooks):
    root = home / "cache" / key
    write(root / "hooks/hooks.json", hooks)
    record = {"version": 2, "plugins": {key: [{"scope": "user", "installPath": str(root)}]}}
    write(home / ".claude/plugins/installed_plugins.json", record)
    return {"enabledPlugins": {key: True}}


def test_scopes_add_up_and_an_exact_copy_runs_once(scopes):
    report = scopes(user=says("a"), project=says("b"), local=says("a"), managed=says("c"))
    assert running(report) == ["a", "b", "c"]
    assert found(report) == [("local", "duplicate-handler")]


def test_a_copy_that_differs_in_a_space_runs_twice(scopes):
    report = scopes(user=on("Stop", handler("echo a"), handler("echo a ")))
    assert running(report) == ["a", "a"]
    assert "runs both" in report.findings[0].message


def test_an_ignored_file_switches_nothing_off(scopes):
    report = scopes(user=says("a"), project={**says("b"), "disableAllHooks": True, "model": 1})
    assert running(report) == ["a"]


@pytest.mark.parametrize(
    ("switches", "runs"),
    [
        ({"user": True}, ["managed"]),
        ({"user": True, "project": False}, ["managed"]),
        ({"user": True, "local": False}, ["managed", "user"]),
        ({"user": False, "project": True}, ["managed"]),
        ({"project": True, "local": False}, ["managed", "user"]),
        ({"managed": True}, []),
    ],
)
def test_disable_all_hooks_follows_the_clients_precedence(scopes, switches, runs):
    settings = {"user": says("user"), "managed": says("managed")}
    for scope, value in switches.items():
        settings.setdefault(scope, {})["disableAllHooks"] = value
    report = scopes(**settings)
    assert running(report) == runs
    assert [rule for _, rule in found(report)] == ([] if "user" in runs else ["hooks-disabled"])


def test_managed_only_counts_only_in_managed_settings(scopes):
    limit = {"allowManagedHooksOnly": True}
    assert running(scopes(user=says("a") | limit)) == ["a"]
    report = scopes(user=says("a"), managed=says("b") | limit)
    assert (running(report), found(report)) == (["b"], [("managed", "hooks-disabled")])


def test_a_status_line_is_shadowed_unless_our_wrapper_shows_it(scopes):
    mine = {"statusLine": handler("echo a")}
    report = scopes(user=mine, project={"statusLine": handler("echo b")})
    assert found(report) == [("user", "statusline-shadowed")]
    report = scopes(local={"statusLine": handler("sprag hook statusline --wrap 'echo a'")})
    assert [kind for kind, rule in found(report) if rule == "statusline-shadowed"] == ["project"]


def test_a_subfolder_gets_only_the_local_settings_of_the_repository(scopes, project):
    scopes(project=says("shared"), local=says("local"))
    (project / ".git").mkdir()
    assert running(audit_live(project / "sub")) == ([] if WINDOWS else ["local"])


def test_the_home_folder_as_a_project_counts_once(scopes, home):
    scopes(user=says("a"))
    assert [file.source.kind for file in audit_live(home).files] == ["user"]


def test_a_plugins_copy_runs_as_well(scopes, home):
    report = scopes(user=says("a") | install(home, "p@m", says("a")))
    assert (running(report), found(report)) == (["a", "a"], [("plugin", "duplicate-handler")])
    assert running(scopes(local={"enabledPlugins": {"p@m": False}})) == ["a"]


def test_our_plugin_beside_our_entries_is_no_duplicate(scopes, home):
    ours = on("Stop", handler("sprag hook Stop"))
    report = scopes(user=ours | install(home, "sprag@sprag", ours))
    assert [hook.owner for hook in report.hooks] == ["sprag", "sprag"]
    assert "duplicate-handler" not in [rule for _, rule in found(report)]


def test_both_originals_are_reported_once_each(scopes, home):
    gate = on("UserPromptSubmit", handler("python3", args=["/a/berndeutsch_gate.py"]))
    plugin = install(home, "berndeutsch-for-ai@berndeutsch-for-ai", gate)
    old = on("Stop", handler("sprag korean --reply-hook"))
    report = scopes(user={**old, **plugin, "statusLine": handler("sprag --statusline --icon")})
    assert [hook.owner for hook in report.hooks] == ["npm sprag", "berndeutsch-for-ai"]
    assert [kind for kind, rule in found(report) if rule == "legacy-hook"] == ["user"] * 3


@needs_symlinks
def test_a_live_file_stays_live_under_another_name(scopes, home, project, settings_path):
    locks_out = on("UserPromptSubmit", handler("/gone || exit 2"))
    scopes(user=locks_out, project=says("other"))
    (home / "link.json").symlink_to(settings_path)
    report = audit_named([home / "link.json", write(home / "copy.json", locks_out)], project)
    assert [(f.path, f.level) for f in report.findings] == [
        (str(home / "link.json"), "error"),
        (str(home / "copy.json"), "warning"),
    ]


@pytest.mark.client
def test_the_listed_plugin_hooks_are_those_that_the_real_client_runs(client, home, project):
    market = home / "market"
    bad_guard = {"hooks": {**says("bad")["hooks"], "PreToolUse": [group({})]}}
    write(market / "a/hooks/hooks.json", says("usual"))
    write(market / "a/more.json", says("named"))
    write(market / "bad/hooks/hooks.json", says("spoilt"))
    write(market / "bad/.claude-plugin/plugin.json", {"name": "bad", "hooks": bad_guard["hooks"]})
    declared = ["./more.json", says("inline")["hooks"]]
    write(market / "a/.claude-plugin/plugin.json", {"name": "a", "hooks": declared})
    write(market / "off/hooks/hooks.json", says("off"))
    (market / "b").mkdir()
    plugins = [{"name": name, "source": f"./{name}"} for name in ("a", "off", "bad", "b")]
    plugins[-1] |= {"strict": False, "hooks": says("listed")["hooks"]}
    listing = {"name": "m", "owner": {"name": "o"}, "plugins": plugins}
    write(market / ".claude-plugin/marketplace.json", listing)
    write(home / ".claude/skills/s/.claude-plugin/plugin.json", {"name": "s"})
    write(home / ".claude/skills/s/hooks/hooks.json", says("skill"))
    client.command("plugin", "marketplace", "add", market)
    for name in ("a", "off", "bad", "b"):
        client.command("plugin", "install", f"{name}@m")
    client.command("plugin", "disable", "off@m")
    client.command("--init-only")
    ran = sorted((project / "ran").read_text().split())
    assert running(audit_live(project)) == ran == ["inline", "listed", "named", "skill", "usual"]
