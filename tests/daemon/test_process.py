import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace as changed

import psutil
import pytest
from running import ROOT, SOURCE_FOLDERS, spawn, spawn_sprag
from systems import WINDOWS, needs_signals, needs_symlinks, unix_only, windows_only
from watching import THEIRS, alerts, eventually, has_ours, replace

from sprag.daemon import pidfile, process, runtime
from sprag.daemon.log import last_lines


def is_gone(watcher):
    try:
        return watcher.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_start_repairs_detaches_and_stop_ends_it(sprag, settings, project):
    (project / "watchdog.py").write_text("raise SystemExit(9)")
    replace(settings, THEIRS)
    # This would hang if the watcher kept the pipes.
    assert spawn_sprag("daemon", "start", env={"PYTHONPATH": ""}).code == 0
    assert has_ours(settings)
    said = sprag("daemon", "status", "--json").json
    assert (said["version"], said["running"], said["paused"]) == (1, True, False)
    watcher = psutil.Process(said["pid"])
    assert watcher.cwd() == project.anchor
    assert WINDOWS or os.getsid(watcher.pid) == watcher.pid
    assert "already running" in sprag("daemon", "start").out
    second = spawn_sprag("daemon", "run")
    assert (second.code, "already running" in second.err) == (1, True)

    assert sprag("daemon", "stop").code == 0
    assert is_gone(watcher)
    assert not runtime.record_file().exists() and not runtime.stop_file().exists()
    assert sprag("daemon", "status", "--json").json["running"] is False
    assert "not running" in sprag("daemon", "stop").out
    assert "Repaired" in sprag("daemon", "logs").out
    assert sprag("daemon", "logs", "-n", "1").out.endswith(" Stopped.\n")


@unix_only("on Windows any start may be the one that won")
def test_simultaneous_starts_give_one_watcher():
    with ThreadPoolExecutor() as pool:
        started = list(pool.map(lambda _: process.start(), range(3)))
    assert started.count(True) == 1


def test_it_starts_again_after_sigkill():
    process.start()
    first = psutil.Process(process.status().pid)
    first.kill()
    eventually(lambda: not process.status().running)
    assert process.start()
    assert process.status().pid != first.pid


@pytest.mark.parametrize("is_watcher_like", [False, True])
def test_a_reused_pid_is_not_signalled(is_watcher_like):
    """One bystander has the right age and the other the right command line."""
    command = [sys.executable, "-c", "input()", *([runtime.MODULE] if is_watcher_like else [])]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as bystander:
        born = pidfile._birth(psutil.Process(bystander.pid)) - (5 if is_watcher_like else 0)
        pidfile.write_pidfile(changed(pidfile.own_pidfile(), pid=bystander.pid, born=born))
        assert not process.status().running
        assert not process.stop()
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_a_watcher_that_does_not_answer_is_killed(monkeypatch):
    process.start()
    watcher = psutil.Process(process.status().pid)
    watcher.suspend()
    monkeypatch.setattr(process, "STOP_SECONDS", 0.2)
    assert process.stop()
    eventually(lambda: is_gone(watcher))


