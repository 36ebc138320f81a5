import codecs
import itertools
import json
import shutil

import pytest
from check_settings import only_inserts
from hypothesis import given, settings
from hypothesis import strategies as st
from running import ROOT
from settings_samples import OFF, THEIRS, chip, group, load, ours, save, slot, stop, wanting

from sprag.config import files
from sprag.config.paths import state_folder
from sprag.config.settings import store
from sprag.config.settings.document import read_document
from sprag.config.settings.registration import drift, register
from sprag.config.settings.snapshot_record import Cause
from sprag.errors import SpragError

ON = wanting("Stop", "SessionStart", line=chip())
ORIGINALS = [
    b"",
    b" \n",
    codecs.BOM_UTF8,
    b"{}",
    b"\n{ \n\n }\n\n",
    b'{"hooks": { }}',
    b'{"hooks": {"Stop": [\r\n\t]}}',
    b'{"a": "\xe9", "n": 1.50, "big": 99999999999999999999999}',
    b'{"hooks": {"Stop": [1]}, "hooks": {}}',
    b'{"hooks": {"Stop": [1], "Stop": []}}',
]


def on(path, desired=ON):
    return register(path, desired, cause=Cause("on"))


def off(path):
    return register(path, OFF, cause=Cause("off"))


def records():
    return list((state_folder() / "footprints").iterdir())


@pytest.mark.parametrize("original", ORIGINALS)
def test_on_then_off_gives_back_the_bytes(settings_path, original):
    save(settings_path, original)
    assert only_inserts(original, on(settings_path).after)
    off(settings_path)
    assert settings_path.read_bytes() == original
    assert records() == []


def test_entries_may_come_and_go_in_any_order(settings_path):
    original = save(settings_path, '{\n  "hooks": {\n    "Stop": [ ]\n  }\n}')
    parts = ["Stop", "Setup", "chip"]
    for order in itertools.permutations(parts):
        for present in (parts[:1], parts[:2], parts, order[:2], order[:1], []):
            events = [part for part in present if part != "chip"]
            on(settings_path, wanting(*events, line=chip() if "chip" in present else None))
        assert settings_path.read_bytes() == original


def test_a_file_and_folders_that_we_made_are_removed(project):
    path = project / "deep" / ".claude" / "settings.json"
    on(path, wanting(line=chip()))
    on(path)
    assert off(path).after is None
    assert list(project.iterdir()) == []


def test_a_folder_that_was_there_or_is_in_use_stays(settings_path, project):
    path = project / ".claude" / "settings.json"
    on(settings_path), on(path)
    (path.parent / "notes").touch()
    off(settings_path), off(path)
    assert list(settings_path.parent.iterdir()) == []
    assert list(path.parent.iterdir()) == [path.parent / "notes"]


def test_the_last_file_to_go_removes_a_shared_folder(project):
    paths = [project / ".claude" / name for name in ("settings.json", "settings.local.json")]
    for step in (on, off):
        for path in paths:
            step(path)
    assert list(project.iterdir()) == []


def test_what_the_user_added_in_between_stays(settings_path):
    on(settings_path)
    edited = load(settings_path) | {"model": "opus"}
    edited["hooks"]["Stop"][0]["hooks"].append(THEIRS)
    save(settings_path, json.dumps(edited, sort_keys=True))
    off(settings_path)
    assert load(settings_path) == {"model": "opus", **stop(group(THEIRS))}


def test_a_container_that_we_did_not_make_stays_when_it_empties(settings_path):
    save(settings_path, stop(group(THEIRS)))
    on(settings_path)
    save(settings_path, stop(group(ours())))
    off(settings_path)
    assert load(settings_path) == stop()


def test_without_a_record_only_what_the_removal_empties_goes(settings_path):
    save(settings_path, {"hooks": {"Setup": [], "Stop": [group(ours())]}})
    off(settings_path)
    assert load(settings_path) == {"hooks": {"Setup": []}}
    save(settings_path, stop(group(ours())))
    assert off(settings_path).after == b"{}\n"


def test_an_emptied_container_keeps_hiding_its_duplicate(settings_path):
    save(settings_path, '{"hooks": 1, ' + json.dumps(stop(group(ours())))[1:])
    assert off(settings_path).after == b'{"hooks": 1, "hooks": {}}'


def test_a_record_left_by_a_killed_writer_is_not_believed(settings_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(store, "_swap", lambda *_: exit())
        on(settings_path)
    assert records()
    original = save(settings_path, '{"hooks": {"Stop": [ ]}}')
    on(settings_path)
    assert off(settings_path).after == original


@pytest.mark.parametrize(
    "damage",
    [
        "{",
        "[]",
        '{"version": 1}',
        '{"version": 1, "folders": [1], "originals": {}}',
        '{"version": 1, "folders": [], "originals": {"/hooks": "oops"}}',
    ],
)
def test_a_damaged_record_counts_as_none(settings_path, damage):
    on(settings_path)
    records()[0].write_text(damage)
    assert off(settings_path).after == b"{}\n"


def test_a_record_from_a_newer_sprag_is_refused(settings_path):
    on(settings_path)
    records()[0].write_text('{"version": 2}')
    with pytest.raises(SpragError, match="newer sprag"):
        off(settings_path)


def test_the_frozen_record_still_opens(settings_path):
    save(settings_path, slot("echo 한"))
    on(settings_path, wanting("Stop", "Setup", line=chip(take=True)))
    record = state_folder() / "footprints" / f"{files.key_for(settings_path.resolve())}.json"
    shutil.copy(ROOT / "tests/data/frozen/v1/footprint.json", record)
    text = off(settings_path).after.decode()
    assert '"Stop": [ ]' in text and "Setup" not in text and '"echo \\uD55C"' in text


SPACE = st.sampled_from(["", "", " ", "\n", "\n  ", "\n\t", "\n\n    "])
SCALARS = st.sampled_from(["null", "true", "1.0", "1E400", "9" * 30, r'"\ud55c\/"', '"한 ]},"'])


@st.composite
def container(draw, brackets, children):
    pieces = [draw(SPACE) + child + draw(SPACE) for child in draw(st.lists(children, max_size=3))]
    return brackets[0] + (",".join(pieces) or draw(SPACE)) + brackets[1]


def member(keys, values):
    return st.builds('"{}"{}:{}{}'.format, st.sampled_from(keys), SPACE, SPACE, values)


GROUPS = st.sampled_from([json.dumps(group(THEIRS), indent=n) for n in (None, 2)] + ["{}"])
EVENTS = container("{}", member(["Stop", "SessionStart", "Setup"], container("[]", GROUPS)))
MEMBERS = (
    member(["hooks", r"\u0068ooks"], EVENTS)
    | member(["a", "b"], SCALARS | container("[]", SCALARS))
    | member(["statusLine"], st.just(r'{"type": "command", "command": "echo \u0041"}'))
)
ENCODINGS = [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")]


@settings(max_examples=50)
@given(
    st.builds("{}{}{}".format, SPACE, container("{}", MEMBERS), SPACE),
    st.sampled_from(["\n", "\r\n", ""]),
    st.sampled_from(ENCODINGS),
)
def test_any_file_survives_on_on_off(tmp_path_factory, text, newline, encoding):
    path = tmp_path_factory.mktemp("profile") / "settings.json"
    original = save(path, encoding[0] + text.replace("\n", newline).encode(encoding[1]))
    assert only_inserts(original, on(path).after)
    assert drift(read_document(path), ON) == []
    assert not on(path).changed
    on(path, wanting("Stop", line=chip(take=True)))
    off(path)
    assert path.read_bytes() == original
