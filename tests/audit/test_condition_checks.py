"""Each `if` and MCP matcher is put to the audit, and to the real client with calls that fit it."""

import sys

import pytest
from auditing import audit, group, handler, on, write

# A matcher and an `if`.
FIRES = [
    *(("", rule) for rule in ("Bash", "Bash(touch *)", "Bash(touch:*)", "Bash(grep 'a|b' *)")),
    *(("", rule) for rule in ("Write(*.md)", "Write(/a.md)", "mcp__notes__ping")),
    *((matcher, "Bash(touch *)") for matcher in ("Write|Bash", "Ba.*", "*")),
    *((matcher, "") for matcher in ("mcp__*", "mcp__.*__ping", "mcp__notes__*", "mcp__*__*")),
]
DEAD_CONDITIONS = [
    *("Bash(touch *|rm *)", "Bash(touch:*|rm:*)", "Bash(cat * | grep *)", "Bash(cd * && touch *)"),
    *("Bash(touch *) || Bash(rm *)", "Bash(touch *) Bash(rm *)", "Bash (touch *)", "Bash(^touch)"),
    *("bash(touch *)", "Shell(touch *)", "Bash(command:touch *)", "Bash(touch:a)", "*"),
    *("Write(*.{md,ts})", "Write(*.md|*.ts)", "Write(//a.md)", "mcp__notes", "mcp__notes__*"),
]
DEAD_MATCHERS = ["mcp__*__ping", "mcp__*__.*", "^mcp__notes$", "mcp_notes_.*", "MCP__.*"]
NEVER_FIRES = [
    *(("", rule) for rule in DEAD_CONDITIONS),
    *((matcher, "") for matcher in DEAD_MATCHERS),
    *(("Write", "Bash(touch *)"), ("Write", "Edit(*.md)"), ("mcp__.*", "Bash"), ("W.*e", "Bash")),
]
SERVER = """
import json, sys
RESULTS = {
    "initialize": {
        "protocolVersion": "2024-11-05",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "notes", "version": "1"},
    },
    "tools/list": {"tools": [{"name": "ping", "inputSchema": {"type": "object"}}]},
}
for request in map(json.loads, sys.stdin):
    if "id" in request:
        result = RESULTS.get(request["method"], {"content": []})
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
"""


def verdict(matcher, condition):
    report = audit(on("PreToolUse", handler(**{"if": condition}), matcher=matcher))
    return [finding.rule for finding in report.findings], report.hooks[0].state


@pytest.mark.parametrize("case", [*FIRES, ("Task", "Agent(Explore)"), ("", "NewTool(a)")])
def test_a_filter_that_can_match_passes(case):
    assert verdict(*case) == ([], "runs")


@pytest.mark.parametrize("case", NEVER_FIRES)
def test_a_dead_filter_gets_one_finding(case):
    assert verdict(*case) == (["dead-matcher"], "never-matches")


def test_a_glob_for_the_tool_is_reported_though_it_may_match_something():
    assert verdict("mcp__notes__*ing", "") == (["dead-matcher"], "runs")


@pytest.mark.client
def test_the_real_client_agrees(client, home, project, settings_path):
    cases = [*FIRES, *NEVER_FIRES, ("mcp__notes__*ing", "")]
    groups = [
        group(handler(f"touch {number}.ran", **{"if": condition}), matcher=matcher)
        for number, (matcher, condition) in enumerate(cases)
    ]
    write(settings_path, {"hooks": {"PreToolUse": groups}})
    server = {"command": sys.executable, "args": [str(write(home / "server.py", SERVER))]}
    servers = write(home / "servers.json", {"mcpServers": {"notes": server}})
    commands = ("touch a", "cat a | grep b", "cd . && touch a", "grep 'a|b' a")
    calls = [{"tool": "Bash", "input": {"command": command}} for command in commands]
    calls.append({"tool": "Write", "input": {"file_path": "a.md", "content": "a"}})
    calls.append({"tool": "mcp__notes__ping", "input": {}})
    client.run(["go"], calls, ["--mcp-config", servers, "--allowedTools", "Bash,Write,mcp__notes"])
    assert {cases[int(path.stem)] for path in project.glob("*.ran")} == set(FIRES)