@needs_signals
def test_run_is_the_watcher_itself_and_ends_on_ctrl_c():
    command = [sys.executable, "-P", "-m", "sprag", "daemon", "run"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as foreground:
        try:
            eventually(lambda: process.status().ready)
            assert process.status().pid == foreground.pid
        finally:
            foreground.send_signal(signal.SIGINT)
        assert "Started" in foreground.communicate()[0]
    assert foreground.returncode == 0


def test_it_mends_its_record_and_ends_when_its_lock_is_removed():
    process.start()
    watcher = psutil.Process(process.status().pid)
    try:
        runtime.record_file().write_text("damaged")
        eventually(lambda: process.status().running)
        if not WINDOWS:  # There an open file cannot be removed.
            runtime.lock_file().unlink()
            eventually(lambda: is_gone(watcher))
    finally:
        if not is_gone(watcher):
            watcher.kill()


@pytest.fixture(params=["native"] if WINDOWS else ["native", "as on Windows"])
def installed(request, home, monkeypatch):
    """A copy of sprag whose watcher runs, in a folder with a space and Hangul."""
    package, venv = home / "site" / "sprag", home / "Kim Min 홍길동"
    package.mkdir(parents=True)
    for folder in SOURCE_FOLDERS:
        shutil.copytree(folder, package / folder.name)
    for name in ("__init__.py", "errors.py"):
        shutil.copy(ROOT / name, package)
    if request.param != "native":
        monkeypatch.setattr(runtime, "IS_WINDOWS", True)
        with (package / "daemon" / "runtime.py").open("a") as source:
            source.write("IS_WINDOWS = True\n")
    assert spawn([sys.executable, "-m", "venv", "--without-pip", venv]).code == 0
    folders = [str(package.parent), *sys.path]
    site = next(venv.rglob("site-packages"))
    (site / "paths.pth").write_text(f"import sys; sys.path += {folders!a}")
    python = venv / ("Scripts/python.exe" if WINDOWS else "bin/python")
    assert spawn([python, "-c", "from sprag.daemon import process; process.start()"]).code == 0
    return package


def test_an_upgrade_takes_over_once_it_is_complete_and_stops_cleanly(installed):
    before = psutil.Process(process.status().pid)
    (installed / "__init__.py").write_text('__version__ = "99.0"\n')
    eventually(lambda: process.status().release == "99.0" and process.status().ready)
    assert is_gone(before) if runtime.IS_WINDOWS else process.status().pid == before.pid

    assert process.stop()
    assert last_lines(1)[0].endswith(" Stopped.")
    assert not runtime.record_file().exists() and not runtime.stop_file().exists()


def test_a_request_to_stop_that_was_left_behind_stops_no_new_watcher():
    runtime.make_folder()
    runtime.stop_file().touch()
    assert process.start()
    assert not runtime.stop_file().exists()


@windows_only
def test_a_repair_that_an_open_file_stopped_is_made_once_it_is_closed(settings):
    process.start()
    with settings.open("r+b", buffering=0) as theirs:
        theirs.write(b"{}".ljust(settings.stat().st_size))
        eventually(lambda: "unrepaired" in alerts())
    eventually(lambda: has_ours(settings) and "unrepaired" not in alerts())
    assert sum("could not repair" in line for line in last_lines(100)) == 1


def test_an_unusable_state_folder_is_a_clear_error(sprag, home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("SPRAG_STATE_DIR", str(home / "file" / "state"))
    ran = sprag("daemon", "start")
    assert (ran.code, str(home / "file") in ran.err) == (1, True)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("from sprag.daemon import process; process.status()", {"psutil", "filelock", "watchdog"}),
        ("import sprag.daemon.__main__", {"typer", "tomlkit", "tree_sitter", "sprag.config.apply"}),
    ],
)
def test_heavy_libraries_stay_out(code, unwanted):
    ran = spawn([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"])
    assert "sprag.daemon" in ran.out.split()
    assert not unwanted & set(ran.out.split())


@needs_symlinks
def test_one_watcher_follows_new_targets_links_and_folders(sprag, settings, home, monkeypatch):
    process.start()
    profile = home / "second profile"
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(profile))
    sprag("cohesion", "on")
    second = profile / "settings.json"
    second.write_text("{}")
    eventually(lambda: has_ours(second))

    real = home / "dotfiles" / "claude.json"
    real.parent.mkdir()
    settings.rename(real)
    settings.symlink_to(real)
    replace(real, THEIRS)
    eventually(lambda: has_ours(real))
    assert settings.is_symlink()

    for remove in (shutil.rmtree, lambda folder: folder.rename(home / "old")):
        remove(profile)
        profile.mkdir()
        second.write_text("{}")
        eventually(lambda: has_ours(second))


def test_a_pause_shows_in_status_and_ends_with_the_watcher(sprag, settings):
    process.start()
    for _ in range(5):
        replace(settings, THEIRS)
        eventually(lambda: has_ours(settings))
    eventually(lambda: sprag("daemon", "status", "--json").json["paused"])
    assert "paused" in sprag("status").out
    process.stop()
    assert "paused" not in sprag("status").out
