"""Finds text that stands in source code without quotes: in JSX, shell words, unknown syntax."""

from __future__ import annotations

from .block_kinds import STRING
from .inline_html import CODE, PHRASING
from .inline_strings import ESCAPED
from .lazy_patterns import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .draft import Draft

_STRETCH = lazy(r"""(?>[^\n<>{}\[\]=;|&"`$]++|\$\{?\w+\}?)++""")
_NON_ASCII_WORD = lazy(r"(?<!\w)[0-9A-Za-z_]*+[^\W\x00-\x7f]\w*+")
_TWO_WORDS = lazy(r"[^\W\x00-\x7f][.!?]? ++[^\W\x00-\x7f]")
_INLINE_TAG = rf"</?(?:{'|'.join(sorted(PHRASING | CODE))})\b[^<>{{}}]*+>"
_MARKUP_TEXT = lazy(rf"(?>[^<>{{}}]++|\{{[\w. ]*+\}}|{_INLINE_TAG}){{1,30}}+")
_LOOKS_LIKE_CODE = lazy(
    r"""(?<!:)//|/\*|[(=,:?\[+] ?["'`]|^\s*+["'`)#]|;[ \t]*+\n| = |&&|\b(?:function|return|else) """
)
_TAG_OR_ENTITY = lazy(r"<[^<>]*+>|&#?\w++;")


def read(draft: Draft, start: int, end: int, single_words: bool) -> None:
    """Read phrases with non-ASCII letters. In most languages a single such word is a name."""
    text = draft.text
    for stretch in _STRETCH.finditer(text, start, end):
        if stretch[0].isascii() or not (single_words or _TWO_WORDS.search(stretch[0])):
            continue
        if word := _NON_ASCII_WORD.search(stretch[0]):
            draft.add(stretch.start() + word.start(), stretch.end(), STRING, ESCAPED)


def markup_text_end(text: str, at: int, end: int) -> int:
    """The end of the JSX text that follows the `>` or `}` at `at`, or -1 if code follows."""
    found = _MARKUP_TEXT.match(text, at + 1, end)
    if not found or text[at - 1 : at + 1] in ("=>", "->"):
        return -1
    body, stop = found[0], found.end()
    precedes_closing_tag = text.startswith("</", stop)
    if body.isascii() and not precedes_closing_tag:
        return -1
    if precedes_closing_tag and text[at] == ">" and "\n" not in body and "<" not in body:
        return stop
    is_enclosed = text.startswith(("<", "{"), stop) or "</" in body
    return (
        stop if is_enclosed and not _LOOKS_LIKE_CODE.search(_TAG_OR_ENTITY.sub("x", body)) else -1
    )
