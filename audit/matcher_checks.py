"""Finds matchers that can never match."""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..prose.finding import ADVICE, WARNING
from .client_facts import CLIENT, TOOLS, closest, respelled

_NAME_LIST = re.compile(r"[A-Za-z0-9_ ,|-]+")
_PLAINLY_VALID = re.compile(r"(?:[\w|^$-]|\.[*+]?)*+")
_REGEX_TOKEN = re.compile(r"(?s)\\.|\[(?:\\.|[^\]\\])*+\]|\(\?<(?![=!])|.")
_NOT_JAVASCRIPT = re.compile(r"\(\?([P#>]|[a-zA-Z]+\))|[*+?}]\+")
# Patterns that no `mcp__SERVER__TOOL` fits: a glob for the server, a server alone, a wrong prefix.
_NO_MCP_TOOL = re.compile(
    r"\^?\(?(mcp__\*__(?![*?{])[^|]*|mcp__[a-zA-Z0-9-]+(__\*?)?\$|(mcp_[a-z]|MCP_)[^|]*)"
)
# `_*` is any number of underscores, so this finds only the tools whose names start with the rest.
_GLOB_FOR_TOOL = re.compile(r"mcp__[\w-]+__\*_?[a-zA-Z][\w-]*")
_MOST_QUANTIFIERS = 4
_LONGEST = 5000
_NEVER = "so these hooks never run"


class Dead(NamedTuple):
    message: str
    remedy: str
    part: str = ""
    level: str = WARNING
    is_whole: bool = True  # nothing at all matches


@lru_cache(maxsize=4096)
def judge_matcher(event: str, matcher: str) -> Dead | None:
    if matcher in ("", "*", ".*") or event == "FileChanged" or len(matcher) > _LONGEST:
        return None
    if event in CLIENT.events_without_matcher:
        message = f"{event} does not support matchers. Claude Code runs these hooks every time."
        return Dead(
            message, "Remove the matcher, and let the command check its input.", is_whole=False
        )
    known = TOOLS if event in CLIENT.tool_events else CLIENT.matcher_values.get(event)
    if _NAME_LIST.fullmatch(matcher):
        names = [name.strip() for name in re.split("[|,]", matcher) if name.strip()]
        dead = [name for name in names if known and name not in known and not _is_mcp_tool(name)]
    elif not _PLAINLY_VALID.fullmatch(matcher) and _compile(matcher) is None:
        message = f"This is not a valid JavaScript regular expression, {_NEVER}."
        return Dead(message, _pattern_remedy(event, matcher))
    else:
        names = list(_alternatives(matcher))
        dead = [name for name in names if known and not _may_match(name, known)]
    return _verdict(event, names, dead) or _tool_glob(event, names)


def leaves_out(matcher: str, tool: str) -> bool:
    """Whether it is certain that a tool event's matcher does not match `tool`."""
    if matcher in ("", "*") or len(matcher) > _LONGEST:
        return False
    names = ["Agent", "Task"] if tool in ("Agent", "Task") else [tool]
    if _NAME_LIST.fullmatch(matcher):
        return {name.strip() for name in re.split("[|,]", matcher)}.isdisjoint(names)
    return not any(_may_match(pattern, names) for pattern in _alternatives(matcher))


def _tool_glob(event: str, names: list[str]) -> Dead | None:
    name = next(filter(_GLOB_FOR_TOOL.fullmatch, names), None)
    if name is None or event not in CLIENT.tool_events:
        return None
    message = "A matcher is a regular expression, so this `*` matches only more underscores."
    return Dead(message, f"Write `{name.replace('*', '.*')}`.", name, is_whole=False)


def _verdict(event: str, names: list[str], dead: list[str]) -> Dead | None:
    subject = "known tool" if event in CLIENT.tool_events else f"kind of {event}"
    if len(dead) == len(names):
        first = dead[0] if dead else ""
        return Dead(f"This matches no {subject}, {_NEVER}.", _remedy(event, first))
    # A tool that is gone does no harm beside the one that replaced it.
    dead = [name for name in dead if CLIENT.retired_tools.get(name) not in names]
    if not dead:
        return None
    name = min(dead, key=CLIENT.retired_tools.__contains__)
    message = f"`{name}` matches no {subject}. The rest of the matcher works."
    level = ADVICE if name in CLIENT.retired_tools else WARNING
    return Dead(message, _remedy(event, name), name, level, is_whole=False)


