"""The sample fits the hook, and does no harm if the hook acts on it."""

import json
import subprocess
from fnmatch import fnmatch
from pathlib import Path

import pytest
from hook_trials import handler, install_hooks, python
from running import payload
from systems import native, needs_sh

from sprag.audit.client_facts import EVENTS


def received(sprag, event, matcher=None, condition=None, code="pass"):
    keys = {"if": condition} if condition else {}
    keeps = f"got = input(); print(got, file=open({str(Path.home() / 'got')!r}, 'w'), flush=True)"
    (hook,) = install_hooks({event: [python(f"{keeps}; {code}", timeout=60, **keys)]}, matcher)
    found = sprag("hooks", "test", hook, "--json").json
    assert (found["would_start"], found["exit_code"]) == (True, 0), found
    return json.loads((Path.home() / "got").read_text())


@pytest.mark.parametrize("event", EVENTS)
def test_every_event_has_one(sprag, project, event):
    sample = received(sprag, event)
    assert (sample["hook_event_name"], sample["cwd"]) == (event, str(project))
    assert "$" not in json.dumps(sample)


@pytest.mark.parametrize("tool", ["Bash", "Edit", "Write", "NotebookEdit"])
def test_a_tool_call_has_the_keys_of_a_captured_one(sprag, tool):
    sample, real = received(sprag, "PostToolUse", tool), payload(f"PostToolUse.{tool}")
    assert set(sample) == set(real)
    assert set(sample["tool_input"]) == set(real["tool_input"])
    assert set(sample["tool_response"]) <= set(real["tool_response"])


@pytest.mark.parametrize(
    ("event", "matcher", "key", "value"),
    [
        ("PreToolUse", "MultiEdit|Edit|Write", "tool_name", "Edit"),
        ("PreToolUse", "^(Write|Edit)$", "tool_name", "Write"),
        ("PreToolUse", "Notebook.*", "tool_name", "NotebookEdit"),
        ("PreToolUse", "Task", "tool_name", "Agent"),
        ("PreToolUse", ".*", "tool_name", "Bash"),
        ("PreToolUse", "mcp__db__run_query", "tool_name", "mcp__db__run_query"),
        ("PreToolUse", "mcp__(git|db)__.*", "tool_name", "mcp__git__sample"),
        ("PreToolUse", "mcp__.*", "tool_name", "mcp__sample__sample"),
        ("SessionStart", "compact", "source", "compact"),
        ("Notification", "idle_.*", "notification_type", "idle_prompt"),
        ("SubagentStop", "reviewer|tester", "agent_type", "reviewer"),
        ("UserPromptExpansion", "deploy", "prompt", "/deploy"),
    ],
)
def test_it_fits_the_matcher(sprag, event, matcher, key, value):
    assert received(sprag, event, matcher)[key] == value


@pytest.mark.parametrize("rule", ["rm -rf *", "rm -rf:*", "rm -rf kept", "rm * kept", "rm -rf k*"])
@needs_sh
def test_a_command_fits_the_rule_and_does_nothing(sprag, project, rule):
    names = ["kept", "sample", "k"]
    for name in names:
        (project / name).touch()
    command = received(sprag, "PreToolUse", "Edit|Bash", f"Bash({rule})")["tool_input"]["command"]
    assert command.startswith("rm ")
    subprocess.run(["sh", "-c", command], capture_output=True)
    assert {path.name for path in project.iterdir()} == set(names)


@pytest.mark.parametrize(
    ("rule", "ending"),
    [
        ("*.py", "sample.py"),
        ("./.env", ".env"),
        ("src/**/*.test.ts", "src/sample.test.ts"),
        ("~/.ssh/**", ".ssh/sample.md"),
        ("//etc/hosts", "etc/hosts"),
        ("문서/", "문서/sample.md"),
    ],
)
def test_a_file_fits_the_rule_and_is_a_throwaway(sprag, home, rule, ending):
    exists = "import json; assert open(json.loads(got)['tool_response']['filePath']).read()"
    path = received(sprag, "PostToolUse", None, f"Edit({rule})", exists)["tool_input"]["file_path"]
    assert fnmatch(path, f"*/sprag-test-*/project/{ending}")
    assert not Path(path).exists()


def test_a_rule_cannot_lead_the_file_out_of_its_folder(sprag):
    (hook,) = install_hooks({"PreToolUse": [handler("true", **{"if": "Write(../../a.md)"})]})
    sample = sprag("hooks", "test", hook, "--dry-run", "--json").json["payload"]
    assert fnmatch(sample["tool_input"]["file_path"], "*/sprag-test-*/project/a.md")


def test_a_watched_file_has_its_name(sprag):
    assert received(sprag, "FileChanged", ".envrc|.env")["file_path"].endswith(native("/.envrc"))
