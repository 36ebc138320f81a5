"""Every documented way to install gives a sprag that works outside the checkout.

These tests download packages, so they run only with TEST_INSTALLS=1. Without a network,
PIP_NO_INDEX=1 and PIP_FIND_LINKS can name a folder of wheels, setuptools among them.
"""

import os
import shutil
import subprocess
import sys
import time
import zipfile

import pytest
from packs import SURE, given
from running import ROOT, payload, registered_handlers, run_handler, spawn
from systems import BARE_PATH, needs_sh, windows_only

pytestmark = pytest.mark.skipif(
    os.environ.get("TEST_INSTALLS") != "1", reason="set TEST_INSTALLS=1 to download and install"
)
PYTHON = os.path.realpath(sys.executable)


def run(*command, **options):
    ran = spawn([str(word) for word in command], **options)
    assert ran.code == 0, ran.out + ran.err
    return ran


@pytest.fixture
def clone(home):
    folder = home / "내 clone"
    skipped = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build")
    shutil.copytree(ROOT, folder, ignore=skipped)
    return folder


def assert_works(program, settings_path):
    run(program, "install", "--with", "korean", "--with", "bern")
    (handler,) = registered_handlers(settings_path)["UserPromptSubmit"]
    assert handler["command"] != sys.executable
    sent = payload("UserPromptSubmit", prompt=SURE, session_id=handler["command"])
    context = run_handler(handler, sent).context
    assert (given(context, "korean"), given(context, "bern")) == ("full", "full")
    run(program, "doctor")
    run(program, "audit")
    run(program.with_stem("bdw"), "--help")


@needs_sh
def test_the_script_installs_links_and_upgrades(clone, home, settings_path):
    script = ("sh", clone / "packaging/install.sh")
    env = {"PYTHON": PYTHON, "PATH": os.defpath, "PIP_REQUIRE_VIRTUALENV": "1"}
    first = run(*script, "--with", "korean", env=env)
    assert "Korean style (korean) is on" in first.out and "is not on your PATH" in first.out
    assert list((home / ".local/share/sprag").rglob("statusline/__pycache__/user_line.*.pyc"))
    assert not (clone / "build").exists()
    assert_works(home / ".local/bin/sprag", settings_path)

    with (clone / "presets/korean/rulebook.md").open("a") as rulebook:
        rulebook.write("\nAdded by the upgrade.\n")
    (home / ".local/bin/bdw").unlink()
    (home / ".local/bin/bdw").write_text("someone else's")
    assert "Another bdw" in run(*script, env=env).out
    assert (home / ".local/bin/bdw").read_text() == "someone else's"
    (handler,) = registered_handlers(settings_path)["SessionStart"]
    assert "Added by the upgrade." in run_handler(handler, payload("SessionStart.startup")).context

    run("sh", "-c", run(home / ".local/bin/sprag", "uninstall").out.splitlines()[-1])
    assert os.listdir(home / ".local/bin") == ["bdw"]
    assert not (home / ".local/share/sprag/env").exists()


@needs_sh
def test_the_line_for_the_profile_holds_for_any_folder(home):
    folder = str(home / 'a $b `c` "d" \\')
    show = "import runpy, sys; runpy.run_path(sys.argv[1])['advise_on_path']()"
    said = run(PYTHON, "-c", show, ROOT / "packaging/install.py", env={"XDG_BIN_HOME": folder})
    line = said.out.partition("terminal:")[2]
    assert run("sh", "-c", f'{line}printf %s "$PATH"').out.startswith(f"{folder}:")


@needs_sh
def test_the_script_names_a_python_that_is_too_old(clone):
    ran = spawn(["sh", clone / "packaging/install.sh"], env={"PYTHON": "false"})
    assert ran.code == 1 and "Python 3.11 or later" in ran.err


@needs_sh
def test_pip_installs_from_a_git_url(clone, home, settings_path):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for words in (("init", "-q"), ("add", "."), (*identity, "commit", "-qm", "Test")):
        run("git", *words, cwd=clone)
    run(PYTHON, "-m", "venv", home / "env")
    run(home / "env/bin/pip", "install", "-q", f"git+{clone.as_uri()}")
    assert_works(home / "env/bin/sprag", settings_path)

    moved = (home / "env").rename(home / "moved")
    run(moved / "bin/python", "-P", "-m", "sprag", "apply")
    (handler,) = registered_handlers(settings_path)["SessionStart"]
    assert "korean-rules" in run_handler(handler, payload("SessionStart.startup")).context


