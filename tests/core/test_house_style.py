from unicodedata import normalize

import pytest

from sprag.core.project_config import ProjectConfig, find_config

STYLE = """\
[korean]
register = "haeyo"

[korean.register_by_path]
"docs/" = "hamnida"
"docs/설계/" = "haera"
"*.srt" = "any"

[korean.terms]
"깃헙" = "깃허브"
"풀 리퀘" = "풀 리퀘스트"
Github = "GitHub"
"""


def read(project, text, encoding="utf-8", newline="\n"):
    (project / ".sprag.toml").write_text(text, encoding, newline=newline)
    return ProjectConfig(find_config(str(project)))


@pytest.mark.parametrize(
    ("form", "encoding"),
    [("NFC", "utf-8"), ("NFD", "utf-8"), ("NFC", "utf-8-sig"), ("NFC", "utf-16"), ("NFC", "cp949")],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_it_opens_however_it_was_saved(project, form, encoding, newline):
    config = read(project, normalize(form, STYLE), encoding, newline)
    assert config.problems == []
    assert config.terms("korean") == {
        "깃헙": "깃허브",
        "풀 리퀘": "풀 리퀘스트",
        "Github": "GitHub",
    }
    assert config.register("korean", str(project / "docs/설계/a.md")) == "haera"


@pytest.mark.parametrize(
    ("path", "register"),
    [
        ("a.md", "haeyo"),
        ("docs/x/a.md", "hamnida"),
        ("docs/설계/a.md", "haera"),
        ("docs/a.srt", ""),
    ],
)
def test_the_last_matching_path_decides(project, path, register):
    assert read(project, STYLE).register("korean", path) == register


def test_another_pack_has_no_part_in_it(project):
    config = read(project, STYLE)
    assert (config.terms("bern"), config.register("bern", "a.md")) == ({}, "")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('register = "haeyo"', "under a line such as [korean]"),
        ('[terms]\n"a" = "b"', "under a line such as [korean]"),
        ('[level]\nseparator = "off"', "To set a rule's level, use [levels]"),
        ('[korean.term]\n"a" = "b"', "'term' in [korean] is not a key of a pack"),
        ("[korean]\nversion = 1", "move it above [korean]"),
        ('[korean]\nignore = ["a"]', "`ignore` is inside [korean]. Move it to the top"),
        ('[korean.terms]\nignore = ["a"]', "`ignore` is inside [korean.terms]"),
        ('[korean.register_by_path]\nallow = ["a"]', "`allow` is inside [korean.register_by_path]"),
        ('[levels]\nallow = ["a"]', "`allow` is inside [levels]"),
        ('[korean.terms]\n깃헙 = "깃허브"', "In line 2, put 깃헙 between straight quotes"),
        ('[korean.terms]\n"깃헙" = “깃허브”', "In line 2, put 깃허브 between straight quotes"),
        ('[korean.terms]\n"a" = "b\\u3164c"', "the term for 'a'"),
        ('[korean.register_by_path]\n"./a" = "haeyo"', "matches nothing"),
        ("[korean.register_by_path]\n'docs\\a' = 'haeyo'", "matches nothing"),
        ('[korean]\nregister = "합니다체"', 'one of "hamnida" (합니다체), "haeyo"'),
        ('[korean]\nregister = ["haeyo"]', 'one of "hamnida"'),
        ('[korean]\nterms = ["a"]', "`korean.terms` must be a table"),
        ('[korean]\nterms = {}\nnote = "a"', "'note' is not a key of [korean]"),
        ('[korean.terms]\n"Node.js" = "a"', "'Node.js' in `korean.terms` must have up to 5 words"),
        ('[korean.terms]\n"a" = "b!"', "the term for 'a'"),
        ('[korean.terms]\n"a" = ""', "the term for 'a'"),
        ('[korean.terms]\n"a" = "b\\u200bc"', "the term for 'a'"),
        ('[korean.terms]\n"a" = "a"', "but also lists 'a' as wrong"),
        ('[korean.register_by_path]\n"a" = "b"', '"haera" (해라체), "any"'),
        ('[korean.register_by_path]\n"!a" = "haeyo"', 'set them to "any"'),
        ('[korean.register_by_path]\n"*a*a*a*a*a*a*" = "haeyo"', "over 6 wildcards"),
    ],
)
def test_a_fault_is_named_and_takes_no_effect(project, text, problem):
    config = read(project, text)
    [said] = config.problems
    assert problem in said
    assert (config.terms("korean"), config.register("korean", "a")) == ({}, "")


def test_a_term_that_is_itself_listed_as_wrong_is_left_out(project):
    config = read(project, '[korean.terms]\n"유저" = "이용자"\n"이용자" = "사용자"\n')
    assert config.terms("korean") == {"이용자": "사용자"} and len(config.problems) == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[koraen]\nregister = "haeyo"', "Did you mean `korean`?"),
        ('[bern]\nregister = "haeyo"', "no rule that uses `register`"),
    ],
)
def test_the_command_line_notices_the_wrong_pack(project, sprag, text, said):
    read(project, text)
    ran = sprag("korean", "lint", "-", stdin="설정을 저장했습니다.")
    assert ran.code == 1 and said in ran.err
