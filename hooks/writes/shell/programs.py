"""Knows which of a program's arguments are files that it writes."""

from __future__ import annotations

import os

from .read_only import COPIERS, EDITORS, program_name, script_may_write

# How a file was written. A later one tells more about who wrote its text.
APPENDED = 1
EDITED = 2
REPLACED = 3

_WRAPPERS = (
    "sudo",
    "doas",
    "env",
    "command",
    "builtin",
    "exec",
    "time",
    "nohup",
    "nice",
    "timeout",
)
_WRAPPER_OPTIONS_WITH_VALUE = ("-u", "-g", "-n", "-s", "-k")
_MAX_NAME = 255


def unwrapped(words: list[str]) -> list[str]:
    """The command that `sudo`, `env A=b` and the like run."""
    start = 0
    while start < len(words) and program_name(words[start]) in _WRAPPERS:
        start += 1
        while start < len(words) and _is_wrapper_argument(words[start]):
            takes_value = words[start] in _WRAPPER_OPTIONS_WITH_VALUE
            following = program_name("".join(words[start + 1 : start + 2]))
            start += 2 if takes_value and following not in (*COPIERS, *EDITORS) else 1
    return words[start:]


def written_by(program: str, arguments: list[str]) -> list[tuple[str, int]]:
    """The files that `program` writes, each with the way it does."""
    options, operands = _split(arguments)
    if program in COPIERS:
        appends = any(o.startswith("--a") or (o[1] != "-" and "a" in o) for o in options)
        return [(name, APPENDED if appends else REPLACED) for name in operands]
    if program in EDITORS:
        return [(name, EDITED) for name in _edited_in_place(program, arguments)]
    if program == "dd":
        return [(word[3:], EDITED) for word in operands if word.startswith("of=")]
    if program in ("cp", "mv", "install") and len(operands) > 1:
        # A copy may hold a person's text, so it counts as an edit.
        *sources, target = operands
        inside = [os.path.join(target, os.path.basename(source)) for source in sources]
        return [(name, EDITED) for name in (target, *inside)]
    return []


def named_in_script(script: str) -> list[tuple[str, int]]:
    """The strings of an inline script that could be files that it writes."""
    if not script_may_write(script):
        return []
    strings = script.replace('\\"', '"').replace("'", '"').split('"')
    return [
        (text, EDITED)
        for text in strings
        if len(text) <= _MAX_NAME and "\n" not in text and os.path.splitext(text)[1][1:].isalnum()
    ]


def _is_wrapper_argument(word: str) -> bool:
    return word.startswith("-") or "=" in word or word[:1].isdecimal()


def _split(arguments: list[str]) -> tuple[list[str], list[str]]:
    end = arguments.index("--") if "--" in arguments else len(arguments)
    options = [word for word in arguments[:end] if _is_option(word)]
    operands = [word for word in arguments[:end] if not _is_option(word)]
    return options, operands + arguments[end + 1 :]


def _is_option(word: str) -> bool:
    return word.startswith("-") and word != "-"


def _edited_in_place(program: str, arguments: list[str]) -> list[str]:
    is_sed = program.endswith("sed")
    script_flags, edit_flags = ("ef", "iI") if is_sed else ("eE", "i")
    valued_flags = "l" if is_sed else "MmIFCxdDr"
    in_place = has_script = False
    operands: list[str] = []
    words = iter(arguments)
    for word in words:
        if word == "--":
            operands.extend(words)
        elif word.startswith("--"):
            in_place |= word.startswith("--i")
            has_script |= word.startswith(("--expression", "--file"))
            if word in ("--expression", "--file"):
                next(words, "")
        elif _is_option(word):
            # The first flag that takes a value takes the rest of the word.
            flags = script_flags + edit_flags + valued_flags
            index = next((n for n, flag in enumerate(word) if flag in flags), 0)
            in_place |= word[index] in edit_flags
            has_script |= word[index] in script_flags
            if word[index:] in tuple(script_flags):
                next(words, "")
        elif word:  # BSD sed takes an empty backup suffix as a word of its own.
            operands.append(word)
    return operands[0 if has_script else 1 :] if in_place else []
