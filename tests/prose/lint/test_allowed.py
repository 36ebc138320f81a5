import json

from capped import capped_sprag
from checking import PASSIVE
from hypothesis import given
from hypothesis import strategies as st

from sprag.prose.lint.allowed import Allowed


@given(st.text("ab", min_size=1), st.lists(st.text("ab", min_size=1, max_size=9), max_size=5))
def test_a_character_is_allowed_if_a_phrase_covers_it(piece, phrases):
    text = (piece * 600)[:600]
    covered = {
        at + n
        for p in phrases
        for at in range(600)
        if text.startswith(p, at)
        for n in range(len(p))
    }
    allowed = Allowed(text, tuple(phrases))
    assert {at for at in range(600) if allowed.touches(at, at + 1)} == covered


def test_a_huge_list_against_a_long_text(project):
    phrases = ["a" * n for n in range(1, 150)] + [f"aa{n}a" for n in range(4000)] + ["화면에 보"]
    (project / ".sprag.toml").write_text(f"allow = {json.dumps(phrases)}")
    text = f"{'a' * 3000} {PASSIVE}\n" * 1000 + "처리되어집니다."
    (project / "a.md").write_text(text, "utf-8")
    [found] = capped_sprag("korean", "lint", "a.md", "--json").json["findings"]
    assert found["match"] == "처리되어집니다"
