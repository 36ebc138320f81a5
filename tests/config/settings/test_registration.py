import json

import pytest
from settings_samples import OFF, THEIRS, document, group, load, ours, save, stop, tree, wanting

from sprag.config.dry_run import withholding_writes
from sprag.config.settings.document import read_document
from sprag.config.settings.handlers import remove_handlers
from sprag.config.settings.registration import drift, register
from sprag.config.settings.snapshot_record import Cause
from sprag.errors import SpragError

STALE = {"type": "command", "command": "'/old place/python' -m sprag.hooks Stop"}
PORTABLE = {"type": "command", "command": "sprag hook Stop"}


def converged(path, content, desired, problems):
    save(path, content)
    assert drift(read_document(path), desired) == [f"sprag's {p}." for p in problems]
    assert register(path, desired, cause=Cause("on")).changed == bool(problems)
    assert drift(read_document(path), desired) == []
    assert not register(path, desired, cause=Cause("on")).changed
    return load(path)


@pytest.mark.parametrize(
    ("before", "problems", "after"),
    [
        ([group(THEIRS)], ["is missing"], [group(THEIRS), group(ours())]),
        ([group(THEIRS, STALE)], ["is out of date"], [group(THEIRS, ours())]),
        ([group(PORTABLE), group(THEIRS)], ["is out of date"], [group(ours()), group(THEIRS)]),
        ([group(ours(**{"async": True, "if": "x"}))], ["is out of date"], [group(ours())]),
        ([group(ours(timeout="5", statusMessage=1))], ["is out of date"], [group(ours())]),
        ([group(ours(timeout=0))], ["is out of date"], [group(ours())]),
        ([group(ours(), matcher="*")], [], [group(ours(), matcher="*")]),
        ([group(ours(note="mine"))], [], [group(ours(note="mine"))]),
        ([group(ours(), matcher="x")], ["has the wrong matcher"], [group(ours())]),
        ([ours(timeout=9)], ["is not inside a group"], [group(ours(timeout=9))]),
        (
            [group(ours(), STALE), group(ours(), THEIRS), group(ours())],
            ["is registered 4 times"],
            [group(ours()), group(THEIRS)],
        ),
        (
            [group(ours()), group(ours(timeout=99))],
            ["is registered 2 times"],
            [group(ours(timeout=99))],
        ),
        (
            [group(ours(), matcher="x"), group(THEIRS, ours())],
            ["is registered 2 times"],
            [group(THEIRS, ours())],
        ),
        ([7, {}, group()], ["is missing"], [7, {}, group(), group(ours())]),
    ],
)
def test_converges_on_one_handler(settings_path, before, problems, after):
    problems = [f"Stop hook {problem}" for problem in problems]
    assert converged(settings_path, stop(*before), wanting("Stop"), problems) == stop(*after)


def test_a_matcher_is_changed_only_on_a_group_that_is_all_ours(settings_path):
    desired, problems = wanting("Stop", matcher="new"), ["Stop hook has the wrong matcher"]
    after = converged(settings_path, stop(group(ours(), matcher="old")), desired, problems)
    assert after == stop(group(ours(), matcher="new"))
    shared = stop(group(ours(timeout=9), THEIRS, matcher="old"))
    assert converged(settings_path, shared, desired, problems) == stop(
        group(THEIRS, matcher="old"), group(ours(timeout=9), matcher="new")
    )


@pytest.mark.parametrize("tuned", [{"timeout": 0.5}, {"statusMessage": "…"}, {}])
def test_tuning_is_no_drift_and_survives_an_upgrade(settings_path, tuned):
    desired = wanting("Stop", timeout=10, statusMessage="checking")
    reordered = json.dumps(stop(group(ours(**tuned))), sort_keys=True)
    converged(settings_path, reordered, desired, [])
    stale = stop(group(STALE | tuned))
    after = converged(settings_path, stale, desired, ["Stop hook is out of date"])
    assert after == stop(group(ours(**tuned)))


