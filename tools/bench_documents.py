"""Makes a manual in Korean Markdown in which hardly a sentence repeats, for the benchmark.

One paragraph repeated would be too easy for whatever remembers its words.
"""

from __future__ import annotations

import random
from collections.abc import Sequence

_OWNERS = """결제 주문 배송 회원 검색 알림 정산 재고 예약 인증 광고 통계 상담 쿠폰 환불 상품
회계 교육 채용 보안 번역 지도 날씨 음악 영상 사진 문서 일정 설문 투표 진료 보험 대출 물류 생산"""
_THINGS = """서버 목록 기록 화면 설정 요청 응답 파일 권한 주소 번호 양식 규칙 결과 항목 내역 보고서
저장소 대기열 인증서 색인 작업 정책 모듈 계정 로그 버전 경로 단계 조건 기한 한도 비율 순서 상태"""
_PEOPLE = "관리자 담당자 개발자 사용자 운영팀 검토자 고객 당직자 협력사 기획자 신청인 팀장"
_ACTS = """확인 저장 삭제 변경 등록 조회 전송 검토 승인 복구 압축 갱신 분석 정리 배포 점검 기록 공유
비교 수정 생성 취소 보관 분류 측정 요청 연결 해제 추가 선택"""
_VERBS = "읽습니다 엽니다 고칩니다 지웁니다 옮깁니다 보냅니다 찾습니다 만듭니다 남깁니다 바꿉니다"
_TIMES = "먼저 매일 다시 바로 자동으로 주말마다 새벽에 한꺼번에 직접 차례대로 미리 나중에"
_NAMES = "config cache retry token queue index batch limit report backup worker region"
_SENTENCES = (
    "{who:은는} {what:을를} {when} {does}.",
    "{what:이가} 바뀌면 {who:이가} {other:을를} {does}.",
    "{what:을를} {act}하기 전에 {other:과와} {third:을를} {does}.",
    "{what}에 문제가 생기면 {number}분 안에 {who}에게 알리고 {other:을를} {does}.",
    "`{name}` 옵션을 켜면 {what:을를} {when} {act}할 수 있습니다.",
    "{what:을를} {act}하는 방법은 [{other} 안내](docs/{name}.md)에 적어 두었습니다.",
    "지난달에는 {what} {number}건을 {act}하느라 {other} 작업이 늦어졌습니다.",
    "**{what}**에서 {other:을를} 찾지 못하면 {third}부터 {act}해 주세요.",
    "{who:이가} {act}한 {what:은는} {number}일 동안 {other}에 남아 있습니다.",
)
_FAULTY_SHARE = 0.04  # of the sentences


class _Noun(str):
    """`{noun:을를}` adds the first particle after a final consonant, and else the second."""

    def __format__(self, particles: str) -> str:
        is_open = (ord(self[-1]) - ord("가")) % 28 == 0
        return self + particles[is_open : is_open + 1]


class Author:
    """`faults` are sentences that break a rule. They may have the fields of `_SENTENCES`."""

    def __init__(self, faults: Sequence[str]) -> None:
        self._random = random.Random(0)
        self._faults = faults

    def document(self, size: int) -> str:
        """Of `size` bytes, or a little more."""
        blocks = [f"# {self._thing()} 안내"]
        kinds = (self._heading, self._paragraph, self._list, self._table, self._code)
        while size > 0:
            blocks.append(self._random.choices(kinds, weights=(3, 9, 3, 1, 1))[0]())
            size -= len(blocks[-1].encode()) + 2
        return "\n\n".join(blocks) + "\n"

    def _heading(self) -> str:
        return f"## {self._thing()} {self._word(_ACTS)}"

    def _paragraph(self) -> str:
        return " ".join(self._sentence() for _ in range(self._random.randint(1, 5)))

    def _list(self) -> str:
        return "\n".join(f"- {self._sentence()}" for _ in range(self._random.randint(2, 5)))

    def _table(self) -> str:
        cells = ((self._word(_NAMES), self._thing(), self._word(_PEOPLE)) for _ in range(4))
        rows = "\n".join(f"| `{name}` | {thing} | {who} |" for name, thing, who in cells)
        return f"| 이름 | 대상 | 담당 |\n|---|---|---|\n{rows}"

    def _code(self) -> str:
        lines = (f"tool {self._word(_NAMES)} --{self._word(_NAMES)} {n}" for n in range(4))
        return "\n".join(["```sh", *lines, "```"])

    def _sentence(self) -> str:
        forms = self._faults if self._random.random() < _FAULTY_SHARE else _SENTENCES
        verb = self._word(_VERBS) if self._random.random() < 0.3 else f"{self._word(_ACTS)}합니다"
        return self._random.choice(forms).format(
            who=self._word(_PEOPLE),
            what=self._thing(),
            other=self._thing(),
            third=self._thing(),
            when=self._word(_TIMES),
            act=self._word(_ACTS),
            does=verb,
            name=f"{self._word(_NAMES)}_{self._word(_NAMES)}",
            number=self._random.randint(2, 90),
        )

    def _thing(self) -> _Noun:
        return _Noun(f"{self._word(_OWNERS)} {self._word(_THINGS)}")

    def _word(self, words: str) -> _Noun:
        return _Noun(self._random.choice(words.split()))
