"""Tells a note from a quotation. Both stand after `>`, but a note is the author's own text."""

from unicodedata import normalize

from .file_names import names
from .lazy_patterns import lazy

# A label must have one of these words, because a speaker's name is set off in the same way.
_LABEL_WORDS = names(
    "attention background caution caveat danger deprecated disclaimer example goal hint important "
    "info information nb note notes notice prerequisite prerequisites purpose remark reminder "
    "scope status summary tip tips tl;dr tldr todo update warning "
    "achtig achtung anmerkung beachte beispiel bemerkig bemerkung byspiu hinweis hiwiis hiwys "
    "merke obacht tipp vorsicht warnig warnung wichtig zusammenfassung "
    "개요 결론 경고 공지 교훈 권장 꿀팁 노트 도움말 메모 목적 목표 배경 범위 보안 보충 비고 사항 "
    "상태 설명 안내 알림 알아두기 업데이트 예 예시 예제 요약 원칙 위험 유의 유의사항 유의점 정보 "
    "정의 정정 제한 조건 주 주의 주의사항 주의점 중요 참고 참고로 참고사항 참조 추가 팁 필독 필수 "
    "한계 핵심 힌트 역주 주의할 참고할 참고하세요 주의하세요 알아두세요 know"
)
_SIGNS = tuple(
    "※ℹ‼⚠⛔❗❕❓❌✅✔💡📌📍📝📢📣📘📖📚🔔🔥🔒🔍🔑🚨🚧🚫🚀🎯👉⚡⭕"
)  # not stars or faces
_LONGEST_OPENING = 160  # characters, with room for decomposed letters
_OPENING = lazy(r"(?>\s*+>[ \t]*+\n)*+\s*+>[ \t]*+(?:#++ )?(?P<words>[^\s>].*)")
_LABEL = lazy(
    r"\[!(?!(?i:quote|cite)\])[-\w|]++\](?![(\[])|:[a-z_]++:"
    r"|(?:[*_]++|\[|【|\(|<(?:b|strong)>)++(?P<marked>[^][*_<)】]{1,40})"
    r"(?:(?<=[:：])|[*_<]++(?!\w)|[])】](?![(\[]))"
    r"|(?P<bare>[\w;]++(?: \w++)?)(?: ?[:：)]|(?<=\w\w) ?!| [-–—] |\s*$)"
)


def is_note(text: str, start: int) -> bool:
    """Whether the block whose `>` is at `start` begins with a sign, such as ⚠️, or with a label."""
    opening = _OPENING.match(normalize("NFC", text[start : start + _LONGEST_OPENING]))
    if not opening:
        return False
    if opening["words"].lstrip("*_").startswith(_SIGNS):
        return True
    label = _LABEL.match(opening["words"])
    if not label or not label.lastgroup:
        return bool(label)
    words = label[label.lastgroup].lower().replace("(", " ").split()
    return len(words) <= 4 and any(word.strip(":：!.") in _LABEL_WORDS for word in words)
