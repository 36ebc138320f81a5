from pathlib import Path

import pytest
from agents import ENGLISH, KOREAN_PROMPT, RULES, Session, patch, switch_on, told
from checking import BERNESE, PASSIVE

from sprag.clients import events
from sprag.clients.codex.adapter import CODEX

CAP = 10_000  # bytes
GARBLED = "파일을 저장했습\ufffd다. 이제 빌드를 다시 실행하면 됩니다."


@pytest.fixture
def codex(capsys, monkeypatch):
    switch_on("codex", "korean", "bern", "cohesion")
    return Session("codex", capsys, monkeypatch)


def test_rules_return_after_compaction_and_not_on_resuming(codex):
    switch_on("codex", "korean")
    first = told(codex.send("SessionStart"))
    assert not codex.send("SessionStart.resume")
    assert told(codex.send("SessionStart.compact")) == first
    assert told(codex.send("SessionStart.clear", session_id="0f")) == first


def test_long_rules_arrive_whole_in_parts_within_the_cap(codex, project, monkeypatch):
    terms = {
        f"{'틀린말' * 5}{chr(0xAC00 + n)}": f"{'바른말' * 5}{chr(0xAC00 + n)}" for n in range(60)
    }
    table = "".join(f'"{wrong}" = "{right}"\n' for wrong, right in terms.items())
    style = f'[korean]\nregister = "haeyo"\n[korean.terms]\n{table}'
    (project / ".sprag.toml").write_text(style, "utf-8")
    rules = [f"- 규칙 {n}: {'가나다라' * 20}" for n in range(80)]
    (project / "own.md").write_text("\n".join(rules), "utf-8")
    monkeypatch.setenv("BERNDEUTSCH_RULES", str(project / "own.md"))
    texts = [told(codex.send("SessionStart"))]
    texts += [codex.prompt(BERNESE, turn_id=str(turn)) for turn in range(8)]
    briefing = told(codex.send("SubagentStart"))
    assert CAP * 0.9 < max(len(text.encode()) for text in [*texts, briefing]) <= CAP
    assert all(text.endswith("-rules>") for text in [*texts, briefing])
    assert set(rules) <= set("\n".join(texts).splitlines())
    for text in ("".join(texts), briefing):
        assert RULES in text and next(iter(terms)) in text


@pytest.mark.parametrize("name", ["PostToolUse", "Stop"])
def test_the_feedback_of_many_packs_is_cut_at_a_line(name):
    answer = events.Answer()
    answer.blocks = ["가나다\n" * 240 + "끝"] * 6
    output = CODEX.render(CODEX.parse(name, {}), answer)
    text = output.get("reason") or told(output)
    assert CAP - 10 <= len(text.encode()) <= CAP and text.endswith("가나다")


def test_the_folder_of_a_call_is_not_the_project(codex, project, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project / "of-an-outer-agent"))
    (project / ".sprag.toml").write_text('[korean.terms]\n"컨테이너통" = "통"\n', "utf-8")
    (sub := project / "sub").mkdir()
    for name in ("a.md", "b.md"):
        (sub / name).write_text("컨테이너통을 만들었습니다.\n", "utf-8")
    assert f"{Path('sub/a.md')}:" in codex.shell("make-text > a.md", cwd=str(sub))
    added = {"command": patch("*** Add File: b.md", "+컨테이너통을 만들었습니다.")}
    answer = codex.send("PostToolUse.patch-in-shell", tool_input=added, cwd=str(sub))
    assert f"{Path('sub/b.md')}:" in told(answer)


def test_new_lines_alone_are_at_the_end_whatever_their_anchor(codex):
    Path("a.md").write_text(f"# a\n{PASSIVE}new\n{PASSIVE}", "utf-8")
    text = patch("*** Update File: a.md", "@@ # a", f"+{PASSIVE.strip()}", "@@", "-old", "+new")
    assert "a.md:\n- line 4:" in told(codex.send("PostToolUse", tool_input={"command": text}))


def test_a_patch_on_another_machine_is_not_checked(codex):
    Path("a.md").write_text(PASSIVE, "utf-8")
    assert not codex.send("PostToolUse", tool_target_is_remote=True)
    assert codex.send("PostToolUse")


def test_a_subagents_prompt_and_reply_are_not_the_users(codex):
    codex.prompt(KOREAN_PROMPT)
    assert not codex.prompt("Find the cause and report back.", agent_id="1")
    assert not codex.reply(ENGLISH, agent_id="1")
    assert codex.reply(ENGLISH)["systemMessage"] == "sprag sent the reply back: it is in English."


def test_a_reply_may_repeat_garbled_text_that_a_tool_gave(codex):
    codex.prompt(KOREAN_PROMPT, turn_id="1")
    assert "broken-character" in codex.reply(GARBLED, turn_id="1")["reason"]
    codex.prompt(KOREAN_PROMPT, turn_id="2")
    output = [{"type": "input_text", "text": GARBLED}]
    codex.append({"payload": {"type": "custom_tool_call_output", "output": output}})
    assert not codex.reply(GARBLED, turn_id="2")


def test_its_files_follow_its_variable(home, monkeypatch):
    assert Path(CODEX.settings_file("user", "")) == home / ".codex" / "hooks.json"
    monkeypatch.setenv("CODEX_HOME", "~/other")
    assert Path(CODEX.settings_file("user", "")) == home / "other" / "hooks.json"
