from hypothesis import given
from hypothesis import strategies as st

from sprag.clients.claude.adapter import CLAUDE
from sprag.core.rules.splitting import split


def test_splits_at_headings_and_packs_sections_together():
    sections = [f"## {n}\n\n{'x' * 30}\n\n" for n in range(4)]
    assert split("".join(sections), 80, CLAUDE.size) == [
        "".join(sections[:2]).strip(),
        "".join(sections[2:]).strip(),
    ]


def test_a_comment_in_a_fence_is_no_heading():
    fenced = "## B\n```\n# comment\ncode\n```"
    assert split(f"## A\n{'x' * 20}\n{fenced}", 45, CLAUDE.size)[1] == fenced


def test_a_long_section_repeats_its_heading():
    pieces = split("## Vowels\n" + "a rule\n" * 20, 80, CLAUDE.size)
    assert len(pieces) > 1 and all(piece.startswith("## Vowels") for piece in pieces)
    assert sum(piece.count("a rule") for piece in pieces) == 20


@given(st.lists(st.sampled_from(["# h\n", "\n", " ", "word", "😀" * 400, "```\n", "x" * 900])))
def test_no_piece_is_too_long_and_nothing_is_lost(fragments):
    text = "".join(fragments)
    pieces = split(text, 600, CLAUDE.size)
    assert all(CLAUDE.size(piece) <= 600 for piece in pieces)
    for character in "😀xw":
        assert "".join(pieces).count(character) == text.count(character)
