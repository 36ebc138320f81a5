import copy
import json
import os
import sys
import unicodedata
from pathlib import Path

import pytest
from checking import BERNESE, ZURICH, break_state_folder, new_call, plan_of

from sprag.core import folders, ledger
from sprag.hooks.reply import reply_check

KOREAN = "빌드가 왜 실패하는지 알려 주세요."
ENGLISH = "The build fails because the cache is stale, so remove it and run the build again. " * 2
JAPANESE = "キャッシュが古いため、ビルドが失敗しています。削除してから再実行してください。"
CHINESE = "由于缓存已经过期，构建失败了。请先删除缓存，然后重新运行构建命令。"
NOTIFICATION = "<task-notification>\nThe background command has completed.\n</task-notification>"


def say(prompt, prompt_id="p1", **options):
    reply_check.note_prompt(
        new_call("UserPromptSubmit", prompt=prompt, prompt_id=prompt_id, **options)
    )


def stop(reply=ENGLISH, prompt_id="p1", name="Stop", **options):
    call = new_call(name, last_assistant_message=reply, prompt_id=prompt_id, **options)
    reply_check.check(call)
    return call.answer.blocks


def is_blocked(prompt, reply=ENGLISH):
    say(prompt)
    return bool(stop(reply))


def paste(text):
    return f'<pasted_content id="1">\n{text}\n</pasted_content id="1">'


def transcript(*turns):
    rows = [{"type": role, "message": {"content": text}} for role, text in turns]
    Path("t.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return {"transcript_path": "t.jsonl"}


@pytest.mark.parametrize(
    ("reply", "language"),
    [
        (ENGLISH, "English"),
        (JAPANESE, "Japanese or Chinese"),
        (CHINESE, "Japanese or Chinese"),
        (JAPANESE + "a" * 80, "Japanese or Chinese"),
        ("あ" * 20 + "a" * 81, "English"),
        ("あ" * 60 + "a" * 200, "Japanese or Chinese"),
    ],
)
def test_a_reply_in_another_language_is_sent_back(reply, language):
    say(KOREAN)
    [block] = stop(reply)
    assert f"this reply is in {language}. Please give the same answer in Korean" in block


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("가나다", False),
        ("가나다힣", True),
        ("ㅋㅋㅋㅋ", False),
        ("가" * 30 + " " + "a" * 70, True),
        ("가" * 30 + " " + "a" * 71, False),
        ("가" * 299 + " " + "Z" * 701, False),
        ("가나다라 12345678901234567890 !!!", True),
        (unicodedata.normalize("NFD", KOREAN), True),
        ("Why does the build fail?", False),
    ],
)
def test_a_korean_prompt_has_four_syllables_and_thirty_percent(prompt, expected):
    assert is_blocked(prompt) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("a" * 79, False),
        ("a" * 79 + " src/a src/ab (.env)", False),
        ("azAZ" * 20, True),
        ("a" * 85 + " " + "가" * 15, False),
        ("a" * 86 + " " + "가" * 15, True),
        ("あ" * 19, False),
        ("あ" * 20, True),
        ("「" + "漢" * 20 + "」 가나다라", False),
        ("", False),
    ],
)
def test_a_foreign_reply_has_enough_letters_and_under_fifteen_percent(reply, expected):
    assert is_blocked(KOREAN, reply) == expected


LONG = "x" * 90
UNCOUNTED = [
    f"```sh\n{ENGLISH}\n```",
    f"~~~\n{ENGLISH}\n~~~",
    f"`{ENGLISH}`",
    f"https://example.com/{LONG}",
    f"src/{LONG}",
    f"C:\\{LONG}",
    f"{LONG}.py,",
    f"{LONG}.c",
    f"{LONG}-.txt",
    f"<system-reminder>{ENGLISH}</system-reminder>",
]


@pytest.mark.parametrize("text", UNCOUNTED)
def test_code_addresses_and_reminders_are_not_counted(text):
    assert is_blocked(f"고쳐 줘요\n{text}")
    assert not is_blocked(KOREAN, f"완료\n{text}")


