"""The real Copilot brings sprag's rules and feedback to the model."""

from dataclasses import replace

import pytest
from agents import ENGLISH, KOREAN_PROMPT, RULES, patch
from checking import BERNESE, PASSIVE, PLAIN
from running import spawn_sprag

from sprag.core import agent_runs, folders

pytestmark = pytest.mark.client

FEEDBACK = "<sprag-feedback>"


def set_up(*commands):
    for command in commands:
        assert spawn_sprag(*command.split()).code == 0


def shell(command, **more):
    return {"tool": "bash", "input": {"command": command, "description": "work"}, **more}


def finding(name, line=1):
    return f'{name}:\n- line {line}: "보여집니다"'


def test_rules_write_feedback_and_one_second_reply(copilot, project):
    set_up("korean on --agent copilot", "bern on --agent copilot")
    (project / "docs").mkdir()
    (project / "b.md").write_text(PASSIVE + PLAIN, "utf-8")
    edit = {"path": str(project / "b.md"), "old_str": PLAIN, "new_str": f"표에 {PASSIVE}"}
    task = {"agent_type": "general-purpose", "name": "n", "description": "d", "prompt": "Look."}
    replies = [
        {"tool": "create", "input": {"path": str(project / "a.md"), "file_text": PASSIVE}},
        {"tool": "edit", "input": edit},
        shell(f"cd docs && cat > c.md <<'E'\n{PASSIVE}E"),
        {"tool": "task", "input": task},
        *[{"text": ENGLISH}] * 3,  # the subagent's, the first and the second
    ]
    requests = copilot.run([KOREAN_PROMPT, BERNESE], replies).requests
    first, created, edited, ran, subagent, returned, again, dialect = requests
    assert [text.count(RULES) for text in (first, subagent, dialect)] == [1, 1, 1]
    assert finding("a.md") in created and "the text is saved" in created
    assert finding("b.md", 2) in edited and finding("docs/c.md") in ran
    assert FEEDBACK in again and FEEDBACK not in returned
    assert "<bern-rules>" in dialect and "<bern-rules>" not in again


def test_a_patch_is_checked_and_rules_return_after_compaction(copilot):
    set_up("korean on --agent copilot")
    copilot = replace(copilot, env={**copilot.env, "COPILOT_MODEL": "gpt-5.4"})
    fails = ["*** Update File: a.md", "@@", "-missing", "+표에도 보여집니다."]
    replies = [
        {"tool": "apply_patch", "input": patch("*** Add File: a.md", f"+{PASSIVE.strip()}")},
        {
            "tool": "apply_patch",
            "input": patch("*** Add File: b.md", f"+{PASSIVE.strip()}", *fails),
        },
        shell("ls", input_tokens=5_000_000),
        {"text": "SUMMARY", "when": "summary text"},
        shell("sleep 1"),
        {"text": PLAIN},
    ]
    requests = copilot.run([KOREAN_PROMPT], replies).requests
    assert finding("a.md") in requests[1]
    assert finding("b.md") in requests[2] and requests[2].count("a.md:\n- line") == 1
    assert "SUMMARY" in requests[-1] and finding("a.md") not in requests[-1]
    assert requests[-1].count(RULES) == 1


def test_claude_codes_project_entries_serve_alone_and_beside_its_own(copilot, project):
    set_up("korean on --scope project")
    copilot.approve()
    for name, scope in (("alone.md", ""), ("with-project.md", "project"), ("with-all.md", "user")):
        if scope:
            set_up(f"korean on --agent copilot --scope {scope}")
        replies = [shell(f"cat > {name} <<'E'\n{PASSIVE}E"), *[{"text": ENGLISH}] * 2]
        first, ran, again = copilot.run([KOREAN_PROMPT], replies).requests
        assert first.count(RULES) == ran.count(finding(name)) == again.count(FEEDBACK) == 1
        assert "blocked" not in ran.rpartition(KOREAN_PROMPT)[2]
        assert agent_runs.last_run(folders.state(), "copilot", is_borrowed=True)
        assert bool(agent_runs.last_run(folders.state(), "copilot")) == bool(scope)
