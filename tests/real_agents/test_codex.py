"""The real Codex brings sprag's rules and feedback to the model."""

import json

import pytest
from agents import ENGLISH, KOREAN_PROMPT, RULES, patch
from checking import BERNESE, PASSIVE, PLAIN
from running import spawn_sprag

from sprag.core import agent_runs, folders

pytestmark = pytest.mark.client


def script(*calls, **more):
    lines = [f"await tools.{tool}({json.dumps(given)})" for tool, given in calls]
    return {"tool": "exec", "input": ";".join([*lines, "text('script finished')"]), **more}


def test_nothing_runs_before_approval_and_everything_after_it(codex, home, project):
    assert spawn_sprag("korean", "on", "--agent", "codex").code == 0
    assert not (home / ".codex" / "config.toml").exists()
    assert RULES not in codex.run(["Hello."]).requests[0]
    assert agent_runs.last_run(folders.state(), "codex") is None

    codex.approve()
    assert spawn_sprag("bern", "on", "--agent", "codex").code == 0  # needs no second approval
    (project / "docs").mkdir()
    (project / "old.md").write_text(PASSIVE, "utf-8")
    added = f"+{PASSIVE.strip()}"
    changes = ["*** Add File: a.md", added, "*** Update File: old.md", "*** Move to: b.md"]
    command = {"cmd": f"cat > c.md <<'E'\n{PASSIVE}E", "workdir": str(project / "docs")}
    replies = [
        script(("apply_patch", patch(*changes, "@@", f" {PASSIVE.strip()}", added))),
        script(("exec_command", command)),
        {"text": ENGLISH},
        {"text": ENGLISH},
    ]
    first, patched, shell, again, dialect = codex.run([KOREAN_PROMPT, BERNESE], replies).requests
    assert first.count(RULES) == first.count("</korean-rules>") == dialect.count(RULES) == 1
    assert 'a.md:\n- line 1: "보여집니다"' in patched and 'b.md:\n- line 2: "보여집니다"' in patched
    assert "script finished" in patched and "the text is saved" in patched
    assert 'docs/c.md:\n- line 1: "보여집니다"' in shell
    assert "<hook_prompt" in again and "<hook_prompt" not in shell
    assert "<bern-rules>" in dialect and "<bern-rules>" not in again
    assert agent_runs.last_run(folders.state(), "codex")


def test_with_imported_entries_too_rules_come_once_also_after_compaction(codex, home, project):
    assert spawn_sprag("korean", "on", "--agent", "codex").code == 0
    assert spawn_sprag("korean", "on", "--scope", "project").code == 0
    shared = json.loads((project / ".claude" / "settings.json").read_bytes())["hooks"]
    events = ("SessionStart", "UserPromptSubmit", "SubagentStart", "PostToolUse", "Stop")
    (project / ".codex").mkdir()
    imported = {"hooks": {event: shared[event] for event in events}}
    (project / ".codex" / "hooks.json").write_text(json.dumps(imported))
    codex.approve()
    replies = [
        script(input_tokens=5_000_000),
        {"text": "SUMMARY", "when": "summary"},
        {"text": PLAIN},
    ]
    requests = codex.run([KOREAN_PROMPT], replies).requests
    assert "SUMMARY" in requests[-1] and "script finished" not in requests[-1]
    assert requests[0].count(RULES) == requests[-1].count(RULES) == 1
    assert agent_runs.last_run(folders.state(), "codex", is_borrowed=True)
