"""Respells a command in the part of PowerShell that the grammar reads correctly.

The grammar fails on everyday words, such as `$dir\\a.md`, `a.md,b.md`, `--` and smart quotes.
So each word becomes a numbered variable: `sc a.md 'x'` is `& $0 ($1) ($2)`.
A word with variables in it is spelt as a call of `[string]::Concat`.
"""

import re

from .....core.shell.powershell_syntax import (
    BLOCK_COMMENT,
    DOUBLE_QUOTES,
    LINE_COMMENT,
    SINGLE_QUOTES,
)
from ..trail import Trail

# The kinds of word.
TEXT = "text"
VARIABLE = "variable"
PARAMETER = "parameter"  # its name, with the colon if a value is joined to it
SPLAT = "splat"

_CONCAT = "[string]::Concat"
_SINGLE, _DOUBLE, _DASHES = SINGLE_QUOTES, DOUBLE_QUOTES, "-–—―"
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "0": ""}
_KEYWORDS = """if elseif else foreach in for while do until try catch finally switch function filter
    param begin process end trap return throw exit break continue"""
_BEFORE_COMMAND = ("in", "return", "throw", "exit")
_WORD_END = r"\s;|&(){},"

_GAP = re.compile(rf"(?:[^\S\n]+|`\r?\n|{BLOCK_COMMENT}|{LINE_COMMENT})*+", re.DOTALL)
_LINE_ENDS = re.compile(r"\s+")
_SEPARATOR = re.compile(r";|&&|\|\|")
_CALL = re.compile(rf"&|\.(?=[\s${_SINGLE}{_DOUBLE}({{])")
_REDIRECTION = re.compile(r"[1-6*]?(>>?)(&[12])?")
_PARAMETER = re.compile(rf"[{_DASHES}]([^\W\d][\w-]*+(?::|(?=[{_WORD_END}]|\Z)))")
_KEYWORD = re.compile(rf"(?ai:{'|'.join(_KEYWORDS.split())})(?=[{_WORD_END}]|\Z)")
_KEY = re.compile(r"(?:(?i:global|script):)?(\w[\w.-]*)")
_ASSIGNMENT = re.compile(r"(?:[-+*/%]|\?\?)?=")
_OPERATOR = re.compile(rf"[{_DASHES}]([A-Za-z]+)|\+\+|--|\.\.|\?\?|[-+*/%!,?:]")
_COMMAND_START = re.compile(r"[^\W\d]|[%?](?![?=])|[~\\/]|\.+[\\/]")
_NUMBER = re.compile(r"\d\w*(?:\.\d\w*)?")
_VARIABLE = re.compile(r"\$(?:\{([^{}]*)\}|((?:\w+:(?=\w))?\w+|[$?^]))")
_SPLAT = re.compile(r"@(\w+)")
_OPENER = re.compile(r"[$@]?\(|@?\{")
_TYPE = re.compile(r"\[\s*([A-Za-z][A-Za-z\d.]*)(\()?")
_MEMBER = re.compile(r"\??(\.|::)\s*([^\W\d]\w*)")
_COMPUTED_MEMBER = re.compile(rf"\??(?:\.|::)(?=[$({_SINGLE}{_DOUBLE}])")
_INDEX = re.compile(r"\??\[")
_LABEL = re.compile(r":\w+")
_UNPARSED_ARGUMENTS = re.compile(r"--%(?=\s)[^|\n]*")
_HERE_STRING = re.compile(rf"@([{_SINGLE}{_DOUBLE}])[^\S\n]*(?=\n)")
_VERBATIM = re.compile(rf"[{_SINGLE}]((?:[^{_SINGLE}]+|[{_SINGLE}]{{2}})*+)[{_SINGLE}]?")
_DOUBLED = re.compile(rf"[{_SINGLE}]([{_SINGLE}])")
_VERBATIM_HERE = re.compile(rf"(.*?)(?:\n[{_SINGLE}]@|\Z)", re.DOTALL)
# Where the plain text stops, in each kind of word that can hold variables.
_IN_STRING = re.compile(rf"[`${_DOUBLE}]|\Z")
_IN_HERE_STRING = re.compile(rf"[`$]|\n[{_DOUBLE}]@|\Z")
_IN_BARE_WORD = re.compile(rf"`\r?\n|[`${_SINGLE}{_DOUBLE}{_WORD_END}]|\Z")
_AFTER_WHOLE_VARIABLE = re.compile(rf"[{_WORD_END}.\[>]|\Z")


