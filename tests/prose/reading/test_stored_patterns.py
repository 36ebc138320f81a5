import re
import sys

import pytest

from sprag.prose.reading import stored_patterns
from sprag.prose.reading.stored_patterns import compiled, make_store, use_store

SOURCES = [r"(?m)^(?P<word>[가나다-힣]++)(,)? (?P=word)$", r"(?ai)\w+", "(?x: a b # c\n)", "😀|"]


@pytest.fixture(autouse=True)
def empty_store(monkeypatch):
    monkeypatch.setattr(stored_patterns, "_store", {})
    yield
    compiled.cache_clear()
    stored_patterns._parts.cache_clear()


@pytest.mark.parametrize("source", SOURCES)
def test_a_stored_pattern_is_the_compiled_one_and_needs_no_re(monkeypatch, source):
    expected = re.compile(source)
    use_store(make_store(SOURCES))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "re", None)  # importing it fails
        pattern = compiled(source)
    assert pattern == expected and pattern.groupindex == expected.groupindex


def test_a_match_knows_the_names_of_its_groups():
    use_store(make_store(["(a)(?P<last>b)"]))
    assert compiled("(a)(?P<last>b)").match("ab").lastgroup == "last"


def test_a_pattern_that_the_store_lacks_is_compiled():
    use_store(make_store(SOURCES))
    assert compiled("b+").findall("abba") == ["bb"]


@pytest.mark.parametrize("raw", [b"", b"2.7.18\0 whatever that Python wrote"])
def test_a_store_from_another_python_is_passed_over(raw):
    use_store(raw)
    assert compiled(SOURCES[0]).match("하나, 하나")


def test_a_pattern_that_the_engine_refuses_is_compiled(monkeypatch):
    use_store(make_store(SOURCES))
    monkeypatch.setitem(sys.modules, "_sre", None)
    assert compiled(SOURCES[0]).match("하나, 하나")


def test_nothing_is_stored_if_the_parts_make_another_pattern(monkeypatch):
    monkeypatch.setattr(stored_patterns, "_assembled", lambda *_: re.compile("other"))
    assert make_store(["c+d"]) == make_store([])