@pytest.mark.parametrize("text", [f"{LONG}.", f"{LONG}...and", f"[{LONG}](https://example.com)"])
def test_words_beside_punctuation_are_counted(text):
    assert is_blocked(KOREAN, text)


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("src/app.py를 고쳐줘", True),
        ("여기src/a고쳐", True),
        ("여기s/a.py고쳐", True),
        ("see 한글문서입니다.md", False),
        ("가입/탈퇴", True),
        ("see docs/한글문서입니다.md", False),
        ("see https://example.com/wiki/한국어문서", False),
    ],
)
def test_hangul_counts_beside_a_path_but_not_in_it(prompt, expected):
    assert is_blocked(prompt) == expected


def test_a_path_does_not_hide_a_sentence_without_spaces():
    assert is_blocked(KOREAN, f"src/a.py、{JAPANESE}src/b.py")


@pytest.mark.parametrize(
    "prompt",
    [
        "영어로 답해 주세요",
        "커밋 메시지를 써 주세요 in\u00a0 **English**",
        unicodedata.normalize("NFD", "영어로 답해 주세요"),
        "이 문단을 영문으로 바꿔줘",
        "커밋 메시지를 써 주세요, In English please",
        "한국어로 쓰지 말고 영어로 써줘",
        "영어로 써줘 한국어로 쓰지 말고",
        "영어로 쓰고 번역하지 마",
        "영어로 작성. 요약은 하지 마",
        "영어로 작성\n요약은 하지 마",
        "왜 실패하는지 영어로 설명해줘",
        "왜? 영어로 설명해줘",
        "왜 영어로 답했어? 왜 영어로 썼어? 아무튼 이번에는 영어로 해줘",
        "영어로 메시지 마지막 줄을 써줘",
        "영어로 된 문서를 읽고 영어로 요약해줘",
        "설명을 자세하게 부탁드립니다 do not be brief and answer in English",
    ],
)
def test_a_request_for_english_is_honoured(prompt):
    assert not is_blocked(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "영어로 쓰지 마",
        "영어로 쓰지마!",
        "**영어로** 쓰지 **마**",
        '"영어로 쓰지 마"라고 했잖아',
        "영어로 쓰지 마🙏",
        "영어로 쓰지 마。",
        "영어로는 절대 답변을 하지 마세요",
        "영어로 말고 한국어로 답해줘",
        "영문으로 쓰지 말고 한글로",
        "영어로 답하면 안 돼",
        "영어로 쓰지 않았으면 좋겠어",
        "영어로 대답 안 했으면 좋겠어",
        "왜 자꾸 영어로 답해?",
        "이거 왜 영어로 답해?",
        "영어로 된 문서를 요약해줘",
        "설명을 자세하게 부탁드립니다 don't answer in English",
        "`영어로` 라는 문자열을 찾아줘",
        f"이것 요약해줘 {paste('Please answer in English')}",
    ],
)
def test_a_refusal_or_a_mention_is_no_request(prompt):
    assert is_blocked(prompt)


def test_a_request_covers_its_own_language_and_its_own_turn():
    assert not is_blocked("일본어로 번역해줘", JAPANESE + ENGLISH)
    assert not is_blocked("중국어로 번역해줘", CHINESE)
    assert is_blocked("일본어로 번역해줘", ENGLISH)
    assert is_blocked("영어로 번역해줘", JAPANESE)
    assert is_blocked(KOREAN)


def test_a_paste_is_not_the_users_language():
    assert is_blocked(f"{paste(ENGLISH * 9)} 이것 요약")
    assert not is_blocked(f"{paste(KOREAN * 9)} Sum this up")


@pytest.mark.parametrize("machine_made", [NOTIFICATION, paste(ENGLISH)])
@pytest.mark.parametrize(
    ("typed", "expected"), [(KOREAN, True), ("영어로 답해줘", False), ("Hi", False)]
)
def test_a_notification_or_a_bare_paste_keeps_the_language(machine_made, typed, expected):
    say(typed)
    say(machine_made, "p2")
    assert bool(stop(prompt_id="p2")) == expected


def test_it_blocks_once_a_prompt():
    say(KOREAN)
    assert [bool(stop()), bool(stop())] == [True, False]
    say(KOREAN)  # typed during the turn, so the id is the same
    assert stop()


def test_it_never_blocks_a_continuation():
    say(KOREAN)
    assert not stop(name="Stop.active")
    assert stop()


def test_without_prompt_ids_each_stop_is_judged():
    say(KOREAN, without=["prompt_id"])
    assert all(stop(without=["prompt_id"]) for _ in range(2))


