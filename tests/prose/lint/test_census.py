import pytest
from linting import findings

from sprag.prose.lint.census import Census

TEXT = "결과가 보여집니다.\n\n결론적으로 값이 같습니다.\n"


def census_of(text, **options):
    census = Census()
    found = findings(text, census=census, **options)
    return census, {finding.rule for finding in found}


def test_it_has_what_is_too_rare_to_report():
    census, reported = census_of(TEXT)
    assert reported == {"double-passive"}
    assert census.matches == [("double-passive", "보여집니다"), ("stock-phrase", "결론적으로")]
    assert census.covers(["double-passive", "stock-phrase", "separator"])


@pytest.mark.parametrize(
    ("opening", "options"),
    [
        ("", {"allow": ["보여집니다"]}),
        ("", {"levels": {"double-passive": "off"}}),
        ("<!-- korean-lint: off -->\n\n", {}),
        ("<!-- korean-lint: ignore-next-line -->\n", {}),
    ],
)
def test_it_does_not_cover_a_rule_with_hidden_hits(opening, options):
    census, reported = census_of(opening + TEXT, **options)
    assert not reported
    assert not census.covers(["double-passive"])


def test_an_allowed_phrase_that_hides_nothing_changes_nothing():
    assert census_of(TEXT, allow=["값이"])[0].covers(["double-passive"])
