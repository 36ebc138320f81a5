import pytest

from sprag.config.packs.catalog import find_pack
from sprag.prose.lint.engine import lint
from sprag.prose.lint.passed_words import MOST_KNOWN, PassedWords


def test_only_new_words_are_left_to_judge():
    assert PassedWords({"가", "나"}).others({"나", "다"}) == {"다"}


def test_too_many_words_are_forgotten():
    passed = PassedWords(map(str, range(MOST_KNOWN + 1)))
    assert passed.others({"1"}) == {"1"}
    assert not passed


@pytest.mark.parametrize("word", ["파일를", "설정정정정정을"])
def test_a_wrong_word_is_found_again_in_the_next_text(word):
    rules, text = find_pack("korean").lint.compiled, f"먼저 {word} 엽니다."
    for _ in range(2):
        assert word in [finding.match for finding in lint(text, "a.md", rules)]
