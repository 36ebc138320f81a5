"""Finds text that stands in source code without quotes: in JSX, shell words, unknown syntax."""

from .block_kinds import BARE, STRING
from .draft import Draft
from .inline import Style
from .inline_html import CODE, PHRASING
from .inline_strings import ESCAPED
from .lazy_patterns import lazy

_BARE_STYLE = Style(ESCAPED.marks, BARE)
_WORDS = r"""(?>[^\n<>{}\[\]=;|&"`$]++|\$\{?\w+\}?)++"""
_STRETCH = lazy(rf'"(?P<quoted>(?>\\.|[^"\n])*+)"|`[^`\n]*+`|{_WORDS}')
_NON_ASCII_WORD = lazy(r"(?<!\w)[0-9A-Za-z_]*+[^\W\x00-\x7f]\w*+")
_TWO_WORDS = lazy(r"[^\W\x00-\x7f][.!?]? ++[^\W\x00-\x7f]")
_INSET = rf"\{{[\w. ]*+\}}|</?(?:{'|'.join(sorted(PHRASING | CODE))})\b[^<>{{}}]*+>"
_CODE = (
    r"""(?<!:)//|/\*|[(=,:?\[+] ?["'`]|;[ \t]*+\n| = |\) \{\s|&&|\b(?:function|return|else|from) """
)

# JSX text: what follows a tag or a `}`, has a non-ASCII letter or ends an element, and is not code.
MARKUP_TEXT = (
    r"""(?<=[>}])(?<![-=]>)(?:(?!\s*+["'`)#]|(?<=[\s>]>) )"""
    rf"(?=(?>[\0-;=?-z|~]++|(?!</)(?:{_INSET})){{0,30}}+(?:</|[^\0-~]))"
    rf"(?>(?>&#?\w++;|(?!{_CODE})[^<>{{}}])++|{_INSET}){{1,30}}(?=[<{{])"
    r"|(?<=>)[^<>{}\n]++(?=</))"
)


def read(draft: Draft, start: int, end: int, single_words: bool) -> None:
    """Read phrases with non-ASCII letters. In most languages a single such word is a name."""
    for stretch in _STRETCH.finditer(draft.text, start, end):
        if stretch[0].isascii() or (stretch[0][0] == "`" and not single_words):
            continue
        if stretch["quoted"]:  # in a macro or an attribute, which a lexer leaves whole
            draft.add(*stretch.span("quoted"), STRING, ESCAPED)
        elif (word := _NON_ASCII_WORD.search(stretch[0])) and (
            single_words or _TWO_WORDS.search(stretch[0])
        ):
            draft.add(stretch.start() + word.start(), stretch.end(), STRING, _BARE_STYLE)
