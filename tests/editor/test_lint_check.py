"""The server finds and fixes what the command does."""

import random
import shutil
import unicodedata

import pytest
from editing import (
    BAD,
    GOOD,
    VERSIONED,
    actions,
    all_fixed,
    applied,
    as_reported,
    codes,
    hover,
    marked,
    place,
    quick_fixes,
    reported,
    started,
)
from linting import shipped

from sprag.config import paths
from sprag.config.packs.catalog import find_pack
from sprag.core.lint import MAX_BYTES
from sprag.editor.buffer_report import MOST_DIAGNOSTICS

ZURICH = "Chasch mer säge, werum dä Test gäng no nöd louft?"
BETWEEN = [
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\r\n\r\n",
    "\r",
    " 😀 ",
    "\u2028",
    "\f",
    "\x85",
    "\x1c",
    "\t",
]
FORMS = {
    "문서 #1;%.md": [
        "{}",
        "# {}",
        "- {}",
        "`{}`",
        "| {} |",
        "<!-- korean-lint: ignore-next-line -->\n{}",
    ],
    "notes.txt": ["{}"],
    "app.py": ["# {}\n", 'x = "{}"\n'],
    "page.html": ["<p>{}</p>", '<img alt="{}">'],
    "legacy/old.md": ["{}"],
}
CONFIG = """
ignore = ["legacy/"]
allow = ["되어집니다"]
levels = {separator = "off", figurative = "error"}
korean = {register_by_path = {"*.txt" = "haeyo"}, terms = {"설정" = "세팅"}}
"""


def random_text(chance, forms):
    docs = [doc for pack in ("korean", "bern") for doc in shipped(pack).docs.values()]
    examples = [BAD, ZURICH, *(text for doc in docs for text in (*doc.flags, *doc.passes))]
    pieces = (chance.choice(forms).format(chance.choice(examples)) for _ in range(25))
    text = "".join(piece + chance.choice(BETWEEN) for piece in pieces)
    text = unicodedata.normalize(chance.choice(["NFC", "NFC", "NFD"]), text)
    return chance.choice(["", "", "\ufeff"]) + text


@pytest.mark.parametrize(
    ("encoding", "choice"),
    [("utf-16", "strict off"), ("utf-8", "strict on"), ("utf-32", "scope prose")],
)
def test_findings_and_fixes_are_those_of_the_command(sprag, project, encoding, choice):
    chance, rules = random.Random(encoding), set()
    assert sprag("korean", "lint", *choice.split()).code == 0
    (project / ".sprag.toml").write_text(CONFIG, "utf-8")
    (project / "legacy").mkdir()
    capabilities = {**VERSIONED, "general": {"positionEncodings": [encoding]}}
    with started(project, capabilities=capabilities) as editor:
        for name in [*FORMS] * 2:
            path, text = project / name, random_text(chance, FORMS[name])
            shown = editor.open(path.as_uri(), text)
            fixed = all_fixed(editor, path.as_uri(), text, encoding)
            path.write_bytes(text.encode())
            commands = [(pack, "lint", "--skip-ignored", name) for pack in ("korean", "bern")]
            expected = [row for words in commands for row in reported(sprag(*words, "--json"))]
            assert as_reported(text, shown, encoding) == sorted(expected), text
            for words in commands:
                sprag(*words, "--fix")
            assert fixed == path.read_bytes().decode()
            rules.update(codes(shown))
    assert len(rules) > 10


def test_columns_count_utf_16_units(editor, uri):
    (shown,) = editor.open(uri, f"첫 줄\u2028\f\r\n😀👨‍👩‍👧 {BAD}")
    assert shown["range"] == place(1, 19, 1, 24)
    assert (shown["code"], shown["source"], shown["severity"]) == ("double-passive", "sprag", 1)


def test_a_finding_may_span_lines(editor, uri):
    text = "이 문제에\r\n있어서 속도가 중요합니다."
    assert "\r\n" in marked(text, editor.open(uri, text))[0]


