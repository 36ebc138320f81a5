"""The faults that only a command for PowerShell can have, and PowerShell given to another shell."""

import re
from collections.abc import Iterator

from ...core.shell.powershell_syntax import QUOTES
from ..fault import CommandProblem
from .powershell_statements import Statement, statements
from .powershell_variables import bare_variables

_WITHOUT_GIT_BASH = "Git Bash is not installed, so PowerShell runs this command. "
_PROGRAM = re.compile(r"(?i)(\$|[a-z]:|[.~])[^\n/\\]*+[/\\][^\n]*\.(exe|cmd|bat|ps1|sh|py|js)")
_OPERATOR = re.compile(r"(?i)[+>=,].*|-[ic]?(f|eq|ne|replace|split|match|like)")
_PRINTS = ("echo", "write", "write-output", "write-host", "write-warning", "write-error")
_SH_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=")
_ITS_SYNTAX = re.compile(
    r"^\s*& |\$env:|^\[[\w.]+\]::"
    r"|\b(Get|Set|Add|New|Out|Test|Write|Start|Invoke|Import|Remove|ConvertFrom)-[A-Z][a-z]"
)
NAME_THE_SHELL = 'This looks like PowerShell. Add `"shell": "powershell"` to the hook.'


def is_powershell_code(command: str) -> bool:
    """Not if it starts PowerShell itself."""
    return bool(_ITS_SYNTAX.search(command)) and not re.search("(?i)powershell|pwsh", command)


def powershell_problems(command: str, *, is_named: bool) -> Iterator[CommandProblem]:
    """Unless the shell `is_named`, sh runs the command for others, and a remedy must suit both."""
    cause = "" if is_named else _WITHOUT_GIT_BASH
    bare, parsed = bare_variables(command), list(statements(command))
    for text in bare:
        name = text[1:].upper()
        statement = f"{cause}PowerShell reads `{text}` as its own variable, which is empty"
        remedy = f"Write `$env:{name}`, or run `sprag audit --fix`."
        if not is_named:
            remedy = "Install Git for Windows, or write the command for PowerShell."
        yield CommandProblem("phantom-env", statement, remedy, text, spoils_path=True)
    for found in () if bare else filter(_lacks_operator, parsed):
        text = found.words[0].text
        statement = f"{cause}PowerShell reads `{text}` as a string, and does not run it"
        remedy = "Write `& ` before it" + ("." if is_named else ", or install Git for Windows.")
        yield CommandProblem("shell-syntax", statement, remedy, text)
    for found in parsed:
        if found.is_certain and (match := _SH_ASSIGNMENT.match(found.words[0].text)):
            statement = f"{cause}PowerShell reads `{match[0]}` as the name of a program"
            remedy = f"Set {match[1]} under `env` in the settings."
            yield CommandProblem("shell-syntax", statement, remedy, match[0])


def always_exits_two(command: str) -> bool:
    for statement in statements(command):
        name, *rest = (word.text.lower() for word in statement.words)
        if name not in _PRINTS or statement.end not in (";", "\n"):
            return (name, rest) == ("exit", ["2"]) and statement.end in ("", ";", "\n")
    return False


def _lacks_operator(statement: Statement) -> bool:
    first, *rest = statement.words
    is_operand = statement.end == "|" and not rest
    is_operand |= bool(rest and _OPERATOR.fullmatch(rest[0].text))
    is_text = statement.is_certain and not (statement.is_call or is_operand)
    return is_text and _PROGRAM.fullmatch(first.text.strip(QUOTES)) is not None
