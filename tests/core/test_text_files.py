import os
from types import SimpleNamespace

import pytest

from sprag.core.text_files import read_start


@pytest.mark.parametrize("limit", [0, 9, 10, 11, 1000])
@pytest.mark.parametrize("told_size", [0, 4, 10, 50])
def test_the_start_is_read_whatever_size_the_system_tells(project, monkeypatch, limit, told_size):
    """A file may grow or shrink meanwhile, and some file systems tell no size."""
    (path := project / "a.txt").write_bytes(b"0123456789")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fstat", lambda _: SimpleNamespace(st_size=told_size))
        start = read_start(str(path), limit)
    assert start == b"0123456789"[: limit + 1]
