import pytest

from sprag.errors import SpragError
from sprag.user_hooks.given_text import read_given

TEXT = '{\n  "a": "가\xa0나"\n}\n'


def read(project, raw):
    (path := project / "given.json").write_bytes(raw)
    return read_given(str(path), 1000).text


@pytest.mark.parametrize("space", ["\xa0", "\u3000", "\u2003"])
def test_only_the_indentation_gets_plain_spaces(project, space):
    assert read(project, TEXT.replace("  ", space * 2).encode()) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_merge_conflict_is_named_with_its_line(project, encoding):
    text = '{\r\n<<<<<<< HEAD\r\n"a": 1\r\n=======\r\n"a": 2\r\n>>>>>>> b\r\n}'
    with pytest.raises(SpragError, match="merge conflict on line 2"):
        read(project, text.encode(encoding))
