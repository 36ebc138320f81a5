from sprag.prose.lint.page import Page


def test_the_alphabet_of_a_long_text_has_its_rarest_characters():
    text = "^가-나]\\ " * 20_000 + "다é😀"
    assert Page(text).alphabet == set(text)
