from sprag.prose.lint.page import Page


def test_the_alphabet_of_a_long_text_has_its_rarest_characters():
    text = "^가-나]\\ " * 20_000 + "다é😀"
    assert Page(text).alphabet == set(text)


def test_every_part_of_a_short_text_is_found_in_it():
    text = "가나 다😀라\n마, 바 "
    page = Page(text)
    assert page.alphabet == set(text)
    for end in range(len(text) + 1):
        for start in range(end):
            assert start in page.offsets(text[start:end])


def test_a_long_text_gives_the_same_offsets_as_a_short_one():
    tail = "가나 다😀라\n마, 바"
    short, long = Page(tail), Page("하 " * 60_000 + tail)
    literals = [tail[start:end] for end in range(len(tail) + 1) for start in range(end)]
    for literal in [*filter(str.strip, literals), "나가", "라 마"]:
        found = [at - 120_000 for at in long.offsets(literal)]
        assert found == list(short.offsets(literal)), literal


def test_a_sign_is_a_letter_its_first_bytes_or_a_phrase():
    page = Page("값 ㄱ | 다")
    present = ["값".encode(), "ㄱ".encode()[:2], "| 다".encode()]
    absent = ["갑".encode(), "中".encode()[:1], "다 |".encode(), "값다".encode()]
    assert all(page.has_sign(sign.decode("latin-1")) for sign in present)
    assert not any(page.has_sign(sign.decode("latin-1")) for sign in absent)


def test_a_closing_word_is_the_letters_before_a_mark_and_a_gap():
    text = "가나. 1.5 (다)라.\n. 마\n바." + " " + "사" * 30 + "."
    page = Page(text)
    places, words = page.closing_words(".")
    assert words == ["가나", "라", "", "바", "사" * 24]
    assert [text[page.word_start(at) : at + 1] for at in places] == [f"{w}." for w in words]


def test_signs_of_one_byte_and_of_two_are_counted_together():
    signs = b"\xff".join(["가".encode()[:1], "ㄱ".encode()[:2], "中".encode()]).decode("latin-1")
    assert Page("가 각 ㄱ ㄴ 하 a").count_signs(signs) == 4


def test_pairs_are_not_read_across_their_joints():
    assert Page("가나 다").has_any_pair("라마나 ")
    assert not Page("가나 다").has_any_pair("라가나마")
