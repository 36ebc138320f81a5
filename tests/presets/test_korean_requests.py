"""Model-written prompts that do, or do not, ask for a reply in another language."""

import pytest
from checking import plan_of

from sprag.hooks.reply.reply_language import acceptable_languages


def asked_for(prompt):
    return acceptable_languages(prompt, plan_of()["reply"]["language"])


@pytest.mark.parametrize(
    "prompt",
    [
        "English로 답변해 주세요",
        "이제부터 영어만 써 주세요",
        "영문 초록을 써 주세요",
        "이 메일 영역해 줘",
        "영작 부탁드립니다",
        "영어로 답해 주지 않을래?",
        "영어로 답해 주시면 안 될까요?",
        "영어로 너무 길지 않게 요약해줘",
        "영어로 쓰는 거 잊지 마",
        "영어로 답해 한국어 쓰지 마",
        "영어로 번역해서 설명은 붙이지 마",
    ],
)
def test_a_request(prompt):
    assert asked_for(prompt) == ["English"]


@pytest.mark.parametrize(
    "prompt",
    [
        "영어로 답하지 말랬잖아",
        "영어로 쓰지 마ㅠㅠ",
        "영어로 쓰지 마시고 한국어로 해주세요",
        "영어로 쓰는 게 아니라 한국어로 써야지",
        "영어로 답변 자제해 주세요",
        "영어로 쓰면 못 알아들어요",
        "또 영어로 답했네",
        "왜 너는 항상 영어로 답하니?",
        "에러가 영어로 떠요 번역해줘",
        "반영작업 진행해 주세요",
        "접근 제한자로 뭘 써야 해?",
    ],
)
def test_a_refusal_a_complaint_or_part_of_another_word(prompt):
    assert asked_for(prompt) == []
