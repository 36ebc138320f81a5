"""`sprag bern detect`."""

import json
import subprocess
import sys

import pytest
from running import spawn_sprag

BERNESE = "Chasch mer säge, werum das gäng no nid geit?"
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def verdicts(ran):
    return [json.loads(line)["verdict"] for line in ran.out.splitlines()]


def test_it_shows_the_verdict_and_the_deciding_words(sprag):
    ran = sprag("bern", "detect", BERNESE)
    rows = dict(line.split("  ", 1) for line in ran.out.splitlines())
    assert (ran.code, rows["Verdict"].strip()) == (0, "sure")
    assert "gäng" in rows["Deciding words"]


def test_json_has_a_version_and_the_words(sprag):
    answer = sprag("bern", "detect", "--json", "Das", "gaht", "nöd").json
    assert (answer["version"], answer["verdict"]) == (1, "other-dialect")
    assert set(answer["words"]) == {"gaht", "nöd"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_text_can_come_on_standard_input(sprag, encoding, arguments):
    ran = sprag("bern", "detect", "--json", *arguments, stdin="gäng".encode(encoding))
    assert ran.json["words"] == ["gäng"]


@pytest.mark.parametrize(
    ("prompt", "reason"),
    [
        (f"[hd] {BERNESE}", "[hd] switches the rules off"),
        (f"<task-notification>\n{BERNESE}", "not a prompt"),
        ("src/isch.py", "No word in it points to a dialect"),
    ],
)
def test_it_says_why_the_words_were_not_asked(sprag, prompt, reason):
    ran = sprag("bern", "detect", prompt)
    assert ran.out.split()[:2] == ["Verdict", "none"]
    assert reason in ran.out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_jsonl_answers_each_line_with_one_line(sprag, encoding):
    prompts = [BERNESE, "one\ntwo\u2028three", "Das gaht nöd", f"{BERNESE} [HD]"]
    lines = "\r\n".join(json.dumps(prompt, ensure_ascii=False) for prompt in prompts)
    ran = sprag("bern", "detect", "--jsonl", stdin=lines.encode(encoding))
    assert (ran.code, verdicts(ran)) == (0, ["sure", "none", "other-dialect", "none"])


@pytest.mark.parametrize("bad", [b"plain text", b"42", b'"\xff"', b"[" * 100_000], ids=range(4))
def test_jsonl_names_a_bad_line_and_stays_in_step(sprag, bad):
    ran = sprag("bern", "detect", "--jsonl", stdin=b'\n%b\n"isch guet"\n' % bad)
    assert (ran.code, verdicts(ran)) == (1, ["none", "none", "sure"])
    assert ran.err.startswith("error: Line 2 ")


def test_jsonl_takes_no_text(sprag):
    assert sprag("bern", "detect", "--jsonl", BERNESE).code == 2


def test_binary_input_is_refused(sprag):
    ran = sprag("bern", "detect", stdin=b"\0\1\2")
    assert (ran.code, "not text" in ran.err) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "stdin"), [(["--jsonl"], '"gäng"'), (["--json", "gäng"], "")]
)
def test_umlauts_are_read_in_an_ascii_locale(arguments, stdin):
    ran = spawn_sprag("bern", "detect", *arguments, stdin=stdin, env=ASCII_LOCALE)
    assert ran.json["words"] == ["gäng"]


def test_jsonl_answers_before_the_input_ends():
    argv = [sys.executable, "-P", "-m", "sprag", "bern", "detect", "--jsonl"]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
        child.stdin.write(b'"isch guet"\n')
        assert json.loads(child.stdout.readline())["verdict"] == "sure"
