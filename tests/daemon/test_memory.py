import shutil
from pathlib import Path

import pytest
from watching import THEIRS, has_ours, replace

from sprag.daemon import runtime
from sprag.daemon.memory import Memory
from sprag.daemon.pidfile import PidFile, read_pidfile
from sprag.errors import SpragError

FROZEN = Path(__file__).parent.parent / "data" / "frozen" / "v1" / "watcher"


def test_version_1_still_reads():
    shutil.copytree(FROZEN, runtime.folder())
    assert read_pidfile() == PidFile(4242, 1234.56, "0.1.0", ready=True)
    [file] = Memory().files.values()
    assert [alert["snapshot"] for alert in file.alerts] == list(file.losses) != []


@pytest.mark.parametrize(
    ("path", "read"), [(runtime.record_file, read_pidfile), (runtime.memory_file, Memory)]
)
def test_a_newer_version_is_refused(path, read):
    runtime.folder().mkdir(parents=True)
    path().write_text('{"version": 2}')
    with pytest.raises(SpragError, match="newer sprag"):
        read()
    path().unlink()


@pytest.mark.parametrize(
    "text", ["{", '{"version": 1, "files": 3}', '{"version": 1, "files": {"a": {"alerts": [1]}}}']
)
def test_damaged_memory_does_not_stop_a_repair(make_pass, settings, text):
    runtime.memory_file().write_text(text)
    replace(settings, THEIRS)
    make_pass()
    assert has_ours(settings)
