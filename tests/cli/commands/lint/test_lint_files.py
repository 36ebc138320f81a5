"""A file gives its findings or a message that names it, whether it is named or in a folder."""

import pytest
from checking import PASSIVE, PLAIN, ZURICH

pytestmark = pytest.mark.parametrize("by_folder", [False, True])


@pytest.fixture
def lint(sprag, project, by_folder):
    def run(name, raw, *options, pack="korean"):
        (project / name).write_bytes(raw)
        return sprag(pack, "lint", "." if by_folder else name, *options)

    return run


@pytest.mark.parametrize(
    ("pack", "text", "encoding"),
    [
        ("korean", "大韓民國은 民主共和國이다. 結果가 畵面에 보여집니다.", "cp949"),
        ("korean", f"★★★ 공지 ★★★\n{PASSIVE}", "cp949"),
        ("bern", ZURICH, "cp1252"),
        ("bern", ZURICH, "mac-roman"),
    ],
)
def test_a_packs_encodings_are_read_and_named(lint, pack, text, encoding):
    found = lint("a.txt", text.encode(encoding), "--json", pack=pack).json
    assert found["encodings"] == {"a.txt": encoding}
    assert found["findings"] == lint("a.txt", text.encode(), "--json", pack=pack).json["findings"]
    assert found["findings"]


@pytest.mark.parametrize("format", ["text", "sarif", "github"])
def test_a_guess_is_named_in_every_format(lint, format):
    ran = lint("a.txt", "© Jürg Müller".encode("cp1252"), "--format", format)
    assert ran.code == 0 and "read as cp1252: a.txt" in ran.out + ran.err


@pytest.mark.parametrize(
    ("name", "raw", "cause"),
    [
        ("mixed.txt", PLAIN.encode() * 5 + PASSIVE.encode("cp949"), "encodings: utf-8, cp949"),
        ("ja.txt", "これは日本語の文章です。結果が表示されます。".encode("euc-jp"), "encodings"),
        ("stray", PASSIVE.encode() + b"\xff", "encodings"),
        ("wide.md", PASSIVE.encode("utf-16-le"), "NUL"),
        ("a.csv", PASSIVE.encode() + b"\0", "NUL"),
    ],
)
def test_a_file_that_cannot_be_read_fails_the_run(lint, name, raw, cause):
    ran = lint(name, raw)
    assert ran.code == 1 and name in ran.err and cause in ran.err
    assert "No findings" not in ran.out


@pytest.mark.parametrize(
    ("name", "raw", "cause"),
    [
        ("program", b"\x7fELF\0\0", "not a text file"),
        ("Info.plist", b"bplist00\0", "NUL"),
        ("a.rtf", rb"{\rtf1\ansi\ansicpg949 \'b0\'e1\par}", "RTF"),
        ("a.HWP", b"\xd0\xcf\x11\xe0", "HWP"),
    ],
)
def test_what_is_not_text_is_named_and_fails_only_if_asked_for(lint, by_folder, name, raw, cause):
    ran = lint(name, raw)
    assert name in ran.out + ran.err and cause in ran.out + ran.err
    assert (ran.code, "No findings" in ran.out) == (0 if by_folder else 1, False)
    [listed] = lint(name, raw, "--json").json["skipped" if by_folder else "errors"]
    assert listed["path"] == name
    assert name in lint(name, raw, "--format", "github").err
