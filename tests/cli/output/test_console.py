import os
import subprocess
import sys

import pytest
from systems import unix_only

from sprag.cli.output.console import is_terminal


@pytest.mark.parametrize("mode", ["r", "w"])
def test_the_null_device_is_no_terminal(mode):
    with open(os.devnull, mode, encoding="utf-8") as null:
        assert not is_terminal(null)


@unix_only("needs a pseudo-terminal")
def test_a_terminal_is_one():
    with open((ends := os.openpty())[0], "rb"), open(ends[1], encoding="utf-8") as terminal:
        assert is_terminal(terminal)


def test_an_install_with_its_streams_thrown_away_asks_nothing():
    command = [sys.executable, "-P", "-m", "sprag", "install"]
    null = subprocess.DEVNULL
    done = subprocess.run(command, stdin=null, stdout=null, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")
