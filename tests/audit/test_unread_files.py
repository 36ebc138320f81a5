import json

import pytest
from auditing import handler, on, write
from systems import needs_symlinks

from sprag.audit.client_facts import CLIENT
from sprag.audit.run import audit_live, audit_named

HOOKS = on("SessionStart", handler("touch hook.ran"))
SERVERS = {"mcpServers": {"notes": {"command": "touch", "args": ["server.ran"]}}}
UNREAD = [
    *(f"{folder}.claude/{name}" for folder in ("", "project/") for name in CLIENT.unread_files),
    "project/.claude.json",
]


def found(project):
    return [(finding.rule, finding.path, finding.line) for finding in audit_live(project).findings]


@pytest.mark.parametrize("name", [*UNREAD, ".claude.json", ".claude/settings.local.json"])
def test_hooks_in_a_file_that_is_not_read_are_reported_and_not_listed(name, home, project):
    path = write(home / name, HOOKS)
    assert (found(project), audit_live(project).hooks) == ([("unread-file", str(path), 1)], [])


@pytest.mark.parametrize(
    "content",
    [
        SERVERS,
        HOOKS["hooks"],
        {"permissions": {"deny": ["Bash"]}},
        f"// mine\n{json.dumps(HOOKS)}",
        json.dumps(HOOKS).encode("utf-16"),
    ],
)
def test_other_contents_are_reported_too(content, project):
    path = write(project / ".claude/config.json", content)
    assert found(project) == [("unread-file", str(path), 1)]


@pytest.mark.client
def test_the_real_client_reads_none_of_them(client, home, project):
    for name in UNREAD:
        write(home / name, HOOKS | SERVERS)
    write(home / ".claude/settings.local.json", HOOKS)
    write(home / ".claude/.claude.json", HOOKS)
    write(project / ".claude/settings.json", on("SessionStart", handler("touch a.ran")) | SERVERS)
    write(project / ".mcp.json", {"mcpServers": {"b": {"command": "touch", "args": ["b.ran"]}}})
    client.run(["hi"])
    assert {path.name for path in project.glob("*.ran")} == {"a.ran", "b.ran"}


@pytest.mark.parametrize(
    "files",
    [
        {"project/.claude/hooks.json": HOOKS, "project/.claude/settings.json": HOOKS},
        {"project/.claude/mcp.json": SERVERS, "project/.mcp.json": SERVERS},
        {".claude.json": SERVERS},
        {".claude/settings.local.json": {"permissions": {"allow": ["Bash"]}}},
        {"project/.claude/config.json": {"hooks": {"sound": True}}},
        {"project/.claude/hooks.json": "not JSON"},
        {"project/hooks/hooks.json": HOOKS, "project/.claude/settings.example.json": HOOKS},
        {
            "project/.claude/hooks/hooks.json": HOOKS,
            "project/.claude-plugin/plugin.json": {"hooks": "./.claude/hooks/hooks.json"},
        },
        {
            "project/.claude/hooks.json": HOOKS,
            ".claude/settings.json": on("Stop", handler("cat .claude/hooks.json")),
        },
    ],
)
def test_a_file_that_loses_nothing_or_serves_another_purpose_passes(files, home, project):
    for name, content in files.items():
        write(home / name, content)
    assert found(project) == []


def test_naming_the_file_does_not_make_its_hooks_run(project):
    report = audit_named([write(project / ".claude/hooks.json", HOOKS)], project)
    assert ([finding.rule for finding in report.findings], report.hooks) == (["unread-file"], [])


@needs_symlinks
def test_a_link_to_the_outside_is_not_opened(home, project):
    (project / ".claude").mkdir()
    (project / ".claude/hooks.json").symlink_to(write(home / "private.json", HOOKS))
    assert found(project) == []
