import json
import sys
import time

import pytest
from checking import PASSIVE, shipped
from packs import SURE
from running import payload
from transcripts import CLEAN, reply, write_transcript, write_weeks

from sprag.config import paths
from sprag.core.counts import estimated_tokens
from sprag.core.terminal_width import width

KOREAN_PROMPT, ENGLISH_REPLY = shipped("korean").sample.prompt, shipped("korean").sample.reply


@pytest.fixture
def stats(sprag):
    return lambda pack="korean", *options: sprag(pack, "stats", "--json", *options).json


@pytest.fixture
def session(sprag, hook, project):
    """One finding, and one reply that is sent back. Gives what the model was told of them."""
    sprag("korean", "on")
    hook("SessionStart.startup")
    hook("UserPromptSubmit", prompt=KOREAN_PROMPT, prompt_id="1")
    given = {"file_path": str(project / "a.md"), "content": PASSIVE}
    return [
        hook("PostToolUse.Write", tool_input=given, tool_response={}).json["reason"],
        hook("Stop", last_assistant_message=ENGLISH_REPLY, prompt_id="1").json["reason"],
    ]


def test_the_counts_of_a_session(session, stats, sprag):
    found = stats()
    assert found["version"] == 1
    assert found["rules"] == {"double-passive": {"reported": 1, "fixed": 0}}
    assert found["sent_back"] == {"replies": 1, "cards": 0}
    rules = sprag("korean", "status", "--json").json["tokens"]
    feedback = sum(map(estimated_tokens, session))
    tokens = {"rules": rules, "checklists": 0, "feedback": feedback, "total": rules + feedback}
    assert found["estimated_tokens"] == tokens
    text = sprag("korean", "stats").out
    for words in ("1 reported to the model, 0 fixed", "1 reply", "an estimate", "--transcripts"):
        assert words in text
    assert "a later one in the same session" in text


def test_a_card_and_checklists_count_for_their_own_pack(sprag, hook, stats):
    sprag("korean", "on"), sprag("bern", "on")
    hook("SessionStart.startup")
    full, short = (hook("UserPromptSubmit", prompt=SURE, prompt_id=n).context for n in "12")
    hook("UserPromptSubmit", prompt=KOREAN_PROMPT, prompt_id="3")
    card = {"plan": shipped("korean").reply["sample"]}
    hook("Stop", hook_event_name="PreToolUse", tool_name="ExitPlanMode", tool_input=card)
    assert stats()["sent_back"] == {"replies": 0, "cards": 1}
    tokens = stats("bern")["estimated_tokens"]
    assert (tokens["rules"], tokens["checklists"]) == tuple(map(estimated_tokens, (full, short)))
    assert tokens["feedback"] == 0


def test_a_pack_without_a_lint_has_only_tokens(sprag, hook):
    sprag("cohesion", "on")
    tokens = estimated_tokens(hook("SessionStart.startup").context)
    text = sprag("cohesion", "stats").out
    assert f"about {tokens}" in text and "Findings" not in text and "--transcripts" not in text
    refused = sprag("cohesion", "stats", "--transcripts")
    assert refused.code == 1 and "no lint rules" in refused.err


@pytest.mark.parametrize(
    ("style", "chip"),
    [
        ("icon", "✍️ Korean style (1 finding, 1 sent back)"),
        ("text", "Korean style (1 finding, 1 sent back)"),
        ("compact", "✍️ 2"),
    ],
)
def test_the_chip_shows_the_count_of_its_own_session(session, sprag, style, chip):
    def shown(**fields):
        sent = json.dumps(payload("statusLine", **fields))
        return sprag("statusline", "chip", "--style", style, stdin=sent).out.strip()

    assert shown() == chip
    assert not any(map(str.isdigit, shown(session_id="another")))


def test_self_tests_count_nothing(sprag, stats):
    sprag("korean", "on")
    assert sprag("doctor", "--json").json["ok"]
    hooks = sprag("hooks", "list", "--json").json["hooks"]
    start = next(hook["id"] for hook in hooks if hook["event"] == "SessionStart")
    assert sprag("hooks", "test", start, "--json").json["outcome"] == "adds-context"
    assert stats()["first_count"] is None


