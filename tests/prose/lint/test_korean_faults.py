import unicodedata

import pytest
from linting import findings, rules_in, write_rules

from sprag.errors import SpragError
from sprag.prose.lint.fixing import apply_fixes
from sprag.prose.lint.particles import with_particle

KOREAN = "설정 파일을 먼저 읽고 나서 서버를 시작합니다."
ERRORS = {
    "broken-character": [
        "주문 내역을 저장했\ufffd\ufffd\ufffd니다.",
        "설정을 \ufffd\ufffd장했습니다.",
        "설정을 \ufffd 번 저장했습니다.",
        "설정을 " + "저장".encode("cp949").decode("latin-1") * 2 + " 뒤 닫습니다.",
        "설정을 " + "한글".encode().decode("cp1252") + " 뒤 닫습니다.",
        "설정을 저ㅈ장했습니다.",
        "기본\uab80입니다.",
    ],
    "odd-syllable": ["이 폴더는 팀과 겷유합니다.", "파일읅 확인합니다."],
    "stutter": [
        "배포 영역 영역 영역 영역 순서를 정리했습니다.",
        "다음 영역 배포 영역 영역 확인 영역 영역 영역 완료했습니다.",
        "배포 영역 영역 영역 영역 영역 완료 영역 영역.",
        "배포 영역 영역 영역 영역\n\n영역 이름은 그대로입니다.",
        "배포 영역, 영역, 영역, 영역, 영역, 영역, 영역, 완료입니다.",
        "값을 확인확인확인확인합니다.",
        "먼저 읽고 쓰고 읽고 쓰고 읽고 쓰고 읽고 쓰고 닫습니다.",
    ],
    "foreign-script": [
        f"調べ終わりました。順番にお答えします。\n\n{KOREAN}",
        f"我已经检查了配置文件。\n\n{KOREAN}",
        f"Я проверил файл.\n\n{KOREAN}",
        "수정 內容은 다음과 같습니다.",
        "설정 файл을 저장했습니다.",
        "설정 ไฟล์을 저장했습니다.",
        "설정 ملف 하나를 저장했습니다.",
        "서버 の 설정입니다.",
    ],
}
CLEAN = [
    "하나 하나 확인하고 조금 조금 고칩니다.",
    "| 가 | 나 | 다 | 라 |\n|-|-|-|-|\n| 없음 | 없음 | 없음 | 없음 |",
    "- 완료\n- 완료\n- 완료\n- 완료\n- 완료",
    "하나 둘 하나 둘 하나 둘 하나 둘 걷는다.",
    "다섯 번 돌린 결과는 통과, 통과, 통과, 통과, 실패였습니다.",
    "동전은 앞 앞 앞 앞 뒤 순서로 나왔다.",
    "재시도 기록은 실패 → 실패 → 실패 → 실패 → 성공입니다.",
    "마법사에서 다음, 다음, 다음, 다음, 마침을 누른다.",
    "3 곱하기 3 곱하기 3 곱하기 3 곱하기 3을 계산한다.",
    "첫 배포라서 설렜고 로그를 보니 섬찟했다.",
    "메모리를 다 써버린 작업의 퍼센타일과 데이타입을 본다. 푸쉬킨의 시를 읽는다.",
    "지역활동과 방역활동은 몇몇 일 때문에 올가을께 끝내노라 했다.",
    "재시도 횟수가 몇일 때 빠른가? 김길수가 없으면 모른다. 짓궂이 웃는다.",
    "어느 값이 더 큰가? 티브이 앞에서 너그러이 웃는다.",
    "쿠폰 수정가 12,000원, 시설 관리과 직원, 영업2과의 실적",
    "정다을 님이 UP을 누르고 POSTECH을 찾고 와이파이 6를 켠다.",
    "고맙습니다ㅎㅎ 내일 봐요ㅠㅠ",
    "받침 ㄹ은 어미 ㄴ다 앞에서 빠진다.",
    "지연은 5μs이고 α와 β를 쓴다.",
    "한국어 / Русский / ไทย / English",
    f"## 日本語\n\n設定を確認しました。\n\n## 한국어\n\n{KOREAN}",
    "가을 마을에 있는 아이 사과 효과 나은 평가 전문가 경로 차이 어버이 들를 곳",
    "GET과 ZIP이 MAC은 FILE을 APP을 S3를 PR를 PR을 Python 3를 쓴다.",
    "종로 3가 근처에서 1/3을 냈고 2/3를 남겼다.",
    "서버을(를) 고른다.",
    "선생님들께 필수 없이 갈수록 돼지고기가 되도록 한다.",
    '"됬다"는 쓰지 않는다.',
]
FIXES = {
    "서버을 켜고 설정를 저장합니다.": "서버를 켜고 설정을 저장합니다.",
    "API을 부르면 JSON가 옵니다.": "API를 부르면 JSON이 옵니다.",
    "값 3를 파일으로 보내고 URL으로는 안 보냅니다.": "값 3을 파일로 보내고 URL로는 안 보냅니다.",
    "메시지을 옵션와 함께 보냅니다.": "메시지를 옵션과 함께 보냅니다.",
    "완료됬고 누르면 되요.": "완료됐고 누르면 돼요.",
    "몇일 뒤에 확인할께요.": "며칠 뒤에 확인할게요.",
    "토큰를 넣은 역활의 댓가로": "토큰을 넣은 역할의 대가로",
    "몇일까지 옮길수 있다.": "며칠까지 옮길 수 있다.",
    "에러메세지입니다. 데이타베이스에 캐쉬한다.": "에러메시지입니다. 데이터베이스에 캐시한다.",
    "지금 사용할수 있습니다.": "지금 사용할 수 있습니다.",
    "네트웍을 거쳐 로보트가 메세지를 받습니다.": "네트워크를 거쳐 로봇이 메시지를 받습니다.",
}


