import os
import shutil

import pytest
from running import ROOT
from systems import make_link

from sprag.config.packs.catalog import find_pack
from sprag.config.paths import user_packs_folder

PLACES = {
    "agents": "AGENTS.md",
    "claude-md": "CLAUDE.md",
    "gemini": "GEMINI.md",
    "copilot": ".github/copilot-instructions.md",
    "cursor": ".cursor/rules/sprag-bern.mdc",
    "windsurf": ".windsurf/rules/sprag-bern.md",
    "devin": ".devin/rules/sprag-bern.md",
}


@pytest.fixture
def export(sprag):
    def run(to, *options, pack="bern", code=0):
        ran = sprag(pack, "export", "--to", to, *options)
        assert ran.code == code, ran.err
        return ran

    return run


def own_pack(rules):
    folder = user_packs_folder() / "mine"
    folder.mkdir(parents=True)
    (folder / "pack.toml").write_text('title = "Mine: all"\n')
    (folder / "rulebook.md").write_text(rules)


@pytest.mark.parametrize("to", PLACES)
def test_each_tool_gets_the_rules_once_and_removal_leaves_nothing(export, project, to):
    export(to)
    path, pack = project / PLACES[to], find_pack("bern")
    first = path.read_text("utf-8")
    for part in (pack.rulebook, pack.credit, pack.licence, "When the user writes"):
        assert part in first
    assert export(to, "--json").json["changed"] is False
    assert path.read_text("utf-8") == first
    export(to, "--remove")
    assert list(project.iterdir()) == []


@pytest.mark.parametrize(
    ("to", "line"), [("cursor", "alwaysApply: true"), ("windsurf", "trigger: always_on")]
)
def test_rule_files_open_with_front_matter_that_the_user_may_edit(export, project, to, line):
    export(to)
    path = project / PLACES[to]
    opening, front_matter, _ = path.read_text("utf-8").split("---\n", 2)
    assert (opening, line in front_matter.splitlines()) == ("", True)
    path.write_text(path.read_text("utf-8").replace(line, "edited: yes"), "utf-8")
    export(to, "--compact")
    assert "edited: yes" in path.read_text("utf-8")
    export(to, "--remove")
    assert not path.exists()


@pytest.mark.parametrize(
    "original",
    [
        b"",
        b"\n",
        b"# Mine",
        b"# Mine\r\n\r\ntext\r\n",
        b"\xef\xbb\xbf",
        b"\xef\xbb\xbf# Mine\n\n\n",
        "# Grüessech\r\n".encode("utf-16"),
        "# Café \n".encode("cp1252"),
    ],
)
def test_removal_restores_the_original_bytes(export, project, original):
    path = project / "AGENTS.md"
    path.write_bytes(original)
    export("agents")
    export("agents", "--compact")
    assert path.read_bytes().startswith(original)
    assert len(path.read_bytes()) > 1000
    export("agents", "--remove")
    assert path.read_bytes() == original


def test_the_block_takes_the_files_line_ends(export, project):
    (project / "AGENTS.md").write_bytes(b"mine\r\n")
    export("agents")
    assert b"\n" not in (project / "AGENTS.md").read_bytes().replace(b"\r\n", b"")


@pytest.mark.parametrize("to", ["copilot", "cursor"])
@pytest.mark.parametrize("order", [("bern", "korean"), ("korean", "bern")])
def test_the_last_pack_to_go_removes_what_the_first_created(export, project, to, order):
    export(to)
    export(to, pack="korean")
    export(to, "--remove", pack=order[0])
    (left,) = (path for path in project.rglob("*") if path.is_file())
    assert find_pack(order[1]).rulebook in left.read_text("utf-8")
    export(to, "--remove", pack=order[1])
    assert list(project.iterdir()) == []


def test_a_folder_that_was_there_stays(export, project):
    (project / ".cursor").mkdir()
    export("cursor")
    export("cursor", "--remove")
    assert list(project.rglob("*")) == [project / ".cursor"]


@pytest.mark.parametrize("to", ["copilot", "cursor"])
def test_a_file_that_we_created_stays_once_the_user_has_written_in_it(export, project, to):
    export(to)
    with (project / PLACES[to]).open("a") as file:
        file.write("mine\n")
    export(to, "--remove")
    left = (project / PLACES[to]).read_text("utf-8")
    assert left.endswith("mine\n")
    assert "sprag" not in left


@pytest.mark.parametrize("exists", [True, False])
def test_a_symlink_shares_one_block_and_survives(export, project, exists):
    if exists:
        (project / "AGENTS.md").write_text("mine\n")
    make_link(project / "CLAUDE.md", "AGENTS.md")
    export("claude-md")
    assert export("agents", "--json").json["changed"] is False
    export("claude-md", "--remove")
    assert (project / "CLAUDE.md").is_symlink()
    assert (project / "AGENTS.md").exists() == exists


def test_a_new_file_has_ordinary_permissions(export, project):
    export("agents")
    (project / "other").touch()
    assert (project / "AGENTS.md").stat().st_mode == (project / "other").stat().st_mode


