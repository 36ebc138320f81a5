import pytest
from watching import THEIRS, replace

from sprag.daemon import process
from sprag.daemon.checks import settle


@pytest.fixture
def settings(sprag, settings_path):
    """The user's settings, with entries of their own and a pack switched on."""
    replace(settings_path, THEIRS)
    assert sprag("cohesion", "on").code == 0
    return settings_path


@pytest.fixture
def make_pass(settings, monkeypatch):
    """Runs a pass in this process. The first has been made."""
    from sprag.daemon.worker import make_pass

    for name in ("BLANK_SECONDS", "MISSING_SECONDS", "BROKEN_SECONDS"):
        monkeypatch.setattr(settle, name, 0)
    make_pass(first=True)
    return make_pass


@pytest.fixture(autouse=True)
def _no_watcher_is_left(home):
    yield
    process.stop()
