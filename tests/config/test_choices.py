import os
from pathlib import Path

import pytest
from systems import WINDOWS, make_link

from sprag.config import paths
from sprag.config.choices import edited, parse_choices, read_choices
from sprag.config.paths import Scope
from sprag.core import folders

BY_HAND = """\
# 내 설정
version = 1

[packs.korean]
state = "off"   # for now
lint   = 'WARN'

[notes]
mine = true
"""


def save(raw):
    paths.config_folder().mkdir(parents=True)
    paths.choices_file().write_bytes(raw)


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp949", "\n"), ("utf-8", "\r")],
)
def test_hand_edits_comments_and_the_way_it_was_saved_survive(sprag, encoding, line_end):
    save(BY_HAND.replace("\n", line_end).encode(encoding))
    assert sprag("korean", "on").code == 0
    expected = BY_HAND.replace('"off"', '"on"').replace("'WARN'\n", "'WARN'\nby = \"user\"\n")
    assert paths.choices_file().read_bytes() == expected.replace("\n", line_end).encode(encoding)
    assert read_choices().pack("korean").lint == "warn"


@pytest.mark.parametrize(
    "text",
    [
        "",
        'packs.korean.state = "off"',
        'packs = { korean = { state = "off" } }',
        '[packs]\nKorean = { state = "off" }',
        '[packs.bern]\n[statusline]\nstyle = "text"\n[packs.korean]\nstate = "off"',
    ],
)
def test_any_spelling_of_the_tables_can_be_edited(text):
    other = "/c d" if WINDOWS else "/a b"  # There, case does not tell folders apart.
    edits = {
        ("packs", "korean", "state"): "on",
        ("packs", "korean", "strict"): True,
        ("packs", "cohesion", "state"): "off",
        ("projects", "/A b", "local", "bern"): "on",
        ("projects", other, "local", "bern"): "off",
    }
    for keys, value in edits.items():
        text = edited(text, {keys: value})
    choices = parse_choices(text)
    assert choices.states(Scope.USER, None) == {"korean": "on", "cohesion": "off"}
    assert choices.pack("korean").strict is True
    assert choices.states(Scope.LOCAL, Path("/A b").resolve()) == {"bern": "on"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[packs\n", "line 1"),
        ('[packs.korean]\nstate = "yes"', "`packs.korean.state` must be one of on, off"),
        ("[packs.korean]\nstate = true", "a string in quotes, one of on, off"),
        ("version = 2", "Upgrade sprag"),
        ("[statusline]\ntimeout = 0", "`statusline.timeout` must be above 0"),
    ],
)
def test_a_bad_file_is_named_and_never_overwritten(sprag, settings_path, text, said):
    save(text.encode())
    ran = sprag("bern", "on")
    assert ran.code == 1 and said in ran.err and "choices.toml" in ran.err
    assert paths.choices_file().read_text() == text and not settings_path.exists()
    assert said in sprag("status").out


def test_status_points_out_a_misspelt_key(sprag):
    save(b"[packs.korean]\nstrikt = true")
    assert "`packs.korean.strikt` is not a known key" in sprag("status").out


@pytest.mark.parametrize(
    "variable", ["NONE", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "SPRAG_STATE_DIR"]
)
def test_hooks_and_commands_agree_on_the_folders(home, monkeypatch, variable):
    monkeypatch.setenv(variable, str(home / "elsewhere"))
    assert (folders.config(), folders.state()) == (
        str(paths.config_folder()),
        str(paths.state_folder()),
    )


def test_status_points_out_a_pack_that_does_not_exist(sprag):
    save(b'[packs.koraen]\nstate = "on"')
    assert "there is no pack `koraen`" in sprag("status").out


@pytest.mark.parametrize("folder", ["~/project", "{home}/project/", "{home}/link", "{relative}"])
def test_a_project_may_be_named_by_any_of_its_paths(sprag, home, project, folder):
    if "link" in folder:
        make_link(home / "link", project)
    named = folder.format(home=home, relative=os.path.relpath(project, paths.config_folder()))
    text = f"[projects.'{named}'.local]\nKorean = \"off\"\n"
    save(text.encode())
    assert sprag("korean", "--json").json["state"] == "off"
    sprag("korean", "on", "--scope", "local")
    assert paths.choices_file().read_text() == text.replace('"off"', '"on"')


def test_a_path_beyond_the_files_code_page_turns_it_into_utf8(sprag, project, monkeypatch):
    save("# für mi\n".encode("cp1252"))
    (project / "한글").mkdir()
    monkeypatch.chdir("한글")
    sprag("korean", "on", "--scope", "local")
    assert paths.choices_file().read_text("utf-8").startswith("# für mi\n")
    assert sprag("korean", "--json").json["state"] == "on"


def test_choices_that_cannot_be_reached_leave_the_last_good_ones_in_force(sprag, hook):
    sprag("korean", "on")
    paths.choices_file().unlink()
    make_link(paths.choices_file(), paths.choices_file())
    assert "<korean-rules>" in hook("SessionStart.startup").context
    assert "Cannot read" in sprag("status").out


def test_another_configuration_folder_does_not_inherit_the_plan(sprag, home, monkeypatch):
    sprag("korean", "on")
    monkeypatch.setenv("SPRAG_CONFIG_DIR" if WINDOWS else "XDG_CONFIG_HOME", str(home / "other"))
    assert sprag("korean", "--json").json["state"] == "undecided"
