from pathlib import Path

import pytest

from sprag.config.settings.change import Change

NO_NEWLINE = "\\ No newline at end of file\n"


@pytest.mark.parametrize(
    ("before", "after", "diff"),
    [
        (b"a", b"a", ""),
        (None, b"a\n", "--- /dev/null\n+++ f\n@@ -0,0 +1,1 @@\n+a\n"),
        (b"a\n", None, "--- f\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-a\n"),
        (b"a", b"a\n", f"--- f\n+++ f\n@@ -1,1 +1,1 @@\n-a\n{NO_NEWLINE}+a\n"),
        (b"1\n2\n3\n4\n", b"1\n2\n3\n4\n5\n", "--- f\n+++ f\n@@ -2,3 +2,4 @@\n 2\n 3\n 4\n+5\n"),
        (b"", "\ufeff한\n".encode("utf-16-le"), "--- f\n+++ f\n@@ -0,0 +1,1 @@\n+한\n"),
    ],
)
def test_the_diff_is_a_unified_one(before, after, diff):
    assert Change(Path("f"), before, after).diff() == diff


def test_a_changed_secret_shows_as_a_changed_line():
    before = b'{"env": {\n"a": "one",\n"b": "two"\n}}\n'
    lines = Change(Path("f"), before, before.replace(b"two", b"2")).diff().splitlines()
    assert lines[3:] == [' {"env": {', ' "a": "***",', '-"b": "***"', '+"b": "***"', " }}"]


def test_a_line_that_is_secret_on_one_side_is_masked():
    texts = b'{"env": {\n"a": "one"\n}}', b'{"other": {\n"a": "one"\n}}'
    assert "one" not in Change(Path("f"), *texts).diff() + Change(Path("f"), *texts[::-1]).diff()
