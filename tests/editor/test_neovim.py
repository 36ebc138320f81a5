"""The manual's set-up, in a real Neovim. TEST_NEOVIM names the program."""

import os
from pathlib import Path

import pytest
from editing import BAD, GOOD
from running import ROOT, path_with_sprag, spawn

NEOVIM = os.environ.get("TEST_NEOVIM")
HELPERS = Path(__file__).with_name("neovim_session.lua")
MARK = ["double-passive", "보여집니다"]

pytestmark = pytest.mark.skipif(not NEOVIM, reason="TEST_NEOVIM is not set")


@pytest.fixture
def neovim(home, project):
    (project / ".git").mkdir()
    set_up = (ROOT / "docs/guide/editor.md").read_text("utf-8").split("```lua\n")[1].split("```")[0]
    (home / "init.lua").write_text(set_up)

    def run(scenario):
        script = f"{HELPERS.read_text()}\nrun(function()\n{scenario}\nend)"
        (home / "scenario.lua").write_text(script, "utf-8")
        words = [
            "--clean",
            "--headless",
            "-n",
            "-u",
            home / "init.lua",
            "-S",
            home / "scenario.lua",
        ]
        ran = spawn([NEOVIM, *words], env={"PATH": path_with_sprag(), "LANG": "C.UTF-8"})
        assert ran.code == 0, ran.out + ran.err
        return ran.json

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unsaved_text_is_marked_explained_and_fixed(neovim, project, encoding):
    scenario = f"""
        vim.lsp.config("sprag", {{
          capabilities = {{ general = {{ positionEncodings = {{ "{encoding}" }} }} }},
        }})
        edit("새 문서.md")
        seen.encoding = vim.lsp.get_clients()[1].offset_encoding
        type_lines("하나\\r둘\\f셋\\u{{2028}}넷.", "", "😀 {BAD}", "", "몇일 씁니다. 몇일 쉽니다.")
        seen.marks = marks(3)
        seen.hover = hover()
        seen.one_fixed = fix("quickfix")
        marks(2)
        seen.all_fixed = fix("source.fixAll.sprag")
        marks(0)
    """
    seen = neovim(scenario)
    assert seen["encoding"] == encoding
    assert seen["marks"] == [MARK, *[["misspelling", "몇일"]] * 2]
    assert "double-passive" in seen["hover"] and "Why" in seen["hover"]
    assert seen["one_fixed"][2:] == [f"😀 {GOOD}", "", "몇일 씁니다. 몇일 쉽니다."]
    assert seen["all_fixed"][2:] == [f"😀 {GOOD}", "", "며칠 씁니다. 며칠 쉽니다."]
    assert list(project.iterdir()) == [project / ".git"]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_other_line_ends_and_a_byte_order_mark_stay(neovim, project, line_end):
    text = f"\ufeff{BAD}{line_end * 2}😀 몇일 걸린다.{line_end}"
    (project / "doc.md").write_bytes(text.encode())
    scenario = """
        vim.o.fileformats = "unix,dos,mac"
        edit("doc.md")
        seen.marks = marks(2)
        fix("source.fixAll")
        vim.cmd("silent write")
    """
    assert neovim(scenario)["marks"] == [MARK, ["misspelling", "몇일"]]
    fixed = text.replace(BAD, GOOD).replace("몇일", "며칠")
    assert (project / "doc.md").read_bytes().decode() == fixed


def test_sprag_toml_is_followed(neovim):
    scenario = f"""
        edit("doc.md")
        type_lines("{BAD}", "", "먼저 창고를 엽니다.")
        marks(1)
        vim.fn.writefile({{ "[korean.terms]", '"창고" = "저장소"' }}, ".sprag.toml")
        seen.with_term = marks(2)
        vim.fn.writefile({{ 'ignore = ["doc.md"]' }}, ".sprag.toml")
        marks(0)
        vim.fn.delete(".sprag.toml")
        seen.without = marks(1)
    """
    seen = neovim(scenario)
    assert [code for code, _ in seen["with_term"]] == ["double-passive", "term"]
    assert seen["without"] == [MARK]


def test_unsaved_settings_are_audited_and_repaired(neovim):
    scenario = """
        edit(".claude/settings.json")
        type_lines('{"env": {"A": "😀"}, "hooks": {"stop": []}}')
        seen.marks = marks(1)
        seen.hover = hover()
        seen.fixed = fix("quickfix")
        marks(0)
    """
    seen = neovim(scenario)
    assert seen["marks"] == [["unknown-event", '"stop"']]
    assert "unknown-event (sprag audit)" in seen["hover"]
    assert seen["fixed"] == ['{"env": {"A": "😀"}, "hooks": {"Stop": []}}']
