"""The review follows the scripts of hooks that are written for Windows."""

import pytest
from pretend_windows import GIT_BASH, on_disk, pretend_windows
from reviewing import changes, hooks, put


@pytest.mark.parametrize(
    ("git_bash", "command", "keys", "script"),
    [
        (GIT_BASH, "python /c/hooks/g.py", {}, "C:/hooks/g.py"),
        (GIT_BASH, r'C:/Python/python "C:\hooks\g.py"', {}, "C:/hooks/g.py"),
        (GIT_BASH, "cd /c/hooks && bash g.sh", {}, "C:/hooks/g.sh"),
        (GIT_BASH, r'cmd //c "%USERPROFILE%\g.bat"', {}, "~/g.bat"),
        (GIT_BASH, "powershell -Command \"& 'C:/my hooks/g.ps1' -A\"", {}, "C:/my hooks/g.ps1"),
        (GIT_BASH, r"& $env:CLAUDE_PROJECT_DIR\g.ps1", {"shell": "powershell"}, "~/project/g.ps1"),
        (None, r"cls; py -3 C:\hooks\g.py", {}, "C:/hooks/g.py"),
        (None, r"C:\hooks\g", {}, "C:/hooks/g.cmd"),
        (None, '"$CLAUDE_PROJECT_DIR"/g.sh', {}, "~/project/g.sh"),
        (None, "pwsh", {"args": ["-File", r"${CLAUDE_PROJECT_DIR}\g.ps1"]}, "~/project/g.ps1"),
    ],
)
def test_a_changed_script_is_reported(
    sprag, home, settings_path, monkeypatch, git_bash, command, keys, script
):
    pretend_windows(monkeypatch, git_bash)
    path = put(home / script[2:] if script[0] == "~" else on_disk(script), "exit 2\r\n")
    put(settings_path, hooks(command, **keys))
    assert changes(sprag) == []
    put(on_disk("C:/Python/python.exe"), "upgraded")
    assert changes(sprag) == []
    put(path, "exit 0\r\n")
    assert [change["path"] for change in changes(sprag)] == [str(path)]


@pytest.mark.parametrize("command", ["python //server/share/g.py", "python 'C:/a|b?.py'"])
def test_a_script_that_cannot_be_looked_at_is_no_error(sprag, settings_path, monkeypatch, command):
    pretend_windows(monkeypatch)
    put(settings_path, hooks(command))
    assert changes(sprag) == changes(sprag) == []
