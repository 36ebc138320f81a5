"""Corruption is sent back, and style errors wait for the next prompt."""

import itertools
import json
import unicodedata
from pathlib import Path

import pytest
from checking import HABIT, PASSIVE, PLAIN, break_state_folder, new_call, plan_of

from sprag.clients.claude.adapter import CLAUDE
from sprag.config.packs.reply_rules import load_reply_rules
from sprag.core import folders
from sprag.errors import SpragError
from sprag.hooks.reply import card_check, reply_check

KOREAN = "이 함수 고치면 부작용 있어?"
CORRUPT = "설정을 确认한 뒤 저장했습니다."
ENGLISH = "The build fails because the cache is stale, so remove it and run the build again. " * 2


class Session:
    def __init__(self, **choice):
        self.options = {"packs": [plan_of(**choice)], "prompt_id": "0"}
        self._turns = itertools.count(1)

    def say(self, prompt=KOREAN, entries="a"):
        self.options["prompt_id"] = str(next(self._turns))
        calls = [
            new_call("UserPromptSubmit", entry=e, prompt=prompt, tool_use_id="", **self.options)
            for e in entries
        ]
        for call in calls:
            reply_check.note_prompt(call)
        return [piece for call in calls for piece in call.answer.context]

    def stop(self, reply, name="Stop", **options):
        call = new_call(name, last_assistant_message=reply, **self.options, **options)
        reply_check.check(call)
        return call.answer

    def turn(self, reply, prompt=KOREAN):
        self.say(prompt)
        return self.stop(reply)

    def card(self, text, tool="ExitPlanMode", **options):
        given = {"plan": text} if isinstance(text, str) else text
        call = new_call("PreToolUse", tool_name=tool, tool_input=given, **self.options, **options)
        card_check.check(call)
        return CLAUDE.render(call.event, call.answer)

    def remember(self, *contents):
        rows = [{"type": "user", "message": {"content": content}} for content in contents]
        Path("t.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        self.options["transcript_path"] = "t.jsonl"


@pytest.fixture
def session():
    return Session()


@pytest.mark.parametrize("reply", [CORRUPT, unicodedata.normalize("NFD", CORRUPT)])
@pytest.mark.parametrize("prompt", [KOREAN, "Answer in Korean, please", "접근 제한자가 뭐야?"])
def test_corruption_is_sent_back_once_with_one_line_for_the_user(session, prompt, reply):
    answer = session.turn(f"{reply} {PASSIVE}", prompt)
    [block], [notice] = answer.blocks, answer.notices
    assert "[foreign-script]" in block and "double-passive" not in block
    assert notice.startswith("sprag sent the reply back: ") and "确认" in notice
    assert "\n" not in notice
    assert not session.stop(reply, "Stop.active").blocks
    assert not session.stop(reply).notices


def test_the_user_is_told_of_a_wrong_language_too(session):
    assert session.turn(ENGLISH).notices == ["sprag sent the reply back: it is in English."]


@pytest.mark.parametrize("strict", [False, True])
def test_a_style_error_waits_for_the_next_prompt(strict):
    session = Session(strict=strict)
    answer = session.turn(PASSIVE)
    assert not (answer.blocks or answer.context or answer.notices)
    stored = b"".join(p.read_bytes() for p in Path(folders.state()).rglob("*") if p.is_file())
    assert "화면에".encode() not in stored
    note, checklist = session.say("ok")
    assert note.startswith("sprag (korean lint): ") and "[double-passive]" in note
    assert plan_of()["checklist"] in checklist


@pytest.mark.parametrize(("strict", "is_noted"), [(False, False), (True, True)])
def test_advice_is_noted_only_under_strict(strict, is_noted):
    session = Session(strict=strict)
    assert not session.turn(HABIT).blocks
    assert bool(session.say()) == is_noted


@pytest.mark.parametrize("entries", ["a", "ab"])
def test_a_note_comes_at_most_once_in_five_turns(session, entries):
    noted = []
    for turn in range(1, 14):
        noted += [turn] * len(session.say(entries=entries))
        session.stop(PASSIVE)
    assert noted == [2, 2, 7, 7, 12, 12]


def test_a_note_leaves_out_advice_that_needs_the_word(session):
    session.turn("배포가 완료됬습니다.")
    (note,) = (text for text in session.say() if "[misspelling]" in text)
    assert "- [misspelling] Misspelling." in note and "처럼" not in note


def test_nothing_follows_a_clean_reply(session):
    for reply in [PASSIVE] * 5 + [PLAIN]:
        session.turn(reply)
    assert not session.say()
    session.stop(PASSIVE), session.stop(PLAIN, "Stop.active")
    assert not session.say()
    session.stop(CORRUPT + PASSIVE), session.stop(PLAIN, "Stop.active")
    assert not session.say()


def test_the_second_answer_is_noted_and_a_notification_does_not_take_the_note(session):
    session.turn(ENGLISH), session.stop(PASSIVE, "Stop.active")
    assert not session.say("<task-notification>done</task-notification>")
    assert session.say()


@pytest.mark.parametrize(
    ("choice", "is_noted"),
    [({"lint": "warn"}, True), ({"lint": "off"}, False), ({"reply": False}, False)],
)
def test_only_the_block_mode_sends_back(choice, is_noted):
    session = Session(**choice)
    assert not session.turn(CORRUPT).blocks and not session.card(CORRUPT)
    assert bool(session.say()) == is_noted


def test_a_waiting_note_is_dropped_when_the_lint_goes_off(session):
    session.turn(PASSIVE)
    assert not Session(lint="off").say()


@pytest.mark.parametrize(
    "config",
    ['allow = ["确认"]', '[levels]\nforeign-script = "off"', '[levels]\nforeign-script = "advice"'],
)
def test_a_project_can_allow_it(session, project, config):
    (project / ".sprag.toml").write_text(config, "utf-8")
    assert not session.turn(CORRUPT).blocks and not session.card(CORRUPT)
    assert not session.say()


def test_a_level_makes_a_note_and_never_a_second_answer(session, project):
    (project / ".sprag.toml").write_text('[levels]\nadverb-comma = "error"')
    assert not session.turn(HABIT).blocks
    assert "[adverb-comma]" in session.say()[0]


@pytest.mark.parametrize(
    "prompt",
    [
        "이 문장을 중국어로 번역해 줘",
        "한자도 같이 적어 줘",
        "确认이 무슨 뜻이야?",
        '이거 봐 줘 <pasted_content id="1">保存する</pasted_content id="1">',
        "로그에 `설\ufffd정`이 찍혀요",
        "한글이 깨져서 나와요",
        "How do I say this in Chinese and Korean?",
    ],
)
def test_what_the_user_asked_for_or_pasted_is_no_corruption(session, prompt):
    assert not session.turn(CORRUPT, prompt).blocks and not session.card(CORRUPT)
    assert not session.say("계속해")
    assert not session.stop(CORRUPT).blocks
    assert session.turn(CORRUPT).blocks


@pytest.mark.parametrize(
    "reply", ["`确认` 버튼을 누릅니다.", "「确认」 버튼을 누릅니다.", f"예:\n```\n{CORRUPT}\n```"]
)
def test_a_quotation_is_no_corruption(session, reply):
    assert not session.turn(reply).blocks


def test_what_the_model_has_read_is_no_corruption_unless_we_said_it(session):
    result = {"type": "tool_result", "content": '{"ok": "确认"}'}
    for earlier, is_sent_back in [
        ("确认 버튼을 봐 줘", False),
        ([result], False),
        ([{**result, "is_error": True}], False),
        ([{**result, "is_error": True, "content": '- line 1: "确认" [foreign-script]'}], True),
        ('Stop hook feedback: "确认"', True),
    ]:
        session.remember(earlier, KOREAN)
        assert bool(session.turn(CORRUPT).blocks) == is_sent_back


def test_an_english_reply_that_quotes_korean_is_not_linted(session):
    for prompt in ("What does it say?", "영어로 답해 줘"):
        assert not session.turn(f"{ENGLISH * 3} {CORRUPT} {PASSIVE}", prompt).blocks
        assert not session.say()


def test_without_a_ledger_a_reply_goes_back_and_a_card_does_not(session, home):
    break_state_folder(home)
    assert session.turn(CORRUPT).blocks and not session.stop(CORRUPT, "Stop.active").blocks
    assert not session.card(CORRUPT) and not session.turn(PASSIVE).blocks


def question(**texts):
    option = {"label": texts.get("label", "예"), "description": texts.get("description", PLAIN)}
    asked = {"header": texts.get("header", "저장"), "question": texts.get("question", "할까요?")}
    return {"questions": [{**asked, "options": [option, {"label": "아니요"}]}]}


@pytest.mark.parametrize("part", ["header", "question", "label", "description"])
def test_each_part_of_a_question_is_checked(session, part):
    session.say()
    output = session.card(question(**{part: CORRUPT}), "AskUserQuestion")
    assert output["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert "确认" in output["hookSpecificOutput"]["permissionDecisionReason"]
    assert output["systemMessage"].startswith("sprag sent the question back: ")


@pytest.mark.parametrize(
    "given",
    [PLAIN, PASSIVE, ENGLISH, "", question(), None, {"questions": [1, {"options": 2}], "plan": 3}],
)
def test_any_other_card_gets_no_decision(given):
    session = Session(strict=True)
    session.say()
    assert session.card(given) == {}


def test_another_tool_gets_no_decision(session):
    assert session.card(CORRUPT, "Bash") == {}


def test_a_card_is_never_refused_twice_in_a_row(session):
    session.say()
    assert [bool(session.card(f"{CORRUPT} {n}")) for n in range(4)] == [True, False, False, False]
    assert session.card(question(label=CORRUPT), "AskUserQuestion")
    assert not session.card(PLAIN)
    assert not session.card(f"{CORRUPT} 0")
    assert session.card(f"{CORRUPT} 5")
    session.say()
    assert session.card(f"{CORRUPT} 6")


def test_of_two_handlers_one_refuses(session):
    outputs = [session.card(CORRUPT, entry=entry, tool_use_id="same") for entry in "ab"]
    assert list(map(bool, outputs)) == [True, False]


def test_without_send_back_every_error_goes_back(project):
    (project / "reply.toml").write_text('[lint]\nmessage = "Again."')
    session = Session(lint="off")
    session.options["packs"][0]["reply"] = load_reply_rules(project)
    assert session.turn(PASSIVE).blocks[0].startswith('Again.\n- line 1: "보여집니다"')
    assert not session.say() and not session.card(CORRUPT)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('note = "x"', "`lint.note` needs `send_back`"),
        ('send_back = "x"', "`lint.send_back` must be a list"),
        ('send_back = []\n[[lint.excuses]]\nwords = ["x"]', "rules` is missing"),
        ("[follow_ups]\nword = 1", "`follow_ups.word` is not a known key"),
    ],
)
def test_a_fault_in_the_file_names_its_key(project, text, problem):
    (project / "reply.toml").write_text(f'[lint]\nmessage = "Again."\n{text}')
    with pytest.raises(SpragError, match=problem):
        load_reply_rules(project)