def levels(text, filename="doc.md"):
    return {(finding.rule, finding.level) for finding in findings(text, filename)}


@pytest.mark.parametrize(("rule", "text"), [(r, t) for r, texts in ERRORS.items() for t in texts])
def test_corruption_is_an_error(rule, text):
    assert (rule, "error") in levels(text)


@pytest.mark.parametrize("text", CLEAN)
def test_look_alikes_are_left_alone(text):
    ours = {*ERRORS, "particle", "misspelling"}
    assert rules_in(text) & ours == set()


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("text", FIXES)
def test_a_fix_gives_the_right_sentence(text, form):
    saved = unicodedata.normalize(form, text)
    assert apply_fixes(saved, findings(saved)) == unicodedata.normalize(form, FIXES[text])


@pytest.mark.parametrize(
    ("rule", "text", "filename"),
    [
        ("odd-syllable", "결꽈를 보냅늬다.", "a.md"),
        ("foreign-script", "| 항목 | 상태 |\n|---|---|\n| 캐시 | 손실 無 |", "a.md"),
        ("misspelling", "컨텐츠 디렉토리에 캐쉬합니다.", "a.md"),
        ("detached-particle", "timeout 을 바꿉니다.", "a.md"),
        ("placeholder-particle", '{"deleted": "{name}를 삭제했습니다."}', "a.json"),
        ("placeholder-particle", 'print(f"{name}를 삭제했습니다.")', "a.py"),
    ],
)
def test_what_is_not_certain_is_advice(rule, text, filename):
    assert levels(text, filename) == {(rule, "advice")}


def test_a_misspelling_of_either_of_two_words_has_no_fix():
    (found,) = findings("선배가 리액트를 가르켜 주었다.")
    assert (found.rule, found.level, found.replacement) == ("misspelling", "error", None)


def test_a_translation_file_may_hold_other_languages():
    text = f'{{"ko": "{KOREAN}", "ja": "確認しました。", "ru": "Файл сохранён."}}'
    assert rules_in(text, "messages.json") == set()


def test_detached_particles_do_not_flood():
    assert len(findings("\n\n".join(f"`file{n}` 을 엽니다." for n in range(20)))) == 3


def test_the_advice_names_the_right_word():
    assert "`서버를`" in findings("서버을 켭니다.")[0].remedy


@pytest.mark.parametrize(
    ("word", "particle", "expected"),
    [
        ("서버", "으로는", "서버로는"),
        ("파일", "으로", "파일로"),
        ("설정", "였다", "설정이었다"),
        ("JSON", "라는", "JSON이라는"),
        ("8080", "를", "8080을"),
        ("cache", "에서", "cache에서"),
        ("GET", "를", None),
        ("", "를", None),
    ],
)
def test_the_particle_follows_the_word(word, particle, expected):
    assert with_particle(word, particle) == expected


@pytest.mark.parametrize(
    ("check", "problem"),
    [
        ('kind = "rare"\nletters = "a-z"\ntable = "../x.tsv"', "beside lint.toml"),
        ('kind = "spelling"\nwords = { a = "b" }', "cannot contain 'a'"),
    ],
)
def test_a_bad_check_is_refused(tmp_path, check, problem):
    with pytest.raises(SpragError, match=problem):
        write_rules(tmp_path, f'[rules.a]\nsummary="s"\nadvice="a"\n[[rules.a.checks]]\n{check}')
