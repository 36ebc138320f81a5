import pytest

pytest.importorskip("resource", reason="needs fork and resource limits")

import check_settings
import crash_writers

# Earlier tests may have left threads, but the forked writers use none of their locks.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@pytest.fixture(autouse=True)
def state_variable_is_put_back(monkeypatch, home):
    monkeypatch.setenv("SPRAG_STATE_DIR", str(home / "state"))


def test_a_killed_writer_leaves_the_old_file_or_the_new():
    assert crash_writers.kill_writers(12, seed=1).total() == 12


def test_a_full_disk_changes_all_or_nothing():
    assert crash_writers.fill_disk(step=650)["refused"] >= 6


def test_a_read_only_folder_stops_the_write():
    assert crash_writers.protect_folders() == {"refused": 15}


def test_the_folder_check_counts_restored_and_refused_files(project, capsys):
    (project / "sound.json").write_text('{\n\t"hooks": {}\n}')
    (project / "broken.json").write_text("{,}")
    assert check_settings.main([str(project)]) == 0
    report = capsys.readouterr().out
    assert "broken.json (as saved): refused" in report and report.count("1 restored") == 4
