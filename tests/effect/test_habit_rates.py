import pytest
from checking import BERNESE, ZURICH
from transcripts import (
    CLEAN,
    RULES,
    WITH_HABIT,
    attachment,
    injected,
    reply,
    row,
    write_transcript,
    write_weeks,
)


@pytest.fixture
def measured(sprag):
    def measure(*options, pack="korean"):
        return sprag(pack, "stats", "--transcripts", "--json", *options).json["transcripts"]

    return measure


def replies(found):
    return found["without"]["replies"], found["with"]["replies"]


def test_a_rate_is_for_the_letters_of_the_language_outside_code(measured):
    code = f"```\n{WITH_HABIT}\n```\n\nSome English, and `코드`."
    write_transcript(reply(f"{WITH_HABIT}\n\n{CLEAN}\n\n{code}"), reply("Only English."))
    found = measured()
    assert found["without"] == {"sessions": 1, "replies": 1, "letters": 33}
    assert found["habits"]["adverb-comma"] == {
        "without": {"hits": 1, "rate": 303.03},
        "with": {"hits": 0, "rate": None},
        "verdict": "too-little-text",
    }


def test_a_habit_counts_although_the_lint_would_stay_silent(measured, sprag):
    text = "수집 + 필터를 거칩니다."
    assert sprag("korean", "lint", "-", "--json", stdin=text).json["findings"] == []
    write_transcript(reply(text), reply(f"<!-- korean-lint: off -->\n\n{text}"))
    assert measured()["habits"]["symbol-joiner"]["without"]["hits"] == 2


def test_the_rules_hold_from_their_arrival_to_the_next_compaction(measured):
    compaction = row("system", subtype="compact_boundary")
    both = injected(f"<bern-rules>\n</bern-rules>\n\n{RULES}")
    write_transcript(
        *(reply(CLEAN), injected(), reply(CLEAN), reply(CLEAN)),
        *(compaction, reply(CLEAN), both, reply(CLEAN)),
    )
    assert replies(measured()) == (2, 3)


def test_a_quoted_tag_is_no_injection(measured):
    result = [{"type": "tool_result", "content": RULES}]
    write_transcript(
        row("user", message={"role": "user", "content": f'{RULES} "assistant"'}),
        row("user", message={"role": "user", "content": result}, toolUseResult=injected()),
        attachment("hook_success", hookEvent="PostToolUse", content=RULES),
        attachment("instructions", files=[{"content": f"{RULES} is sprag's tag."}]),
        injected("The tag <korean-rules> is sprag's."),
        injected("<bern-rules>\n</bern-rules>"),
        reply(RULES),
        reply(CLEAN),
    )
    assert replies(measured()) == (1, 0)


@pytest.mark.parametrize(("pack", "text"), [("korean", CLEAN), ("bern", BERNESE)])
@pytest.mark.parametrize("options", [(), ("--compact",)])
def test_an_export_counts_as_the_rules(measured, sprag, project, pack, text, options):
    assert sprag(pack, "export", "--to", "claude-md", *options).code == 0
    files = [{"content": (project / "CLAUDE.md").read_text("utf-8")}]
    write_transcript(attachment("instructions", files=files), reply(text))
    assert replies(measured(pack=pack)) == (0, 1)


def test_the_rules_of_the_older_tools_are_on_neither_side(measured):
    for command in ("sprag route-scan --hook", "cat greeting.txt"):
        given = attachment("hook_success", hookEvent="SessionStart", content=CLEAN, command=command)
        write_transcript(given, reply(CLEAN))
    write_transcript(injected("<berndeutsch-schrybwys>\nRules."), reply(BERNESE))
    korean, bern = measured(), measured(pack="bern")
    assert (replies(korean), korean["replies_under_other_rules"]) == ((1, 0), 1)
    assert (replies(bern), bern["replies_under_other_rules"]) == ((0, 0), 1)


def test_only_what_the_model_said_to_the_user_counts(measured):
    thinking = {"type": "thinking", "thinking": WITH_HABIT}
    tool = {"type": "tool_use", "name": "Write", "input": {"content": WITH_HABIT}}
    write_transcript(
        reply([thinking, {"type": "text", "text": CLEAN}, tool]),
        reply(WITH_HABIT, model="<synthetic>"),
        reply(WITH_HABIT, isApiErrorMessage=True),
        reply(WITH_HABIT, isSidechain=True),
        {**reply(WITH_HABIT), "type": "api-request-blob"},
    )
    write_transcript(reply(WITH_HABIT), name="session/subagents/agent-1.jsonl")
    found = measured()
    assert (found["without"]["letters"], found["habits"], found["files"]) == (19, {}, 1)


def test_the_rows_of_one_message_are_one_reply(measured):
    texts = (CLEAN[:7], CLEAN, WITH_HABIT, WITH_HABIT)
    write_transcript(*(reply(text, message_id="one") for text in texts))
    assert measured()["without"] == {"sessions": 1, "replies": 1, "letters": 33}


def test_a_fork_belongs_to_the_session_that_it_copies(measured):
    shared = reply(CLEAN)
    write_transcript(shared, reply(CLEAN)), write_transcript(shared, reply(CLEAN))
    assert measured()["without"] == {"sessions": 1, "replies": 3, "letters": 57}


def test_days_go_by_the_reply_and_older_rules_still_hold(measured):
    write_transcript(injected(), reply(CLEAN, days_ago=9), reply(CLEAN, days_ago=2))
    assert (replies(measured()), replies(measured("--days", 7))) == ((0, 2), (0, 1))


def test_a_dialect_counts_only_replies_in_it(measured):
    german = "Das ist leider nicht möglich, weil wir heute keine Zeit mehr haben."
    write_transcript(reply(ZURICH), reply(german), reply("I have no time today."))
    found = measured(pack="bern")
    assert replies(found) == (1, 0)
    assert found["habits"]["zurich-form"]["without"]["hits"] >= 3


def test_damage_costs_only_the_damaged_rows(measured):
    odd = [{**reply(CLEAN), "message": "assistant"}, attachment("instructions", files=7)]
    write_transcript('{"type": "assistant", "mess', *odd, reply(CLEAN, timestamp="never"))
    found = measured()
    assert (replies(found), found["damaged_lines"]) == ((1, 0), 1)


def test_weeks_and_a_verdict(measured):
    write_weeks(6)
    found = measured()
    assert (found["enough_text"], found["habits"]["adverb-comma"]["verdict"]) == (True, "lower")
    hits = [
        tuple(week[side]["habits"]["adverb-comma"]["hits"] for side in ("without", "with"))
        for week in found["weeks"]
    ]
    assert hits == [(21, 0), (22, 0), (23, 0), (0, 2), (0, 2), (0, 2)]