@needs_sh
def test_pipx_and_uv_install_the_wheel_and_the_folder(clone, home, settings_path):
    run(PYTHON, "-m", "venv", home / "tools")
    tools = home / "tools/bin"
    run(tools / "pip", "install", "-q", "pipx", "uv")
    run(tools / "pip", "wheel", "-q", "--no-deps", "--wheel-dir", home, clone)
    (wheel,) = home.glob("sprag-*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"sprag"}
    assert not [name for name in names if name.split("/")[1] in ("tests", "tools", "docs")]

    run(tools / "pipx", "install", wheel)
    assert_works(home / ".local/bin/sprag", settings_path)
    run(tools / "uv", "tool", "install", "--force", "--python", PYTHON, clone)
    assert_works(home / ".local/bin/sprag", settings_path)
    assert "/uv/tools/" in settings_path.read_text() and "pipx" not in settings_path.read_text()


@windows_only
class TestTheBatchFile:
    @pytest.fixture
    def user(self, home, monkeypatch):
        """A home with Hangul and a space, on whose PATH `python` is the Store's stand-in."""
        folder = home / "홍 길동"
        (folder / "apps").mkdir(parents=True)
        (folder / "apps/python.cmd").write_text("@exit /b 9009\r\n")
        monkeypatch.setenv("USERPROFILE", str(folder))
        monkeypatch.setenv("PATH", os.pathsep.join([str(folder / "apps"), BARE_PATH]))
        monkeypatch.delenv("PYTHON", raising=False)
        return folder

    def script(self, clone, *arguments, **options):
        return spawn(["cmd", "/c", r".\packaging\install.cmd", *arguments], cwd=clone, **options)

    def test_it_installs_and_upgrades_beside_running_programs(self, clone, user):
        # The `py` launcher takes -3 first.
        launcher = '@"%REAL_PYTHON%" %2 %3 %4 %5 %6\r\n'
        (user / "apps/py.cmd").write_text(launcher, newline="")
        first = self.script(clone, "--with", "korean", env={"REAL_PYTHON": PYTHON})
        assert first.code == 0, first.out + first.err
        assert "Korean style (korean) is on" in first.out
        assert f"{user / '.local/bin'} is not on your PATH" in first.out
        program, settings_path = user / ".local/bin/sprag.exe", user / ".claude/settings.json"
        assert_works(program, settings_path)

        with (clone / "presets/korean/rulebook.md").open("a") as rulebook:
            rulebook.write("\nAdded by the upgrade.\n")
        program.with_stem("bdw").write_text("someone else's")
        before = settings_path.read_bytes()
        run(program, "daemon", "start")
        try:
            with subprocess.Popen([program, "lsp"], stdin=subprocess.PIPE):
                second = self.script(clone, env={"PYTHON": PYTHON})
            assert second.code == 0, second.out + second.err
            assert "Another bdw" in second.out and "Another sprag" not in second.out
            assert settings_path.read_bytes() == before
            (handler,) = registered_handlers(settings_path)["SessionStart"]
            assert "the upgrade." in run_handler(handler, payload("SessionStart.startup")).context
            deadline = time.monotonic() + 60  # It may be in the middle of its restart.
            while not spawn([program, "daemon", "status", "--json"]).json["running"]:
                assert time.monotonic() < deadline
        finally:
            farewell = run(program, "uninstall").out
        assert f"'{user / '.local/share/sprag/env'}', '{program}'" in farewell
        assert "bdw" not in farewell

    @pytest.mark.parametrize("env", [{}, {"PYTHON": r"C:\no such (x86)\python.exe"}])
    def test_it_says_where_to_get_python(self, clone, user, env):
        ran = self.script(clone, env=env)
        assert ran.code == 1 and "Python 3.11 or later" in ran.err and "winget" in ran.err
        assert not (user / ".local").exists()
