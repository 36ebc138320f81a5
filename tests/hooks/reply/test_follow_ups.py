"""A prompt that only carries on keeps the session's language."""

import json
import unicodedata
from pathlib import Path

import pytest
from checking import PASSIVE, ZURICH, new_call, plan_of
from packs import SURE, given

from sprag.config.packs.reply_rules import load_reply_rules
from sprag.core import folders, ledger
from sprag.hooks.follow_ups import is_follow_up
from sprag.hooks.reply import reply_check

KOREAN = "이 함수 고치면 부작용 있어?"
ENGLISH = "I have finished the refactoring and all of the tests pass now, so you can merge it. " * 2
PASTE = f'<pasted_content id="1">\n{ENGLISH}\n</pasted_content id="1">'
LOG = "TypeError: Cannot read properties of undefined (reading 'map')\n    at App (src/a.js:1:2)"
NEUTRAL = [
    *("ok", "OK!", "yes", "y", "1", "2.", "1, 3", "B", "👍", "go ahead", "continue", "LGTM"),
    *("src/app.py", "@docs/a.md", "https://example.com/a", "npm test", "git push --force"),
    *("/review", "useEffect", "```\nit is what it is\n```", PASTE, LOG),
]
SHORT = [
    *("계속해", "네", "1번", "ㅇㅇ", "ㄱㄱ", "왜?", "응 2번", "네, go", "ok 계속", "계속해 주세요"),
    *("yes please", "do it", "thank you", "try again", unicodedata.normalize("NFD", "계속해")),
]
FULL_OF_TERMS = [
    "useEffect cleanup function에서 AbortController 써줘",
    "Dockerfile multi-stage build cache layer 고쳐",
    "GitHub Actions workflow permissions error 뭐야?",
    "PostgreSQL connection pool timeout 설정 좀",
    "add button에 onClick handler event listener 달아줘",
    "staging deploy pipeline rollback script는?",
]
KEPT_ONLY = [
    "React Server Components hydration mismatch 원인",
    "Cannot read properties of undefined is not a function 이거 왜 이래?",
    "fix flaky integration test in the CI pipeline 해줘",
]
ENGLISH_PROMPTS = [
    *(
        "Now explain it in English",
        "English please",
        "in english",
        "english",
        "영어로",
        "영어로 해",
    ),
    *("Why does the build fail?", "fix it", "run the tests", "Hi", "yes, and add a test for it"),
    "Refactor everything under src/ using dependency injection",
    "What does 배포 mean in this sentence from our documentation?",
    "Please translate this sentence for the release notes: 배포가 끝났어요",
    'Rename button label "저장해 주세요" everywhere today',
    "Login button shows 저장하기 instead of the usual Save label",
    f"{LOG}\nWhy does this happen",
    f"Explain this error: {LOG}",
    f"Please sum this up {PASTE}",
    "なぜビルドが失敗しますか",
    "Don’t touch the tests 🙏",
]


def is_sent_back(*prompts, **options):
    for turn, prompt in enumerate(prompts):
        reply_check.note_prompt(
            new_call("UserPromptSubmit", prompt=prompt, prompt_id=str(turn), **options)
        )
    call = new_call("Stop", last_assistant_message=ENGLISH, prompt_id=str(turn), **options)
    reply_check.check(call)
    return bool(call.answer.blocks)


@pytest.mark.parametrize("prompt", [*NEUTRAL, *SHORT, *FULL_OF_TERMS, *KEPT_ONLY])
def test_a_korean_session_stays_korean(prompt):
    assert is_sent_back(KOREAN, prompt, "ok")


@pytest.mark.parametrize("prompt", [*NEUTRAL, "네", "1번", "계속해", "ㅇㅇ", *KEPT_ONLY])
def test_an_english_session_stays_english(prompt):
    assert not is_sent_back("Why does the build fail?", prompt)


