import pytest
from linting import findings


def matches(text, filename="doc.md"):
    return [(f.match, f.level) for f in findings(text, filename, "bern")]


@pytest.mark.parametrize("text", ["Ich weiss nöd.", "Der Server lauft nöd.", "Das isch nöd guet."])
def test_a_short_dialect_sentence_is_checked(text):
    assert matches(text) == [("nöd", "error")]


@pytest.mark.parametrize(
    "text",
    [
        "Die Tests sind grün, und wir sind fertig. Das war eine neue Freude.",
        "Das Wort nöd ist typisch für Zürich.",
        "In Zurich people say nöd where Bern has nid.",
        "I ha d Datei `nöd.txt` u der Ordner src/gaht/ nid gfunde.",
        "Wir sind gestern angekommen. Das isch guet gsi, i ha nüt gseit u bi hei.",
    ],
)
def test_german_english_and_code_are_left_alone(text):
    assert matches(text) == []


def test_only_the_dialect_passage_of_a_file_is_checked():
    found = findings("Die Tests sind grün.\n\nMir sind hüt z Bärn gsi.\n", pack="bern")
    assert [(f.line, f.match) for f in found] == [(3, "sind")]


def test_the_advice_names_the_bernese_word():
    (found,) = findings("Das isch nöd guet.", pack="bern")
    assert "`nid`" in found.remedy


def test_style_is_advice_however_dense():
    found = matches("Dr Chef het gseit, mir müessä das guät machä u i d'Schtadt luegä. " * 10)
    assert len(found) > 30
    assert {level for _, level in found} == {"advice"}


def test_the_rarer_of_two_spellings_is_reported():
    assert matches("Mir hei viu Gäud u viu Zyt, aber d Milch isch nid cho.") == [
        ("Milch", "advice")
    ]
