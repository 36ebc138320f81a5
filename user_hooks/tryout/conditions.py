"""Whether the client would start a hook for an event: its matcher, and its `if`."""

import os
import re
import shlex
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from ...audit.commands.shell_nodes import descendants
from ...audit.matcher_checks import leaves_out
from ...audit.rule_syntax import Rule, read_rule
from ...core.fast_json import table
from ...core.ignore_patterns import Pattern, is_listed
from ...core.shell.launch import Launch
from ...core.shell.parser import ShellTree
from ..listing import UserHook
from .event_facts import EVENT_FACTS

_PARSE_SECONDS = 2
_PATH_KEYS = {
    "Read": "file_path",
    "Write": "file_path",
    "Edit": "file_path",
    "NotebookEdit": "notebook_path",
}
# The client compares a rule's pattern with nothing in a call of these.
_WITHOUT_PATTERNS = ("Agent", "Skill", "WebFetch", "WebSearch")


class Roots(NamedTuple):
    """Where a rule's path starts: by default, after `~/`, and after `//`."""

    project: Path
    home: Path
    top: Path


def rule_of(hook: UserHook) -> Rule | None:
    condition = hook.handler.get("if")
    return read_rule(condition) if isinstance(condition, str) else None


def mismatch(hook: UserHook, payload: dict[str, Any], roots: Roots) -> str:
    """Why the client would not start the hook. Empty if it would, or if we cannot be sure."""
    event = payload.get("hook_event_name", hook.event)
    if event != hook.event:
        return f"the payload is for {event}, and the hook is for {hook.event}"
    key = EVENT_FACTS[hook.event].matched
    if isinstance(value := payload.get(key), str):
        value = os.path.basename(value) if key == "file_path" else value
        if leaves_out(hook.matcher, value):
            return f"its matcher `{hook.matcher}` does not match `{value}`"
    if not (condition := hook.handler.get("if")):
        return ""
    if key != "tool_name":
        return "`if` works only on tool events"
    rule = rule_of(hook)
    if rule and (value is None or _covers(rule, value, table(payload.get("tool_input")), roots)):
        return ""
    return f"its `if`, `{condition}`, does not match this tool call"


def _covers(rule: Rule, tool: object, call: dict[str, Any], roots: Roots) -> bool:
    if tool != ("Agent" if rule.tool == "Task" else rule.tool):
        return False
    if not rule.pattern:
        return True
    if tool == "Bash":
        return _covers_command(rule.pattern, str(call.get("command", "")))
    if tool in ("Glob", "Grep"):
        return _fits(rule.pattern, str(call.get("pattern", "")))
    if key := _PATH_KEYS.get(rule.tool):
        return _covers_path(rule.pattern, str(call.get(key, "")), roots)
    return tool not in _WITHOUT_PATTERNS


def _covers_command(pattern: str, command: str) -> bool:
    try:
        commands = list(_simple_commands(command))
    except (TimeoutError, ValueError):
        return True  # The client starts the hook when it cannot tell what a command runs.
    if pattern.endswith(":*"):
        return any(f"{each} ".startswith(f"{pattern[:-2]} ") for each in commands)
    patterns = {pattern, pattern.removesuffix(" *")}
    return any(_fits(one, each) for one in patterns for each in commands)


def _simple_commands(command: str) -> Iterator[str]:
    """Each without its redirections, and again without each wrapper such as `sudo`."""
    tree = ShellTree(command, _PARSE_SECONDS)
    for node in descendants(tree.root):
        is_computed = node.type == "command_name" and "$" in tree.text(node)
        if node.has_error or node.type == "command_substitution" or is_computed:
            raise ValueError("only running it shows what this command starts")
        if node.type == "declaration_command":
            yield tree.text(node)
        elif node.type == "command":
            written = tree.words(node, "name", "argument")
            words = ["".join(shlex.split(word)) for word in written]
            for program in Launch(words).programs if words else ():
                start = words.index(program)
                yield from (" ".join(words[start:]), " ".join(written[start:]))


def _fits(pattern: str, text: str) -> bool:
    """Only `*` is special in a rule."""
    return fnmatchcase(text, re.sub(r"[\[?]", r"[\g<0>]", pattern))


def _covers_path(pattern: str, path: str, roots: Roots) -> bool:
    root = roots.project
    is_rooted = pattern.startswith(("/", "~/", "./"))
    if pattern.startswith(("//", "~/")):
        root, pattern = roots.home if pattern[0] == "~" else roots.top, pattern[1:]
    whole = Path(os.path.normpath(roots.project / path))
    if root == Path(root.anchor) and whole.drive.endswith(":"):
        below = "/".join([whole.drive[0], *whole.parts[1:]])  # To the client, C:\a is //c/a.
    elif whole.is_relative_to(root):
        below = whole.relative_to(root).as_posix()
    elif is_rooted:
        return False
    else:
        below = f"../{whole.name}"
    return is_listed(below.lower(), [Pattern(pattern.removeprefix("./").lower())])