def test_with_nothing_recorded_it_says_why(sprag, settings_path):
    assert "Run `sprag korean on`" in sprag("korean", "stats").out
    sprag("korean", "on"), sprag("cohesion", "on")
    assert "begins with your next session" in sprag("korean", "stats").out
    assert "while korean is on" in sprag("cohesion", "stats").out
    settings_path.write_text("{}")
    assert "sprag apply" in sprag("korean", "stats").out


def test_days(session, sprag, stats, monkeypatch):
    later = time.time() + 3 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert stats("korean", "--days", 4)["rules"] and not stats("korean", "--days", 2)["rules"]
    assert "Leave out --days" in sprag("korean", "stats", "--days", 2).out


@pytest.mark.parametrize("folder", ["counts", "ledger"])
def test_counts_that_cannot_be_written_cost_no_answer(sprag, hook, folder):
    sprag("korean", "on")
    (paths.state_folder() / folder).write_text("in the way")
    assert "<korean-rules>" in hook("SessionStart.startup").context
    assert not (paths.state_folder() / "failing").exists()
    assert "cannot save its counts" in sprag("korean", "stats").out


def test_purging_deletes_the_counts(session, sprag):
    assert sprag("uninstall", "--purge").code == 0
    assert not paths.state_folder().exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--days 0", "--days"),
        ("--rule separator", "only with --transcripts"),
        ("--transcripts --rule seperator", "Did you mean 'separator'?"),
    ],
)
def test_bad_options(sprag, options, words):
    ran = sprag("korean", "stats", *options.split())
    assert ran.code == 2 and words in ran.err


def test_transcripts_are_opened_only_on_request(sprag, project, monkeypatch):
    sprag("korean", "on")
    folder = "".join(c if c.isalnum() else "-" for c in str(project))
    write_transcript(reply(CLEAN), name=f"../{folder}/session.jsonl")
    opened, real_open = [], open
    monkeypatch.setattr(
        "builtins.open", lambda path, *a, **k: opened.append(str(path)) or real_open(path, *a, **k)
    )
    for options, times in (((), 0), (("--transcripts",), 1)):
        sprag("korean", "stats", *options)
        assert sum(path.endswith("session.jsonl") for path in opened) == times


def test_too_little_text_is_said(sprag):
    assert "There are no transcripts" in sprag("korean", "stats", "--transcripts").out
    write_transcript(reply("Only English."))
    assert "too little text" in sprag("korean", "stats", "--transcripts").out
    write_transcript(reply(CLEAN))
    text = sprag("korean", "stats", "--transcripts").out
    assert "too little text to compare. More replies are needed without and with" in text
    assert "Verdict" not in text


def test_each_verdict_that_is_shown_is_explained(sprag):
    write_weeks(6)
    write_transcript(reply(PASSIVE))
    text = sprag("korean", "stats", "--transcripts").out
    starts = {line.partition(":")[0] for line in text.splitlines()}
    assert starts & {"Lower", "Higher", "Unclear", "Too rare"} == {"Lower", "Too rare"}


@pytest.mark.parametrize("columns", [40, 60, 80])
def test_the_bars_fit_the_terminal(sprag, monkeypatch, columns):
    write_weeks(14)
    monkeypatch.setenv("NO_COLOR", "1"), monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    lines = sprag("korean", "stats", "--transcripts", "--rule", "adverb-comma").out.splitlines()
    assert max(map(width, lines)) <= columns
    assert sum(line.endswith(" lower") for line in lines) == 1
    assert sum(line[:4].isdigit() and "▇" in line for line in lines) == 12
    assert "not a controlled trial" in " ".join(lines)


@pytest.mark.parametrize(("encoding", "term"), [("cp1252", "xterm"), ("utf-8", "linux")])
def test_bars_in_ascii(sprag, monkeypatch, encoding, term):
    write_weeks(6)
    monkeypatch.setenv("TERM", term)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    sys.stdout.reconfigure(encoding=encoding)
    text = sprag("korean", "stats", "--transcripts").out
    assert text.isascii() and "\\u" not in text and "####" in text


def test_a_reader_of_korean_gets_the_titles_of_the_rules(session, sprag, monkeypatch):
    write_weeks(6)
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    rows = [line.split() for line in sprag("korean", "stats", "--transcripts").out.splitlines()]
    assert any(row[:1] + row[-2:] == ["double-passive", "이중", "피동"] for row in rows)
    assert ["adverb-comma", "접속", "부사", "뒤의", "쉼표"] in rows
