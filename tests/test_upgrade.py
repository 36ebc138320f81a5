"""A home that the last release set up keeps working after an upgrade in place.

The test downloads packages, so it runs only with TEST_INSTALLS=1. It takes the release from git.
"""

import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile

import pytest
from packs import SURE, given
from running import ROOT, payload, registered_handlers, run_handler, spawn
from systems import needs_sh
from watching import eventually, has_ours

from sprag import __version__
from sprag.clients.claude.own_entries import is_our_handler

pytestmark = [
    needs_sh,
    pytest.mark.skipif(
        os.environ.get("TEST_INSTALLS") != "1", reason="set TEST_INSTALLS=1 to download and install"
    ),
]
RELEASE, RELEASE_VERSION = "c0aa69a", "0.1.0"
USER_SETTINGS = (
    '\ufeff{\r\n\t"model" : "opus",\r\n\t"env": {"GREETING": "안녕 \\u00e4"},\r\n'
    '\t"statusLine": {"type": "command", "command": "echo my own line", "padding": 1},\r\n'
    '\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo theirs"}]}]}\r\n}'
).encode()
PROJECT_SETTINGS = b'{\n    "permissions": {"deny": ["Read(.env)"]}\n}\n'
MISTAKE = "결과가 보여집니다."


def run(*command, **options):
    ran = spawn([str(word) for word in command], **options)
    assert ran.code == 0, ran.out + ran.err
    return ran


class Installation:
    """A clone, and what the install script has made of it."""

    def __init__(self, home):
        self.clone = home / "clone"
        self.program = home / ".local/bin/sprag"
        self.python = home / ".local/share/sprag/env/bin/python"

    def sprag(self, *words):
        return run(self.program, *words)

    def run_script(self, *words):
        python = os.path.realpath(sys.executable)
        return run("sh", self.clone / "packaging/install.sh", *words, env={"PYTHON": python})

    def run_pip(self):
        """As pipx and uv upgrade: none of sprag's code runs."""
        run(self.python, "-m", "pip", "install", "--quiet", "--upgrade", self.clone)

    def pull(self):
        shutil.rmtree(self.clone)
        skipped = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "tests")
        shutil.copytree(ROOT, self.clone, ignore=skipped)

    def watcher(self):
        return spawn([self.program, "daemon", "status", "--json"]).json

    def snapshot_ids(self):
        return {one["id"] for one in self.sprag("history", "--json").json["snapshots"]}


@pytest.fixture
def project_path(project):
    (project / ".claude").mkdir()
    return project / ".claude/settings.json"


@pytest.fixture
def installed(home, settings_path, project_path, monkeypatch):
    """The last release with every pack, a wrapped status line, a project and a running watcher."""
    archive = subprocess.run(["git", "-C", ROOT, "archive", RELEASE], capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs a clone with commit {RELEASE}; run `git fetch --unshallow`")
    installation = Installation(home)
    monkeypatch.setenv("PATH", str(installation.program.parent), prepend=os.pathsep)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(installation.clone, filter="data")
    settings_path.write_bytes(USER_SETTINGS)
    project_path.write_bytes(PROJECT_SETTINGS)
    installation.run_script("--with", "korean", "--with", "bern", "--with", "cohesion")
    installation.sprag("statusline", "on")
    installation.sprag("korean", "on", "--scope", "project")
    installation.sprag("korean", "lint", "scope", "prose")
    installation.sprag("daemon", "start")
    assert installation.sprag("--version").out == f"sprag {RELEASE_VERSION}\n"
    yield installation
    spawn([installation.program, "daemon", "stop"])


def call(path, name, **fields):
    """Starts sprag's hook in this settings file as Claude Code would."""
    sent = payload(name, **fields)
    (handler,) = filter(is_our_handler, registered_handlers(path)[sent["hook_event_name"]])
    ran = run_handler(handler, sent)
    assert (ran.code, ran.err) == (0, "")
    return ran


def assert_the_hooks_work(path, project, session):
    started = call(path, "SessionStart.startup", session_id=session)
    assert given(started.context, "korean") == "full"
    call(path, "UserPromptSubmit", prompt="배포 절차를 설명해 주세요.", session_id=session)
    (project / "a.md").write_text(MISTAKE, "utf-8")
    written = {"file_path": str(project / "a.md"), "content": MISTAKE}
    checked = call(path, "PostToolUse.Write", tool_input=written, session_id=session)
    assert "double-passive" in checked.out
    stopped = call(path, "Stop", last_assistant_message="Deploy it now. " * 20, session_id=session)
    assert stopped.json["decision"] == "block"


@pytest.mark.parametrize("upgrade", [Installation.run_pip, Installation.run_script])
def test_everything_works_after_the_upgrade(
    installed, upgrade, home, project, settings_path, project_path
):
    open_session = {"prompt": SURE, "session_id": "open"}
    before = call(settings_path, "UserPromptSubmit", **open_session, prompt_id="1")
    assert "<bern-rules>" in before.context and "<korean-rules>" in before.context
    snapshots, old_settings = installed.snapshot_ids(), settings_path.read_bytes()
    old_project_settings = project_path.read_bytes()

    installed.pull()
    upgrade(installed)

    # The hooks and the status line come first, so that no command can have helped them.
    # Both rulebooks have changed, so the open session gets them once more.
    later = [call(settings_path, "UserPromptSubmit", **open_session, prompt_id=n) for n in "23"]
    assert [given(ran.context, "bern") for ran in later] == ["full", "checklist"]
    assert [given(ran.context, "korean") for ran in later] == ["full", "nothing"]
    assert_the_hooks_work(settings_path, project, "by the user's settings")
    assert_the_hooks_work(project_path, project, "by the project's settings")
    line = run_handler(json.loads(settings_path.read_bytes())["statusLine"], payload("statusLine"))
    assert "my own line" in line.out and "✍️ Korean style" in line.out

    pidfile = home / ".local/state/sprag/watcher/instance.json"
    eventually(lambda: pidfile.exists() and f'"{__version__}"' in pidfile.read_text(), 120)
    assert installed.watcher()["running"] and installed.watcher()["alerts"] == []
    assert installed.sprag("--version").out == f"sprag {__version__}\n"
    installed.sprag("doctor")
    assert [one["rule"] for one in installed.sprag("audit", "--json").json["findings"]] == ["bom"]
    assert installed.sprag("korean", "--json").json["lint"]["scope"] == "prose"
    assert snapshots and snapshots <= installed.snapshot_ids()
    for snapshot in snapshots:
        installed.sprag("restore", snapshot, "--dry-run")

    # The script adds the new hook to the user's settings. A project's file waits to be asked.
    assert project_path.read_bytes() == old_project_settings
    is_by_pip, status = upgrade is Installation.run_pip, installed.sprag("status").out
    assert (settings_path.read_bytes() == old_settings) == ("one more hook" in status) == is_by_pip
    (remedy,) = set(re.findall(r"`sprag ([^`]+)`", status))
    installed.sprag(*shlex.split(remedy))
    assert "PreToolUse" in registered_handlers(settings_path)
    assert "`sprag " not in installed.sprag("status").out

    draft = settings_path.with_name("draft")
    draft.write_bytes(USER_SETTINGS)
    draft.replace(settings_path)
    eventually(lambda: has_ours(settings_path))

    installed.sprag("uninstall")
    assert not installed.watcher()["running"]
    assert settings_path.read_bytes() == USER_SETTINGS
    assert project_path.read_bytes() == PROJECT_SETTINGS