def _remedy(event: str, name: str) -> str:
    if event not in CLIENT.tool_events:
        values = CLIENT.matcher_values.get(event)
        return f"Use one of: {', '.join(values)}." if values else "Remove the matcher."
    if name in CLIENT.retired_tools:
        return f"That tool no longer exists. Use `{CLIENT.retired_tools[name]}`."
    if name.startswith("mcp__") and _NAME_LIST.fullmatch(name):
        return f"For all tools of a server, write `{name.rstrip('_')}__.*`."
    if "mcp__*" in name:
        mended = re.sub(r"(?<!\.)\*", ".*", name)
        return f"A matcher is a regular expression, where `.*` means any text. Write `{mended}`."
    if _NO_MCP_TOOL.fullmatch(name):
        return "MCP tools are named `mcp__SERVER__TOOL`. For all of them, write `mcp__SERVER__.*`."
    if meant := respelled(name, TOOLS) or (name.isalpha() and closest(name, TOOLS)):
        return f"Did you mean `{meant}`?"
    return _pattern_remedy(event, name)


def _pattern_remedy(event: str, matcher: str) -> str:
    if event in CLIENT.tool_events and (rule := re.fullmatch(r"(?s)(\w+)\(.+\)", matcher)):
        return f'Use the matcher "{rule[1]}", and add "if": "{matcher}" to the hook.'
    return (
        "A matcher is compared only with a name. "
        'Write a list like "Edit|Write", or a regular expression.'
    )


def _is_mcp_tool(name: str) -> bool:
    return re.fullmatch(r"mcp__[\w-]+?__[\w-]+", name) is not None


def _alternatives(pattern: str) -> Iterator[str]:
    depth, current = 0, ""
    for token in _REGEX_TOKEN.findall(pattern):
        depth += token.startswith("(") - (token == ")")
        if token == "|" and not depth:
            yield current
            current = ""
        else:
            current += token
    yield current


def _may_match(pattern: str, known: list[str]) -> bool:
    if pattern in known:
        return True
    # Any MCP tool may exist, but its name has only word characters and hyphens.
    could_be_mcp = re.search(r"mcp|__|^\^?\.[*+]", pattern) and not re.search(
        r"[ :/=]|\\\.|,(?![\d}])", _without_classes(pattern).replace("(?:", "(")
    )
    if known is TOOLS and could_be_mcp and not _NO_MCP_TOOL.fullmatch(pattern):
        return True
    # Trying a pattern that may backtrack without end is not worth a warning.
    if re.search(r"\)[*+{]", pattern) or len(re.findall("[*+?{]", pattern)) > _MOST_QUANTIFIERS:
        return True
    compiled = _compile(pattern)
    return compiled is None or any(map(compiled.search, known))


def _without_classes(pattern: str) -> str:
    return "".join(token for token in _REGEX_TOKEN.findall(pattern) if token[0] != "[")


def _compile(pattern: str) -> re.Pattern[str] | None:
    """The client's JavaScript pattern, for Python. None if JavaScript rejects it."""
    tokens = _REGEX_TOKEN.findall(pattern)
    if _NOT_JAVASCRIPT.search("".join("x" if t[0] in "\\[" else t for t in tokens)):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.compile("".join(map(_translate, tokens)))
    except (re.error, RecursionError, OverflowError) as error:
        # JavaScript allows more than Python does: here, assume that it matches.
        only_python = ("look-behind", "bad escape", "group reference", "redefinition")
        return re.compile("") if any(reason in str(error) for reason in only_python) else None


def _translate(token: str) -> str:
    if re.fullmatch(r"\\[^\WbBdDsSwWfnrtvux\d]", token):
        return token[1]
    return {"(?<": "(?P<", "[^]": r"[\s\S]", "[]": "(?!)"}.get(token, token)
