"""A project's settings files may be links, which a stranger can point anywhere."""

import json

import pytest
from systems import make_link
from watching import alerts, has_ours, replace

from sprag.config.settings import snapshots
from sprag.config.targets import targets_file
from sprag.daemon.worker import make_pass

PRIVATE = '{"statusLine": {"type": "command", "command": "echo PRIVATE"}}'
LOCAL = ("korean", "on", "--scope", "local")


@pytest.fixture
def outside(home):
    (home / "elsewhere").mkdir()
    (home / "elsewhere/settings.local.json").write_text(PRIVATE)
    return home / "elsewhere/settings.local.json"


@pytest.fixture
def local(project):
    (project / ".claude").mkdir()
    return project / ".claude/settings.local.json"


def relink(link, target):
    link.unlink(missing_ok=True)
    make_link(link, target)


def as_released():
    record = json.loads(targets_file().read_text())
    for entry in record["targets"]:
        del entry["allowed_link"]
    targets_file().write_text(json.dumps(record))


@pytest.mark.parametrize(
    "words",
    [
        LOCAL,
        (*LOCAL, "--dry-run"),
        ("korean", "off", "--scope", "local"),
        ("install", "--with", "korean", "--scope", "local"),
        ("statusline", "on", "--dry-run"),
    ],
)
@pytest.mark.parametrize("is_folder", [False, True])
def test_a_link_to_the_outside_is_refused(sprag, local, outside, words, is_folder):
    if is_folder:
        local.parent.rmdir()
        make_link(local.parent, outside.parent)
    else:
        make_link(local, outside)
    ran = sprag(*words)
    assert ran.code == 1 and str(local) in ran.err and str(outside) in ran.err
    assert "PRIVATE" not in ran.out + ran.err and outside.read_text() == PRIVATE
    assert sprag(*words, "--follow-links").code == 0


def test_a_link_that_leads_nowhere_creates_no_file(sprag, local, home):
    make_link(local, home / ".profile")
    assert sprag(*LOCAL).code == 1 and not (home / ".profile").exists()


def test_a_linked_shared_line_is_not_copied(sprag, local, outside):
    make_link(local.with_name("settings.json"), outside)
    assert sprag("statusline", "on").code == 1 and not local.exists()


def test_what_was_allowed_is_remembered_and_nothing_else(sprag, local, outside, home):
    make_link(local, outside)
    sprag(*LOCAL, "--follow-links")
    assert sprag("bern", "on", "--scope", "local").code == 0
    outside.write_text(PRIVATE)
    make_pass()
    assert has_ours(outside)

    (other := home / "other.json").write_text('{"token": "OTHER"}')
    relink(local, other)
    make_pass()
    assert str(other) in "".join(alerts().values())
    assert not any(b"OTHER" in (s.read() or b"") for s in snapshots.history(local))
    problems = sprag("status", "--json").json["problems"]
    (problem,) = [problem for problem in problems if "sprag review" not in problem]
    assert "apply --follow-links" in problem and problem in alerts().values()
    for words in (["apply"], ["restore"], ["restore", snapshots.history(local)[0].id, "--dry-run"]):
        ran = sprag(*words)
        assert ran.code == 1 and "OTHER" not in ran.out + ran.err
    assert other.read_text() == '{"token": "OTHER"}'

    assert sprag("apply", "--follow-links").code == 0 and has_ours(other)
    make_pass()
    assert sprag("status", "--json").json["drift"] is False


def test_a_target_that_a_release_set_up_through_a_link_goes_on_working(sprag, local, outside):
    make_link(local, outside)
    sprag(*LOCAL, "--follow-links")
    as_released()
    outside.write_text(PRIVATE)
    make_pass()
    assert has_ours(outside)
    assert [sprag("korean", state, "--scope", "local").code for state in ("off", "on")] == [0, 0]
    assert sprag("uninstall").code == 0 and outside.read_text() == PRIVATE


@pytest.mark.parametrize("is_released", [False, True])
def test_a_file_that_a_pull_turns_into_a_link_is_left(
    sprag, local, outside, settings_path, is_released
):
    sprag("bern", "on"), sprag(*LOCAL)
    if is_released:
        as_released()
    for target in (outside, settings_path):
        relink(local, target)
        before = target.read_bytes()
        make_pass()
        assert sprag("apply").code == 1 and target.read_bytes() == before
    relink(local, outside)
    assert sprag("uninstall").code == 0 and outside.read_text() == PRIVATE


def test_worktrees_that_share_a_file_each_stay_allowed(sprag, local, home, monkeypatch):
    (home / "worktree").mkdir()
    make_link(home / "worktree/.claude", local.parent)
    for folder, flag in (("worktree", ["--follow-links"]), ("project", []), ("worktree", [])):
        monkeypatch.chdir(home / folder)
        assert sprag(*LOCAL, *flag).code == 0
    assert sprag("status", "--json").json["drift"] is False


def test_links_inside_the_project_and_into_dotfiles_need_no_flag(
    sprag, local, project, outside, settings_path
):
    replace(project / "mine.json", {})
    make_link(local, "../mine.json")
    make_link(settings_path, outside)
    assert sprag(*LOCAL).code == sprag("bern", "on").code == 0
    assert has_ours(project / "mine.json") and has_ours(outside)


def test_the_audit_repairs_through_a_changed_link_only_when_told(sprag, local, outside):
    sprag(*LOCAL)
    relink(local, outside)
    assert sprag("audit", "--fix").code == 1 and outside.read_text() == PRIVATE
    ran = sprag("audit", "--fix", "--follow-links", "--json")
    assert (ran.code, ran.json["findings"]) == (0, []) and has_ours(outside)
