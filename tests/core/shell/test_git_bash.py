import pytest

from sprag.core.shell import git_bash


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/c/users/홍 길동/a.md", "C:/users/홍 길동/a.md"),
        ("/D", "D:/"),
        ("/cygdrive/c/a", "C:/a"),
        ("/tmp", "C:\\Temp"),
        ("/tmp/a.md", "C:\\Temp/a.md"),
        *((same, same) for same in ("/tmpx/a", "/dev/null", "/usr/bin/env", "/가/a", "/1/a", "/")),
        *((same, same) for same in ("c/a", "C:/a", "//c/share", "")),
    ],
)
def test_gives_the_name_that_windows_knows(path, expected, monkeypatch):
    monkeypatch.setenv("TMP", "C:\\Temp\\")
    assert git_bash.windows_path(path) == expected


def test_other_systems_may_have_a_folder_named_c(monkeypatch):
    monkeypatch.setattr(git_bash, "ON_WINDOWS", False)
    assert git_bash.native_path("/c/a") == "/c/a"
