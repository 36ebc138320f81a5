"""Finds and repairs a variable that stays empty in a PowerShell command."""

import re

from ...core.shell import powershell_syntax as syntax

_ESCAPE_OR_VARIABLE = re.compile(
    r"(?si)`.|\$(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA|ENV_FILE|CODE_SESSION_ID))(?![\w:])"
)
_PIECE = re.compile(
    rf"""(?sx) `. | {syntax.VERBATIM_HERE} | {syntax.VERBATIM}
    | {syntax.BLOCK_COMMENT} | (?<![^\s;(){{}}|&]){syntax.LINE_COMMENT}
    | (?P<expands> {syntax.EXPANDING_HERE} | {syntax.EXPANDING} | \$[\w:]++[\w./\\-]*+ )
    (?P<tail> (?<=[{syntax.DOUBLE_QUOTES}]) [/\\][\w./\\-]*+ )?"""
)
_PROGRAM = re.compile(r"(?i)\$[\w:]+[/\\].*\.(ps1|cmd|bat|exe|sh)")


def bare_variables(command: str) -> list[str]:
    """The client's variables that are written as for sh. PowerShell takes those for its own."""
    assigned = assigned_variables(command)
    return [
        match[0]
        for piece in _PIECE.finditer(command)
        for match in _ESCAPE_OR_VARIABLE.finditer(piece["expands"] or "")
        if match[1] and match[1].upper() not in assigned
    ]


def with_env_variables(command: str) -> str:
    """`command` with each bare variable read from the environment, in a form that runs."""
    assigned = assigned_variables(command)

    def variable(match: re.Match[str]) -> str:
        name = (match[1] or "").upper()
        return f"$env:{name}" if name and name not in assigned else match[0]

    def piece(match: re.Match[str]) -> str:
        old = match["expands"] or ""
        if (new := _ESCAPE_OR_VARIABLE.sub(variable, old)) == old:
            return match[0]
        # Unlike sh, PowerShell ends the word at the quote, and runs a string only after `&`.
        new = new[:-1] + match["tail"] + new[-1] if match["tail"] else new
        before, after = command[: match.start()].rstrip(" \t"), command[match.end() :].lstrip()
        starts_statement = not before or before.endswith((";", "\n", "&&", "||"))
        is_program = _PROGRAM.fullmatch(new.strip(syntax.DOUBLE_QUOTES))
        is_run = starts_statement and is_program and not re.match(r"\|(?!\|)", after)
        return f"& {new}" if is_run and not before.endswith("`\n") else new

    return _PIECE.sub(piece, command)


def assigned_variables(command: str) -> set[str]:
    return {name.upper() for name in re.findall(r"\$(\w+)\s*=", command)}
