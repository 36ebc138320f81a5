"""Expands a shell word as far as that is possible without running anything."""

from __future__ import annotations

import os

UNKNOWN = "\0"  # stands for a part that only the shell knows; no file name can hold it
_MAX_VALUES = 64
_MAX_CHARACTERS = 4096  # for variables, which can double with each assignment
_NAME = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")


def expand(word: str, variables: dict[str, list[str]]) -> list[str]:
    """Every value that `word` takes: a loop variable and `{a,b}` have several. Globs stay."""
    values = [""]
    position = 0
    if word == "~" or word.startswith("~/"):
        values, position = [os.path.expanduser("~")], 1
    in_quotes = False
    while position < len(word):
        if word[position] == '"':
            in_quotes, position = not in_quotes, position + 1
            continue
        parts, position = _next_part(word, position, in_quotes, variables)
        values = [value + part for value in values for part in parts][:_MAX_VALUES]
        if len(values[0]) > _MAX_CHARACTERS and position < len(word):
            return [UNKNOWN]
    return values


def _next_part(
    word: str, start: int, in_quotes: bool, variables: dict[str, list[str]]
) -> tuple[list[str], int]:
    """The values of the part that begins at `start`, and where it ends."""
    character, following = word[start], word[start + 1 : start + 2]
    if character == "\\" and (not in_quotes or following in '$`"\\\n'):
        return [following.replace("\n", "")], start + 2
    if character == "'" and not in_quotes:
        end = _closing(word, "'", start)
        return [word[start + 1 : end]], end + 1
    if character == "$" and following in ("'", '"'):
        return ["$" if in_quotes else ""], start + 1
    if character == "`":
        return [UNKNOWN], _closing(word, "`", start) + 1
    if character == "$" and following:
        return _substitution(word, start + 1, variables)
    if character == "{" and not in_quotes:
        end = _closing(word, "}", start)
        if "," in (choices := word[start + 1 : end]):
            return choices.split(",")[:_MAX_VALUES], end + 1
    return [character], start + 1


def _substitution(word: str, start: int, variables: dict[str, list[str]]) -> tuple[list[str], int]:
    if word.startswith("(pwd)", start):
        return _variable("PWD", variables), start + len("(pwd)")
    if word[start] == "(":
        return [UNKNOWN], _closing(word, ")", start) + 1
    if word[start] == "{":
        end = _closing(word, "}", start)
        name, has_default, default = word[start + 1 : end].partition(":-")
        values = _variable(name, variables)
        is_plain = _NAME.union("/.-").issuperset(default)
        return [default] if has_default and is_plain and values == [UNKNOWN] else values, end + 1
    end = start
    while end < len(word) and word[end] in _NAME:
        end += 1
    return _variable(word[start:end], variables), max(end, start + 1)


def _variable(name: str, variables: dict[str, list[str]]) -> list[str]:
    """The hook and the model's shell both inherit the client's environment."""
    inherited = os.environ.get(name) if _NAME.issuperset(name) else None
    return variables.get(name) or [inherited or UNKNOWN]


def _closing(word: str, mark: str, start: int) -> int:
    end = word.find(mark, start + 1)
    return len(word) if end < 0 else end
