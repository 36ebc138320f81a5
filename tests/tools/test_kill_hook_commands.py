import random

import pytest

pytest.importorskip("resource", reason="needs fork")

from kill_hook_commands import CASES, Case, kill_at_each_operation, kill_at_random, trial

from sprag.user_hooks import changes

# Earlier tests may have left threads, but the forked commands use none of their locks.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@pytest.mark.parametrize("case", ["add-keep", "disable-second", "enable-one", "remove-disabled"])
def test_a_kill_before_any_file_operation_loses_no_hook(case):
    with trial(case) as run:
        assert kill_at_each_operation(run)["half done"] >= 3


def test_a_kill_between_two_operations_loses_no_hook():
    with trial("enable") as run:
        assert kill_at_random(run, 10, 3, random.Random(1)).total() == 3


def test_the_check_notices_a_hook_that_is_saved_too_late(monkeypatch):
    write = changes._Saved.write

    def write_late(saved):
        if saved._target.path.read_text("utf-8").count("echo two") == 0:
            write(saved)

    monkeypatch.setattr(changes._Saved, "write", write_late)
    monkeypatch.setitem(CASES, "late", Case("disable @two", before=("remove @three",)))
    with trial("late") as run, pytest.raises(AssertionError, match="a hook is lost"):
        kill_at_each_operation(run)
