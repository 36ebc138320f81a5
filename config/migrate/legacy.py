"""Recognises what the two tools that sprag replaces left in a user's configuration.

One is the npm package that is also called sprag; the other is berndeutsch-for-ai.
"""

import json
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import Any

from ...core.shell.launch import Launch
from ...core.shell.launchers import INTERPRETERS, RUNNERS, program_name
from ...core.text_files import read_text
from ...errors import SpragError


class Original(StrEnum):
    NPM = "npm sprag"
    BERNESE = "berndeutsch-for-ai"


@dataclass(frozen=True)
class Legacy:
    """`pack` does the entry's whole job. Without one, the entry is reported and left alone."""

    original: Original
    pack: str | None = None


@dataclass(frozen=True)
class OldChoices:
    """The npm tool's Korean choices. None where it has no usable value."""

    path: Path
    enabled: bool | None
    lint: str | None  # block, warn or off
    scope: str | None  # all or prose
    reply: bool | None


_NPM_NAMES = ("sprag", "sprag-cli", "claude-token-saver")
_NPM_SCRIPT = "cache-monitor-hook.cjs"
_BERNESE_SCRIPT = "berndeutsch_gate.py"
_MENTION = re.compile("|".join((*_NPM_NAMES, _NPM_SCRIPT, _BERNESE_SCRIPT)), re.IGNORECASE)
_DOES_NOTHING = (["true"], [":"], ["exit", "0"])


def classify_handler(handler: object) -> Legacy | None:
    """Takes a handler or a `statusLine` object. Our own `sprag hook ...` is not legacy."""
    if not isinstance(handler, dict) or not isinstance(handler.get("command"), str):
        return None
    arguments = handler.get("args")
    if isinstance(arguments, list):
        words = [handler["command"], *map(str, arguments)]
        return _classify(words) if any(map(_MENTION.search, words)) else None
    commands = _simple_commands(handler["command"]) if _MENTION.search(handler["command"]) else []
    found = next(filter(None, map(_classify, commands)), None)
    # Replacing a longer script would take the user's own commands away with it.
    return Legacy(found.original) if found and len(commands) > 1 else found


def classify_plugin(key: str) -> Legacy | None:
    """`key` is `name@marketplace`, as in `enabledPlugins`."""
    return Legacy(Original.BERNESE, "bern") if key.partition("@")[0] == Original.BERNESE else None


def read_old_choices() -> OldChoices | None:
    """None if there is no such file, or it holds no Korean choice. Raises if it is damaged."""
    for path in filter(os.path.isfile, _old_config_files()):
        config = _read_object(path)
        style = config["koreanStyle"] if isinstance(config.get("koreanStyle"), dict) else {}
        values = (
            _switch(style.get("enabled")),
            style["lint"] if style.get("lint") in ("block", "warn", "off") else None,
            style["lintScope"] if style.get("lintScope") in ("all", "prose") else None,
            _switch(config.get("koreanReplyCheck")),
        )
        if any(value is not None for value in values):
            return OldChoices(path, *values)
    return None


def _classify(words: list[str]) -> Legacy | None:
    # env takes the assignments that lead a command. npm's PowerShell shims end in .ps1.
    launch = Launch(["env", *(re.sub(r"(?i)\.ps1$", "", word) for word in words)])
    # An interpreter's script, or the program in `pnpm sprag`.
    is_operand = launch.name in INTERPRETERS | RUNNERS and launch.operands
    name = program_name(launch.operands[0]) if is_operand else launch.name
    arguments = launch.operands[1:] if is_operand else launch.arguments
    if name == _BERNESE_SCRIPT:
        return Legacy(Original.BERNESE, "bern")
    if name == _NPM_SCRIPT:
        return Legacy(Original.NPM)
    if name not in _NPM_NAMES or (name == "sprag" and not _is_npm_call(arguments)):
        return None
    is_korean = arguments[:1] == ["korean"] and {"--hook", "--reply-hook"} & set(arguments)
    return Legacy(Original.NPM, "korean" if is_korean else None)


def _is_npm_call(arguments: list[str]) -> bool:
    """We share the name, but only the npm tool marks its entries with these flags."""
    flags = ("--hook", "--reply-hook", "--statusline")
    is_ours = arguments[:1] in (["hook"], ["statusline"])
    return not is_ours and any(word.startswith(flags) for word in arguments)


def _simple_commands(command: str) -> list[list[str]]:
    """Not the bash parser: these entries may be written for PowerShell or cmd.exe."""
    lexer = shlex.shlex(re.sub(r"\d?>&\d|&>", ">", command), posix=True, punctuation_chars=";&|\n")
    lexer.whitespace, lexer.whitespace_split = " \t\r", True
    lexer.escape = ""  # a backslash here is far more often a Windows path
    try:
        runs = groupby(lexer, lambda word: bool(word) and not word.strip(";&|\n"))
        commands = [list(words) for is_operator, words in runs if not is_operator]
    except ValueError:
        return []
    return [words for words in commands if words not in _DOES_NOTHING]


def _old_config_files() -> Iterator[Path]:
    named = [os.environ.get(variable) for variable in ("XDG_CONFIG_HOME", "APPDATA")]
    usual = (Path.home() / ".config", Path.home() / "Library" / "Application Support")
    for base in (*map(Path, filter(None, named)), *usual):
        for folder in ("sprag", "claude-token-saver"):
            yield base / folder / "config.json"


def _read_object(path: Path) -> Mapping[str, Any]:
    try:
        config = json.loads(read_text(path).text)
    except (ValueError, RecursionError):
        config = None
    if not isinstance(config, dict):
        raise SpragError(
            f"The old Korean choices in {path} are not a JSON object.",
            "Choose again with `sprag korean on` or `sprag korean off`.",
        )
    return config


def _switch(value: object) -> bool | None:
    if isinstance(value, dict):
        value = value.get("enabled")
    if value in ("on", "off"):
        return value == "on"
    return value if isinstance(value, bool) else None
