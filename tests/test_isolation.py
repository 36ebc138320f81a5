"""The `home` fixture keeps every test away from the developer's own files."""

import shutil
import subprocess
from pathlib import Path

from sprag.config import paths
from sprag.core import folders


def test_sprags_folders_are_in_the_temporary_home(home):
    chosen = [paths.config_folder(), paths.state_folder(), paths.cache_folder()]
    assert all(folder.is_relative_to(home) for folder in chosen)
    assert [Path(folders.config()), Path(folders.state())] == chosen[:2]


def test_the_claude_on_path_is_a_mute_stand_in(tmp_path_factory):
    program = shutil.which("claude")
    assert Path(program).is_relative_to(tmp_path_factory.getbasetemp())
    done = subprocess.run([program, "--version"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
