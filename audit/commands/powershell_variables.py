"""Finds and repairs a variable that stays empty in a PowerShell command."""

import re

_ESCAPE_OR_VARIABLE = re.compile(
    r"(?si)`.|\$(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA|ENV_FILE|CODE_SESSION_ID))(?![\w:])"
)
# Only the last two kinds of piece expand a variable.
_PIECE = re.compile(
    r"""(?sx) `. | '[^']*+'? | <\#.*?(?:\#>|$) | (?<!\S)\#[^\n]*+
    | (?P<quoted>"(?>[^"`]|`.)*+") (?P<tail>[/\\][\w./\\-]*+)?
    | (?P<bare>\$[\w:]++[\w./\\-]*+)"""
)
_PROGRAM = re.compile(r'(?i)"?\$[\w:]+[/\\].*\.(ps1|cmd|bat|exe|sh)"?')


def bare_variables(command: str) -> list[str]:
    """The client's variables that are written as for sh. PowerShell takes those for its own."""
    assigned = assigned_variables(command)
    return [
        match[0]
        for piece in _PIECE.finditer(command)
        for match in _ESCAPE_OR_VARIABLE.finditer(piece["quoted"] or piece["bare"] or "")
        if match[1] and match[1].upper() not in assigned
    ]


def with_env_variables(command: str) -> str:
    """`command` with each bare variable read from the environment, in a form that runs."""
    assigned = assigned_variables(command)

    def variable(match: re.Match[str]) -> str:
        name = (match[1] or "").upper()
        return f"$env:{name}" if name and name not in assigned else match[0]

    def piece(match: re.Match[str]) -> str:
        old = match["quoted"] or match["bare"] or ""
        if (new := _ESCAPE_OR_VARIABLE.sub(variable, old)) == old:
            return match[0]
        # Unlike sh, PowerShell ends the word at the quote, and runs a string only after `&`.
        new = f'{new[:-1]}{match["tail"]}"' if match["tail"] else new
        before, after = command[: match.start()].rstrip(" \t"), command[match.end() :].lstrip()
        starts_statement = not before or before.endswith((";", "\n", "&&", "||"))
        is_run = starts_statement and _PROGRAM.fullmatch(new) and not re.match(r"\|(?!\|)", after)
        return f"& {new}" if is_run and not before.endswith("`\n") else new

    return _PIECE.sub(piece, command)


def assigned_variables(command: str) -> set[str]:
    return {name.upper() for name in re.findall(r"\$(\w+)\s*=", command)}
