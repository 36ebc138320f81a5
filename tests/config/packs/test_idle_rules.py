import pytest
from packs import write_pack

from sprag.config.packs.catalog import find_pack
from sprag.config.packs.idle_rules import idle_rules


def told(check, rule="", top=""):
    toml = f'{top}\n[rules.r]\nsummary = "S"\nadvice = "A"\n{rule}\n[[rules.r.checks]]\n{check}'
    (write_pack("plain") / "lint.toml").write_text(toml, "utf-8")
    return idle_rules(find_pack("plain"))


@pytest.mark.parametrize("name", ["korean", "bern", "cohesion"])
def test_the_shipped_packs_have_none(name):
    assert idle_rules(find_pack(name)) == []


@pytest.mark.parametrize(("find", "top"), [("utilize", ""), ("utilise", 'letters = ["가-힣"]')])
def test_an_example_that_is_not_found_is_named(find, top):
    [said] = told(f'find = "{find}"', 'flags = ["We utilise it."]', top)
    assert "lint.toml: `rules.r` does not find its own example 'We utilise it.'" in said


@pytest.mark.parametrize("key", ["at_least = 3", "spare = 1", 'skip_in = ["paragraph"]'])
def test_an_example_may_be_a_fragment(key):
    assert told('find = "utilise"', f'flags = ["utilise"]\n{key}', 'cues = "the"') == []


@pytest.mark.parametrize(
    "check",
    [
        'find = "することができ"',
        'find = "进行"\nedge = "both"',
        'find = "ทำการ"\nedge = "end"',
        'kind = "word"\nwords = { "サーバ" = "サーバー" }',
    ],
)
def test_a_script_without_spaces_needs_edge_none(check):
    [said] = told(check)
    assert 'edge = "none"' in said


@pytest.mark.parametrize(
    "check",
    ['find = "できる"\nedge = "none"', 'find = "また"\nedge = "start"', 'find = "、また 그리고"'],
)
def test_a_chosen_edge_and_other_scripts_are_left_alone(check):
    assert told(check) == []