class Respelling:
    """`text` is ASCII, and `$N` in it stands for `words[N]`, which is a kind and a text."""

    def __init__(self, command: str, trail: Trail) -> None:
        self.words: list[tuple[str, str]] = []
        self._source = command.replace("\0", "").replace("\r\n", "\n")
        self._trail = trail
        self._at = 0
        self.text = ""
        while self._at < len(self._source):
            self.text += self._statements() + "\n"

    def _statements(self, opener: str = "", *, has_keys: bool = False) -> str:
        """Up to the closing bracket, which is taken too."""
        self._trail.descend()
        said: list[str] = []
        goes_on = True  # so a line end does not end the statement
        is_start, is_key, in_switch = True, has_keys, False
        while (next_one := self._peek()) not in ("", ")", "}", "]"):
            was_start, went_on, is_start, goes_on = is_start, goes_on, False, False
            if next_one == "\n":
                while self._peek() == "\n":
                    self._take(_LINE_ENDS)
                if went_on or opener in ("(", "[") or self._peek() == "|":
                    is_start, goes_on = was_start, went_on
                else:
                    said.append("\n")
                    is_start, is_key = True, has_keys
            elif self._take(_SEPARATOR) or (next_one == "&" and not was_start and self._skip()):
                said.append(";")  # Which side of `&&` has run shows in the files' times.
                is_start, goes_on, is_key = True, True, has_keys
            elif next_one == "|":
                said.append(self._skip())
                is_start = goes_on = True
            elif was_start and self._take(_LABEL):
                is_start = goes_on = True
            elif is_key and (key := self._take(_KEY)):
                said.append(self._word(TEXT, key[0]))
            elif said[-1:] != ["|"] and (keyword := self._take(_KEYWORD)):
                said.append(self._after_keyword(word := keyword[0].lower()))
                is_start, in_switch = word in _BEFORE_COMMAND, word == "switch"
                goes_on = word not in (*_BEFORE_COMMAND, "break", "continue", "param")
            elif was_start and (self._take(_CALL) or self._sees(_COMMAND_START)):
                said.append(self._command())
            elif redirection := self._take(_REDIRECTION):
                said.append(self._redirection(redirection))
            elif assignment := self._take(_ASSIGNMENT):
                said.append(assignment[0].lstrip("?"))
                is_start, goes_on, is_key = True, True, False
            elif operator := self._take(_OPERATOR):
                said.append(_plain_operator(operator))
                goes_on = operator[0] not in ("++", "--")
            elif next_one == "{" and in_switch:
                said.append(self._group(self._skip(), has_keys=True))
                in_switch = False
            elif next_one == "{" and opener == "{" and has_keys:  # a clause of `switch`
                said.append(f"{self._value()}\n")
                is_key = True
            elif next_one.isalpha():  # as after the block in `if (1) { a } b`
                said.append(f"; {self._command()}")
            else:
                said.append(self._value())
        self._skip()
        self._trail.ascend()
        return " ".join(said)

    def _after_keyword(self, keyword: str) -> str:
        if keyword in ("function", "filter") and self._peek() and (name := self._take(_KEY)):
            return f"function f{self._word(TEXT, name[1])[1:]}"
        if keyword == "param" and self._peek() == "(":
            return f"param {self._value()};"
        while keyword == "switch" and self._peek() and self._take(_PARAMETER):
            pass
        return keyword

    def _command(self) -> str:
        self._peek()
        said = ["&", self._argument()]
        while self._peek() not in ("", *"\n;|&)}"):
            if redirection := self._take(_REDIRECTION):
                said.append(self._redirection(redirection))
            elif self._take(_UNPARSED_ARGUMENTS):
                continue
            elif parameter := self._take(_PARAMETER):
                said.append(self._word(PARAMETER, parameter[1]))
            elif splat := self._take(_SPLAT):
                said.append(self._word(SPLAT, splat[1]))
            else:
                items = [self._argument()]
                while self._peek() == ",":
                    self._skip()
                    while self._peek() == "\n":
                        self._skip()
                    items.append(self._argument())
                said.append(f"({','.join(items)})")
        return " ".join(filter(None, said))

    def _redirection(self, operator: re.Match[str]) -> str:
        self._peek()
        return "" if operator[2] else f"{operator[1]} ({self._argument()})"

    def _argument(self) -> str:
        variable = self._sees(_VARIABLE)
        if (
            self._source.startswith(tuple(_SINGLE + _DOUBLE), self._at)
            or self._sees(_OPENER)
            or self._sees(_HERE_STRING)
            or (variable and _AFTER_WHOLE_VARIABLE.match(self._source, variable.end()))
        ):
            return f"({self._value()})"
        return self._joined(self._pieces(_IN_BARE_WORD))

    def _value(self) -> str:
        said = [self._primary()]
        while True:
            self._trail.budget.check_time()
            if member := self._take(_MEMBER):
                said.append(self._member(member[1], member[2]))
            elif self._take(_COMPUTED_MEMBER):
                said.append(f".unknown({self._primary()})")
            elif said[0][:1] not in ("", "[") and self._take(_INDEX):
                said.append(self._group("["))
            else:
                return "".join(said)

    def _member(self, sign: str, name: str) -> str:
        takes_block = name.lower() in ("where", "foreach")
        said = sign + (name if name.isascii() and not takes_block else "unknown")
        if self._source.startswith("(", self._at):
            return said + self._group(self._skip())
        if takes_block and self._source.startswith("{", self._at):
            return f"{said}({self._group(self._skip())})"
        return said

    def _primary(self) -> str:
        if opener := self._take(_OPENER):
            return self._group(opener[0], has_keys=opener[0] == "@{")
        if variable := self._take(_VARIABLE):
            return self._word(VARIABLE, variable[1] or variable[2] or "")
        if number := self._take(_NUMBER):
            return self._word(TEXT, number[0])
        if verbatim := self._take(_VERBATIM):
            return self._word(TEXT, _DOUBLED.sub(r"\1", verbatim[1]))
        if here := self._take(_HERE_STRING):
            if here[1] in _SINGLE and (body := self._take(_VERBATIM_HERE)):
                return self._word(TEXT, body[1][1:])
            return self._joined(self._pieces(_IN_HERE_STRING))
        if named := self._sees(_TYPE):
            self._skip_type()
            return "" if named[2] else f"[{named[1]}]"  # The first is an attribute.
        return self._joined(self._pieces(_IN_STRING)) if self._skip() in _DOUBLE else ""

    def _skip_type(self) -> None:
        depth = 0
        while character := self._skip():
            self._trail.budget.check_time()
            if character == "(":  # An attribute's arguments may hold any bracket in a string.
                self._group(character)
            elif not (depth := depth + (character == "[") - (character == "]")):
                return

    def _group(self, opener: str, *, has_keys: bool = False) -> str:
        closer = {"(": ")", "{": "}", "[": "]"}[opener[-1]]
        body = self._statements(opener, has_keys=has_keys)
        if opener == "{" and not body.strip():  # The grammar cannot end a `switch` clause so.
            body = self._word(VARIABLE, "null")
        return f"{opener} {body} {closer}"

    def _pieces(self, stops: re.Pattern[str]) -> list[str]:
        """The parts of a string or a bare word, each respelt."""
        pieces, text = [], []
        while stop := stops.search(self._source, self._at):
            self._trail.budget.check_time()
            text.append(self._source[self._at : stop.start()])
            self._at, sign = stop.start(), stop[0]
            is_quote = stops is _IN_BARE_WORD and sign != "" and sign in _SINGLE + _DOUBLE
            if sign == "`":
                self._skip()
                text.append(_ESCAPES.get(escaped := self._skip(), escaped))
            elif is_quote or self._sees(_VARIABLE) or self._source.startswith("$(", self._at):
                pieces += [self._word(TEXT, "".join(text)), self._primary()]
                text = []
            elif sign == "$":
                text.append(self._skip())
            elif stops is _IN_BARE_WORD:
                break
            else:
                self._at = stop.end()
                if stops is _IN_HERE_STRING or not self._source.startswith(
                    tuple(_DOUBLE), self._at
                ):
                    break
                text.append(self._skip())
        return [*pieces, self._word(TEXT, "".join(text))]

    def _joined(self, pieces: list[str]) -> str:
        return f"({_CONCAT}({','.join(pieces)}))" if pieces[1:] else pieces[0]

    def _word(self, kind: str, text: str) -> str:
        self.words.append((kind, self._trail.budget.spend(text)))
        return f"${len(self.words) - 1}"

    def _peek(self) -> str:
        """The next character after spaces and comments."""
        self._trail.budget.check_time()
        self._take(_GAP)
        return self._source[self._at : self._at + 1]

    def _skip(self) -> str:
        character = self._source[self._at : self._at + 1]
        self._at += len(character)
        return character

    def _sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self._source, self._at)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := self._sees(pattern):
            self._at = found.end()
        return found


def _plain_operator(operator: re.Match[str]) -> str:
    """The grammar lacks `a ? b : c` and `a ?? b`. A list of the operands names the same files."""
    if operator[0] in ("?", ":", "??"):
        return ","
    return f"-{operator[1].lower()}" if operator[1] else operator[0]
