import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprag.prose.decoding import decode

KOREAN = "# 제목\r\n결과가 아래에 보여집니다. 똠방각하\r\n"
WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
@pytest.mark.parametrize("text", [KOREAN, "Grüessech, wie geit's?\n", "plain\n"])
def test_unicode_is_read_with_or_without_a_mark(text, encoding, mark):
    raw = (mark + text).encode(encoding)
    decoded = decode(raw)
    assert (decoded.text, decoded.encoding) == (text, encoding)
    assert decoded.encode(text) == raw


@pytest.mark.parametrize("text", [KOREAN, "확인", "a" * 200_000 + " 끝났다", "사과(謝過)를 받았다"])
def test_cp949_is_recognised(text):
    assert decode(text.encode("cp949")).text == text


@pytest.mark.parametrize(
    "text", ["Äs Müntschi für d Änni", "Bärn", "gäärn", "«Äuä» – señor Ägerter"]
)
def test_western_text_is_not_taken_for_cp949(text):
    assert decode(text.encode("cp1252")).text == text


@pytest.mark.parametrize(
    ("text", "encoding"), [(KOREAN, "utf-8"), (KOREAN, "cp949"), ("Bärn\n", "utf-8")]
)
def test_a_stray_byte_survives_an_edit(text, encoding):
    decoded = decode(text.encode(encoding) + b"\xff end")
    assert decoded.text == text + "\ufffd end"
    assert decoded.encode("new " + decoded.text) == b"new " + text.encode(encoding) + b"\xff end"


@pytest.mark.parametrize(
    "raw", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0" * 64, bytes(range(1, 256)), b"ab\0cdefg"]
)
def test_binary_data_is_not_text(raw):
    assert decode(raw) is None


@given(st.sampled_from([b"", b"\xef\xbb\xbf", b"\xff\xfe", KOREAN.encode()]), st.binary())
def test_whatever_is_decoded_is_printable_and_encodes_to_the_same_bytes(start, rest):
    if decoded := decode(start + rest):
        assert decoded.text.encode().decode() == decoded.text
        assert decoded.encode(decoded.text) == start + rest
