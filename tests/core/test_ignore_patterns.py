import pytest

from sprag.core.ignore_patterns import is_listed, read_patterns


@pytest.mark.parametrize(
    ("lines", "listed", "free"),
    [
        ("*.md", "a.md x/.md a.md/b", "a.mdx amd"),
        ("/a", "a a/b", "x/a ab"),
        ("a/", "a/b x/a/b", "a x/a"),
        ("a/*.md", "a/b.md", "a/x/b.md x/a/b.md"),
        ("a/**", "a/b a/b/c", "a"),
        ("**/a/**/**/b", "a/b x/a/y/z/b", "a/xb xa/b"),
        ("a**b", "ab axb", "a/b"),
        ("a?c", "abc a한c", "ac a/c"),
        ("[a-c가-힣]", "b 한", "d -"),
        ("x[!a]y", "xby", "xay x/y"),
        ("[^]a-]", "b", "] a -"),
        ("[[:digit:]x]", "1 x", "a :"),
        ("\\#a\n\\!b\n\\*\n\\[c]\n#d", "#a !b * [c]", "c #d"),
        ("a[\nb\\\n/\n!", "", "a a[ b"),
        ("docs/\n!docs/keep.md", "docs/a.md", "docs/keep.md"),
        ("*\n!*/\n!*.md", "a.txt x/a.txt", "a.md x/a.md"),
        ("/*\n!/docs", "a x/a", "docs/a"),
    ],
)
def test_the_notation_is_gits(lines, listed, free):
    patterns = read_patterns(lines.split("\n"))
    paths = listed.split() + free.split()
    assert [path for path in paths if is_listed(path, patterns)] == listed.split()
