"""The audit, `status` and `doctor` agree on what an administrator allows."""

import pytest
from auditing import handler, on, write

from sprag.audit.run import audit_live

ALL, MANAGED, STRICT = "disableAllHooks", "allowManagedHooksOnly", "strictPluginOnlyCustomization"
EVERY = "managed plugin skill user"


def says(word):
    return on("SessionStart", handler(f"echo {word}"))


@pytest.fixture
def policy(home):
    def set_layers(*layers):
        for number, layer in enumerate(layers):
            write(home / f"managed/managed-settings.d/{number}.json", layer)

    return set_layers


@pytest.mark.parametrize(
    ("layers", "runs"),
    [
        ([{ALL: True}], ""),
        ([{ALL: True}, {ALL: False}], EVERY),
        ([{ALL: True}, {ALL: None}], ""),
        ([{ALL: True, "model": 3}], ""),
        ([{ALL: "true"}], EVERY),
        (['{"disableAllHooks": true,}'], EVERY),
        ([{MANAGED: True}], "managed"),
        ([{MANAGED: "true"}], "managed"),
        ([{MANAGED: True}, {MANAGED: False}], EVERY),
        (
            [{MANAGED: True, "enabledPlugins": {"p@m": True, "s@skills-dir": True}}],
            "managed plugin",
        ),
        ([{STRICT: True}], "managed plugin"),
        ([{STRICT: ["hooks"]}], "managed plugin"),
        ([{STRICT: "hooks"}], "managed plugin"),
        ([{STRICT: ["skills"]}], "managed plugin user"),
        ([{STRICT: []}], EVERY),
        ([{STRICT: ["hooks"]}, {STRICT: ["skills"]}], "managed plugin"),
        ([{STRICT: True}, {STRICT: ["skills"]}], "managed plugin user"),
        ([{STRICT: ["hooks"]}, {STRICT: False}], EVERY),
    ],
)
def test_what_runs_under_a_policy(sprag, home, project, settings_path, policy, layers, runs):
    write(settings_path, says("user") | {"enabledPlugins": {"p@m": True}})
    sprag("korean", "on")
    write(home / "p/hooks/hooks.json", says("plugin"))
    record = {"plugins": {"p@m": [{"installPath": str(home / "p")}]}}
    write(home / ".claude/plugins/installed_plugins.json", record)
    write(home / ".claude/skills/s/.claude-plugin/plugin.json", {"name": "s", **says("skill")})
    write(home / "managed/managed-settings.json", says("managed"))
    policy(*layers)
    report = audit_live(project)
    running = [h.action[5:] for h in report.hooks if h.state == "runs" and h.owner == "other"]
    assert sorted(running) == runs.split()
    is_stopped = "user" not in runs
    assert ("hooks-disabled" in [finding.rule for finding in report.findings]) == is_stopped
    assert ("NOT RUNNING" in sprag("status").out) == is_stopped


def test_a_hidden_drop_in_is_skipped(sprag, home):
    sprag("korean", "on")
    write(home / "managed/managed-settings.d/.old.json", {ALL: True})
    assert "NOT RUNNING" not in sprag("status").out
    assert sprag("audit", "--strict").code == 0


def test_where_only_plugins_may_run_the_advice_is_ours(sprag, project, policy):
    sprag("korean", "on")
    policy({STRICT: ["hooks"]})
    for command, code in (("audit", 0), ("doctor", 1)):
        ran = sprag(command)
        assert (ran.code, "sprag@sprag" in ran.out) == (code, True)
    assert "No hooks will run" in sprag("audit").out
    write(project / ".claude/settings.local.json", {"enabledPlugins": {"sprag@sprag": True}})
    assert "NOT RUNNING" not in sprag("status").out
    assert sprag("doctor").code == 0


@pytest.mark.parametrize(
    ("layer", "is_stopped"),
    [
        ({MANAGED: True}, True),
        ({MANAGED: True, "enabledPlugins": {"sprag@sprag": True}}, False),
        ({ALL: True, "enabledPlugins": {"sprag@sprag": True}}, True),
        ({STRICT: True, "enabledPlugins": {"sprag@sprag": False}}, True),
    ],
)
def test_the_administrator_decides_on_our_plugin(sprag, settings_path, policy, layer, is_stopped):
    write(settings_path, {"enabledPlugins": {"sprag@sprag": True}})
    sprag("korean", "on")
    policy(layer)
    assert ("Ask your administrator" in sprag("status").out) == is_stopped


def test_a_restriction_in_the_users_own_file_has_no_effect(project, settings_path):
    write(settings_path, says("user") | {STRICT: True})
    report = audit_live(project)
    assert [hook.state for hook in report.hooks] == ["runs"]
    assert [(f.rule, f.level) for f in report.findings] == [("unknown-key", "advice")]
