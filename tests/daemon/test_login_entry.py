"""Starting at login on Windows. There the registry is real, under a key that Windows ignores."""

import os
import subprocess
import sys
from contextlib import nullcontext, suppress

import pytest
from systems import WINDOWS, windows_only
from watching import read, replace

from sprag.daemon import at_login, log, login_entry, process, runtime, windows_registry
from sprag.daemon.login_entry import APPROVED_KEY, RUN_KEY, LoginEntry
from sprag.errors import SpragError


class FakeWinreg:
    HKEY_CURRENT_USER = KEY_SET_VALUE = REG_SZ = REG_BINARY = None

    def __init__(self):
        self.keys = {}

    def CreateKeyEx(self, _, key):
        return nullcontext(self.keys.setdefault(key, {}))

    def OpenKey(self, _, key, *access):
        if key not in self.keys:
            raise FileNotFoundError
        return nullcontext(self.keys[key])

    def DeleteKey(self, root, key):
        self.OpenKey(root, key)
        del self.keys[key]

    def EnumValue(self, values, index):
        if index == len(values):
            raise OSError
        return (*list(values.items())[index], None)

    def SetValueEx(self, values, name, _, kind, value):
        values[name] = value

    def DeleteValue(self, values, name):
        del values[name]


@pytest.fixture(autouse=True)
def winreg(home, monkeypatch):
    root = rf"Software\sprag-tests-{os.getpid()}"
    monkeypatch.setenv(windows_registry.ROOT_VARIABLE, root)
    if not WINDOWS:
        monkeypatch.setitem(sys.modules, "winreg", FakeWinreg())
        monkeypatch.setattr(runtime, "IS_WINDOWS", True)
    winreg = windows_registry._winreg()
    yield winreg
    login_entry.write_entry(LoginEntry())
    for key in (APPROVED_KEY, RUN_KEY):
        while key:
            with suppress(OSError):
                windows_registry.delete_key(key)
            key = key.rpartition("\\")[0]
    with suppress(OSError):
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, root)


@pytest.fixture
def python(home, monkeypatch):
    """An installation that is only named. Nothing is started."""
    folder = home / "홍 길동"
    folder.mkdir()
    (folder / "pythonw.exe").touch()
    monkeypatch.setattr(sys, "executable", str(folder / "python.exe"))
    return folder


@pytest.fixture
def calls(python, monkeypatch):
    calls = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process, "start", lambda: calls.append("start"))
        patch.setattr(process, "stop", lambda: calls.append("stop"))
        yield calls


def starts(sprag):
    return sprag("daemon", "status", "--json").json["enabled"]


def test_enable_writes_a_windowless_command_and_the_folders(sprag, calls, python, monkeypatch):
    monkeypatch.setenv("SPRAG_STATE_DIR", state := str(python / ("moved " * 15 + "state")))
    monkeypatch.setenv("ANTHROPIC_API_KEY", "private")
    assert sprag("daemon", "enable").code == 0
    [(name, command)] = windows_registry.values(RUN_KEY).items()
    assert command == f'"{python / "pythonw.exe"}" -E -P -m sprag.daemon.at_login {name}'
    assert login_entry.recorded_variables(name)["SPRAG_STATE_DIR"] == state
    assert "private" not in windows_registry.values(name).values()
    assert (calls, starts(sprag)) == (["stop", "start"], True)


@pytest.mark.parametrize("words", [("daemon", "disable"), ("uninstall",)])
def test_leaving_takes_away_exactly_what_was_added(sprag, calls, words):
    windows_registry.set_value(RUN_KEY, "OneDrive", "theirs.exe")
    sprag("daemon", "enable")
    calls.clear()
    assert sprag(*words).code == 0
    assert windows_registry.values(RUN_KEY) == {"OneDrive": "theirs.exe"}
    assert (windows_registry.values(login_entry.name()), starts(sprag), calls[0]) == (
        {},
        False,
        "stop",
    )
    assert "not set to start" in sprag("daemon", "disable").out


