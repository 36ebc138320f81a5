import json
import os

import pytest
from running import PAYLOADS
from systems import WINDOWS

from sprag.clients.claude import transcript


def row(kind, content, **fields):
    return {"type": kind, "message": {"role": kind, "content": content}, **fields}


def text(value):
    return {"type": "text", "text": value}


def saved(*rows, end="\n"):
    with open("t.jsonl", "w", encoding="utf-8", newline="") as file:
        file.writelines((r if isinstance(r, str) else json.dumps(r)) + end for r in rows)
    return "t.jsonl"


def test_of_the_clients_own_rows_only_real_prompts_count():
    found = transcript.prompts(str(PAYLOADS / "transcript-rows.jsonl"))
    assert list(found) == ["Bern", "한국어 질문입니다", "queued message", "again"]


@pytest.mark.parametrize(
    "other",
    [
        row("api-request-blob", "no"),
        row("user", "no", isMeta=True),
        row("user", "no", isSidechain=True),
        row("user", "no", isCompactSummary=True),
        row("user", "no", promptSource="system"),
        row("user", "no", origin={"kind": "task-notification"}),
        row("user", " <task-notification>no"),
        row("user", "<bash-stderr>no"),
        row("user", "Caveat: no"),
        row("user", "Stop hook feedback: no"),
        row("user", [{"type": "tool_result"}, text("no")]),
        row("user", [None, text(3)]),
        {"type": "user", "message": "no"},
        '{"type": "user", "message": {"content": "half',
        '{"type": }',
        "[{}]",
    ],
)
def test_other_rows_are_passed_over(other):
    path = saved(row("user", [text("one"), text("two")]), other, end="\r\n")
    assert list(transcript.prompts(path)) == ["one\n\ntwo"]


@pytest.mark.parametrize(
    "boundary", [row("user", "prompt"), row("assistant", [{"type": "tool_use"}])]
)
def test_the_reply_is_every_block_after_the_last_prompt_or_tool(boundary):
    path = saved(
        row("assistant", [text("earlier")]),
        boundary,
        row("assistant", [{"type": "thinking", "text": "no"}]),
        row("assistant", [text("one")]),
        row("system", "no"),
        row("assistant", [text("two")]),
        row("assistant", [text("no")], isApiErrorMessage=True),
    )
    assert transcript.last_reply(path) == "one\n\ntwo"


def test_rows_larger_than_a_read_stay_whole():
    sent = ["first", "a" * 2_000_000, "last"]
    assert list(transcript.prompts(saved(*(row("user", s) for s in sent)))) == sent[::-1]


def test_only_the_tail_is_read(monkeypatch):
    rows = [row("user", "old"), row("user", "new")]
    for size, expected in [(1, ["new"]), (0, [])]:
        monkeypatch.setattr("sprag.clients.tail.TAIL_BYTES", len(json.dumps(rows[1])) + size)
        assert list(transcript.prompts(saved(*rows))) == expected


def test_a_missing_or_special_file_has_nothing():
    if not WINDOWS:
        os.mkfifo("pipe")
    assert [transcript.last_reply(path) for path in ("", "gone", "pipe", ".", "a\0")] == [""] * 5
