import pytest
from auditing import audit, group, handler, on, rules, write

MATCH_WRITE = [
    *("", "*", ".*", "Write", "Edit|Write", "Edit, Write", "Edit | Write", "Write|", "Wri.*"),
    *("^(Edit|Write)$", "Write|Edit|MultiEdit", "(?<n>Write)", "(?i:write)", "(?<=W+)rite", "[^]"),
]
MATCH_NOTHING = [
    *("write", "Wri", "Write Edit", "Write(*.md)", "Write(src/a.md)", "Update", "MultiEdit", "|"),
    *("*.py", "**", "Write|*", "(?i)write", "(?P<n>Write)", r"\AWrite", "Write++", r".*\.py$"),
    *("Write.*,Edit", "tools:Write", "mcp__github", "mcp__.*, Write", 'tool == "Write"'),
]
MATCH_MCP = ["mcp__*", "mcp__git-hub__.*", "mcp__a__b", ".*search.*", "^mcp__(a|b)__[^ ]{1,9}"]


@pytest.mark.parametrize("matcher", MATCH_WRITE + MATCH_MCP + ["Task", "(.*)*(.*)*(.*)*x"])
def test_a_matcher_that_can_match_is_not_reported(matcher):
    assert rules(on("PreToolUse", matcher=matcher)) == []


@pytest.mark.parametrize("matcher", MATCH_NOTHING)
def test_a_dead_matcher_is_a_warning_and_its_hooks_do_not_run(matcher):
    report = audit(on("PreToolUse", matcher=matcher))
    assert [(f.rule, f.level) for f in report.findings] == [("dead-matcher", "warning")]
    assert report.hooks[0].state == "never-matches"


@pytest.mark.client
def test_the_real_client_agrees(client, settings_path, project):
    matchers = MATCH_WRITE + MATCH_NOTHING
    groups = [group(handler(f"touch {n}.ran"), matcher=m) for n, m in enumerate(matchers)]
    write(settings_path, {"hooks": {"PreToolUse": groups}})
    call = {"tool": "Write", "input": {"file_path": "a.md", "content": "a"}}
    client.run(["go"], [call], ["--allowedTools", "Write"])
    assert {matchers[int(path.stem)] for path in project.glob("*.ran")} == set(MATCH_WRITE)


@pytest.mark.parametrize(
    ("matcher", "level", "remedy"),
    [("Write|edit", "warning", "`Edit`"), ("Write|MultiEdit", "advice", "`Edit`")],
)
def test_a_dead_part_is_pointed_at(matcher, level, remedy):
    report = audit(on("PostToolUse", matcher=matcher))
    [finding] = report.findings
    assert (finding.match, finding.level) == (matcher.split("|")[1], level)
    assert remedy in finding.remedy
    assert report.hooks[0].state == "runs"


@pytest.mark.parametrize(
    ("event", "matcher", "state"),
    [
        ("SessionStart", "os:linux", "never-matches"),
        ("PreCompact", "Bash", "never-matches"),
        ("SubagentStop", "(", "never-matches"),
        ("UserPromptSubmit", "deploy", "runs"),
    ],
)
def test_matchers_of_other_events_are_checked(event, matcher, state):
    report = audit(on(event, matcher=matcher))
    assert ([f.rule for f in report.findings], report.hooks[0].state) == (["dead-matcher"], state)


@pytest.mark.parametrize(
    ("event", "matcher"),
    [
        ("SessionStart", "startup|clear"),
        ("Stop", "*"),
        ("SubagentStop", "my"),
        ("FileChanged", "*.a"),
    ],
)
def test_sound_matchers_of_other_events_pass(event, matcher):
    assert rules(on(event, matcher=matcher)) == []


@pytest.mark.parametrize(
    ("event", "condition", "found"),
    [
        ("PreToolUse", "Bash(git commit *)", []),
        ("PreToolUse", "Write|Edit", ["dead-matcher"]),
        ("PreToolUse", "Write(*.md)|Edit(*.md)", ["dead-matcher"]),
        ("PreToolUse", "Bash(grep 'a|b' *)", []),
        ("UserPromptSubmit", "Bash", ["dead-matcher"]),
    ],
)
def test_a_condition_must_be_one_rule_on_a_tool_event(event, condition, found):
    assert rules(on(event, handler(**{"if": condition}))) == found
