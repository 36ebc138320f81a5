"""The server's life: starting, keeping up with the editor, failing and ending."""

import signal
import subprocess
import sys

import pytest
from editing import BAD, GOOD, all_fixed, codes, hover, marked, place, started, wait_for_codes
from editor_client import Editor
from running import spawn
from systems import needs_signals

from sprag.cli.commands.editor_parts import command_parts
from sprag.editor import lint_check
from sprag.editor.buffers import Buffer
from sprag.editor.checker import Checker
from sprag.editor.positions import Counting


def test_closing_clears_the_diagnostics_even_with_a_check_waiting(editor, uri):
    editor.open(uri, BAD)
    editor.type(uri, {"text": f"{BAD} "})
    editor.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
    editor.open("untitled:1", "")
    editor.change("untitled:1", BAD)
    assert editor.shown[uri]["diagnostics"] == []


def test_a_burst_of_changes_is_not_checked_one_by_one(editor, uri):
    editor.open(uri, GOOD)
    for count in range(200):
        editor.type(uri, {"text": f"{GOOD} {count}"})
    assert codes(editor.change(uri, BAD)) == ["double-passive"]
    assert len(editor.params_of("textDocument/publishDiagnostics")) < 50


def test_a_partial_change_is_applied_though_not_asked_for(project, uri):
    with started(project) as editor:
        editor.open(uri, "\ufeff😀\f\u2028 하나\n둘")
        changes = [
            {"range": place(0, 6, 0, 8), "text": BAD},
            {"range": place(1, 0, 1, 1), "text": "몇일"},
        ]
        shown = editor.diagnostics(uri, editor.type(uri, *changes))
    assert marked(f"\ufeff😀\f\u2028 {BAD}\n몇일", shown) == ["보여집니다", "몇일"]


def test_a_partial_change_can_remove_the_byte_order_mark(editor, uri):
    editor.open(uri, f"\ufeff{BAD}")
    version = editor.type(uri, {"range": place(0, 0, 0, 1), "text": ""})
    assert marked(BAD, editor.diagnostics(uri, version)) == ["보여집니다"]


def test_bad_messages_are_logged_and_the_server_goes_on(project, uri):
    with started(project, logs=True) as editor:
        editor.send_bytes(b"{not json")
        editor.notify("textDocument/didOpen", {"textDocument": 3})
        editor.type("file:///never/opened.md", {"text": BAD})
        with pytest.raises(RuntimeError, match="Not Found"):
            editor.request("sprag/unknown", {})
        (note,) = editor.open("file:///a%00b/settings.json", BAD)
        assert "could not check" in note["message"]
        assert codes(editor.open(uri, BAD)) == ["double-passive"]
        assert editor.params_of("window/showMessage") == []
        assert editor.log().count("Could not check") == 1


def test_a_failure_in_one_pack_leaves_the_others(monkeypatch, project, uri):
    def failing(text, name, pack, *others, **options):
        return 1 / 0 if pack["name"] == "bern" else real(text, name, pack, *others, **options)

    real = lint_check.lint_text
    monkeypatch.setattr(lint_check, "lint_text", failing)
    text = f"{BAD}\n\nDas isch nöd guet, gäll."
    buffer = Buffer(uri, 1, "markdown", text, Counting(), str(project), shows_mark=False)
    note, found = Checker([], command_parts()).report(buffer).diagnostics()
    assert "ZeroDivisionError" in note["message"] and found["code"] == "double-passive"


def test_it_works_without_a_folder_and_writes_nothing(home, uri):
    with started(None) as editor:
        editor.open(uri, BAD)
        assert hover(editor, uri, 0, 9) and all_fixed(editor, uri, BAD) == GOOD
        editor.open("untitled:1", BAD)
        wait_for_codes(editor, "untitled:1", ["double-passive"])
    assert list(home.rglob("*")) == [home / "project"]


@pytest.mark.parametrize(
    ("last_words", "code"), [(["shutdown", "exit"], 0), (["shutdown"], 0), (["exit"], 1), ([], 1)]
)
def test_it_ends_without_a_word(project, uri, last_words, code):
    editor = Editor()
    editor.start(project)
    editor.open(uri, BAD)
    editor.type(uri, {"text": GOOD})
    if "shutdown" in last_words:
        assert editor.request("shutdown") is None
    if "exit" in last_words:
        editor.notify("exit")
    else:
        editor.process.stdin.close()
    assert (editor.process.wait(120), editor.log()) == (code, "")
    editor.end()


def test_it_ends_when_nobody_reads_its_output():
    body = b'{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-P", "-m", "sprag", "lsp"], **pipes) as server:
        server.stdout.close()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()
        assert (server.wait(120), server.stderr.read()) == (1, b"")


@needs_signals
def test_an_interrupt_ends_it(editor):
    editor.process.send_signal(signal.SIGINT)
    assert editor.process.wait(120) == -signal.SIGINT


@pytest.mark.parametrize(("name", "said"), [("korea", "Use one of"), ("cohesion", "no lint rules")])
def test_a_pack_that_cannot_lint_is_refused(sprag, name, said):
    ran = sprag("lsp", "--pack", name)
    assert (ran.code, ran.out) == (1, "") and said in ran.err


def test_no_other_command_imports_pygls():
    ran = spawn([sys.executable, "-X", "importtime", "-P", "-m", "sprag", "--help"])
    assert "lsp" in ran.out and "typer" in ran.err
    assert "pygls" not in ran.err and "lsprotocol" not in ran.err
