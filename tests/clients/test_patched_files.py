from pathlib import Path

import pytest
from agents import patch
from hypothesis import given
from hypothesis import strategies as st

from sprag.clients import patches
from sprag.clients.patched_files import patched_files


def read(text, **files):
    for name, content in files.items():
        Path(name).write_bytes(content.encode())
    return {Path(path).name: get() for path, get in patched_files(text, str(Path.cwd())).items()}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_one_patch_adds_updates_moves_and_deletes(line_end):
    text = patch(
        *("*** Add File: 새 글", "+new"),
        *("*** Update File: b", "@@", " one", "-two", "+2", " three"),
        *("*** Update File: old", "*** Move to: c", "@@", "-x", "+y"),
        "*** Delete File: d",
    )
    files = {"새 글": "new\n", "b": "\ufeffone\n2\nthree\n", "c": "y\n"}
    files = {name: content.replace("\n", line_end) for name, content in files.items()}
    found = read(text.replace("\n", line_end), **files)
    assert {name: (file.earlier, file.text) for name, file in found.items()} == {
        "새 글": ("", "new\n"),
        "b": ("one\ntwo\nthree\n", "one\n2\nthree\n"),
        "c": ("x\n", "y\n"),
    }


@pytest.mark.parametrize(
    ("hunks", "after", "before"),
    [
        (["*** Move to: a"], "same\n", "same\n"),
        (["-a", "+b"], "b\n", "a\n"),
        (["@@ two", "-a", "+b"], "one\nb\ntwo\nb\n", "one\nb\ntwo\na\n"),
        (["@@ one", "@@ two", "-a", "+b"], "two\nb\none\ntwo\nb\n", "two\nb\none\ntwo\na\n"),
        (["@@", "-a", "+b", "*** End of File"], "b\nx\nb\n", "b\nx\na\n"),
        (["@@", "+b", "@@", "-x", "+y"], "b\ny\nb\n", "b\nx\n"),
        (["@@ one", "+b"], "one\nb\nx\nb\n", "one\nx\nb\n"),
        (["@@", " one", "", "+b"], "one\n\nb\n", "one\n\n"),
        (["@@", " one", "+b", ""], "one\nb\ntwo\n", "one\ntwo\n"),
        (["@@", "-a", "+b", "", "@@", "-c", "+d"], "b\nd\n", "a\nc\n"),
        (["@@", "-a", "+b", ""], "b\nx\nb\n\ny\n", "b\nx\na\n\ny\n"),
        (["@@", " one", "+b"], "\tone  \nb\n", "\tone  \n"),
        (["@@", " *** Add File: x", "+b"], "*** Add File: x\nb\n", "*** Add File: x\n"),
        (["@@", "-a", "+b", "@@", "-c", "+b"], "b\nb\n", "a\nc\n"),
        (["@@", "-a", "+b", "*** Update File: a", "@@", "-b", "+c"], "c\n", "a\n"),
        (["@@", ' it\'s - "so"', "+b"], "it’s – “so”\nb\n", "it’s – “so”\n"),
    ],
)
def test_the_earlier_text_is_the_file_with_the_hunks_undone(hunks, after, before):
    assert read(patch("*** Update File: a", *hunks), a=after)["a"].earlier == before


def test_a_file_that_has_changed_again_gives_the_added_lines_alone():
    found = read(patch("*** Update File: a", "@@", " one", "-a", "+b"), a="reformatted\n")["a"]
    assert (found.text, found.earlier, found.is_part) == ("b", "a", True)


def test_a_file_that_was_not_written_has_no_text():
    assert read(patch("*** Add File: a", "+b"))["a"].text == ""


def test_a_huge_patch_is_cut_off():
    assert len(read("*** Add File: a\n" + "".join(f"*** Add File: {n}\n" for n in range(999)))) == (
        patches.MAX_FILES
    )
    [change] = patches.read_patch("*** Add File: a\n" + "+x\n" * (patches.MAX_LINES + 9))
    assert len(change.hunks[0].lines) < patches.MAX_LINES


PIECES = ["*** Update File: a", "*** Add File: b", "*** Delete File: a", "*** Move to: a", "@@"]
PIECES += ["@@ x", "*** End of File", "*** Add File:", "*** Add File: \0", "+x", "-x", " x", ""]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20))
def test_no_patch_makes_the_reader_fail_or_invent_text(lines):
    for file in read("\n".join(lines), a="x\ny\nx\n").values():
        assert file.is_part or file.text in ("", "x\ny\nx\n")
