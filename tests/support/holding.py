"""Plays another program that holds a file open: for real on Windows, and by its rules elsewhere."""

import ctypes
import errno
import os
import time

import pytest

from sprag.core import held_files

READING, WRITING, ALONE = "reading", "writing", "alone"  # The last keeps even readers out.


class Holder:
    """Time passes only in `sleep`, so a test costs no waiting."""

    def __init__(self):
        self.waited = 0.0
        self.held = {}  # how, and the open file, by real path
        self._steps = []

    def hold(self, path, how=READING):
        file = _open_alone(path) if how == ALONE and os.name == "nt" else None
        file = file or open(path, "r+b" if how == WRITING else "rb", buffering=0)  # noqa: SIM115
        self.held[os.path.realpath(path)] = how, file
        return file

    def let_go(self):
        while self.held:
            self.held.popitem()[1][1].close()

    def after(self, seconds, step):
        self._steps.append((self.waited + seconds, step))

    def sleep(self, seconds):
        self.waited += seconds
        assert self.waited < 600, "still waiting"
        while self._steps and self._steps[0][0] <= self.waited:
            self._steps.pop(0)[1]()

    def how(self, path):
        return self.held.get(os.path.realpath(path), [None])[0]


@pytest.fixture
def holder(monkeypatch):
    holder, start = Holder(), time.monotonic()
    monkeypatch.setattr(time, "sleep", holder.sleep)
    monkeypatch.setattr(time, "monotonic", lambda: start + holder.waited)
    if os.name != "nt":
        _follow_windows(holder, monkeypatch)
    yield holder
    holder.let_go()


def _follow_windows(holder, monkeypatch):
    def refusing(call, count, ways):
        def refuse(*arguments, **options):
            if any(holder.how(path) in ways for path in arguments[:count]):
                raise PermissionError(errno.EACCES, "Access is denied", os.fspath(arguments[0]))
            return call(*arguments, **options)

        return refuse

    def conflicts(path, share):
        return holder.how(path) in ((WRITING, ALONE) if share else any_way)

    any_way = (READING, WRITING, ALONE)
    monkeypatch.setattr(held_files, "IS_WINDOWS", True)
    monkeypatch.setattr(held_files, "_conflicts", conflicts)
    monkeypatch.setattr(held_files, "open", refusing(open, 1, [ALONE]), raising=False)
    monkeypatch.setattr(os, "open", refusing(os.open, 1, [ALONE]))
    monkeypatch.setattr(os, "replace", refusing(os.replace, 2, any_way))
    monkeypatch.setattr(os, "unlink", refusing(os.unlink, 1, any_way))


def _open_alone(path):
    import msvcrt

    read, existing = ctypes.c_uint(0x80000000), 3
    handle = ctypes.windll.kernel32.CreateFileW(str(path), read, 0, None, existing, 0, None)
    assert handle != -1
    return open(msvcrt.open_osfhandle(handle, os.O_RDONLY), "rb")
