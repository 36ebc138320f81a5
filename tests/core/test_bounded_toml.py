import tomllib

import pytest
from capped import capped_sprag, capped_tool
from checking import PASSIVE
from packs import write_pack

from sprag.config import paths
from sprag.core.bounded_toml import parse_toml
from sprag.errors import SpragError

LONG_KEY = "a" + ".a" * 30_000
BOMBS = {
    "dotted": (f"{LONG_KEY}=1", "20 parts"),
    "quoted": ("a" + ".\"a\".'='" * 7000 + "=1", "20 parts"),
    "spaced": ("a" + " .\ta" * 15_000 + "=1", "20 parts"),
    "header": (f"[{LONG_KEY}]", "20 parts"),
    "list header": (f"[[{LONG_KEY}]]", "20 parts"),
    "inline": (f"x = {{{LONG_KEY}=1}}", "20 parts"),
    "after quotes": (f"x = '''a''''\ny = \"\"\"\\\"\"\"\"\" # '''\n{LONG_KEY}=1", "line 3 "),
    "after a backslash": (f"x = {{a = '\\', b = \"\\\\\", {LONG_KEY}=1}}", "20 parts"),
    "lists": ("a = " + "[\n" * 30_000, "20 levels"),
    "tables": ("a = " + "{a=" * 20_000, "20 levels"),
    "decimal": ("version = " + "1" * 60_000, "1,000 characters"),
    "hexadecimal": ("version = 0x" + "f" * 60_000, "1,000 characters"),
    "fraction": ("version = 1." + "1_" * 30_000 + "1", "1,000 characters"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_each_spelling_of_a_bomb_is_refused_with_its_limit(project, name):
    text, limit = BOMBS[name]
    (project / ".sprag.toml").write_text(text)
    (project / "a.md").write_text(PASSIVE, "utf-8")
    ran = capped_sprag("korean", "lint", "a.md")
    assert ran.code == 1 and ".sprag.toml" in ran.err and limit in ran.err


def test_the_hook_reports_a_bomb_and_goes_on(sprag, project):
    sprag("korean", "on")
    (project / ".sprag.toml").write_text(BOMBS["dotted"][0])
    answer = capped_tool("Write", file_path=str(project / "a.md"), content=PASSIVE)
    assert "20 parts" in answer["systemMessage"] and answer["decision"] == "block"


@pytest.mark.parametrize("file", ["choices.toml", "pack.toml", "lint.toml", "reply.toml"])
def test_packs_and_choices_have_the_same_guard(file):
    folder = write_pack("plain")
    (paths.choices_file() if file == "choices.toml" else folder / file).write_text(f"{LONG_KEY}=1")
    ran = capped_sprag("plain", "on")
    assert ran.code == 1 and file in ran.err and "20 parts" in ran.err


@pytest.mark.parametrize(("keys", "said"), [(5200, "not a known key"), (21_000, "100,000 tables")])
def test_a_file_full_of_tables_stays_within_memory(keys, said):
    write_pack("plain", toml="".join(f"k{n}{'.a' * 19}=1\n" for n in range(keys)))
    assert said in capped_sprag("plain", "on").err


@pytest.mark.parametrize(
    "text",
    [
        "a" + ".a" * 19 + " = 1.5",
        "a = " + "[" * 20 + "]" * 20,
        "a = [" + "1.5, " * 100 + "]",
        "".join(f"[[a.b]]\nc{n}.d = {{e = [1]}}\n" for n in range(100)),
        *(f"a = {q}{'.[{' * 50}{'x' * 2000}{q}" for q in "'\""),
        "a = '''\n''" + ".[" * 50 + "'''",
        'a = """\\"""\\\n' + ".[" * 50 + '"""',
        f"# {'.[' * 50}\n'{'.' * 50}' = 1",
    ],
    ids=lambda text: text[:12],
)
def test_strings_comments_and_what_is_within_the_limits_are_read(text):
    assert parse_toml(text, "a.toml") == tomllib.loads(text)


@pytest.mark.parametrize("text", ["a" + ".a" * 20 + "=1", "a=" + "[" * 21 + "]" * 21])
def test_one_more_than_the_limit_is_refused(text):
    with pytest.raises(SpragError, match="the limit is 20"):
        parse_toml(text, "a.toml")


def test_a_merge_conflict_is_named():
    text = "a = 1\n<<<<<<< HEAD\nb = 1\n=======\nb = 2\n>>>>>>> main\n"
    with pytest.raises(SpragError, match="has a merge conflict on line 2"):
        parse_toml(text, "x.toml")
