"""Splits a PowerShell command into the calls that it makes, as far as its words show them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...core.shell import powershell_syntax as syntax
from ...core.shell.expansion import UNKNOWN, as_source, placeholder
from .command_word import CommandWord

_STRING = f"{syntax.VERBATIM} | {syntax.EXPANDING}"
_TOKEN = re.compile(
    rf"""(?sx) {syntax.BLOCK_COMMENT} | {syntax.LINE_COMMENT} | `\r?\n
    | (?P<mark> && | \|\| | [;|\n(){{}}] )
    | (?P<word> & | (?: {syntax.VERBATIM_HERE} | {syntax.EXPANDING_HERE}
        | \$\{{[^}}]*+\}}? | `. | {_STRING} | (?<=>)& | [^\s;|&(){{}}] )++ )"""
)
_PIECE = re.compile(rf"(?sx) {_STRING} | [^{syntax.QUOTES}]++")
_VARIABLE = re.compile(
    r"""(?six) \$\{env:(\w+)\} | \$env:(\w+) | \$\(\$env:(\w+)\) | \$(HOME)\b
    | \$\{((?-i:CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT|CLAUDE_PLUGIN_DATA))\} | [$`*]"""
)
_COMMAND_NAME = re.compile(r"(?!\w+=)[^\W\d]|[.~/\\\0]")
_REDIRECTION = re.compile(r"[\d*]?>")
_CHANGES_FOLDER = ("cd", "chdir", "sl", "set-location", "pushd", "push-location")
_GOES_BACK = ("popd", "pop-location")
_BUILT_IN_CD = re.compile(r"(?i)cd(\.\.|\\|~)|[a-z]:")  # functions, such as `cd..` and `D:`
_UNKNOWN_FOLDER = CommandWord("", UNKNOWN)
_LEAVES = ("exit", "return", "throw", "trap")


class Statement(NamedTuple):
    words: list[CommandWord]
    is_call: bool  # Otherwise it is an expression, such as a string to print.
    is_certain: bool  # It runs whenever the command does.
    end: str  # the mark after it


def statements(command: str) -> Iterator[Statement]:
    """Those in blocks and brackets too. Every way to change the folder is given as `cd FOLDER`."""
    depth, before, may_have_left = 0, "", False
    for texts, end in _runs(command):
        if texts and before != ")":
            is_certain = not (depth or may_have_left or before in ("&&", "||"))
            yield _statement(texts, is_certain, end)
            may_have_left |= texts[0].lower() in _LEAVES
        depth += (end in ("(", "{")) - (end in (")", "}"))
        before = end


def _runs(command: str) -> Iterator[tuple[list[str], str]]:
    texts: list[str] = []
    for token in _TOKEN.finditer(command):
        if token["word"]:
            texts.append(token["word"])
        elif token["mark"]:
            yield texts, token["mark"]
            texts = []
    yield texts, ""


def _statement(texts: list[str], is_certain: bool, end: str) -> Statement:
    is_assigned = texts[0].startswith("$") and texts[1:2] == ["="] and len(texts) > 2
    texts = texts[2:] if is_assigned else texts
    has_operator = texts[0] in ("&", ".") and len(texts) > 1
    first, *rest = texts[1:] if has_operator else texts
    if not (has_operator or _COMMAND_NAME.match(first)):
        return Statement(list(map(_word, texts)), False, is_certain and not is_assigned, end)
    count = next((n for n, text in enumerate(rest) if _REDIRECTION.match(text)), len(rest))
    words = [_word(text) for text in (first, *rest[:count])]
    if first.lower() in _CHANGES_FOLDER:
        words = [_word("cd"), _new_folder(words[1:])]
    elif first.lower() in _GOES_BACK or _BUILT_IN_CD.fullmatch(first):
        words = [_word("cd"), _UNKNOWN_FOLDER]
    return Statement(words, True, is_certain, end)


def _new_folder(arguments: list[CommandWord]) -> CommandWord:
    """A word after any other option may be that option's value."""
    for before, word in pairwise([_word("-Path"), *arguments]):
        if before.text.lower() in ("-path", "-literalpath") and not word.text.startswith("-"):
            return word
    return _UNKNOWN_FOLDER


def _word(text: str) -> CommandWord:
    """The code that another shell hands to PowerShell may hold that shell's variables."""
    pieces = _PIECE.findall(text)
    value = "".join(map(_value, pieces))
    if text[0] in syntax.QUOTES and pieces[1:]:
        value = UNKNOWN  # PowerShell ends the word at the quote, or reads a doubled one.
    elif re.match(r"~([/\\]|$)", value):
        value = placeholder("HOME") + value[1:]
    return CommandWord(as_source(text), value)


def _value(piece: str) -> str:
    if piece[0] in syntax.SINGLE_QUOTES:
        return piece.strip(syntax.SINGLE_QUOTES)
    return _VARIABLE.sub(_placeholder, piece.strip(syntax.DOUBLE_QUOTES))


def _placeholder(match: re.Match[str]) -> str:
    """Without a name, it stands for something unknown."""
    return placeholder("".join(match.groups("")).upper())
