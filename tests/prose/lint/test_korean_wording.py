"""The rules of lint-wording.toml, on model-written sentences and their look-alikes."""

# korean-lint: off
import unicodedata

import pytest
from linting import findings

ADVICE = {
    "coinage": [
        "훅이 발화하면 정본과 배선을 대조하고 드리프트를 표면화한 뒤 게이트에 착지시킵니다.",
        "이벤트가 두 번 발화됩니다.",
        "Stop hook이 발화하지 않았다.",
        "의존성 배선을 마쳤습니다.",
        "이 플래그는 아직 미배선 상태입니다.",
        "실패는 경고로 표면화됩니다.",
        "이 수정은 main에 착지했다.",
        "스키마의 정본은 하나입니다.",
        "취약점을 먼저 봉합합니다.",
    ],
    "english-predicate": [
        "이 PR은 flaky한 테스트를 fix하고 retry logic을 robust하게 refactor해서 prevent합니다.",
        "순서를 ensure해야 합니다.",
        "원인을 **investigate**했어요.",
        "꽤 tricky한 문제다.",
    ],
    "chatbot-phrase": [
        "좋은 질문입니다! 완벽합니다! 🎉 정확히 짚으셨습니다.",
        "아주 좋은 지적이네요.",
        "네, 물론입니다! 지금 고치겠습니다.",
        "이 설명이 도움이 되었길 바랍니다.",
        "더 궁금한 점이 있으면 언제든지 말씀해 주세요.",
        "추가 질문이 있으시면 언제든 편하게 물어보세요.",
    ],
    "object-honorific": [
        "결제가 완료되셨습니다. 오류 메시지가 나오십니다.",
        "할인이 적용되세요.",
        "접수가 되셨어요.",
        "그 사이즈는 없으십니다.",
        "주문하신 커피가 나오셨습니다.",
        "모두 5,000원이세요.",
        "배송은 무료십니다.",
    ],
    "rhetoric": [
        "왜 느릴까요? 바로 잠금 때문입니다. 결국 답은 기본에 있습니다.",
        "비결은 무엇일까? 바로 색인이다.",
        "누가 지웠을까요? 정답은 바로 청소 작업이에요.",
        "결국 중요한 것은 사람이다.",
    ],
    "translationese": [
        "당신은 당신의 파일들을 그것의 폴더에 저장할 수 있습니다.",
        "그것들은 서버에 의해 처리됩니다.",
        "당신의 새 계정을 만드세요.",
        "이 함수는 스케줄러에 의해 호출된다.",
        "성공적으로 파일을 업로드했어요.",
        "백업하지 않으면 안 됩니다.",
        "좋아하는 것을 통해 배운다.",
    ],
    "figurative": ["일단 그렇게 박아 두자.", "규칙에 따라 숫자를 박는다."],
}

DRIVEN_INTO_CODE = [
    "버전을 문서에 박았습니다. 기본값도 설정에 박아 넣었습니다.",
    "코드에 박아 두었다.",
    "비밀번호가 소스에 그대로 박혀 있다.",
    "README에 명령을 박아뒀어요.",
    "`config.toml`에 경로를 직접 박는다.",
    "테스트 안에 박힌 날짜를 지운다.",
    "제한 시간은 상수로 박았다.",
    "버전을 박지 마세요.",
]

SOUND = [
    "문서에 도장을 박았다.",
    "파일에 철심 대신 핀을 박아 묶었다.",
    "기한을 문서에 못 박았다.",
    "기한을 문서에 못박았다.",
    "그는 문서에 코를 박고 읽었다.",
    "문서에 틀에 박힌 표현이 많다.",
    "문서에 적힌 말이 가슴에 박혔다.",
    "그 골이 승부에 쐐기를 박았다.",
    "문서에 박지성 선수가 나온다.",
    "문서에 박아름 님을 추가했다.",
    "사용자가 발화하면 이벤트를 보냅니다.",
    "이벤트가 끝나고 배터리가 발화했다.",
    "발화 이벤트를 기록합니다.",
    "함수를 올리기 전에 모터 배선을 확인합니다.",
    "모듈의 배선을 바꿉니다.",
    "숨어 있던 결함이 표면화되었다.",
    "캐릭터가 착지하면 콜백을 부릅니다.",
    "이번 패치는 착지 판정을 고칩니다.",
    "수정본 파일을 올립니다.",
    "법령의 정본은 관보에 실린 문서다.",
    "두 당은 갈등을 봉합했다.",
    "rebase하고 push한 뒤에 배열을 reduce합니다.",
    "prefix한 이름과 hot-fix한 버전입니다.",
    "stateless한 서버가 handle함수를 부릅니다.",
    "이것은 면접에서 쓰기 좋은 질문입니다.",
    "호환성은 완벽합니다.",
    "궁금한 점이 있으면 언제든지 고객센터로 문의해 주세요.",
    "힘들면 언제든지 말씀해 주세요.",
    "좋은 하루 되세요.",
    "회원이 되셨습니다.",
    "결제를 완료하셨습니다.",
    "필요한 메뉴가 있으세요?",
    "화면이 꺼지면 밖으로 나오세요.",
    "그분은 우리 직원이십니다.",
    "무엇을 할까요? 바로 시작합시다.",
    "어디서 볼까요? 바로 아래에 보입니다.",
    "결국 중요한 것은 순서입니다. 먼저 색인을 만듭니다.",
    "당신은 코드 리뷰어입니다.",
    "당신의 하루를 응원합니다.",
    "할머니는 그것들을 상자에 담았다.",
    "순위는 점수에 의해 결정된다.",
    "개인정보는 법률에 의해 처리됩니다.",
    "요청이 성공적으로 처리되면 참을 돌려줍니다.",
    "행사가 성공적으로 완료되었습니다.",
]


def verdicts(text, filename="doc.md"):
    return {(finding.rule, finding.level) for finding in findings(text, filename)}


@pytest.mark.parametrize(
    ("rule", "text"), [(rule, text) for rule, texts in ADVICE.items() for text in texts]
)
def test_a_matter_of_wording_is_advice(rule, text):
    assert verdicts(text) == verdicts(unicodedata.normalize("NFD", text)) == {(rule, "advice")}


@pytest.mark.parametrize("text", DRIVEN_INTO_CODE)
def test_bakda_about_code_or_a_document_is_an_error(text):
    assert verdicts(text) == {("figurative", "error")}


@pytest.mark.parametrize("text", SOUND)
def test_a_standard_sense_is_left_alone(text):
    assert verdicts(text) == set()


@pytest.mark.parametrize("rule", sorted(ADVICE.keys() - {"translationese", "figurative"}))
def test_advice_without_a_weight_never_adds_up_to_an_error(rule):
    found = verdicts("\n\n".join(ADVICE[rule] * 5))
    assert found - {("register", "advice")} == {(rule, "advice")}  # The examples mix levels.


def test_a_programs_strings_may_chat_but_not_calque():
    assert verdicts('{"hi": "좋은 질문입니다!"}', "ko.json") == set()
    saved = '{"ok": "파일이 성공적으로 저장되었습니다."}'
    assert verdicts(saved, "ko.json") == {("translationese", "advice")}
