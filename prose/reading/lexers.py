"""Prepares Pygments' lexers: makes them quick to start, and corrects them where they lose text."""

import re
from collections.abc import Iterator
from functools import cache

from pygments import lexers
from pygments.lexer import Lexer, RegexLexer, bygroups, this, using
from pygments.token import Comment, Keyword, Name, Other, String, Text

from .file_names import names
from .languages import JAVASCRIPT, TYPESCRIPT
from .stray_text import MARKUP_TEXT

_SHORT_STRING = r"""(["'])(?>(?!\1)[^\\\n]|\\.)*+\1""", String
_LONG_STRING = r'(?s)(?:~[sS])?""".*?"""+', String
_REGEX = r"/(?![\s/*])(?>[^/\\\n]++|\\.)++/"
_HEREDOC = (
    r"""(<<-?[ \t]*+(['"]?)\\?(\w++)\2)(.*+\n)((?s:.*?))(^[ \t]*+\3[ \t)]*+$)""",
    bygroups(Text, None, None, using(this), String.Heredoc, Text),  # type: ignore[no-untyped-call]
)
_SUBSTITUTION = (  # its replacement is read as stray text
    r"(s([/!|#@%])(?>\\.|(?!\2).)*+\2)((?>\\.|(?!\2).)*+)(\2)",
    bygroups(String.Regex, None, Text, String.Regex),  # type: ignore[no-untyped-call]
)
_DIVISION = (  # after an operand, with space on both sides or on neither, or never closed
    r"(?:(?<=[\w)\]}%])|(?<=\+\+|--|\w!))(?<![^.]return)(?<!\bsplit)(?<!\btr)"
    r"(?:/(?![/*])| ++/(?==? |\w[^/\n]*+(?:\n|(?<= )//)))"
)
_SHIFT = r"""(?<=[\w)\]] )<<(?=["']?(\w++))(?!(?s:.*?)\n\1 *$)"""  # no line ends it as a heredoc
_TYPE_ARGUMENTS = r"(?<=\w)<(\w++)[\w ,.|<\[\]]{0,99}+>++(?!.{0,999}?</\1>)[\s,;(]"

# By languages and state, the rules that are tried before the lexer's own. `*` is any language.
_CORRECTIONS: dict[tuple[str, str], list[object]] = {
    ("javascript", "root"): [(MARKUP_TEXT, Other.Markup), (_TYPE_ARGUMENTS, Text)],
    ("javascript typescript", "root"): [
        (rf"{_REGEX}(?=[a-z]*+\.(?:test|exec)\()", String.Regex),
        _SHORT_STRING,
        (r"""</[\w.]*+>|["']|url\([^\s"'`()]*+\)""", Text),  # none starts a literal
    ],
    ("javascript", "slashstartsregex"): [
        (MARKUP_TEXT, Other.Markup, "#pop"),
        (r"/>(?![^\n<]*/)", Text, "#pop"),
    ],
    ("javascript typescript", "interp-inside"): [(r"\{", Text, "#push")],
    ("*", "slashstartsregex"): [(_DIVISION, Text, "#pop")],
    ("*", "badregex"): [("", Text, "#pop")],  # the rest of the line is code
    ("*", "if0"): [("", Text, "#pop")],  # and so is what `#if 0` turns off
    ("cr perl ruby", "root"): [(_DIVISION, Text), (_SHIFT, Text)],
    ("groovy", "base"): [(_DIVISION, Text)],
    ("php", "root"): [
        (MARKUP_TEXT, Other.Markup),
        (r"<!--.*?-->|(?<!\S)//[^\n]*+", Comment),
        (r"[^<>/]++|[>/]", Text),
    ],
    ("php", "php"): [(r"(?:#(?!\[)|//)[^\n]*?(?=\?>|\n)", Comment), ("=(?=<<<)", Text)],
    ("bash", "basic"): [_HEREDOC, (r"<<+|`|(?<=[^\W\d])'(?=[^\W\d])", Text)],
    ("elixir kotlin", "root"): [_LONG_STRING],
    ("kotlin", "interpolation"): [_SHORT_STRING],
    ("lua", "base"): [(r"[({,](?=\[)", Text)],
    ("perl", "root"): [("__END__", Text), _SUBSTITUTION],
    ("perl", "balanced-regex"): [(r"(?<!m)\{[^}]*+\}", Text, "#pop")],  # s{a}{b}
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
_LETTER_TABLE = re.compile(r"[^\x00-\xff](?:-?[^\x00-\xff]){30,}")  # lexers get only Latin-1


@cache
def lexer_for(language: str) -> Lexer:
    alias = JAVASCRIPT if language == TYPESCRIPT else language
    name = next(name for name, entry in lexers.LEXERS.items() if alias in entry[2])
    lexer = getattr(lexers, name)
    if issubclass(lexer, RegexLexer) and not hasattr(lexer, "token_variants"):
        states = {state: list(_lighter(rules)) for state, rules in lexer.get_tokendefs().items()}
        for (languages, state), corrections in reversed(_CORRECTIONS.items()):
            if state in states and {"*", language} & names(languages):
                states[state][:0] = corrections
        lexer = type(name, (lexer,), {"tokens": states})
    ready: Lexer = lexer(unicodelevel="none")  # C#'s own way to do without letter tables
    return ready


def _lighter(rules: list[object]) -> Iterator[object]:
    """Without what is slow to compile and only tells names apart: word lists and letter tables."""
    for rule in rules:
        if type(rule) is not tuple:  # it refers to another state
            yield rule
        elif isinstance(rule[0], str):
            yield _LETTER_TABLE.sub("\u0100", rule[0]), *rule[1:]
        elif len(rule) > 2 or not (rule[1] in Keyword or rule[1] in Name):
            yield rule
