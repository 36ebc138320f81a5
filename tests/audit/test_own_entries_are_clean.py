"""Whatever sprag writes into settings passes its own audit, under each shell."""

import shutil

import pytest
from auditing import write
from pretend_windows import GIT_BASH, pretend_windows
from running import ROOT
from systems import windows_only

from sprag.audit.run import audit_file

OWN_LINE = {"statusLine": {"type": "command", "command": """echo "it's" | cat"""}}


@pytest.mark.parametrize("git_bash", ["this machine", GIT_BASH, None])
def test_the_plugin(home, monkeypatch, git_bash):
    if git_bash != "this machine":
        pretend_windows(monkeypatch, git_bash)
    plugin = shutil.copytree(ROOT / "packaging/plugin", home / "plugin")
    assert audit_file(plugin / "hooks/hooks.json", live=True).findings == []


@pytest.mark.parametrize("has_git_bash", [True, pytest.param(False, marks=windows_only)])
@pytest.mark.parametrize("before", [{}, OWN_LINE])
@pytest.mark.parametrize("form", [[], ["--portable"]])
def test_the_hooks_and_the_status_line(
    sprag, home, settings_path, monkeypatch, form, before, has_git_bash
):
    if not has_git_bash:
        monkeypatch.delenv("CLAUDE_CODE_GIT_BASH_PATH")
    monkeypatch.setenv("SPRAG_STATE_DIR", str(home / "내 상태"))
    write(settings_path, before)
    assert sprag("korean", "on", *form).code == sprag("statusline", "on").code == 0
    assert sprag("audit", "--json").json["findings"] == []
