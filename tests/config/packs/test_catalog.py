import re
import shutil
import unicodedata

import pytest
from packs import given, write_pack
from running import registered_handlers
from systems import make_link

from sprag.config import paths
from sprag.config.packs.catalog import find_pack, load_catalog


def test_a_dropped_folder_becomes_a_command(sprag, hook):
    write_pack("Plain-Pack")
    assert "plain-pack" in sprag("--help").out
    assert sprag("plain-pack", "on").code == 0
    assert "Write plainly." in hook("SessionStart.startup").context
    assert "Write plainly." in hook("SubagentStart").context
    assert sprag("statusline", "chip").out == "✍️ Plain\n"


def test_a_copy_of_a_shipped_pack_has_all_its_commands(sprag):
    shutil.copytree(find_pack("korean").folder, paths.user_packs_folder() / "mine")
    assert "double-passive" in sprag("mine", "lint", "-", stdin="결과가 보여집니다.").out


def test_an_edit_reaches_a_running_session(sprag, hook):
    write_pack("plain")
    sprag("plain", "on"), hook("SessionStart.startup")
    write_pack("plain", "Write briefly.")
    assert "Write briefly." in hook("UserPromptSubmit").context


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_files_may_be_saved_in_any_usual_way(encoding):
    folder = write_pack("plain")
    (folder / "pack.toml").write_bytes('title = "쉬운 말"\r\n'.encode(encoding))
    (folder / "rulebook.md").write_bytes(
        "<!-- 근거 -->\r\n# 규칙\r\n쉽게 쓴다.\r\n".encode(encoding)
    )
    pack = find_pack("plain")
    assert (pack.title, pack.rulebook) == ("쉬운 말", "# 규칙\n쉽게 쓴다.")


@pytest.mark.parametrize(
    ("toml", "rules", "said"),
    [
        ("", "x", "pack.toml: `title` is missing"),
        ("title = 3", "x", "pack.toml: `title` must be a string"),
        ('title = "x"\nlocale = []', "x", "Did you mean `locales`?"),
        ('title = "x"\n[scope]\nall = 1', "x", "`scope.all` must be a string"),
        ('title = "x"\ntools = ["os"]', "x", "`tools` can only name"),
        ('title = "x"\nversion = 2', "x", "Upgrade sprag"),
        ("title = ", "x", "pack.toml is not valid TOML"),
        ('title = "x"', " ", "rulebook.md is empty"),
        pytest.param('title = "x"', "x" * 103_000, "over 100 KB", id="huge"),
    ],
)
def test_an_invalid_pack_names_file_and_key_and_spares_the_others(sprag, toml, rules, said):
    write_pack("plain", rules, toml)
    ran = sprag("plain", "on")
    assert ran.code == 1 and said in ran.err
    assert said in sprag("status").out
    assert list(load_catalog().packs) == ["korean", "bern", "cohesion"]


def test_a_pack_that_breaks_while_on_keeps_its_hooks_and_can_go_off(sprag, hook, settings_path):
    write_pack("plain")
    sprag("plain", "on"), sprag("korean", "on")
    write_pack("plain", toml="?")
    assert given(hook("SessionStart.startup").context, "korean") == "full"
    sprag("korean", "off")
    assert "SessionStart" in registered_handlers(settings_path)
    assert sprag("plain", "off").code == 0
    assert not settings_path.exists()


@pytest.mark.parametrize("name", ["Checklist.md", "checklist.md.txt"])
def test_a_file_under_a_slightly_wrong_name_is_not_passed_over(sprag, name):
    folder = write_pack("plain")
    (folder / name).write_text("Be brief.")
    ran = sprag("plain", "show", "--checklist")
    is_case_blind = (folder / "checklist.md").exists()
    assert "Be brief." in ran.out if is_case_blind else "Rename it to checklist.md" in ran.err


@pytest.mark.parametrize(
    "name", ["checklist.md", "compact.md", "detect.toml", "lint.toml", "reply.toml"]
)
def test_a_link_that_leads_nowhere_is_reported_as_unreadable(name):
    link = write_pack("plain") / name
    make_link(link, "moved")
    assert load_catalog().errors["plain"].cause.startswith(f"Cannot read {link}")


def test_a_decomposed_folder_name_is_typed_composed(sprag):
    write_pack(unicodedata.normalize("NFD", "bärn"))
    assert sprag("bärn", "on").code == 0


def test_a_pack_cannot_take_a_commands_name(sprag):
    write_pack("status")
    assert "cannot be a pack's name" in sprag("status").out


@pytest.mark.parametrize("name", ["rulebook.md", "checklist.md"])
def test_the_korean_texts_obey_themselves(sprag, name):
    ran = sprag("korean", "lint", "--strict", find_pack("korean").folder / name)
    assert ran.code == 0, ran.out


@pytest.mark.parametrize(
    ("title", "is_valid"),
    [
        ("👩\u200d💻 Dev", True),
        ("🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f Scots", True),
        ("می\u200cنویسم \U0001fae9", True),
        ("\u200d", False),
        ("a\u202eb", False),
        ("a\\u001b[2J", False),
    ],
    ids=ascii,
)
def test_a_title_may_hold_joiners_but_no_controls(title, is_valid):
    write_pack("plain", toml=f'title = "{title}"')
    assert ("plain" in load_catalog().packs) == is_valid


@pytest.mark.parametrize("letters", ['"ß"', '["ß"]', '"äßü"', '"à-ö ß"'])
def test_letters_are_a_list_or_one_string(sprag, letters):
    folder = write_pack("plain")
    rule = '[rules.r]\nsummary = "S"\nadvice = "A"\n[[rules.r.checks]]\nkind = "script"'
    (folder / "lint.toml").write_text(f"letters = {letters}\n{rule}\nletters = {letters}", "utf-8")
    reply = (find_pack("korean").folder / "reply.toml").read_text("utf-8")
    reply = re.sub(r"(?m)^letters = .*", f"letters = {letters}", reply)
    (folder / "reply.toml").write_text(reply, "utf-8")
    [found] = sprag("plain", "lint", "-", "--json", stdin="Die Straße.").json["findings"]
    assert found["match"] == "ß"
    assert "ßß" in find_pack("plain").reply["language"]["letters"]


@pytest.mark.parametrize(("name", "limit"), [("rulebook.md", "100 KB"), ("checklist.md", "4,000")])
def test_a_huge_text_is_refused_with_its_own_limit(name, limit):
    (write_pack("plain") / name).write_text("x" * 2_000_000)
    assert limit in load_catalog().errors["plain"].cause


@pytest.mark.parametrize("name", ["hooks", "review", "diff", "lsp"])
def test_a_pack_keeps_a_name_that_a_command_took_later(sprag, hook, name):
    write_pack(name)
    assert sprag(name, "on").code == 0
    assert "Write plainly." in hook("SessionStart.startup").context
    assert f"hides the command `sprag {name}`" in sprag("status").out
