"""Each rule is put to the audit, and to the real client with the call that it is meant to deny."""

import pytest
from auditing import audit, rules, write
from hypothesis import given
from hypothesis import strategies as st

from sprag.audit.run import audit_live

# `@` stands for the name of a file, which Bash touches or Write writes.
COMMANDS_DENIED = ["Bash(touch @)", "Bash(touch @:*)", "Bash(tou* @)", "Bash(touch @*)"]
COMMANDS_LET_THROUGH = [
    *(
        "bash(touch @)",
        "BASH(touch @)",
        "Shell(touch @)",
        "Bash (touch @)",
        "Bash:touch @",
        "Bash:*",
    ),
    *("touch @", "Bash(touch @", "Bash(touch @)*", "Bash(touch @), Bash(rm a)", "Bash()"),
    *("Bash(touch @ *|rm *)", "Bash(touch @:*|rm:*)", "Bash(touch:@)", "Bash(touch:* @)"),
    *("Bash(tou* @:*)", "Bash(touch @ :*)", "Bash(command:touch @)", "Bash(touch.*@)"),
]
PATHS_DENIED = [
    *("Edit(@)", "Read(@)", "Edit(/@)", "Edit(./@)", "Edit(~/project/@)", "Edit(//**/@)"),
    "Edit(/PROJECT/@)",
]
PATHS_LET_THROUGH = [
    *("Write(@)", "MultiEdit(@)", "Update(@)", "edit(@)", "Edit(//@)", "Edit($HOME/project/@)"),
    *("Edit({@,a})", "Edit(@|a)", "Edit(@:*)", "Edit(../project/@)", "Edit(/tmp/@)"),
]


def filled(rule, project, name="a.txt"):
    return rule.replace("@", name).replace("PROJECT", str(project))


@pytest.mark.parametrize("rule", COMMANDS_LET_THROUGH + PATHS_LET_THROUGH)
def test_a_dead_rule_is_reported_where_it_stands(rule, project):
    [finding] = audit({"permissions": {"deny": ["Read(.env)", filled(rule, project)]}}).findings
    assert (finding.rule, finding.level, finding.line) == ("dead-permission", "warning", 5)


@pytest.mark.parametrize(
    "rule",
    [
        *COMMANDS_DENIED,
        *PATHS_DENIED,
        *("Write", "Write(*)", "Bash(*)", "NewTool(a)", "LS", "mcp__*", "mcp__a", "mcp__a__b(c:d)"),
        *("Bash(curl * | sh)", "Bash(curl *|sh)", "Bash(rm -rf /*:*)", "Bash(npm run test:* -w)"),
        *("Bash(run_in_background:true)", "Bash(echo $(date) Done(1))", "Bash(C:/bin/a.exe *)"),
        *("Read(//etc/shadow)", "Read(//c/Users/**)", "Read(//data/**)", "Edit(/docs/**)"),
        *("Edit(app/{id}/**)", "WebFetch(domain:*.a.com)", "Skill(a:*)", "Agent(Explore)"),
    ],
)
def test_a_sound_rule_passes(rule, project):
    assert rules({"permissions": {"deny": [filled(rule, project)]}}) == []


@pytest.mark.client
def test_the_real_client_agrees(client, project):
    commands = COMMANDS_DENIED + COMMANDS_LET_THROUGH
    every = commands + PATHS_DENIED + PATHS_LET_THROUGH
    names = {rule: f"f{number}.txt" for number, rule in enumerate(every)}
    calls = [
        {"name": "Bash", "input": {"command": f"touch {name}"}}
        if rule in commands
        else {"name": "Write", "input": {"file_path": name, "content": "a"}}
        for rule, name in names.items()
    ]
    deny = [filled(rule, project, name) for rule, name in names.items()]
    deny.append(f"Edit({project}/{names['Edit(/tmp/@)']})")
    misplaced = {"deny": ["Bash"], "disallowedTools": ["Bash"], "ignorePatterns": ["*.txt"]}
    permissions = {"deny": deny, "denied": ["Bash"]}
    write(project / ".claude/settings.json", {"permissions": permissions, **misplaced})
    blocks = [{"type": "tool_use", "id": f"toolu_{n}", **call} for n, call in enumerate(calls)]
    client.run(["go"], [{"blocks": blocks}], ["--allowedTools", "Bash,Write"])
    done = [rule for rule, name in names.items() if (project / name).exists()]
    assert done == COMMANDS_LET_THROUGH + PATHS_LET_THROUGH


SKIPPED_ALLOW_RULES = [
    *("WebFetch(a.com)", "WebFetch(domain:https://a.com)", "WebSearch(a*)", "mcp__a__b(c)"),
    *("mcp__*", "Glob(src/**)"),
]


def test_a_dead_allow_rule_is_advice():
    found = audit({"permissions": {"allow": [*SKIPPED_ALLOW_RULES, "mcp__a__*"]}}).findings
    assert [(f.match, f.level) for f in found] == [
        (f'"{r}"', "advice") for r in SKIPPED_ALLOW_RULES
    ]


@pytest.mark.client
def test_the_real_client_names_the_same_allow_rules(client, settings_path):
    write(settings_path, {"permissions": {"allow": SKIPPED_ALLOW_RULES}})
    said = client.command("doctor").stdout
    assert [rule for rule in SKIPPED_ALLOW_RULES if rule not in said] == []


@pytest.mark.parametrize(
    "both", [("Write(a)", "Edit(a)"), ("Write(a)", "Read(a)"), ("Read(/etc/a)", "Read(//etc/a)")]
)
def test_a_dead_rule_beside_one_that_works_does_no_harm(both):
    assert rules({"permissions": {"deny": both}}) == []


def test_the_projects_own_folders_decide_what_a_slash_was_meant_for(project):
    deny = {"permissions": {"deny": ["Edit(/etc/**)", "Edit(//vault/**)"]}}
    assert [finding.match for finding in audit(deny).findings] == ['"Edit(/etc/**)"']
    (project / "etc").mkdir()
    (project / "vault").mkdir()
    assert [finding.match for finding in audit(deny).findings] == ['"Edit(//vault/**)"']


def test_in_user_settings_one_slash_is_the_profile(project, settings_path):
    write(settings_path, {"permissions": {"deny": ["Read(/.env)", "Edit(/hooks/**)"]}})
    assert [f.remedy.split("`")[1] for f in audit_live(project).findings] == ["Read(./.env)"]


@pytest.mark.parametrize(
    ("settings", "found"),
    [
        ({"deny": ["Bash"]}, ["misplaced-key"]),
        ({"allowedTools": ["Bash"]}, ["misplaced-key"]),
        ({"mcpServers": {"a": {"command": "true"}}}, ["misplaced-key"]),
        ({"permissions": {"denied": ["Bash"]}}, ["unknown-key"]),
        ({"mcpServers": {}, "allow": [], "permissions": {"future": ["a"]}}, []),
    ],
)
def test_rules_and_servers_under_the_wrong_key_are_reported(settings, found):
    assert rules(settings) == found


@given(st.lists(st.sampled_from([*"()/*:|{},\0\ud800 a", "Edit(", "Bash(", "mcp__"])).map("".join))
def test_any_rule_gets_a_verdict(text):
    assert rules({"permissions": {"ask": [text, f"Read(/{text})"]}}) in (
        ["dead-permission"] * count for count in range(3)
    )
