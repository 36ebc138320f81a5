"""Makes up a name, a command or a path that fits a hook's matcher or its `if`."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

_WORD = "sample"
_PLAIN_COMMAND = "echo hello"
# A shell starts no command whose input it cannot open, and nothing can lie below /dev/null.
NEVER_STARTS = " < /dev/null/do-not-run"
_GROUP = re.compile(r"\((\?[:!=])?([^()|]*)[^()]*\)[?*+]?")
_ANY_TEXT = re.compile(r"(?<!\\)(?:\.|\\[wS]|\[[^\]]*\])[*+]\??")
_ONE_OF = re.compile(r"\[([^\]^])[^\]]*\]")
_DEEPEST_GROUP = 10


def names_for(matcher: str) -> Iterator[str]:
    """One for each alternative. A pattern may be too clever for this, so check them."""
    for _ in range(_DEEPEST_GROUP):
        matcher = _GROUP.sub(lambda group: "" if group[1] in ("?!", "?=") else group[2], matcher)
    for part in re.split("[|,]", _ONE_OF.sub(r"\1", _ANY_TEXT.sub(_WORD, matcher))):
        if name := re.sub(r"[\\^$?*+]", "", part).strip():
            yield name


def as_mcp_tool(name: str) -> str:
    """`mcp__SERVER__TOOL`, with whatever part `name` lacks."""
    server, _, tool = name.removeprefix("mcp").lstrip("_").partition("__")
    return f"mcp__{server or _WORD}__{tool or _WORD}"


def command_for(pattern: str) -> str:
    """It does nothing if the hook runs it, even for a rule such as `Bash(rm -rf *)`."""
    if not pattern or re.search(r"[;&|<>$`#()\\\n]", pattern):
        return _PLAIN_COMMAND
    words = re.sub(r":\*$", " *", pattern)
    words = re.sub(r"(?<!\S)\*+(?!\S)", _WORD, words)
    return words.replace("*", "").strip() + NEVER_STARTS


def text_for(pattern: str) -> str:
    return pattern.replace("*", _WORD) or _WORD


def path_for(pattern: str, usual_name: str) -> PurePosixPath:
    """A relative path that never leads upwards."""
    if not pattern or pattern.endswith("/"):
        pattern += "*"
    *folders, name = _ONE_OF.sub(r"\1", pattern).replace("?", "x").replace("\\", "/").split("/")
    name = name if name.strip("*") else usual_name
    parts = [
        re.sub(r"[^\w .@+-]+", _WORD, part) for part in (*folders, name) if part not in ("~", "**")
    ]
    return PurePosixPath(*[part for part in parts if part.strip(". ")] or [usual_name])
