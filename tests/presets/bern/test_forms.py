import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprag.presets.bern.forms import entry_forms, fold


def check(forms, matches, others):
    assert {fold(word) for word in matches.split("|")} <= forms
    assert not {fold(word) for word in others.split("|")} & forms


@pytest.mark.parametrize(
    ("field", "matches", "others"),
    [
        ("äne, däne", "äne|däne|ÄNE|äne, däne", "än"),
        ("gfreue, sech", "gfreue|gfreue, sech", "sech"),
        ("sech schäme", "schäme|sech schäme", "sech"),
        ("sech", "sech", "sich"),
        ("öppis", "öppis", "öpper"),
        ("öpper, öppis", "öpper|öppis", "öpp"),
        ("alt", "alt", "neu"),
        ("Stadt Bern", "Stadt Bern", "Bern|Stadt"),
        ("Gring(e)", "Gring|Gringe", "e"),
        ("(g)schwind(e)", "schwind|gschwind|schwinde|gschwinde", "g"),
        ("uf (d) Socke", "uf Socke|uf d Socke", "uf|d|Socke"),
        ("suber u glatt", "suber u glatt", "suber|glatt"),
        ("Gäll, du chunsch o?", "Gäll, du chunsch o", "gäll|du"),
        ("Hopp!", "hopp|hopp!", "hop"),
        ("Tag m.", "Tag", "m|m."),
        ("wi’s geit", "wi's geit", "geit"),
        (unicodedata.normalize("NFD", "gäng"), "gäng", "gang"),
    ],
)
def test_headwords(field, matches, others):
    check(entry_forms(field, "", ""), matches, others)


@pytest.mark.parametrize(
    ("field", "matches", "others"),
    [
        ("geng, ging; gäng/gang", "geng|ging|gäng|gang", "gen"),
        ("sufer (alt)", "sufer", "alt|sufer alt"),
        ("sufer (alt, selten), süfer", "sufer|süfer", "alt|selten"),
        ("sufer (so im Emmental; veraltet), süfer", "sufer|süfer", "so|veraltet|Emmental"),
        ("Stadt Bern: neime, Oberland: naume", "neime|naume", "Stadt Bern|Bern|Oberland"),
        ("nöime, Oberland naume, Stadt Bern neime", "nöime|naume|neime", "Oberland|Stadt"),
        ("Oberland, naume", "naume", "Oberland"),
        ("Miuch - nur gesprochen, kaum; Milch", "Miuch|Milch", "nur gesprochen|kaum"),
        ("Miuch – gesprochen", "Miuch", "gesprochen"),
        ("Chind, Aussprache: Ching, Chinn", "Chind", "Ching|Chinn|Aussprache"),
        ("Chind Aussprache: Ching", "Chind", "Ching"),
        ("öpe, öppe etc.", "öpe|öppe", "etc|etc."),
        ("öpe, öppe, etc.", "öpe|öppe", "etc|etc."),
        ("äuä., allwä.", "äuä|allwä", "."),
        ("auch gäbig oder gäbeg", "gäbig|gäbeg", "auch|oder"),
        ("hurti. Das Wort wird heute kaum, bisweilen, gebraucht.", "hurti", "Wort|bisweilen"),
        ("Bärn-Wescht", "Bärn-Wescht", "Bärn"),
        ("a(n), b(e), c(h), d(e), e(s), f(r)", "a|an|e|es|f|fr", "n|r"),
    ],
)
def test_listed_spellings(field, matches, others):
    check(entry_forms("x", field, ""), matches, others)


@pytest.mark.parametrize(
    ("field", "matches", "others"),
    [
        ("m., Pl. Tage, Dim. Tägli n.", "Tage|Tägli", "m|m.|Pl|Pl.|Dim|n|n."),
        ("Adj./Adv.", "x", "Adj|Adv.|Adj./Adv."),
        ("f., nur Pl.", "x", "nur|f"),
        ("unbestimmtes Pronomen", "x", "Pronomen|unbestimmtes|unbestimmtes Pronomen"),
        ("Verb, PP ggange.", "ggange", "Verb|PP"),
        ("Pl.: Manne/Männer", "Manne|Männer", "Pl"),
        ("Pl.Hüser", "Hüser", "Pl"),
        ("n., Pl. Ching(e) (selten)", "Ching|Chinge", "selten|e"),
        ("i gah, du geisch, Perf. isch ggange", "gah|geisch|du geisch|ggange", "du|isch"),
        ("Schimpfw., m.", "x", "Schimpfw"),
    ],
)
def test_forms_in_the_grammar_bracket(field, matches, others):
    check(entry_forms("x", "", field), matches, others)


@given(st.text("ab ()[],;/:.-–!", max_size=30))
def test_any_field_is_read_and_a_headword_matches_itself(field):
    forms = entry_forms(field, field, field)
    assert "" not in forms
    assert not fold(field) or fold(field) in forms
