"""Reads a permission rule such as `Bash(git *)`, for `permissions` and for a handler's `if`."""

import re
from typing import NamedTuple

from .client_facts import CLIENT, TOOLS, closest

LONGEST_RULE = 2000  # characters
_RULE = re.compile(r"(?s)([^()]+)(?:\((.*)\))?")
_SECOND_RULE = re.compile(rf"\)\s*+(?:[|,&;]++|or|and)?\s*+(?:{'|'.join(TOOLS)}|mcp__[\w-]+)\(")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_REAL_PIPE = re.compile(r" \| |\|((ba|z)?sh|sudo|python3?|xargs|tee|grep|base64)\b")
# With one of these a star may be the shell's own, and meant as the character that it is.
_TAKES_GLOBS = re.compile(r"(sudo )?(rm|chmod|chown|ls|cat|cp|mv|git add) |.*[/.]\*")


class Rule(NamedTuple):
    tool: str
    pattern: str  # empty if the rule covers every call

    def __str__(self) -> str:
        return f"{self.tool}({self.pattern})" if self.pattern else self.tool


class Flaw(NamedTuple):
    """Why a rule does not match what it was written for."""

    statement: str  # without a full stop, so that the consequence can follow
    remedy: str


def read_rule(text: str) -> Rule | None:
    """None unless it is one tool's name, with at most one pattern."""
    match = _RULE.fullmatch(text)
    if not match or _SECOND_RULE.search(_QUOTED.sub("", text)):
        return None
    return Rule(match[1], "" if match[2] in (None, "*") else match[2])


def form_flaw(text: str) -> Flaw | None:
    """What spoils a rule in any list and in any file."""
    rule = read_rule(text)
    if rule is None:
        remedy = (
            "Write `Tool` or `Tool(pattern)`, with nothing after it. Give each rule its own string."
        )
        return Flaw("This is not written as one permission rule", remedy)
    if text.endswith("()"):
        return Flaw("The parentheses are empty", f"Write `{rule.tool}`, or add a pattern.")
    return name_flaw(rule) or pattern_flaw(rule)


def name_flaw(rule: Rule) -> Flaw | None:
    """A name that is merely unknown may be a newer client's tool."""
    name = rule.tool
    if name in TOOLS or name in CLIENT.retired_tools:
        return None
    if name.startswith("mcp__"):
        if re.fullmatch(r"[\w*-]+", name):
            return None
        server = re.split(r"__|[^\w-]", name.removeprefix("mcp__"))[0] or "SERVER"
        remedy = f"Write `mcp__{server}__TOOL`. A rule is not a regular expression."
        return Flaw(f"No MCP tool can be named `{name}`", remedy)
    head, colon, rest = name.partition(":")
    meant = CLIENT.mistaken_tools.get(name) or closest(head, TOOLS, 0.9)
    if meant and ("*" not in name or colon):
        mended = Rule(meant, rule.pattern or rest.lstrip("*"))
        return Flaw(f"No tool is named `{name}`", f"Write `{mended}`.")
    if re.fullmatch(r"[A-Z*][\w*-]*|\w+_[\w*-]+", name):
        return None
    remedy = "Start with a tool's name, as in `Bash(git push *)` or `Read(.env)`."
    return Flaw(f"No tool is named `{name}`", remedy)


def pattern_flaw(rule: Rule) -> Flaw | None:
    if rule.tool == "Bash":
        return _command_flaw(rule.pattern)
    return _path_flaw(rule) if rule.tool in CLIENT.path_rule_tools else None


def joins_commands(pattern: str) -> bool:
    return re.search(r"(?<!\\)\||&&", _QUOTED.sub("", pattern)) is not None


def _command_flaw(pattern: str) -> Flaw | None:
    parts = [part.strip() for part in pattern.split("|")]
    is_list = all(re.fullmatch(r"[\w ./-]+[ :]\*", part) for part in parts)
    if parts[1:] and is_list and not _REAL_PIPE.search(pattern):
        remedy = f"Write a rule for each command, such as `Bash({parts[0]})`."
        return Flaw('`|` does not mean "or" inside a rule', remedy)
    if re.match(r"\^\w|\w+(\.\*\w|\\s)", pattern):
        return Flaw("A rule is not a regular expression", "Use only `*`, as in `Bash(git push *)`.")
    prefix = pattern.removesuffix(":*")
    is_prefix = prefix != pattern
    if is_prefix and (":*" in prefix or ("*" in prefix and not _TAKES_GLOBS.match(prefix))):
        remedy = "Use `*` alone, without any `:*`, as in `Bash(git push * --force*)`."
        return Flaw("In a rule that ends in `:*`, any other `*` is an ordinary character", remedy)
    if is_prefix and (not prefix or prefix.endswith(" ")):
        remedy = "Put `:*` right after the command, as in `Bash(git push:*)`."
        return Flaw("`:*` does not follow a word", remedy)
    colon = re.match(r"([\w-]{2,}):(.+)", prefix)
    if colon and colon[1] == "command":
        return Flaw("`command:` is read as part of the command", f"Write `Bash({pattern[8:]})`.")
    if colon and colon[1] not in CLIENT.bash_parameters:
        mended = pattern.replace(":", " ", 1)
        return Flaw(
            f"The colon after `{colon[1]}` is read as part of the command",
            f"Write `Bash({mended})`.",
        )
    return None


def _path_flaw(rule: Rule) -> Flaw | None:
    path = rule.pattern
    if ":*" in path:
        return Flaw("`:*` works only in a rule for commands", "Use `*` or `**` in a path.")
    if listed := re.search(r"\{[^{},]*,[^{}]*\}|\||,(?= ?\*)", path):
        return Flaw(f"`{listed[0]}` does not make a list in a path", "Write a rule for each path.")
    if variable := re.match(r"\$\{?[A-Z_]+\}?(?=/)|%[A-Z_]+%", path):
        remedy = "Start with `~/` for your home folder, or with `./` for the project."
        return Flaw(f"`{variable[0]}` is not replaced with its value in a rule", remedy)
    if path.startswith("../"):
        return Flaw("A rule's path cannot start with `../`", "Start it with `~/` or `//`.")
    return None
