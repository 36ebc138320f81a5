"""Hides secrets in text that is shown or logged. Line breaks always stay where they are."""

import re
from collections.abc import Iterable, Iterator

from . import secret_forms as forms
from .own_command import ESCAPED, PORTABLE_START

MASK = "***"

Span = tuple[int, int]

_CLUES = {clue for clues, *_ in (*forms.ANYWHERE, *forms.IN_COMMANDS) for clue in clues.split()}
_ANY_CLUE = "|".join(map(re.escape, sorted(_CLUES)))
# Strings may be unclosed and words bare, because broken files are shown too.
_JSON_TOKEN = rf"""(?x) {forms.JSON_STRING} | '[^'"\r\n]*+' | [{{}}\[\]:,] | [^\s{{}}\[\]:,"]++"""
_BETWEEN_BRACES = rf'(?>{forms.JSON_STRING}|[^"{{}}]++)++'
_VARIABLE_NAME = r"[A-Z][A-Z0-9]*_[A-Z0-9_]+"
# A handler sends these as they are, so a value can be a secret of any form.
PRIVATE_TABLES = ("headers", "input")
_ONLY_A_REFERENCE = r'"(?:(?i:bearer|basic|token) )?\$(?:[A-Z_][A-Z0-9_]*|\{[\w.]+\})"'
_PRIVATE_CLUE = r"""[Ee][Nn][Vv]|(?:headers|input)["']|\\u|_[A-Z0-9]*+["']*+\s*+:"""
_WRAPPED_CHARACTER = r"""%([0-7][0-9A-F])|'\\?"'\\?"'?|."""  # %22, '"'"' or any other


def mask(text: str) -> str:
    """`text` without anything that looks like a token or a password.

    Pass all of it at once: the flag that marks a secret may stand on the line before.
    """
    spans = [*_known_forms(text), *_random_words(text), *_in_wrapped_lines(text)]
    return _replaced(text, spans, MASK)


def mask_settings(text: str) -> str:
    """A settings file's text, valid or not, without tokens or the values of private tables.

    Those are `env`, `headers` and `input`. It needs the whole file to find them.
    """
    spans = _private_values(text) if re.search(_PRIVATE_CLUE, text) else ()
    return mask(_replaced(text, spans, f'"{MASK}"'))


def _replaced(text: str, spans: Iterable[Span], replacement: str) -> str:
    pieces = []
    done = 0
    for start, end in sorted(spans):
        if start >= done:
            pieces += [text[done:start], replacement]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def _known_forms(text: str) -> Iterator[Span]:
    lowered = text.lower()
    if not re.search(_ANY_CLUE, lowered):
        return

    def has(clues: str) -> bool:
        return any(clue in lowered for clue in clues.split())

    whole = [(0, len(text))]
    for clues, pattern in forms.ANYWHERE:
        if has(clues):
            yield from _secrets(pattern, text, whole)
    for clues, programs, pattern in forms.IN_COMMANDS:
        if has(clues):
            yield from _secrets(pattern, text, _arguments(programs, text))
    for pattern in forms.COOKIES if has("cookie") else ():
        yield from _secrets(forms.COOKIE_VALUE, text, _secrets(pattern, text, whole))
    if has("curl"):
        cookies = _secrets(forms.CURL_COOKIES, text, _arguments("curl", text))
        yield from _secrets(forms.COOKIE_VALUE, text, cookies)


def _in_wrapped_lines(text: str) -> Iterator[Span]:
    """Inside sprag's wrapper, the quotes of the user's status line are spelled differently."""
    if ESCAPED not in text and PORTABLE_START not in text:
        return
    for line in re.finditer(f"(?:{ESCAPED}|{PORTABLE_START}).*", text):
        pieces = list(re.compile(_WRAPPED_CHARACTER).finditer(text, *line.span()))
        plain = "".join(chr(int(piece[1], 16)) if piece[1] else piece[0][0] for piece in pieces)
        for start, end in (*_known_forms(plain), *_random_words(plain)):
            yield pieces[start].start(), pieces[end - 1].end()


def _secrets(pattern: str, text: str, within: Iterable[Span]) -> Iterator[Span]:
    for start, end in within:
        for match in re.compile(pattern).finditer(text, start, end):
            if match.lastgroup in ("secret", "quoted"):
                yield match.span(match.lastgroup)


def _arguments(programs: str, text: str) -> Iterator[Span]:
    """Where the arguments of any of these programs stand."""
    program = rf"(?:(?<![\w.-])|(?<=\\n))(?:{programs}){forms.PROGRAM_END}"
    yield from (match.span() for match in re.finditer(program + forms.ARGUMENTS, text))
    if '"args"' in text:
        # In a handler, `args` may also come before `command`.
        command = re.compile(rf'"command"\s*+:\s*+"(?:[^"]*[/\\])?(?:{programs})(?:\.exe)?"')
        parts = re.finditer(_BETWEEN_BRACES, text)
        yield from (part.span() for part in parts if command.search(part[0]))


def _random_words(text: str) -> Iterator[Span]:
    """Names have a number or two in them. Keys have digits scattered all through."""
    if re.search(forms.LONG_WORD, text):
        for match in re.finditer(rf"{forms.PATH}|(?P<word>{forms.LONG_WORD})", text):
            if len(re.findall("[0-9]+", match["word"] or "")) >= 3:
                yield match.span()


def _private_values(text: str) -> list[Span]:
    spans = []
    depth = 0  # of brackets, counted from the private table that we are in
    shows_references = False
    key = previous = ""
    is_key = re.compile(r"\s*:").match
    for match in re.finditer(_JSON_TOKEN, text):
        token = match[0]
        is_private = depth > 0
        if not is_private and previous == ":":
            shows_references = token in "{[" and _is_private_table(key)
            is_private = shows_references or _holds_env_value(key)
        if token in "{[":
            depth += is_private
        elif token in "}]":
            depth = max(depth - 1, 0)
        elif token not in ":,":
            if is_key(text, match.end()) and not (depth and token[0] not in "\"'"):
                key = token
            elif is_private and not (shows_references and re.fullmatch(_ONLY_A_REFERENCE, token)):
                spans.append(match.span())
        previous = token
    return spans


def _is_private_table(key: str) -> bool:
    """Only a quoted key counts, since the diff of a script is masked in the same way."""
    return key.startswith(('"', "'")) and _unquoted(key) in PRIVATE_TABLES


def _holds_env_value(key: str) -> bool:
    """A variable's name counts anywhere, since a broken file may have lost the braces of `env`."""
    name = _unquoted(key)
    return name.lower() == "env" or re.fullmatch(_VARIABLE_NAME, name) is not None


def _unquoted(key: str) -> str:
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), key.strip("\"'"))
