"""`hooks stats`. hook-rows.jsonl holds rows that the real client wrote."""

import json
import os
import statistics
import sys
import uuid
from datetime import UTC, datetime, timedelta

import pytest
from hook_trials import handler, install_hooks
from running import PAYLOADS
from systems import native, needs_fifos

from sprag.cli.output import progress
from sprag.user_hooks.stats import tally

CAPTURED = (PAYLOADS / "hook-rows.jsonl").read_bytes()
FAILURE = next(json.loads(line) for line in CAPTURED.splitlines() if b'"sh -c exit 3"' in line)


def failure(days_ago=0, **keys):
    time = (datetime.now(UTC) - timedelta(days=days_ago)).isoformat()
    attachment = {**FAILURE["attachment"], **keys}
    row = {**FAILURE, "attachment": attachment, "uuid": str(uuid.uuid4()), "timestamp": time}
    return json.dumps(row, separators=(",", ":")).encode() + b"\n"


@pytest.fixture
def write(home):
    def write(*lines, name="one.jsonl"):
        path = home / ".claude/projects/-some-project" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"".join(lines))
        return path

    return write


@pytest.fixture
def stats(sprag):
    return lambda *options: sprag("hooks", "stats", "--json", *options).json


def test_the_rows_of_a_real_session(write, stats):
    write(CAPTURED)
    found = {(h["event"], h["command"]): h for h in stats()["hooks"]}
    counts = {key: (h["runs"], h["failures"], h["blocks"]) for key, h in found.items()}
    assert counts["SessionStart", "sh -c exit 3"] == (1, 1, 0)
    assert counts["PreToolUse", "exit 2"] == counts["PreToolUse", ""] == (1, 0, 1)
    assert counts["Stop", "Testing"] == (2, 2, 0)
    assert counts["Stop", "true"] == counts["Stop", "echo Hi"] == (2, 0, 0)
    assert found["SessionStart", "sleep 30"]["last_failure"]["timed_out"]
    assert found["SessionStart", "sh -c exit 3"]["last_failure"]["exit_code"] == 3


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_copies_and_other_line_ends_change_nothing(write, stats, start):
    write(CAPTURED)
    expected = stats()["hooks"]
    write(start, CAPTURED.replace(b"\n", b"\r\n"))
    assert stats()["hooks"] == expected
    write(CAPTURED, name="fork.jsonl")
    assert stats()["hooks"] == expected


def test_a_status_message_leads_to_its_hook_unless_two_share_it(write, stats):
    messages = {"a.sh": "Mine", "b.sh": "Shared", "c.sh": "Shared"}
    a, b, c = install_hooks(
        {"SessionStart": [handler(k, statusMessage=v) for k, v in messages.items()]}
    )
    write(*(failure(command=name) for name in ("Mine", "a.sh", "Shared")))
    found = [(h["id"], h["ids"], h["command"], h["failures"]) for h in stats()["hooks"]]
    assert found == [(a, [a], "a.sh", 2), (None, [b, c], "Shared", 1)]


@pytest.mark.parametrize("times", [[7], [10, 20], [5, 5, 9000], [3000, 1, 3000, 1002, 1, 9]])
def test_the_median_and_the_longest(write, stats, times):
    write(*(failure(durationMs=ms) for ms in times))
    (hook,) = stats()["hooks"]
    assert (hook["median_ms"], hook["max_ms"]) == (round(statistics.median(times)), max(times))


def test_days_go_by_the_row_and_subagents_count(write, stats):
    write(failure(days_ago=9), failure(days_ago=1))
    write(failure(), name="one/subagents/agent-1.jsonl")
    assert [stats(*days)["hooks"][0]["failures"] for days in ([], ["--days", 7])] == [3, 2]


def test_the_text_names_failing_and_slow_hooks_and_the_gaps(write, sprag):
    (hook,) = install_hooks({"SessionStart": ["a.sh"]})
    slow = failure(type="hook_success", exitCode=0, command="b.sh", durationMs=2500)
    write(failure(command="a.sh", stderr="Newer"), failure(3, command="a.sh", stderr="Older"), slow)
    out = sprag("hooks", "stats").out
    for words in ("Failed 2 times", "Newer", "takes 2.5 s", f"hooks test {hook}", "not record"):
        assert words in out


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_secrets_are_masked(write, sprag, options):
    install_hooks({}, env={"PLAIN": "settings-word"})
    write(failure(command="curl --token typed-word", stderr="Refused settings-word"))
    out = sprag("hooks", "stats", *options).out
    assert "Refused ***" in out
    assert "-word" not in out


def test_damage_costs_only_the_damaged_rows(write, stats):
    odd = [b'["hook"]\n', b"\0" * 5000 + b"\n", b"[" * 100_000 + b'"hook"\n']
    odd.append(b'{"attachment": {"type": ["hook"]}, "hookFeedback": 5, "timestamp": 5}\n')
    wrong_types = failure(durationMs="long", exitCode=1e999, stderr=None)
    stray_byte = failure().replace(b"No stderr", b"\xff")
    write(*odd, failure()[:200], failure(), wrong_types, stray_byte, failure()[:-9])
    found = stats()
    assert (found["hooks"][0]["failures"], found["damaged_lines"]) == (3, 4)


def test_a_very_long_row_counts(write, stats):
    other = b'{"type": "user", "message": "%s"}\n' % (b"a" * 3_000_000)
    write(other, failure(stdout='한 "\\' * 500_000, durationMs=54), failure(durationMs=54))
    (hook,) = stats()["hooks"]
    assert (hook["command"], hook["failures"], hook["median_ms"]) == ("sh -c exit 3", 2, 54)


@needs_fifos
def test_odd_files_are_passed_over_or_named(write, stats):
    path = write(failure().decode().encode("utf-16"), name="resaved.jsonl")
    os.mkfifo(path.with_name("pipe.jsonl"))
    path.with_name("gone.jsonl").symlink_to("nowhere")
    path.with_name("loop").symlink_to(path.parent)
    write(failure())
    found = stats()
    assert (found["transcripts"], found["hooks"][0]["failures"]) == (2, 1)
    assert "UTF-16" in found["unread"][str(path)]


def test_the_number_of_hooks_has_a_limit_that_is_reported(write, sprag, monkeypatch):
    monkeypatch.setattr(tally, "MOST_HOOKS", 2)
    write(*(failure(command=name) for name in "abcda"))
    assert "skipped 2 runs" in sprag("hooks", "stats").out


def test_no_transcripts_is_no_error(sprag, stats):
    ran = sprag("hooks", "stats")
    assert (ran.code, stats()["hooks"]) == (0, [])
    assert native("no transcripts in ~/.claude/projects") in ran.out


def test_progress_shows_only_at_a_terminal(write, sprag, monkeypatch):
    write(b"a" * 3 * 1024 * 1024)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    assert sprag("hooks", "stats").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "of 3 MB of transcripts" in sprag("hooks", "stats").err