def test_a_safe_fix_is_preferred_and_an_unsafe_one_is_labelled(editor, uri):
    text = f"# {BAD[:-1]}\n\n{BAD}\n"
    editor.open(uri, text)
    safe, unsafe = quick_fixes(editor, uri)
    assert (safe["isPreferred"], unsafe["isPreferred"]) == (True, False)
    assert "unsafe" in unsafe["title"] and "unsafe" not in safe["title"]
    assert codes(safe["diagnostics"]) == ["double-passive"]
    assert applied(text, unsafe) == f"# {GOOD[:-1]}\n\n{BAD}\n"
    assert applied(text, safe) == all_fixed(editor, uri, text) == f"# {BAD[:-1]}\n\n{GOOD}\n"
    assert quick_fixes(editor, uri, place(2, 10)) == [safe]
    assert quick_fixes(editor, uri, place(2, 0)) == []


def test_only_the_kinds_asked_for_are_offered(editor, uri):
    def kinds(**context):
        return [action["kind"] for action in actions(editor, uri, **context)]

    editor.open(uri, BAD)
    assert kinds() == ["quickfix", "source.fixAll.sprag"]
    assert kinds(only=["source"]) == kinds(only=["source.fixAll.sprag"]) == ["source.fixAll.sprag"]
    assert kinds(only=["refactor", "source.fix"]) == []
    assert kinds(triggerKind=2) == ["quickfix"]


def test_the_diagnostics_that_a_request_names_get_their_fixes(editor, uri):
    _, second = editor.open(uri, text := f"몇일 쉽니다. {BAD}")
    for cursor in (place(0, 4), second["range"]):
        (fix,) = actions(editor, uri, cursor, only=["quickfix"], diagnostics=[second])
        assert applied(text, fix) == f"몇일 쉽니다. {GOOD}"


def test_a_fix_is_for_the_newest_text(editor, uri):
    old = editor.open(uri, BAD)
    version = editor.type(uri, {"text": (text := f"하나. 둘. {BAD}")})
    (fix,) = actions(editor, uri, only=["quickfix"], diagnostics=old)
    assert fix["edit"]["documentChanges"][0]["textDocument"]["version"] == version
    assert applied(text, fix) == f"하나. 둘. {GOOD}"
    editor.type(uri, {"text": GOOD})
    assert actions(editor, uri, diagnostics=old) == []


def test_an_editor_without_versioned_edits_gets_plain_ones(project, uri):
    with started(project, capabilities={}) as editor:
        editor.open(uri, BAD)
        edit = {"range": place(0, 8, 0, 13), "newText": "보입니다"}
        assert quick_fixes(editor, uri)[0]["edit"] == {"changes": {uri: [edit]}}


def test_hover_shows_what_explain_does(editor, uri, sprag):
    editor.open(uri, f"😀 {BAD}")
    shown, rule = hover(editor, uri, 0, 11), sprag("explain", "double-passive", "--json").json
    assert shown["range"] == place(0, 11, 0, 16)
    for text in (rule["id"], rule["summary"], rule["level"], *rule["flags"], *rule["passes"]):
        assert text in shown["contents"]["value"]
    assert hover(editor, uri, 0, 10) is hover(editor, uri, 0, 16) is None
    assert hover(editor, f"{uri}.closed", 0, 0) is None


def test_a_text_without_a_file_is_read_by_its_language(editor, project):
    text = f"# {BAD}\n\n```\n{BAD}\n```\n\nx = 1 // {BAD}\n"
    endings = {"markdown": "md", "": "md", "python": "py", "typescriptreact": "tsx", "rust": "rs"}
    for language, ending in endings.items():
        as_file = editor.open((project / f"a.{ending}").as_uri(), text, "plaintext")
        for name in ("untitled:Untitled-1", "file://", "vscode-notebook-cell:/a.ipynb#W0"):
            assert editor.open(name, text, language) == as_file
    assert editor.open("untitled:1", text, "markdown") != editor.open("untitled:1", text, "python")
    (project / ".sprag.toml").write_text('levels = {double-passive = "advice"}')
    assert editor.open("untitled:2", BAD, "never heard of/it")[0]["severity"] == 3


