"""Finds text that stands in source code without quotes: in JSX, shell words, unknown syntax."""

from __future__ import annotations

from .inline_html import CODE, HTML, PHRASING
from .inline_strings import ESCAPED
from .kinds import STRING
from .searching import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .draft import Draft

_STRETCH = lazy(r"""(?:[^\n<>{}\[\]=;|&"`$]++|\$\{?\w+\}?)++""")
_NON_ASCII_WORD = lazy(r"(?<!\w)[0-9A-Za-z_]*+[^\W\x00-\x7f]\w*+")
_TWO_WORDS = lazy(r"[^\W\x00-\x7f][.!?]? ++[^\W\x00-\x7f]")
_INLINE_TAG = rf"</?(?:{'|'.join(sorted(PHRASING | CODE))})\b[^<>{{}}]*+>"
_MARKUP_TEXT = lazy(rf"(?:[^<>{{}}]++|\{{[\w. ]*+\}}|{_INLINE_TAG})*+")
_LOOKS_LIKE_CODE = lazy(r"""(?<!:)//|/\*|[(=,:?\[+] ?["'`]|^\s*["'`)]|;\s*\n|^\s*#| = |&&""")
_TAG_OR_ENTITY = lazy(r"<[^<>]*+>|&#?\w++;")


def read(draft: Draft, start: int, end: int, single_words: bool) -> None:
    """Read phrases with non-ASCII letters. In most languages a single such word is a name."""
    text = draft.text
    for stretch in _STRETCH.finditer(text, start, end):
        if stretch[0].isascii() or not (single_words or _TWO_WORDS.search(stretch[0])):
            continue
        if word := _NON_ASCII_WORD.search(stretch[0]):
            draft.add(stretch.start() + word.start(), stretch.end(), STRING, ESCAPED)


def markup_text_end(text: str, at: int, end: int) -> tuple[int, bool]:
    """How far text could run after the `>` or `}` at `at`, and whether it is the text of JSX."""
    found = _MARKUP_TEXT.match(text, at + 1, end)
    stop = found.end() if found else at + 1
    body = text[at + 1 : stop]
    before_closing_tag = text.startswith("</", stop) or "</" in body
    if text[at - 1 : at + 1] in ("=>", "->") or (body.isascii() and not before_closing_tag):
        return stop, False
    if text[at] == ">" and text.startswith("</", stop) and "\n" not in body:
        return stop, True
    is_enclosed = before_closing_tag or text.startswith(("<", "{"), stop)
    return stop, is_enclosed and not _LOOKS_LIKE_CODE.search(_TAG_OR_ENTITY.sub("x", body))


def add_markup_text(draft: Draft, start: int, end: int) -> None:
    draft.add(start, end, STRING, HTML)
