"""What a command prints where the system's code page is 949, as on a Korean Windows."""

import io
import os
import subprocess
import sys

import pytest

from sprag.cli.entry import main

CP949 = {"PYTHONIOENCODING": "cp949", "PYTHONUTF8": "0"}
TEXT = "Bärndütsch — 결과가 보여집니다.\n"


def run(*words, stdin=""):
    command = [sys.executable, "-P", "-m", "sprag", *words]
    return subprocess.run(
        command, input=stdin.encode(), env=os.environ | CP949, capture_output=True
    )


@pytest.mark.parametrize("format", ["text", "concise", "json", "sarif", "github"])
def test_every_format_reads_and_writes_utf8(format):
    done = run("korean", "lint", "--format", format, "-", "없는 ä.md", stdin=TEXT)
    assert "보여집니다" in done.stdout.decode() or "보입니다" in done.stdout.decode()
    assert "없는 ä.md" in (done.stdout + done.stderr).decode()
    assert b"\r" not in done.stdout + done.stderr


@pytest.mark.parametrize(("pack", "text"), [("bern", "Bärndütsch"), ("korean", "—")])
def test_an_export_loses_no_character(pack, text):
    assert text in run(pack, "export", "--to", "stdout").stdout.decode()


@pytest.mark.parametrize("words", [["--help"], ["bern", "export", "--to", "stdout"]])
def test_a_terminal_in_that_code_page_gets_an_escape_and_no_traceback(monkeypatch, words):
    class Terminal(io.TextIOWrapper):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "argv", ["sprag", *words])
    monkeypatch.setattr(sys, "stdout", terminal := Terminal(io.BytesIO(), "cp949"))
    with pytest.raises(SystemExit) as stop:
        main()
    assert not stop.value.code
    assert r"B\xe4rnd\xfctsch" in terminal.buffer.getvalue().decode("cp949")


def test_a_reader_that_leaves_early_causes_no_message():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-P", "-m", "sprag", "korean", "export", "--to", "stdout"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")