def test_a_commit_message_is_checked_as_the_hook_does_and_can_be_fixed(editor, project, sprag):
    sprag("korean", "lint", "scope", "prose")
    rest = f"\n\n# {BAD}\n# {'-' * 24} >8 {'-' * 24}\n+😀 {BAD}\n"
    path, text = project / ".git/COMMIT_EDITMSG", f"😀 몇일 걸리는 일\n\n{BAD}{rest}"
    shown = editor.open(path.as_uri(), text, "gitcommit")
    assert marked(text, shown) == ["몇일", "보여집니다"]
    assert all_fixed(editor, path.as_uri(), text) == text.replace(BAD, GOOD, 1)
    assert applied(text, quick_fixes(editor, path.as_uri())[1]) == text.replace("몇일", "며칠")
    path.parent.mkdir()
    path.write_text(text, "utf-8")
    ran = sprag("korean", "lint", "--commit-message", path, "--json")
    assert as_reported(text, shown) == reported(ran)


def test_a_baseline_is_not_linted(editor, project, sprag):
    (project / "old.md").write_text(BAD, "utf-8")
    sprag("korean", "lint", "--write-baseline", baseline := project / "accepted.txt", "old.md")
    text = baseline.read_text("utf-8")
    assert "보여집니다" in text and editor.open(baseline.as_uri(), text) == []


def test_the_house_style_holds_by_path(editor, project):
    config = """
        [korean]
        register = "hamnida"
        register_by_path = {"blog/" = "haeyo"}
        terms = {"깃헙" = "깃허브"}
    """
    (project / ".sprag.toml").write_text(config, "utf-8")
    uri, text = (project / "blog/글.md").as_uri(), "먼저 깃헙을 열어요."
    assert codes(editor.open((project / "글.md").as_uri(), text)) == ["term", "register"]
    assert codes(editor.open(uri, text)) == ["term"]
    assert applied(text, quick_fixes(editor, uri)[0]) == "먼저 깃허브를 열어요."
    assert hover(editor, uri, 0, 3)["contents"]["value"].startswith("**term ")


def test_a_latin_term_is_found_in_a_text_without_korean(editor, project, uri):
    (project / ".sprag.toml").write_text('[korean.terms]\nGithub = "GitHub"')
    assert codes(editor.open(uri, "See Github.\n")) == ["term"]


def test_dependencies_are_skipped_by_their_path_in_the_project(home):
    with started(project := home / "vendor/app") as editor:
        assert codes(editor.open((project / "a.md").as_uri(), BAD)) == ["double-passive"]
        assert editor.open((project / "node_modules/a.md").as_uri(), BAD) == []


def test_every_pack_checks_whether_on_or_off_unless_some_are_named(sprag, project, uri):
    assert sprag("korean", "off").code == sprag("korean", "lint", "off").code == 0
    shutil.copytree(find_pack("korean").folder, paths.user_packs_folder() / "copy")
    text = f"{BAD}\n\n{ZURICH}\n"
    with started(project, "--stdio") as editor:
        assert codes(editor.open(uri, text)) == ["double-passive", "zurich-form"]
    with started(project, "--pack", "bern") as editor:
        assert codes(editor.open(uri, text)) == ["zurich-form"]


def test_what_the_command_refuses_gets_a_note(editor, uri, project):
    (note,) = editor.open(uri, f"{BAD}\0")
    assert "NUL bytes" in note["message"] and "code" not in note
    assert editor.open((project / "data.xyz").as_uri(), f"{BAD}\0") == []
    (note,) = editor.change(uri, BAD + " " * MAX_BYTES)
    assert "the limit is 10 MB" in note["message"]


def test_a_byte_that_is_not_utf_8_moves_no_column(project, uri):
    with started(project, capabilities={"general": {"positionEncodings": ["utf-8"]}}) as editor:
        shown = editor.open(uri, f"\udcff {BAD}")
    assert shown[-1]["range"] == place(0, 22, 0, 37)


def test_a_flood_is_cut_with_the_errors_kept_and_all_are_fixed(editor, uri):
    text = "몇일 걸린다.\n\n" * (MOST_DIAGNOSTICS + 1)
    note, *shown = editor.open(uri, f"그러나, 답이 없었다.\n\n{text}")
    assert "too many findings" in note["message"]
    assert [each["severity"] for each in shown] == [1] * MOST_DIAGNOSTICS
    (fix,) = actions(editor, uri, only=["source.fixAll"])
    assert len(fix["edit"]["documentChanges"][0]["edits"]) > MOST_DIAGNOSTICS
