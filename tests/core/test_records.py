import pytest

from sprag.config.files import write_record
from sprag.core.records import read_record
from sprag.errors import SpragError


def test_a_record_is_read_back_without_its_version(home):
    write_record(home / "r.json", 1, {"name": "한\udcff", "path": home})
    assert read_record(home / "r.json", 1) == {"name": "한\udcff", "path": str(home)}


@pytest.mark.parametrize("text", [None, "", "{", "[1]", '{"a": 1}', '{"version": "1", "a": 1}'])
def test_a_missing_or_damaged_record_is_empty(home, text):
    if text is not None:
        (home / "r.json").write_text(text)
    assert read_record(home / "r.json", 1) == {}


def test_a_newer_record_is_refused(home):
    write_record(home / "r.json", 2, {})
    with pytest.raises(SpragError, match=r"r\.json was written by a newer sprag"):
        read_record(home / "r.json", 1)
