"""Prepares Pygments' lexers: makes them quick to start, and corrects them where they lose text."""

from __future__ import annotations

import re
from functools import cache

from pygments import lexers
from pygments.lexer import Lexer, RegexLexer, bygroups, this, using
from pygments.token import Comment, Keyword, Name, Other, String, Text

from .stray_text import MARKUP_TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_SHORT_STRING = r"""(["'])(?>(?!\1)[^\\\n]|\\.)*+\1""", String
_LONG_STRING = r'(?s)(?:~[sS])?""".*?"""+', String
_REGEX = r"/(?![\s/*])(?>[^/\\\n]++|\\.)++/"
_HEREDOC = (
    r"""(<<-?[ \t]*+(['"]?)\\?(\w++)\2)(.*+\n)((?s:.*?))(^[ \t]*+\3[ \t)]*+$)""",
    bygroups(Text, None, None, using(this), String.Heredoc, Text),  # type: ignore[no-untyped-call]
)

# By language and state, the rules that are tried before the lexer's own.
_CORRECTIONS: dict[tuple[str, str], list[Any]] = {
    ("javascript", "root"): [
        (MARKUP_TEXT, Other.Markup),
        (rf"{_REGEX}(?=[a-z]*+\.(?:test|exec)\()", String.Regex),
        _SHORT_STRING,
        (r"""</[\w.]*+>|["']""", Text),  # neither starts a literal
    ],
    ("javascript", "slashstartsregex"): [
        (MARKUP_TEXT, Other.Markup, "#pop"),
        (r"/>(?![^\n<]*/)", Text, "#pop"),
    ],
    ("javascript", "interp-inside"): [(r"\{", Text, "#push")],
    ("php", "root"): [
        (MARKUP_TEXT, Other.Markup),
        (r"<!--.*?-->|(?<!\S)//[^\n]*+", Comment),
        (r"[^<>/]++|[>/]", Text),
    ],
    ("php", "php"): [(r"(?:#(?!\[)|//)[^\n]*?(?=\?>|\n)", Comment), ("=(?=<<<)", Text)],
    ("bash", "basic"): [_HEREDOC, (r"<<+|`|(?<=[^\W\d])'(?=[^\W\d])", Text)],
    ("cpp", "whitespace"): [(r"^[ \t]*+#[ \t]*+if[ \t]++0\b", Text)],  # code, though unused
    ("elixir", "root"): [_LONG_STRING],
    ("groovy", "base"): [(r"(?:(?<=[\w)\]])|(?<=[\w)\]] ))/(?![/*])", Text)],  # a division
    ("kotlin", "root"): [_LONG_STRING],
    ("kotlin", "interpolation"): [_SHORT_STRING],
    ("lua", "base"): [(r"[({,](?=\[)", Text)],
    ("perl", "root"): [("__END__", Text)],
    ("sql", "root"): [  # as MySQL writes them
        (r"#\s.*", Comment),
        (r"'(?>[^'\\]++|\\'(?=\w)|\\)*+'", String),
        (r"`[^`\n]*+`", Name),
    ],
    ("swift", "root"): [
        (r'(?s)(#*+)("""|(?<=#)").*?\2\1', String),
        (rf"(?<=[=(:] ){_REGEX}", String.Regex),
    ],
    ("terraform", "root"): [_HEREDOC],
}
_LETTER_TABLE = re.compile(
    r"[^\x00-\xff](?:-?[^\x00-\xff]){30,}"
)  # lexers get only Latin-1 letters


@cache
def lexer_for(language: str) -> Lexer:
    name = next(name for name, entry in lexers.LEXERS.items() if language in entry[2])
    lexer = getattr(lexers, name)
    if issubclass(lexer, RegexLexer) and not hasattr(lexer, "token_variants"):
        states = {
            state: [*_CORRECTIONS.get((language, state), []), *_lighter(rules)]
            for state, rules in lexer.get_tokendefs().items()
        }
        lexer = type(name, (lexer,), {"tokens": states})
    ready: Lexer = lexer(unicodelevel="none")  # C#'s own way to do without letter tables
    return ready


def _lighter(rules: list[Any]) -> Iterator[Any]:
    """Without what is slow to compile and only tells names apart: word lists and letter tables."""
    for rule in rules:
        if type(rule) is not tuple:  # it refers to another state
            yield rule
        elif isinstance(rule[0], str):
            yield _LETTER_TABLE.sub("\u0100", rule[0]), *rule[1:]
        elif len(rule) > 2 or not (rule[1] in Keyword or rule[1] in Name):
            yield rule
