"""On Linux a file is looked at only after an event, so every kind of change has to give one."""

import os
import shutil
import sys
import threading
from pathlib import Path

import pytest
from watching import follow, replace

from sprag.daemon import mounts
from sprag.daemon.watches import open_watches

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="inotify is Linux's")


@pytest.fixture
def watches(monkeypatch):
    monkeypatch.setattr("sprag.daemon.inotify_watches.SPOT_CHECKS", 0)
    monkeypatch.setattr(mounts.Mounts, "_kinds", {"/": "ext4"})
    watches = open_watches()
    yield watches
    watches.close()


@pytest.fixture
def file(project):
    """Reached through a linked folder, and a link itself."""
    for folder in ("code/app/.claude", "dotfiles/claude"):
        (project / folder).mkdir(parents=True)
    (project / "dotfiles/claude/real.json").write_text("{}")
    (project / "code/app/.claude/settings.json").symlink_to("../../../dotfiles/claude/real.json")
    (project / "current").symlink_to(project / "code")
    os.link("dotfiles/claude/real.json", "hard-link")
    return project / "current/app/.claude/settings.json"


def relink(link, end):
    os.symlink(end, "new-link")
    os.replace("new-link", link)


CHANGES = {
    "saved behind the link": lambda: replace(Path("dotfiles/claude/real.json"), {}),
    "written through a hard link": lambda: Path("hard-link").write_text("[]"),
    "made read-only": lambda: os.chmod("dotfiles/claude/real.json", 0o444),
    "link replaced by a file": lambda: replace(Path("code/app/.claude/settings.json"), {}),
    "linked folder leads elsewhere": lambda: relink("current", "dotfiles"),
    "folder far above renamed": lambda: os.rename("code", "old"),
    "folder above the link's end renamed": lambda: os.rename("dotfiles", "old"),
    "project deleted": lambda: shutil.rmtree("code/app"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_anywhere_on_the_way_names_that_file_alone(watches, file, settings_path, change):
    follow(watches, file, settings_path)
    assert not watches.suspects()
    CHANGES[change]()
    assert watches.suspects() == {str(file)}
    assert not watches.suspects()


def test_folders_that_come_back_one_by_one_are_followed(watches, project):
    file = project / "app/.claude/settings.json"
    follow(watches, file)
    for step in (file.parent.parent.mkdir, file.parent.mkdir, file.touch, file.unlink):
        step()
        assert watches.suspects() == {str(file)}


def test_a_followed_folder_is_heard_when_it_gains_a_file(watches, project):
    follow(watches, project)
    (project / "pack.toml").touch()
    assert watches.suspects() == {str(project)}


def test_a_circle_of_links_and_an_impossible_name_do_no_harm(watches, project):
    circle = project / "circle"
    circle.symlink_to("circle")
    follow(watches, circle, project / ("x" * 300))
    assert not watches.polling
    circle.unlink()
    assert str(circle) in watches.suspects()


def test_a_file_on_a_network_is_always_looked_at(watches, file, settings_path, monkeypatch):
    kinds = {"/": "ext4", os.path.realpath("dotfiles"): "nfs4"}
    monkeypatch.setattr(mounts.Mounts, "_kinds", kinds)
    follow(watches, file, settings_path)
    assert watches.suspects() == watches.suspects() == {str(file)}


def test_every_file_has_its_turn_without_an_event(watches, home, monkeypatch):
    monkeypatch.setattr("sprag.daemon.inotify_watches.SPOT_CHECKS", 4)
    files = [str(home / f"{number}.json") for number in range(18)]
    follow(watches, *files)
    turns = [watches.suspects() for _ in range(5)]
    assert {len(turn) for turn in turns} == {4}
    assert set().union(*turns) == set(files)


def test_after_lost_events_every_file_is_looked_at(watches, file, settings_path):
    limit = int(Path("/proc/sys/fs/inotify/max_queued_events").read_text())
    if limit > 100_000:
        pytest.skip("this system's queue is too long to fill")
    follow(watches, file, settings_path)
    noise = settings_path.with_name("noise")
    for _ in range(limit // 2 + 1):
        noise.symlink_to("x")
        noise.unlink()
    assert watches.suspects() == {str(file), str(settings_path)}


def test_it_needs_no_thread_and_gives_its_watches_back(watches, home, settings_path):
    def count():
        info = Path(f"/proc/self/fdinfo/{watches._inotify.fileno()}").read_text()
        return info.count("inotify wd:")

    files = [home / str(number) / "settings.json" for number in range(50)]
    for file in files:
        file.parent.mkdir()
    threads = set(threading.enumerate())
    follow(watches, settings_path)
    few = count()
    follow(watches, settings_path, *files)
    assert set(threading.enumerate()) <= threads
    follow(watches, settings_path)
    assert count() == few
