"""Sessions with both packs on, in which a sound reply must not be sent back."""

import itertools

import pytest
from packs import SURE, given

KOREAN = "이 함수 고치면 부작용 있어?"
ENGLISH = "I have finished the refactoring and all of the tests pass now, so you can merge it. " * 2
CORRUPT = "설정을 确认한 뒤 저장했습니다."


@pytest.fixture
def session(sprag, hook):
    """Sends prompts and then a reply. Gives the last prompt's context, and whether it went back."""
    sprag("korean", "on"), sprag("bern", "on")
    turns = map(str, itertools.count())

    def run(*prompts, reply=ENGLISH):
        for prompt, turn in zip(prompts, turns, strict=False):
            context = hook("UserPromptSubmit", prompt=prompt, prompt_id=turn).context
        return context, bool(hook("Stop", last_assistant_message=reply, prompt_id=turn).out)

    return run


@pytest.mark.parametrize(
    ("prompt", "reply"),
    [
        ("JLPT N3 문법 정리해줘", "ようにする는 노력을 나타냅니다."),
        ("논어 첫 구절 설명해줘", "學而時習之는 배우고 익힌다는 뜻입니다."),
        ("식당에서 쓸 표현 알려줘", "すみません이라고 부릅니다. 계산은 お会計를 씁니다."),
        ("거기서는 인사를 어떻게 해?", "Здравствуйте라고 하면 됩니다."),
        ("누가 고쳤어?", "어제 Иван Петров 님이 고쳤습니다."),
        ("문서가 어디 있어?", "[東京](https://example.com/a)의 문서를 보세요."),
        ("한글 입력기 과정을 설명해줘", "먼저 하ㄴ이 되고 다음에 한이 됩니다."),
        ("야민정음 예시 알려줘", "댕댕이, 띵작, 숲튽훈이 있습니다."),
        ("'사랑'을 다섯 번 반복해줘", "사랑 사랑 사랑 사랑 사랑"),
        ("후크송 가사 써줘", "너만 보여 보여 보여 보여 오늘 밤"),
        (KOREAN, "끝났어요ヽ(^o^)丿 ¯\\_(ツ)_/¯ ㅋㅋㅋㅋㅋ 좋아요(๑•̀ㅂ•́)و✧"),
        (KOREAN, "λ함수는 μs 단위입니다. Δt가 0이면 θ는 π/2입니다."),
    ],
)
def test_text_that_is_meant_passes_and_leaves_no_note(session, prompt, reply):
    assert not session(prompt, reply=reply)[1]
    assert "korean lint" not in session(KOREAN)[0]


def test_a_cue_counts_only_beside_a_match(session):
    assert session(KOREAN, reply=f"{CORRUPT}\n\n이것을 캐시라고 합니다. 발음은 같습니다.")[1]


def test_a_lesson_goes_on_until_a_reply_leaves_it(session):
    lesson = "食べる는 食べた가 됩니다."
    for prompt in ("일본어 공부 도와줘", "지난 일은 어떻게 말해?", "다른 동사도 알려줘"):
        assert not session(prompt, reply=lesson)[1]
    assert not session(KOREAN, reply="부작용은 없습니다.")[1]
    assert session(KOREAN, reply=CORRUPT)[1]


@pytest.mark.parametrize(
    "prompt",
    [
        *("Still broken", "Any ideas?", "Good morning", "Undo everything", "Guten Morgen"),
        *("Merci beaucoup", "Exception handling needs work in all modules"),
    ],
)
def test_a_short_sentence_has_a_language_of_its_own(session, prompt):
    assert not session(KOREAN, prompt)[1]
    assert given(session(SURE, prompt)[0], "bern") == "nothing"


@pytest.mark.parametrize("prompt", ["No Bernese", "stop dialect", "Ohne Mundart"])
def test_a_refusal_ends_a_bernese_turn(session, prompt):
    assert given(session(SURE, prompt)[0], "bern") == "nothing"


@pytest.mark.parametrize("prompt", ["git push origin main", "git stash", "npm run build", "계속해"])
def test_a_command_or_a_word_of_assent_keeps_either_language(session, prompt):
    assert session(KOREAN, prompt)[1]
    assert given(session(SURE, prompt)[0], "bern") == "checklist"


@pytest.mark.parametrize(
    "prompts",
    [
        ["프랑스어로 번역해줘"],
        ["베른 사투리로 말해줘"],
        ["베른 사투리로 말해줘", "계속해주세요"],
        ["영어로 번역해줘", "좀 더 정중하게 바꿔줘"],
        ["영어로 답해줘", "1번으로 해줘"],
        ["Translate: 안녕하세요 여러분 반갑습니다"],
        ["영어!"],
        ["No Korean"],
    ],
)
def test_a_request_for_another_language_is_followed(session, prompts):
    assert not session(KOREAN, *prompts)[1]
    assert session(KOREAN)[1]
