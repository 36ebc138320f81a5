"""Tells a note from a quotation. Both stand after `>`, but a note is the author's own text."""

from unicodedata import normalize

from .file_names import names
from .lazy_patterns import lazy

LABEL_WORDS = names(
    "alert attention background callout caution caveat danger deprecated disclaimer example goal "
    "highlight hint important info information nb note notes notice prerequisite prerequisites "
    "purpose remark reminder scope status summary tip tips tl;dr tldr todo update warning "
    "achtig achtung anmerkung beachte beispiel bemerkig bemerkung byspiu hinweis hiwiis hiwys "
    "merke obacht tipp vorsicht warnig warnung wichtig zusammenfassung "
    "개요 결론 경고 공지 교훈 권장 꿀팁 노트 도움말 메모 목적 목표 배경 범위 보안 보충 비고 사항 "
    "설명 안내 알림 알아두기 업데이트 역주 예 예시 예제 요약 원칙 위험 유의 유의사항 유의점 정보 "
    "정정 제한 조건 주 주의 주의사항 주의점 중요 참고 참고로 참고사항 참조 추가 팁 필독 필수 "
    "한계 핵심 힌트"
)
_REACH = 1000  # characters at each end of the block
_MARK = lazy(
    r"[\s*_]*+(?:[※ℹ‼⚠❗❕✅❌⛔☝✏💡📌📍📝📢📘🔔🔍🚨🚧🚫🛑👉]|\[!(?!(?i:quote|cite)\])[-\w|]++\](?![(\[])"
    r"|:(?:warning|bulb|memo|pushpin|information_source|\w*exclamation\w*|\w*check_mark):)"
)
_OPENING = lazy(
    r"(?>\s*+>[ \t]*+\n)*+\s*+>[ \t]*+(?:#++ )?(?:!\[[^]]*+\]\([^)]*+\)|<img [^>]*+>)?(.*)"
)
_LABEL = lazy(
    r"(?:[^\w!-~“‘„«»「『【]|:\w++:)*+"  # a sign that does not make a note by itself
    r"(?:(?:\*\*|__|<(?:b|strong)>)[*_]?(?P<heading>[^*<:：]{1,40}?)"
    r"(?:[:：][*_<]|(?:[*_]++|</\w++>) ?[:：])(?!\S*+ [\"“「『])"
    r"|(?:[*_]++|\[|【|\(|<(?:b|strong)>)++(?P<marked>[^][*_<)】]{1,40})"
    r"(?:(?<=[:：])|[*_<]++(?!\w)|[])】](?![(\[]))"
    r"|(?!예!)(?P<bare>[\w;]++(?: \w++)?)(?: ?[:：!)]| [-–—] |\s*$))"
)
_SPEAKER = lazy(
    r"^(?:[김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남]\w[^\W점법항일값적]"
    r"|(?:[A-Z][a-zà-ÿ]*+[-. ]*+){1,3}|나|저|문|답)$|^@|^제 ?[0-9]++ ?조"
    r"|(?:님|씨|교수|박사|대표|기자|작가|[팀부과사회]장|선생|학생|고객|면접관|상담원|엄마|아빠|친구"
    r"|(?:사용|개발|진행|사회|지원|관리|질문|화)자|리뷰어|질문|답변|응답|모델|봇|클로드|AI|GPT|PM"
    r"|메시지|출력|로그|프롬프트|원문|인용|후기|리뷰|user|assistant|message)[ 0-9]*+$|^[QA][0-9]++$"
)
_ATTRIBUTION = lazy(r"(?m)^[ \t>*_]*+(?:[—–―]|--(?!-)|<cite|출처)")
_JEKYLL_CLASSES = lazy(r"(?m)^[ \t]*+\{:(.*)\}[ \t]*+$")
_WORD = lazy(r"[\w;]+")


def is_note(text: str, start: int, end: int) -> bool:
    """Whether the block has the sign, the label or the Jekyll class of a note."""
    head = normalize("NFC", text[start : min(end, start + _REACH)])
    tail = normalize("NFC", text[max(start, end - _REACH) : end])
    above = text[max(0, start - _REACH) : start].rpartition("\n")[0].rpartition("\n")[2]
    below = text[end : end + _REACH].partition("\n")[0]
    around = f"{above}\n{tail}{below}"
    if "{:" in around and _has_label_word(" ".join(_JEKYLL_CLASSES.findall(around))):
        return True
    opening = _OPENING.match(head)
    if not opening or _MARK.match(opening[1]):
        return bool(opening)
    label = _LABEL.match(opening[1])
    words = label[label.lastgroup or 0].partition("(")[0].strip() if label else ""
    if len(words.split()) <= 4 and _has_label_word(words):
        return True
    # In technical writing a bold label with a colon is nearly always the author's.
    return bool(label and label["heading"]) and not (
        _SPEAKER.search(words) or _ATTRIBUTION.search(tail) or head.count(f"*{words}:") > 1
    )


def _has_label_word(words: str) -> bool:
    return not LABEL_WORDS.isdisjoint(_WORD.findall(words.lower()))
