"""Knows which of a program's arguments are files that it writes."""

import os

from ....core.shell.launchers import LAUNCHERS, POWERSHELLS
from ....core.shell.usage import Usage
from .read_only import COPIERS, EDITORS, script_may_write

# How a file was written. A later one tells more about who wrote its text.
APPENDED = 1
EDITED = 2
REPLACED = 3

_TEE = Usage(appends="-a --append")
_SED = Usage("-l", inline="-e --expression -f --file", in_place="-i -I --in-place")
_CP = Usage("-g -m -o -S", folder="-t --target-directory")
_MAX_NAME = 255
_POWERSHELL_VALUED = """executionpolicy ep inputformat if outputformat of windowstyle version
    configurationname configurationfile custompipename settingsfile psconsolefile"""


def written_by(program: str, arguments: list[str]) -> list[tuple[str, int]]:
    """The files that `program` writes, each with the way it does."""
    if program in COPIERS:
        options, files = _split(_TEE, arguments)
        return [(name, APPENDED if "appends" in options else REPLACED) for name in files]
    files = []
    if program in EDITORS:
        options, operands = _split(LAUNCHERS.get(program, _SED), arguments)
        if "in_place" in options:
            files = operands if "inline" in options else operands[1:]
    elif program == "dd":
        files = [word[3:] for word in arguments if word.startswith("of=")]
    elif program in ("cp", "mv", "install"):  # A copy may hold a person's text, so it is an edit.
        options, sources = _split(_CP, arguments)
        if target := options.get("folder") or (sources[1:] and sources.pop()):
            files = [target, *(os.path.join(target, os.path.basename(name)) for name in sources)]
    return [(name, EDITED) for name in files]


def sought_by(program: str, arguments: list[str]) -> list[str]:
    """The OLD of each argument of an editor that has the form `s/OLD/NEW/`."""
    if program not in EDITORS:
        return []
    scripts = (word for word in arguments if word[:2] in ("s/", "s|", "s#"))
    return [script.split(script[1], 2)[1] for script in scripts]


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


def powershell_source(program: str, arguments: list[str], stdin: str) -> tuple[str, list[str]]:
    """The command that `program` runs if it is a PowerShell, and any folder that it starts in."""
    rest, folders = arguments[::-1], list[str]()
    if program not in POWERSHELLS:
        return "", folders
    while rest and rest[-1][:1] == "-" and (option := rest[-1].lower().lstrip("-")):
        rest.pop()
        if "command".startswith(option):
            return (stdin if rest in ([], ["-"]) else " ".join(reversed(rest))), folders
        if "file".startswith(option):
            return (stdin if rest == ["-"] else ""), folders
        if rest and (option == "ec" or "encodedcommand".startswith(option)):
            return _decoded_command(rest.pop()), folders
        if rest and option != "w" and (option == "wd" or "workingdirectory".startswith(option)):
            folders.append(rest.pop())
        elif rest and any(name.startswith(option) for name in _POWERSHELL_VALUED.split()):
            rest.pop()
    if rest in ([], ["-"]):
        return stdin, folders
    # Windows PowerShell takes its operands for a command, and pwsh for a script file.
    return " ".join(reversed(rest)) if program == "powershell" else "", folders


def _decoded_command(encoded: str) -> str:
    from binascii import a2b_base64

    try:
        return a2b_base64(encoded).decode("utf-16-le").replace("\0", "")
    except ValueError:
        return ""


def _split(usage: Usage, arguments: list[str]) -> tuple[dict[str, str], list[str]]:
    """The options by role, and the operands. BSD sed's empty backup suffix is no operand."""
    found = list(usage.read(arguments[::-1]))
    return dict(found), [word for role, word in found if role == "operand" and word]
