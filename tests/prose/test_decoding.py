import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprag.core.text_files import read_plain_text
from sprag.prose.decoding import decode, plain_lines

KOREAN = "# 제목\r\n결과가 아래에 보여집니다. 똠방각하\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", [KOREAN, "Grüessech, wie geit's?\n", "plain\n", ""])
def test_a_byte_order_mark_is_taken_off_and_put_back(text, encoding):
    raw = ("\ufeff" + text).encode(encoding)
    decoded = decode(raw)
    assert (decoded.text, decoded.encoding, decoded.is_guess) == (text, encoding, False)
    assert decoded.encode(text) == raw


@pytest.mark.parametrize("text", [KOREAN, "확인", "a" * 200_000 + " 끝났다", "사과(謝過)를 받았다"])
def test_cp949_is_recognised(text):
    decoded = decode(text.encode("cp949"))
    assert (decoded.text, decoded.is_guess) == (text, True)


@pytest.mark.parametrize(
    "text", ["Äs Müntschi für d Änni", "Bärn", "gäärn", "«Äuä» – señor Ägerter"]
)
def test_western_text_is_not_taken_for_cp949(text):
    assert decode(text.encode("cp1252")).text == text


def test_only_the_encodings_named_are_tried():
    assert decode(KOREAN.encode("cp949"), ()) is None


@pytest.mark.parametrize("raw", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0" * 64, b"ab\0cdefg"])
def test_binary_data_is_not_text(raw):
    assert decode(raw) is None


@given(
    st.one_of(st.text("äöüé한짜 a→·\r\n"), st.text(st.characters(codec="utf-8", min_codepoint=1)))
)
def test_utf_8_is_never_taken_for_anything_else_and_the_hooks_read_it_alike(project, text):
    (project / "a").write_bytes(raw := text.encode())
    assert decode(raw).text == text.removeprefix("\ufeff")
    assert read_plain_text("a", 100_000) == plain_lines(decode(raw).text)


@given(st.sampled_from([b"", b"\xef\xbb\xbf", b"\xff\xfe", KOREAN.encode()]), st.binary())
def test_whatever_is_decoded_is_printable_and_encodes_to_the_same_bytes(start, rest):
    if decoded := decode(start + rest):
        assert decoded.text.encode().decode() == decoded.text
        assert decoded.encode(decoded.text) == start + rest
