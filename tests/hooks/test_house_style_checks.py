"""A project's terms and speech level, from .sprag.toml to the hooks and the command line."""

import sys

import pytest
from checking import lines_in, new_call, plan_of
from running import hook_command, payload, run_hook, spawn

from sprag.clients.written import Written
from sprag.config import paths
from sprag.core.project_config import ProjectConfig
from sprag.hooks.reply import card_check, reply_check
from sprag.hooks.writes.new_findings import new_findings

STYLE = """
[korean]
register = "haeyo"
register_by_path = { "api/" = "hamnida", "*.txt" = "any" }
terms = { "깃헙" = "깃허브", "Github" = "GitHub", "우유" = "겷유" }
"""
TEXT = "코드를 **깃헙**으로 보내요.\n\n설정을 저장합니다.\n"


@pytest.fixture(autouse=True)
def style(project):
    (project / ".sprag.toml").write_text(STYLE, "utf-8")


@pytest.fixture
def korean_on():
    paths.config_folder().mkdir(parents=True)
    paths.choices_file().write_text('[packs.korean]\nstate = "on"\n')
    run_hook("SessionStart.startup")


def writing(path, text=TEXT):
    given = {"file_path": str(path), "content": text}
    return {"tool_input": given, "tool_response": {"originalFile": None}}


@pytest.mark.parametrize(
    ("name", "lines"), [("a.md", [1, 3]), ("api/a.md", [1, 1]), ("a.txt", [1])]
)
def test_the_write_check_holds_a_file_to_the_style_of_its_path(korean_on, project, name, lines):
    answer = run_hook("PostToolUse.Write", **writing(project / name)).json
    assert (answer["decision"], lines_in([answer["reason"]])) == ("block", lines)
    assert "깃허브" in answer["reason"]


def test_the_real_path_decides_the_level_and_not_the_name_that_is_shown(project):
    config = ProjectConfig(str(project / ".sprag.toml"))
    written, path = Written("저장해요."), str(project / "api" / "a.md")
    [found] = new_findings(written, "a.md", plan_of(), config, path)
    assert "합니다체" in found.finding.message


def test_the_check_of_a_speech_level_compiles_no_pattern(korean_on, project):
    (project / ".sprag.toml").unlink()
    sent = payload("PostToolUse.Write", **writing("a.md", "엽니다. 봅니다. 끕니다. 저장해요."))
    ran = spawn([sys.executable, "-X", "importtime", *hook_command("PostToolUse")[1:]], sent)
    imported = ran.err[ran.err.index("sprag.hooks") :].split()
    assert "[register]" in ran.out
    assert not {"re", "sprag.prose.lint.terms"} & set(imported)


def test_fix_changes_the_term_and_leaves_the_level(sprag, project):
    (project / "a.md").write_text(TEXT, "utf-8")
    ran = sprag("korean", "lint", "--fix", "a.md")
    assert (project / "a.md").read_text("utf-8") == TEXT.replace("깃헙**으로", "깃허브**로")
    assert ran.code == 1 and "[register]" in ran.out


def test_the_write_check_skips_a_baseline(korean_on, sprag, project):
    (project / "a.md").write_text(TEXT, "utf-8")
    sprag("korean", "lint", "--write-baseline", "old.json", "a.md")
    accepted = (project / "old.json").read_text("utf-8")
    assert run_hook("PostToolUse.Write", **writing("old.json", accepted)).out == ""
    other = accepted.replace("sprag lint baseline", "data")
    assert "깃허브" in run_hook("PostToolUse.Write", **writing("other.json", other)).out


def test_the_command_finds_a_latin_term_in_a_file_without_korean(sprag):
    assert sprag("korean", "lint", "--fix", "-", stdin="See Github.\n").out == "See GitHub.\n"


def test_explain_names_the_terms_of_its_examples(sprag):
    assert "깃허브 for 깃헙" in " ".join(sprag("explain", "term").out.split())


def reply_and_note(text, pack):
    def prompt(turn):
        call = new_call("UserPromptSubmit", [pack], prompt="이 함수를 고쳐 줘.", prompt_id=turn)
        reply_check.note_prompt(call)
        return "\n".join(call.answer.context)

    prompt("1")
    stop = new_call("Stop", [pack], last_assistant_message=text, prompt_id="1")
    reply_check.check(stop)
    return stop.answer.blocks, prompt("2")


def test_a_reply_is_not_sent_back_but_the_next_prompt_names_the_term():
    blocks, note = reply_and_note(TEXT, plan_of())
    assert blocks == []
    assert "깃허브" in note and "[register]" not in note and "{use}" not in note


def test_a_pack_that_sends_every_error_back_spares_the_style():
    pack = plan_of()
    pack["reply"] = {**pack["reply"], "send_back": None}
    assert reply_and_note(TEXT, pack)[0] == []
    assert reply_and_note("결과가 보여져요.", pack)[0] != []


@pytest.mark.parametrize("register", ["haera", "haeyo"])
def test_a_reply_is_not_held_to_the_level_of_the_documents(project, register):
    (project / ".sprag.toml").write_text(f'[korean]\nregister = "{register}"')
    assert reply_and_note("설정을 저장합니다.", plan_of()) == ([], "")


@pytest.mark.parametrize(("text", "is_refused"), [("겷유를 사요.", False), ("겷과를 봐요.", True)])
def test_the_teams_own_term_is_no_corruption(text, is_refused):
    call = new_call("PreToolUse", tool_name="ExitPlanMode", tool_input={"plan": text})
    card_check.check(call)
    assert bool(call.answer.blocks) == is_refused
