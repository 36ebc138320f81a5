from concurrent.futures import ThreadPoolExecutor

import pytest
from systems import has_mode, needs_symlinks

from sprag.config import files
from sprag.config.paths import state_folder
from sprag.errors import SpragError


def test_a_new_file_gets_its_folders_and_the_mode_asked_for(home):
    path = home / "a" / "b" / "file"
    files.write_atomically(path, b"one")
    files.write_atomically(path, b"two", mode=0o644)
    files.write_atomically(home / "script", b"", mode=0o700)
    assert has_mode(path, 0o600) and has_mode(home / "script", 0o700)
    assert [p.read_bytes() for p in path.parent.iterdir()] == [b"two"]


@needs_symlinks
def test_a_symlink_is_written_through(home):
    (home / "link").symlink_to("real")
    files.write_atomically(home / "link", b"new")
    assert (home / "link").is_symlink() and (home / "real").read_bytes() == b"new"


def test_a_failed_write_names_the_file_and_leaves_no_litter(project):
    (project / "folder").mkdir()
    with pytest.raises(SpragError, match=r"Cannot write .*folder: \w"):
        files.write_atomically(project / "folder", b"")
    assert list(project.iterdir()) == [project / "folder"]


def test_a_lock_can_be_taken_again_only_by_its_holder(monkeypatch):
    def take():
        with files.locked("name"):
            return "taken"

    monkeypatch.setattr(files, "LOCK_SECONDS", 0)
    with ThreadPoolExecutor(1) as other_thread:
        with files.locked("name"):
            assert take() == "taken"
            with pytest.raises(SpragError, match="Another sprag process"):
                other_thread.submit(take).result()
        assert other_thread.submit(take).result() == "taken"


def test_an_unusable_state_folder_is_named():
    state_folder().parent.mkdir(parents=True)
    state_folder().touch()
    with pytest.raises(SpragError, match=r"Cannot write .*name\.lock"), files.locked("name"):
        pytest.fail("the lock was not held")