def test_of_two_handlers_one_answers():
    say(KOREAN, without=["prompt_id"])
    answers = [stop(entry=entry, without=["prompt_id", "tool_use_id"]) for entry in "ab"]
    assert list(map(bool, answers)) == [True, False]


def test_reply_off_notes_nothing_and_says_nothing():
    off = [plan_of(reply=False)]
    say(KOREAN, packs=off)
    assert not Path(folders.state()).exists()
    assert not stop(packs=off, **transcript(("user", KOREAN)))


def test_a_pack_without_a_language_check_does_not_hold_up_the_next():
    packs = [plan_of("cohesion"), plan_of("bern"), plan_of()]
    say(KOREAN, packs=packs)
    assert stop(packs=packs)


def test_the_note_holds_no_text():
    say("영어로 비밀을 말해줘 hunter2")
    [note] = Path(folders.state()).rglob("*.json")
    assert json.loads(note.read_text()) | {"at": 0} == {"accepts": ["English"], "at": 0}


def test_prompts_in_another_language_share_one_note_and_still_outrank_the_transcript():
    say("Hi")
    [note] = Path(folders.state()).rglob("*.json")
    os.utime(note, (0, 0))
    say("And then?", "p2")
    assert note.stat().st_mtime == 0
    assert not stop(prompt_id="p2", **transcript(("user", KOREAN)))
    assert stop(prompt_id="unnoted", **transcript(("user", KOREAN)))


@pytest.mark.parametrize("prompt", ["Why does it fail?", "Chasch mer säge, werum?"])
def test_a_turn_in_latin_letters_counts_none(monkeypatch, prompt):
    monkeypatch.setitem(sys.modules, "sprag.hooks.reply.reply_language", None)  # importing it fails
    assert not is_blocked(prompt)


def test_a_pack_may_be_written_in_latin_letters():
    pack = copy.deepcopy(plan_of())
    rules = pack["reply"]["language"]
    rules.update(letters=["äü", "az"], others=rules["others"][1:])
    say("aaaa", packs=[pack])
    assert stop(JAPANESE, packs=[pack])


def test_the_note_outranks_a_lagging_transcript():
    say("Hi")
    assert not stop(**transcript(("user", KOREAN)))
    say(KOREAN)
    assert stop(**transcript(("user", "Hi")))


def test_without_this_prompts_note_the_transcript_decides():
    say(KOREAN, "p0")
    assert not stop()
    assert not stop(**transcript(("user", KOREAN), ("user", "Hi")))
    assert not stop(**transcript(("user", "영어로 답해줘")))
    assert stop(**transcript(("user", KOREAN), ("user", paste(ENGLISH))))
    assert stop(prompt_id="p2", **transcript(("user", KOREAN)))


def test_a_first_notification_leaves_the_decision_to_the_transcript():
    say(NOTIFICATION)
    assert stop(**transcript(("user", KOREAN), ("user", NOTIFICATION)))


def test_without_the_last_message_the_transcript_has_the_reply():
    say(KOREAN)
    assert not stop(None, **transcript(("assistant", ENGLISH), ("user", KOREAN)))
    assert not stop("", **transcript(("user", KOREAN), ("assistant", ENGLISH)))
    assert stop(None, **transcript(("user", KOREAN), ("assistant", ENGLISH)))


def test_it_works_without_a_ledger(home):
    break_state_folder(home)
    say(KOREAN)
    assert stop(**transcript(("user", KOREAN)))


def test_a_huge_prompt_is_judged_by_its_ends():
    assert is_blocked("한국어 문장입니다. " * 400_000)


def test_zurich_forms_are_sent_back_on_a_bernese_turn_only(monkeypatch):
    bern = {"packs": [plan_of("bern")]}
    session = ledger.Ledger(folders.state(), "session-1")
    session.record("bern", ledger.SURE)
    assert not stop(ZURICH, **bern)
    session.write_note("turn.bern", {"dialect": True})
    for reply in (BERNESE, ENGLISH, BERNESE.replace("luege", "luegä"), f"```\n{ZURICH}```"):
        assert not stop(reply, **bern)
    [block] = stop(ZURICH, **bern)
    assert block.startswith("This reply is meant to be Bernese German")
    assert '\n- line 1: "nöd"' in block
    assert not stop(ZURICH, **bern)
    monkeypatch.setenv("BERNDEUTSCH_RULES", "mine.md")
    assert not stop(ZURICH, "p2", **bern)