def test_another_home_folder_leaves_the_entry_alone(sprag, calls, project, monkeypatch):
    sprag("daemon", "enable")
    before = windows_registry.values(RUN_KEY)
    with monkeypatch.context() as patch:
        patch.setenv("HOME", str(project))
        patch.setenv("USERPROFILE", str(project))
        assert sprag("uninstall").code == 0
    assert windows_registry.values(RUN_KEY) == before != {}


def test_dry_runs_show_the_values_and_change_nothing(sprag, calls):
    shown = sprag("daemon", "enable", "--dry-run").out
    assert f"+[{windows_registry.full_name(RUN_KEY)}]" in shown and "pythonw.exe" in shown
    assert "+SPRAG_STATE_DIR = " in shown and "systemd" not in shown
    assert (login_entry.read_entry(), calls) == (LoginEntry(), [])
    sprag("daemon", "enable")
    assert "up to date" in sprag("daemon", "enable", "--dry-run").out
    assert "-SPRAG_STATE_DIR = " in sprag("daemon", "disable", "--dry-run").out
    assert starts(sprag)


def test_an_entry_that_was_switched_off_in_windows_is_shown_so(sprag, calls, winreg):
    sprag("daemon", "enable")
    with winreg.CreateKeyEx(
        winreg.HKEY_CURRENT_USER, windows_registry._below_root(APPROVED_KEY)
    ) as key:
        winreg.SetValueEx(key, login_entry.name(), 0, winreg.REG_BINARY, b"\3" + bytes(11))
    assert not starts(sprag)
    assert "switched off in Windows" in sprag("daemon", "status").out
    sprag("daemon", "enable")
    assert starts(sprag)


def test_a_command_that_windows_would_not_start_is_refused(sprag, calls, python, monkeypatch):
    monkeypatch.setattr(login_entry, "LONGEST_COMMAND", len(login_entry.wanted_entry().command) - 1)
    assert "is too long" in sprag("daemon", "enable").err
    (python / "pythonw.exe").unlink()
    assert "pythonw.exe is missing" in sprag("daemon", "enable").err
    assert (login_entry.read_entry(), calls) == (LoginEntry(), [])


def test_a_watcher_that_does_not_start_leaves_the_earlier_entry(sprag, python, monkeypatch):
    def fail():
        raise SpragError("It went wrong.")

    login_entry.write_entry(earlier := LoginEntry("earlier.exe", {"version": "1"}))
    monkeypatch.setattr(process, "start", fail)
    assert sprag("daemon", "enable").code == 1
    assert login_entry.read_entry() == earlier


def test_the_watcher_never_runs_under_pythonw(python, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(python / "pythonw.exe"))
    assert runtime.command()[0] == str(python / "python.exe")


def test_a_failure_at_login_is_logged(monkeypatch):
    monkeypatch.setattr(log.log, "handlers", [])
    monkeypatch.setattr(log.logging, "raiseExceptions", True)
    login_entry.write_entry(LoginEntry("", {"version": "2"}))
    assert at_login.main(login_entry.name()) == 1
    assert "written by a newer sprag. Run `sprag daemon enable`" in log.last_lines(1)[0]


@windows_only
def test_the_command_starts_the_watcher_with_the_moved_folders(
    sprag, settings_path, home, monkeypatch
):
    at_next_login = dict(os.environ)
    monkeypatch.setenv("SPRAG_STATE_DIR", str(home / "옮긴 state"))
    sprag("cohesion", "on")
    handlers = read(settings_path)["hooks"]
    assert sprag("daemon", "enable").code == 0
    assert process.stop()
    replace(settings_path, {})
    subprocess.run(login_entry.read_entry().command, env=at_next_login, check=True, timeout=300)
    assert process.status().running
    assert read(settings_path)["hooks"] == handlers
    assert sprag("daemon", "disable").code == 0
    assert not process.status().running
