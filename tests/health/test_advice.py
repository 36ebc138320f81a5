import pytest

from sprag.core.shell import git_bash
from sprag.health.advice import find_advice


@pytest.mark.parametrize(
    ("option", "mode", "remedy"),
    [
        ("--no-portable", 0o644, "`sprag apply`"),
        ("--portable", 0o644, "`sprag apply`"),
        ("--no-portable", 0o444, "add `|PowerShell`"),
    ],
)
def test_a_windows_user_hears_of_entries_that_miss_powershell(
    sprag, settings_path, monkeypatch, option, mode, remedy
):
    monkeypatch.setattr(git_bash, "ON_WINDOWS", True)
    sprag("korean", "on", option)
    assert find_advice() == []
    settings_path.write_bytes(settings_path.read_bytes().replace(b"|PowerShell", b""))
    settings_path.chmod(mode)
    assert [remedy in said for said in find_advice()] == [True]