@pytest.mark.parametrize("prompt", [*NEUTRAL, *SHORT])
def test_a_follow_up_keeps_a_request_for_english(prompt):
    assert not is_sent_back("영어로 답해 주세요", prompt)


@pytest.mark.parametrize("prompt", FULL_OF_TERMS)
def test_korean_grammar_makes_a_first_prompt_korean(prompt):
    assert is_sent_back(prompt)


@pytest.mark.parametrize("prompt", ENGLISH_PROMPTS)
def test_a_sentence_or_a_request_changes_the_language(prompt):
    assert not is_sent_back(KOREAN, prompt)
    assert not is_sent_back(KOREAN, prompt, "ok", session_id="second")


def test_the_transcript_is_read_past_follow_ups():
    rows = [{"type": "user", "message": {"content": text}} for text in (KOREAN, "ok", "네")]
    Path("t.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    assert is_sent_back("네", transcript_path="t.jsonl")


def test_a_file_without_the_table_judges_each_prompt_alone():
    frozen = load_reply_rules(Path(__file__).parents[2] / "data/frozen/v1")
    packs = [{**plan_of(), "reply": frozen, "follow_ups": frozen["follow_ups"]}]
    assert is_sent_back(KOREAN, packs=packs)
    assert not is_sent_back(KOREAN, "네", packs=packs)
    assert not is_sent_back(KOREAN, "ok", packs=packs)


@pytest.mark.parametrize("prompt", [*NEUTRAL, "ja, mach", "jo", "merci viumau", "mach das bitte"])
def test_what_carries_a_bernese_turn_on(prompt):
    assert is_follow_up(prompt, plan_of("bern")["follow_ups"])


@pytest.mark.parametrize(
    "prompt",
    [
        *("auf Hochdeutsch", "Hochdeutsch bitte", "in English", "Wie geht das?", "Das ist falsch"),
        *("Kannst du das erklären?", "Why does it fail?", KOREAN, "Explique-moi cette erreur svp"),
    ],
)
def test_what_ends_a_bernese_turn(prompt):
    assert not is_follow_up(prompt, plan_of("bern")["follow_ups"])


class TestBerneseTurns:
    @pytest.fixture
    def turn(self, sprag, hook):
        sprag("bern", "on")
        return lambda text: given(hook("UserPromptSubmit", prompt=text).context, "bern")

    def test_a_follow_up_gets_the_checklist_and_every_check(self, turn, hook):
        assert [turn(text) for text in ("ok", SURE, "ok")] == ["nothing", "full", "checklist"]
        assert given(hook("SubagentStart").context, "bern") == "checklist"
        written = {"file_path": "a.md", "content": ZURICH}
        assert hook("PostToolUse.Write", tool_input=written).json["decision"] == "block"
        answer = hook("Stop", last_assistant_message=ZURICH).json
        assert answer["systemMessage"].startswith("sprag sent the reply back: ")
        assert [turn("Why does it fail?"), turn("ok")] == ["nothing", "nothing"]

    def test_a_question_about_another_dialect_may_be_answered_with_its_forms(self, turn, hook):
        turn(f"{SURE} U wie seit me das uf Züridütsch?")
        assert hook("Stop", last_assistant_message=ZURICH).out == ""
        turn(SURE)
        turn(SURE)  # An excuse that was used holds for one more prompt.
        assert hook("Stop", last_assistant_message=ZURICH).json["decision"] == "block"

    def test_it_is_no_evidence_and_can_opt_out(self, turn, sprag):
        sprag("bern", "reply", "off")
        assert [turn(text) for text in (SURE, "1", "[hd] ok")] == ["full", "checklist", "nothing"]
        history = ledger.Ledger(folders.state(), "session-1").history("bern")
        assert [what for _, what in history] == ["sure", "full", "checklist"]

    def test_a_short_bernese_prompt_ends_a_korean_turn(self, turn, sprag, hook):
        sprag("korean", "on")
        turn(PASSIVE), turn("Merci viumau, gäu")
        assert hook("Stop", last_assistant_message=ENGLISH).out == ""
