"""Checks the variables in a command: will they be set, and will their values stay in one piece?"""

import re
from collections.abc import Iterator

from ..client_facts import CLIENT
from ..fault import CommandProblem
from .script import Script, Use
from .surroundings import Surroundings

_FOLDER_VARIABLES = ("CLAUDE_PROJECT_DIR", *CLIENT.plugin_variables)
# How PowerShell, JavaScript, Python, Ruby, Perl and jq read the environment.
_READ_BY_CODE = re.compile(
    r"""(?:\$env:|\benv\.|\$ENV[.{]|(?:environ|environ\.get|getenv|ENV|env)[\[(]\\?["'])(\w+)"""
)
_PLACEHOLDER = re.compile(r"(?<!\\)\$\{?((?:CLAUDE|TOOL)_\w+)\}?")
_CMD_VARIABLE = re.compile(r"%(CLAUDE\w+|[A-Za-z_]\w{2,}(?=%[/\\])|USERNAME|DATE|TIME|CD)%")
_EXPANDS_PERCENT = re.compile(
    r"(?i)\bcmd(\.exe)?\W+(/\w +)*/+[ck]\b|ExpandEnvironmentVariables|\s--%\s"
)
_READ_STDIN = "Read the event's JSON from standard input, as in `jq -r .tool_input.file_path`."


def unset_variables(
    text: str, script: Script, event: str, site: Surroundings, prefix: str = "$"
) -> Iterator[CommandProblem]:
    """`text` is the whole command, with its arguments. `prefix` starts a variable in its shell."""
    uses = [use for use in script.uses if not _has_real_fallback(use)]
    uses += [Use(match[1], match[1], False) for match in _READ_BY_CODE.finditer(text)]
    # In single quotes, or without a shell, the author counted on the client to fill it in.
    parsed = {use.name for use in script.uses}
    uses += [Use(m[1], m[0], False) for m in _PLACEHOLDER.finditer(text) if m[1] not in parsed]
    for name, use in {use.name: use for use in reversed(uses)}.items():
        is_set = name in script.defined or name in site.env
        if not is_set and (problem := _unset(use, script, event, site, prefix)):
            yield problem
    if (match := _CMD_VARIABLE.search(text)) and not _EXPANDS_PERCENT.search(text):
        statement = f"`{match[0]}` is cmd.exe syntax, but Claude Code does not use cmd.exe"
        remedy = f'Write "{prefix}{match[1]}".'
        yield CommandProblem("phantom-env", statement, remedy, match[0], spoils_path=True)


def misplaced_env_prefix(
    command: str, script: Script, *, can_name_shell: bool
) -> Iterator[CommandProblem]:
    """In a command for sh, where `$env` is a variable like any other."""
    is_expanded = any(use.text == "$env" for use in script.uses) and "env" not in script.defined
    if is_expanded and (match := re.search(r"(?<!\\)\$env:(\w+)", command)):
        statement = f"`{match[0]}` is PowerShell syntax, but sh or Git Bash replaces `$env` first"
        remedy = f'Write "${match[1]}", or put PowerShell code in single quotes.'
        if can_name_shell:
            remedy += ' Or add `"shell": "powershell"` to the hook.'
        yield CommandProblem("phantom-env", statement, remedy, match[0], spoils_path=True)


def unquoted_variables(script: Script, site: Surroundings) -> Iterator[CommandProblem]:
    """Other variables count only if their value here is a path with a space."""
    for name, use in {use.name: use for use in reversed(script.uses) if use.is_split}.items():
        if name in _FOLDER_VARIABLES or (name == "HOME" and " " in site.variables[name]):
            statement = f"`{use.text}` is not quoted, so a space in the path splits it in two"
            yield CommandProblem("unquoted-variable", statement, f'Write "{use.text}".', use.text)


def _has_real_fallback(use: Use) -> bool:
    """`${X:-$(jq ...)}` works without X, while `${X:-unknown}` only hides that X is empty."""
    fallback = re.match(r"(?s)\$\{\w+:?-(.*)\}", use.text)
    return bool(fallback and ("$" in fallback[1] or use.name in CLIENT.plugin_variables))


def _unset(
    use: Use, script: Script, event: str, site: Surroundings, prefix: str
) -> CommandProblem | None:
    if use.name in CLIENT.plugin_variables and not site.plugin:
        statement = f"{use.name} is set only for a plugin's hooks, so this command cannot work"
        remedy = f'Use "{prefix}CLAUDE_PROJECT_DIR" or a full path.'
    elif use.name == "CLAUDE_ENV_FILE" and event not in CLIENT.events_with_env_file:
        statement = f"CLAUDE_ENV_FILE is not set on {event}, so it is empty"
        remedy = "Move this hook to SessionStart."
    elif re.fullmatch("|".join(CLIENT.phantom_variables), use.name) and (
        use.name.startswith("CLAUDE_") or not script.loads_code
    ):
        statement = f"Claude Code never sets {use.name}, so it has no value"
        remedy = _remedy(use.name, prefix)
    else:
        return None
    return CommandProblem("phantom-env", statement, remedy, use.text)


def _remedy(name: str, prefix: str) -> str:
    if name.upper().endswith("SESSION_ID"):
        return f'Use "{prefix}CLAUDE_CODE_SESSION_ID".'
    if name == "CLAUDE_SKILL_DIR":
        return f"In a skill's hooks, \"{prefix}CLAUDE_PLUGIN_ROOT\" is the skill's folder."
    if re.search("PROJECT|WORK|CWD", name):
        return f'Use "{prefix}CLAUDE_PROJECT_DIR".'
    return _READ_STDIN
