"""What the Bernese lint decides from lists: numerals, places and loanwords."""

import pytest
from linting import findings


def matches(words):
    return [found.match for found in findings(f"Mir hei geschter {words} gseh.", pack="bern")]


@pytest.mark.parametrize(
    "wrong",
    [
        *("zwöi Manne", "zwo Manne", "zwöi Froue", "zwe Wuche", "zwe Ching", "zwo Jahr"),
        *("drü Manne", "drü Wuche", "drei Ching", "zwöi nöji Tests", "zwöi Config-Dateie"),
        *("ds Bärn", "ds Thun", "ds Züri", "ds Paris"),
        *("Tescht", "Teschtfäu", "Kompiuter", "Sörver", "Syschtem", "Inschtallation", "Gschtaad"),
    ],
)
def test_a_listed_fault_is_found(wrong):
    assert matches(wrong) == [wrong]


@pytest.mark.parametrize(
    "right",
    [
        *("zwe Manne", "zwo Froue", "zwöi Ching", "drei Wuche", "drü Jahr", "zwöi Test-Files"),
        *("am zwöi Manne", "i der Version zwöi Fähler", "zwöi Tagebüecher"),
        *("z Bärn", "ds Bärn vo früecher", "ds Züri Fäscht", "ds Bärn-Ticket", "ds Wallis"),
        *("ds Teschtamänt", "d Poscht", "d Lischte", "der Computer"),
        *("viu Ching u aui Hünd, wo anders sy, mit der Alt-Taschte", "was es bruucht u dräit het,"),
    ],
)
def test_its_neighbours_pass(right):
    assert matches(right) == []