def test_removes_handlers_from_events_that_are_not_needed(settings_path):
    before = {"hooks": {"stop": [group(ours())], "Setup": [group(THEIRS, ours())]}}
    problems = ["Stop hook is missing"]
    problems += [f"{event} hook is no longer needed" for event in ("stop", "Setup")]
    assert converged(settings_path, before, wanting("Stop"), problems) == {
        "hooks": {"Setup": [group(THEIRS)], "Stop": [group(ours())]}
    }


def test_our_handler_carries_no_marker_key(settings_path):
    register(settings_path, wanting("Stop", matcher="Write"), cause=Cause("on"))
    assert load(settings_path) == stop({"matcher": "Write", "hooks": [ours()]})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n "hooks": []}', "line 2, column 11: `hooks` must be an object"),
        ('{"hooks": null}', "line 1, column 11: `hooks` must be an object"),
        ('{"hooks": {"Stop": {}}}', "line 1, column 20: `hooks.Stop` must be a list"),
        ('{"a": 1,}', "line 1, column 8: JSON does not allow a trailing comma"),
    ],
)
def test_a_file_of_the_wrong_shape_is_refused_and_untouched(settings_path, text, message):
    raw = save(settings_path, text)
    with pytest.raises(SpragError, match=message):
        register(settings_path, wanting("Stop"), cause=Cause("on"))
    assert settings_path.read_bytes() == raw


def test_a_wrong_type_elsewhere_does_not_stand_in_the_way(settings_path):
    save(settings_path, {"hooks": []})
    assert not register(settings_path, OFF, cause=Cause("off")).changed
    after = converged(settings_path, {"hooks": {"X": 1}}, wanting("Stop"), ["Stop hook is missing"])
    assert after == {"hooks": {"X": 1, "Stop": [group(ours())]}}


def test_a_read_only_file_gets_the_block_to_add(settings_path):
    raw = save(settings_path, {"model": "opus"})
    settings_path.chmod(0o444)
    with pytest.raises(SpragError, match="it is read-only") as caught:
        register(settings_path, wanting("Stop"), cause=Cause("on"))
    assert json.loads(caught.value.remedy.partition("\n")[2]) == stop(group(ours()))
    assert (settings_path.read_bytes(), settings_path.stat().st_mode & 0o777) == (raw, 0o444)


def test_a_read_only_file_that_has_our_entries_is_fine_until_they_must_go(settings_path):
    save(settings_path, stop(group(ours())))
    settings_path.chmod(0o444)
    assert not register(settings_path, wanting("Stop"), cause=Cause("on")).changed
    with pytest.raises(SpragError, match="read-only") as caught:
        register(settings_path, OFF, cause=Cause("off"))
    assert '\n-  "hooks": {\n' in caught.value.remedy


def test_a_dry_run_writes_nothing_anywhere(home):
    path = home / "new" / "settings.json"
    for desired in (wanting("Stop"), OFF):
        before = tree(home)
        with withholding_writes():
            planned = register(path, desired, cause=Cause("test"))
        assert tree(home) == before
        assert planned.changed
        assert register(path, desired, cause=Cause("test")) == planned


def test_remove_handlers_drops_only_what_it_emptied():
    before = {"hooks": {"A": [group(THEIRS)], "B": [], "C": [group(), group(THEIRS, ours())]}}
    edited = remove_handlers(document(before), lambda handler: handler == THEIRS)
    assert edited.value == {"hooks": {"B": [], "C": [group(), group(ours())]}}
    assert remove_handlers(document({"hooks": {}}), bool).value == {"hooks": {}}


def test_a_thousand_handlers_are_removed_in_one_go():
    before = document(stop(*[group(THEIRS, ours())] * 1000))
    assert remove_handlers(before, THEIRS.__eq__).value == stop(*[group(ours())] * 1000)
