import json
import shutil

import pytest
from linting import shipped, write_rules
from running import ROOT

from sprag.config.packs.lint_rules import load_lint_rules
from sprag.errors import SpragError
from sprag.prose.lint.engine import lint

RULE = '[rules.mine]\nsummary = "Mine"\nadvice = "Mend it."\n[[rules.mine.checks]]\n'


def test_a_pack_needs_no_lint(tmp_path):
    assert load_lint_rules(tmp_path) is None


@pytest.mark.parametrize("pack", ["korean", "bern"])
def test_compiled_rules_survive_json(pack):
    assert json.loads(json.dumps(shipped(pack).compiled)) == shipped(pack).compiled


@pytest.mark.parametrize("pack", ["korean", "bern"])
def test_the_patterns_of_a_shipped_pack_are_valid(tmp_path, pack):
    """Only in a copy are they checked as the pack loads."""
    copy = shutil.copytree(ROOT / "presets" / pack, tmp_path / pack)
    assert load_lint_rules(copy).docs == shipped(pack).docs


def test_the_first_version_of_the_format_still_loads():
    rules = load_lint_rules(ROOT / "tests" / "data" / "frozen" / "v1" / "lint-pack")
    text = 'We utilised the the "utilised" financial leverage.'
    found = [(f.match, f.level, f.replacement) for f in lint(text, "a.md", rules.compiled)]
    assert found == [("utilised", "advice", "used"), ("the the", "error", None)]
    assert [doc.level for doc in rules.docs.values()] == ["advice; error when dense", "error"]


def test_lists_and_alternatives_nest(tmp_path):
    lists = '[lists]\nend = "s ed"\nverb = ["(re|)boot({end}|)"]\n'
    rules = write_rules(tmp_path, lists + RULE + 'find = ["{verb} up"]\nedge = "both"')
    found = lint("boot up, rebooted up, boots upon, unboot up", "a.md", rules.compiled)
    assert [finding.match for finding in found] == ["boot up", "rebooted up"]


def test_lists_that_double_each_other_are_refused(tmp_path):
    lists = "".join(f'l{n + 1} = "{{l{n}}}{{l{n}}}"\n' for n in range(40))
    with pytest.raises(SpragError, match="over 4,096 characters"):
        write_rules(tmp_path, f'[lists]\nl0 = "a"\n{lists}{RULE}find = "{{l40}}"')


def test_a_script_check_finds_whole_runs_of_its_letters(tmp_path):
    rules = write_rules(tmp_path, RULE + 'kind = "script"\nletters = ["а-я", "^"]\nlength = 2')
    found = lint("Say да, not я or д^а.", "a.md", rules.compiled)
    assert [finding.match for finding in found] == ["да", "д^а"]


@pytest.mark.parametrize(
    ("toml", "told"),
    [
        ("rules = [", "not valid TOML"),
        ("version = 2", "Upgrade sprag"),
        ("version = 1", "`rules` is missing"),
        ("[rules.My_Rule]", "not a valid rule id"),
        ('[rules.mine]\nsummary = "Mine"', "`rules.mine.checks` is missing"),
        ('quotes = ["<"]\n' + RULE + 'find = "a"', "`quotes` must contain pairs"),
        ('cues = "да"\n' + RULE + 'find = "a"', "use `letters`"),
        ('letters = ["z-a"]\n' + RULE + 'find = "a"', "comes after its last"),
        ("voice_length = 0\n" + RULE + 'find = "a"', "must be between"),
        (RULE + 'kind = "magic"', "must be one of phrase, regex"),
        (RULE + 'kind = "script"\nletters = ["abc"]', "letters or ranges"),
        (RULE + 'fnid = "a"', "Did you mean `find`"),
        (RULE + "find = []", "`rules.mine.checks[1].find` is missing or empty"),
        (RULE + 'find = ["(a|)"]', "empty phrase"),
        (RULE + 'find = ["(a|b"]', "unmatched ("),
        (RULE + 'find = ["a|b"]', "unmatched |"),
        (RULE + 'find = ["{nouns}"]', "Define it under [lists]"),
        (RULE + f'find = ["{"(a|b)" * 12}"]', "over 2000 forms"),
        (RULE + 'find = "a"\nweight = "high"', "must be a number"),
        (RULE + 'find = "a"\nskip_in = ["table"]', "unknown block 'table'"),
        (RULE + 'find = "a"\nbefore = "(?i)a"', "not a valid regular expression"),
        (RULE + 'kind = "regex"\nregex = "(a"', "not a valid regular expression"),
        (RULE + 'kind = "word"\nwords = { "(a|b|c)" = "(x|y)" }', "as many as the key"),
    ],
)
def test_a_bad_file_is_refused_with_the_key_and_the_cause(tmp_path, toml, told):
    with pytest.raises(SpragError) as raised:
        write_rules(tmp_path, toml)
    assert told in str(raised.value)
    assert "lint.toml" in str(raised.value)


PART = '[rules.{0}]\nsummary = "s"\nadvice = "a"\n[[rules.{0}.checks]]\nfind = "{1}"\n'


def test_an_included_file_adds_rules_and_sees_the_lists_of_both(tmp_path):
    (tmp_path / "more.toml").write_text('[lists]\nb = "bee"\n' + PART.format("two", "{a} {b}"))
    top = 'include = ["more.toml"]\n[lists]\na = "ant"\n' + PART.format("one", "cat")
    rules = write_rules(tmp_path, top)
    found = lint("An ant, a bee and a cat.", "a.md", rules.compiled)
    assert [finding.rule for finding in found] == ["two", "two", "one"]
    assert list(rules.docs) == ["one", "two"]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("../more.toml", "`include` cannot contain"),
        ("gone.toml", "gone.toml"),
        ("more.toml", "more.toml: `rules.one` is also in another file"),
        ("lint.toml", "`include` is not a known key"),
    ],
)
def test_a_bad_include_is_named(tmp_path, name, said):
    (tmp_path / "more.toml").write_text(PART.format("one", "dog"))
    with pytest.raises(SpragError) as raised:
        write_rules(tmp_path, f'include = ["{name}"]\n' + PART.format("one", "cat"))
    assert said in str(raised.value)