@pytest.mark.parametrize(
    ("to", "content", "mode", "message"),
    [
        ("agents", b"mine\n", 0o444, "read-only"),
        ("agents", b"a\n<!-- sprag:begin bern v1 -->\nmine\n", 0o644, "damaged (line 2)"),
        ("agents", b"\0\1\2", 0o644, "not a text file"),
        ("agents", "규칙\n".encode("cp949"), 0o644, "Save it as UTF-8"),
        ("cursor", b"mine\n", 0o644, "did not write it"),
    ],
)
def test_a_file_that_cannot_take_the_block_is_left_alone(
    export, project, to, content, mode, message
):
    path = project / PLACES[to]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    path.chmod(mode)
    error = export(to, code=1).err
    assert message in error
    assert path.name in error
    assert path.read_bytes() == content


def test_removal_spares_a_foreign_file(export, project):
    path = project / PLACES["cursor"]
    path.parent.mkdir(parents=True)
    path.write_text("---\nmine: true\n---\n")
    assert "Nothing to change" in export("cursor", "--remove").out
    assert path.exists()


def test_a_dry_run_prints_the_diff_and_writes_nothing(export, home):
    assert "+<!-- sprag:begin bern" in export("copilot", "--dry-run").out
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_stdout_gets_the_compact_block_as_it_is(export):
    assert export("stdout", "--compact").out == find_pack("bern").compact + "\n"
    export("stdout", "--remove", code=2)


def test_compact_falls_back_to_the_checklist_and_then_the_rulebook(export):
    korean = find_pack("korean")
    text = export("stdout", "--compact", pack="korean").out
    assert text.startswith(korean.compact or korean.checklist)
    assert korean.licence in text
    own_pack("Be brief.")
    assert export("stdout", "--compact", pack="mine").out == "Be brief.\n"


def test_rules_over_windsurfs_limit_are_refused(export, project):
    own_pack("Be brief.\n" * 1200)
    assert "12,000" in export("windsurf", pack="mine", code=1).err
    assert os.listdir(project) == []


def test_a_block_of_version_1_is_recognised(export, project):
    shutil.copyfile(ROOT / "tests/data/frozen/v1/exported-AGENTS.md", project / "AGENTS.md")
    export("agents", "--remove")
    assert os.listdir(project) == []


@pytest.mark.parametrize("options", [[], ["--dry-run"], ["--remove"], ["--json"]])
@pytest.mark.parametrize(
    ("to", "link"), [("agents", "AGENTS.md"), ("copilot", ".github"), ("windsurf", ".devin")]
)
def test_a_link_out_of_the_project_is_refused(export, project, home, to, link, options):
    (outside := home / "outside" / "rules").mkdir(parents=True)
    (private := outside.parent / "copilot-instructions.md").write_text("private\n")
    make_link(project / link, private if to == "agents" else outside.parent)
    ran = export(to, *options, code=1)
    assert str(project / link) in ran.err and str(outside.parent) in ran.err
    assert ran.out == "" and "private" not in ran.err
    assert (private.read_text(), os.listdir(outside)) == ("private\n", [])


def test_a_link_is_followed_when_asked(export, project, home):
    make_link(project / "AGENTS.md", "../elsewhere.md")
    export("agents", code=1)
    export("agents", "--follow-links")
    assert "sprag:begin" in (home / "elsewhere.md").read_text("utf-8")


@pytest.mark.parametrize("folder", [".claude", ".codex", "."])
def test_the_users_own_rules_may_lie_in_dotfiles(export, home, tmp_path, monkeypatch, folder):
    (home / folder).mkdir(exist_ok=True)
    make_link(home / folder / "AGENTS.md", tmp_path / "AGENTS.md")
    monkeypatch.chdir(home / folder)
    export("agents")
    assert "sprag:begin" in (tmp_path / "AGENTS.md").read_text("utf-8")


def test_a_marker_cannot_have_the_project_removed(export, project):
    export("agents")
    path = project / "AGENTS.md"
    path.write_text(path.read_text("utf-8").replace("created=1", "created=9"), "utf-8")
    export("agents", "--remove")
    assert os.listdir(project) == []


@pytest.mark.parametrize(
    ("to", "pack", "mine", "remedy"),
    [
        ("copilot", "bern", "", "Export them with --compact."),
        ("copilot", "korean", "x" * 3900, "Move the marked block to the top of the file."),
        ("copilot", "bern", "x" * 3900, "--compact, and move the marked block to the top"),
        ("agents", "korean", "가" * 10_900, "32,768 bytes"),
    ],
    ids=range(4),
)
def test_rules_that_a_tool_would_miss_get_a_warning(export, project, to, pack, mine, remedy):
    (project / ".github").mkdir()
    (project / PLACES[to]).write_text(mine, "utf-8")
    assert remedy in export(to, "--dry-run", pack=pack).out
    assert remedy in export(to, "--json", pack=pack).json["warnings"][0]


def test_rules_that_fit_get_no_warning(export):
    assert export("copilot", "--compact", "--json").json["warnings"] == []
    assert export("agents", "--json").json["warnings"] == []


def test_windsurf_takes_the_newer_folder_unless_the_rules_are_in_the_older(export, project):
    export("windsurf")
    (project / ".devin/rules").mkdir(parents=True)
    assert export("windsurf", "--json").json["changed"] is False
    export("windsurf", "--remove")
    assert export("windsurf", "--json").json["path"] == str(project / PLACES["devin"])
    export("windsurf", "--remove")
    assert not (project / PLACES["devin"]).exists()
