import pytest
from running import ROOT

from sprag.config.packs.reply_rules import load_reply_rules
from sprag.errors import SpragError

FROZEN = ROOT / "tests/data/frozen/v1"


def test_the_first_format_opens():
    language = load_reply_rules(FROZEN)["language"]
    assert (language["letters"], language["reply_min_percent"]) == (["가힣"], 15)
    assert [other["min_letters"] for other in language["others"]] == [80, 20]


def test_a_pack_may_have_no_reply_check(project):
    assert load_reply_rules(project) is None


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("version = 1", "version = 2", "newer"),
        ("prompt_min_letters", "prompt_letters", "not a known key"),
        ('"가-힣"', '"힣-가"', "ranges"),
        ("min_letters = 80", "min_letters = 0", "at least 1"),
        ("percent = 15", "percent = 101", "between 0 and 100"),
        ('"영작"', '" "', "empty string"),
        ('name = "English"', 'name = ""', "must not be empty"),
    ],
)
def test_a_fault_names_the_file_and_the_key(project, old, new, problem):
    text = (FROZEN / "reply.toml").read_text("utf-8")
    (project / "reply.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(SpragError, match=f"reply.toml: `.*` .*{problem}"):
        load_reply_rules(project)
