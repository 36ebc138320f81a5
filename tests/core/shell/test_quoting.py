import json
import shlex
import sys

from both_shells import AWKWARD_NAME
from hypothesis import given
from hypothesis import strategies as st

from sprag.core.own_command import shell_words
from sprag.core.shell import quoting


def test_a_windows_line_has_quotes_only_where_it_needs_them():
    words = [r"C:\Users\홍길동\Kim Min\python.exe", "-m", "sprag.hooks"]
    assert quoting.windows_line(words) == "C:/Users/홍길동/Kim' 'Min/python.exe -m sprag.hooks"


def test_elsewhere_the_line_stays_as_releases_wrote_it(monkeypatch):
    monkeypatch.setattr(quoting, "IS_WINDOWS", False)
    assert quoting.command_line(["/홍 길동/python", "-E"]) == "'/홍 길동/python' -E"


def test_every_shell_starts_the_program_with_the_same_words(shell, awkward_python, project):
    (project / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    words = [
        *("-E", "--state", f"C:/{AWKWARD_NAME}/state", "//server/a b", "C:/PROGRA~1/[a],{b}"),
        *("D:/100%/#1 @a=b!", "D:/“a” ‘b‛ – c", "D:/a\u3000b\xa0c", "007", "~", "$HOME", "a''b'"),
    ]
    ran = shell(quoting.windows_line([sys.executable, "echo.py", *words]))
    assert (ran.code, json.loads(ran.out)) == (0, words)


@given(st.lists(st.text("a한 '’\"$`;#&\n/")))
def test_a_windows_line_is_read_back(words):
    line = quoting.windows_line(["sprag", *words])
    assert shell_words(line) == shlex.split(line) == ["sprag", *words]
