from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from sprag.cli.commands.lint.since.changed_lines import DeletedTexts, changed_lines, lines_of

LINES = st.lists(st.sampled_from("abcd"), max_size=12)


@given(LINES, LINES)
def test_exactly_the_surplus_lines_are_changed(earlier, now):
    lines = dict(enumerate(now, 1))
    changed = Counter(lines[number] for number in changed_lines(earlier, lines))
    assert changed == Counter(now) - Counter(earlier)


def test_the_neighbours_tell_the_copy_between_two_other_changes():
    assert changed_lines(list("abxcd"), lines_of("\n".join("1axbxcd2"))) == {1, 3, 8}


def test_a_file_may_be_split_in_two():
    deleted = DeletedTexts(["other\n", "one\ntwo\nthree\nfour\n"])
    for half in map(lines_of, ["one\ntwo\n", "three\nfour\n"]):
        assert changed_lines(deleted.take_source(half), half) == set()
    assert deleted.take_source(lines_of("one\ntwo\n")) == []
