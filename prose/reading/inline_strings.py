"""What a string literal holds besides words: escapes, interpolations and format fields."""

from . import inline_html
from .block_kinds import OBJECT
from .inline import Inline, Style, code_span, emphasis, url
from .lazy_patterns import lazy

_NUMERIC_ESCAPE = lazy(
    r"\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})"
    r"|\\(?:u([0-9a-fA-F]{4})|[ux]\{([0-9a-fA-F]{1,6})\}|U([0-9a-fA-F]{8})|x([0-9a-fA-F]{2}))"
)
_ESCAPED_RANGE = lazy(r"\\\\u[0-9a-fA-F]{4}-\\\\u[0-9a-fA-F]{4}")
_ESCAPED_CODE = lazy(r"\\`[^`\n]*\\`")
_LETTER_ESCAPES = {"n": "\n", "r": "\n", "t": " ", "f": " ", "b": ""}
_BRACED = r"\{(?>[^{}\n]++|\{[^{}\n]*+\}){0,20}+\}"
_SWIFT_INTERPOLATION = lazy(r"\\\((?>[^()\n]++|\([^()\n]*+\)){0,20}+\)")
_CODE_AFTER_BACKSLASH = {"\\": _ESCAPED_RANGE, "`": _ESCAPED_CODE, "(": _SWIFT_INTERPOLATION}
_VARIABLE = lazy(rf"\$(?:{_BRACED}|\([^()\n]*+\)|[A-Za-z_][A-Za-z0-9_]*+|[0-9](?![0-9,.]))")
_FIELD = lazy(_BRACED)
_STRING_OR_PHRASE = lazy(r"""["'{]|[^\x00-\x7f] +[^\x00-\x7f]""")
_PERCENT_FIELD = lazy(r"%(?:\(\w+\)|[0-9]+\$)?[-+#0]?[0-9]*+(?:\.[0-9]+)?l{0,2}[sdifrvxq@]")


def decode_escape(text: str, at: int) -> tuple[str, int] | None:
    """What the backslash at `at` stands for, and where the escape ends."""
    following = text[at + 1 : at + 2]
    if following in _LETTER_ESCAPES:
        return _LETTER_ESCAPES[following], at + 2
    if not following.isalnum():
        return None if following in "\n" else (following, at + 2)
    number = _NUMERIC_ESCAPE.match(text, at)
    if not number:
        return None
    code = int(number[number.lastindex or 0], 16)
    if number[1]:
        code = 0x10000 + ((int(number[1], 16) & 0x3FF) << 10) + (code & 0x3FF)
    is_character = code < 0xD800 or 0xDFFF < code <= 0x10FFFF
    return (chr(code) if is_character else "\ufffd"), number.end()


def _escape(inline: Inline, at: int) -> int:
    text = inline.text
    pattern = _CODE_AFTER_BACKSLASH.get(text[at + 1])
    if pattern and (code := pattern.match(text, at)):
        return inline.replace(at, code.end(), OBJECT)
    decoded = decode_escape(text, at)
    return inline.replace(at, decoded[1], decoded[0]) if decoded else at + 1


def _variable(inline: Inline, at: int) -> int:
    variable = _VARIABLE.match(inline.text, at)
    if not variable or _holds_prose(variable[0]):
        return at + 1
    return inline.replace(at, variable.end(), OBJECT)


def _field(inline: Inline, at: int) -> int:
    field = _FIELD.match(inline.text, at)
    if not field or _holds_prose(field[0]):
        return at + 1
    is_ruby = inline.text[at - 1] == "#" and at > inline.rewrite.done
    return inline.replace(at - is_ruby, field.end(), OBJECT)


def _holds_prose(field: str) -> bool:
    """As the plural forms of a message do, or a default value. A lone word is a name."""
    return not field.isascii() and bool(_STRING_OR_PHRASE.search(field, 2))


def _percent_field(inline: Inline, at: int) -> int:
    field = _PERCENT_FIELD.match(inline.text, at)
    return inline.replace(at, field.end(), OBJECT) if field else at + 1


VERBATIM = Style(
    {
        "$": _variable,
        "{": _field,
        "%": _percent_field,
        "`": code_span,
        "**": emphasis,
        "<": inline_html.tag,
        "&": inline_html.entity,
        "://": url,
    }
)
ESCAPED = Style({**VERBATIM.marks, "\\": _escape})
