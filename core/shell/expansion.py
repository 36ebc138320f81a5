"""Expands a shell word as far as that is possible without running anything."""

from __future__ import annotations

from itertools import islice, product

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    ValuesOf = Callable[[str], list[str]]

# No command can hold a NUL, so a pair of them is free to frame a variable's name.
UNKNOWN = "\0\0"  # stands for a part that only the shell knows
_MAX_VALUES = 64
_MAX_CHARACTERS = 4096  # from variables, which can double with each assignment
_NAME = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
_SPECIAL = str.maketrans(dict.fromkeys("\\'\"`$*?[{", "\0"))
_C_ESCAPES = {"n": "\n", "t": "\t", "\\": "\\", "'": "'", '"': '"'}


def placeholder(name: str) -> str:
    """Stands for a variable whose value is filled in later."""
    return f"\0{name}\0"


def as_source(value: str) -> str:
    """What an inner shell reads when it is given `value` as its command."""
    pieces = value.split("\0")
    pieces[1::2] = [f"${{{name or '_'}}}" for name in pieces[1::2]]
    return "".join(pieces)


def expand(word: str, values_of: ValuesOf, *, patterns: bool = True) -> list[str]:
    """Every value that `word` takes: a loop variable and `{a,b}` have several. Globs stay.

    Without `patterns`, globs and braces are unknown.
    """
    parts = []
    room = len(word) + _MAX_CHARACTERS
    for part in _parts(word.replace("\0", ""), values_of, patterns):
        size = max(map(len, part))
        parts.append(part if size <= room else [UNKNOWN])
        room -= size if size <= room else 0
    most = 1 if len(word) > _MAX_CHARACTERS else _MAX_VALUES  # So long a word is no path.
    return ["".join(choice) for choice in islice(product(*parts), most)]


def _parts(word: str, values_of: ValuesOf, patterns: bool) -> Iterator[list[str]]:
    specials, last_brace = word.translate(_SPECIAL), word.rfind("}")
    at, quote = 0, ""  # `quote` is a single one only inside $'...'
    if word.startswith("~"):
        at = _find(word, "/", 0)
        yield values_of("HOME") if at == 1 else [UNKNOWN]
    while at < len(word):
        character, following, end = word[at], word[at + 1 : at + 2], at + 1
        if character == quote:
            quote = ""
        elif character == "\\" and (quote != '"' or following in '$`"\\\n'):
            yield [_C_ESCAPES.get(following, UNKNOWN) if quote == "'" else following.strip("\n")]
            end += 1
        elif character == "'" and not quote:
            end = _find(word, "'", end) + 1
            yield [word[at + 1 : end - 1]]
        elif character == '"' and not quote:
            quote = character
        elif character == "$" and following in ("'", '"') and not quote:
            quote, end = following, end + 1
        elif character in "$`" and quote != "'":
            values, end = _substitution(word, at, values_of)
            yield values
        elif character in "*?[{" and not quote and not patterns and word != "[":
            yield [UNKNOWN]
        elif character == "{" and not quote and at < last_brace:
            end = word.index("}", at) + 1
            choices = word[at + 1 : end - 1].split(",")
            yield choices if choices[1:] else [word[at:end]]
        else:
            end = _find(specials, "\0", end)
            yield [word[at:end]]
        at = end


def _substitution(word: str, start: int, values_of: ValuesOf) -> tuple[list[str], int]:
    """The values of the `$` or backquote at `start`, and where it ends."""
    following = word[start + 1 : start + 2]
    if word[start] == "`" or following == "(":
        end = _find(word, "`", start + 1) + 1 if word[start] == "`" else _after(word, "()", start)
        return values_of("PWD") if word[start:end] in ("$(pwd)", "`pwd`") else [UNKNOWN], end
    if following == "{":
        end = _after(word, "{}", start)
        return _parameter(word[start + 2 : end - 1], values_of), end
    if (end := _name_end(word, start + 1)) > start + 1:
        return values_of(word[start + 1 : end]), end
    return ([UNKNOWN], end + 1) if following and following in "@*#?$!-" else (["$"], end)


def _parameter(text: str, values_of: ValuesOf) -> list[str]:
    """`text` is what stands between `${` and `}`."""
    end = _name_end(text, 0)
    rest = text[end:].removeprefix(":")
    values = values_of(text[:end]) if end and rest[:1] in ("", "-", "?") else [UNKNOWN]
    has_plain_default = rest.startswith("-") and _NAME.union("/.-").issuperset(rest)
    return [rest[1:]] if has_plain_default and values == [UNKNOWN] else values


def _after(word: str, brackets: str, start: int) -> int:
    """Where the brackets that follow the `$` at `start` end."""
    depth = 0
    for at in range(start + 1, len(word)):
        depth += (word[at] == brackets[0]) - (word[at] == brackets[1])
        if not depth:
            return at + 1
    return len(word)


def _name_end(text: str, at: int) -> int:
    while at < len(text) and text[at] in _NAME:
        at += 1
    return at


def _find(text: str, mark: str, start: int) -> int:
    end = text.find(mark, start)
    return len(text) if end < 0 else end
