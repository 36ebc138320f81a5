import ast
import io
import re
import sys
import tomllib
from string import Formatter

import pytest
from packs import write_pack
from running import ROOT, SOURCE_FOLDERS

from sprag.cli.translation import described, reader_language, tr
from sprag.clients.registry import NAMES, client
from sprag.config.packs.catalog import find_pack, load_catalog
from sprag.errors import SpragError

KOREAN = tomllib.loads((ROOT / "cli/translations/ko.toml").read_text("utf-8"))
STEPS = {client(name).approval_step(scope) for name in NAMES for scope in ("user", "project")}


@pytest.fixture(autouse=True)
def korean_locale(monkeypatch):
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")


@pytest.fixture(scope="module")
def nodes():
    paths = [path for folder in SOURCE_FOLDERS for path in folder.rglob("*.py")]
    trees = (ast.parse(path.read_bytes()) for path in (*paths, ROOT / "packaging/install.py"))
    return [node for tree in trees for node in ast.walk(tree)]


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def has_hangul(text):
    return any("가" <= letter <= "힣" for letter in text)


def test_no_translation_has_lost_its_english_message(nodes):
    strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
    assert set(KOREAN) - strings - STEPS == set()


def test_every_message_has_a_translation(nodes):
    calls = (n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "tr")
    literals = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert (literals | STEPS) - {""} - set(KOREAN) == set()


def test_a_translation_uses_no_placeholder_that_its_message_lacks():
    assert [key for key, text in KOREAN.items() if placeholders(text) - placeholders(key)] == []


def test_the_korean_passes_the_strict_lint(sprag, project):
    packs = (pack.translations["ko"] for pack in load_catalog().packs.values())
    texts = [*KOREAN.values(), *(text for about in packs for text in vars(about).values())]
    for number, text in enumerate(texts):  # They are never printed as one text.
        filled = re.sub(r"\{(found|files|findings|others)\}", "3개", text)  # These are amounts.
        (project / f"{number}.md").write_text(filled, "utf-8")
    assert sprag("korean", "lint", "--strict", "--json", ".").json["findings"] == []


@pytest.mark.parametrize(
    "words",
    [
        "install --yes",
        "install --with bern --with cohesion --agent codex --agent copilot --scope project",
        "korean on --scope local",
        "korean off",
        "korean lint warn",
        "korean lint strict on",
        "korean reply on",
        "statusline on",
        "uninstall",
    ],
)
def test_every_line_of_setting_up_is_korean(sprag, words):
    ran = sprag(*words.split())
    assert ran.code == 0 and has_hangul(ran.out)
    assert [line for line in ran.out.splitlines() if line and not has_hangul(line)] == []


def test_json_is_the_same_in_every_locale(sprag, monkeypatch):
    def answers():
        words = ("install --with korean --agent codex --dry-run", "status", "korean status")
        return [sprag(*one.split(), "--json").json for one in words]

    sprag("korean", "on")
    korean = answers()
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    assert korean == answers() and korean[0]["notices"]


@pytest.mark.parametrize(
    ("encoding", "term", "language"),
    [
        ("utf-8", "xterm", "ko"),
        ("euc-kr", "xterm", "ko"),
        ("cp949", "", "ko"),
        ("ascii", "xterm", "en"),
        ("cp1252", "xterm", "en"),
        ("utf-8", "linux", "en"),
    ],
)
def test_a_terminal_that_cannot_show_korean_gets_english(monkeypatch, encoding, term, language):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding)
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stdout", terminal)
    monkeypatch.setenv("TERM", term)
    assert reader_language() == language
    texts = (tr("Cost"), described(find_pack("korean")).summary)
    assert set(map(has_hangul, texts)) == {language == "ko"}


def test_a_closed_standard_output_stops_no_message(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert tr("Created {path}.", path="a") == "Created a."


@pytest.mark.parametrize("locale", ["fr_CH.UTF-8", "../ko", "x" * 5000])
def test_another_language_gets_english(monkeypatch, locale):
    monkeypatch.setenv("LANG", locale)
    assert tr("Created {path}.", path="{a}") == "Created {a}."


def add_to_pack(text):
    with (write_pack("plain") / "pack.toml").open("a", encoding="utf-8") as file:
        file.write(f"\n{text}")


def test_a_pack_without_translations_keeps_its_own_words():
    write_pack("plain")
    pack = find_pack("plain")
    assert (described(pack).title, described(pack).summary) == (pack.title, pack.summary)


def test_a_pack_can_translate_some_keys_into_any_language(monkeypatch):
    add_to_pack('[translations.fr]\nsummary = "Des règles simples."')
    monkeypatch.setenv("LANG", "fr_CH.UTF-8")
    pack = find_pack("plain")
    assert (described(pack).title, described(pack).summary) == (pack.title, "Des règles simples.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[translations.ko_KR]\ntitle = "가"', "`translations.ko_KR` is not a language code"),
        ('[translations.ko]\ntitel = "가"', "`translations.ko.titel` is not a known key"),
        ('[translations]\nko = "가"', "`translations.ko` must be a table"),
    ],
)
def test_a_wrong_translation_is_named(text, cause):
    add_to_pack(text)
    with pytest.raises(SpragError, match=cause):
        find_pack("plain")
