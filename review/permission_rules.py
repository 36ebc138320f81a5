"""Judges one permission rule: whether it is broad, and whether another rule includes it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..audit.rule_syntax import LONGEST_RULE, form_flaw
from ..core.shell.launchers import LAUNCHERS, program_name

_MOST_PARTS = 20  # words or folders of a wider rule
_SHELL_TOOLS = ("Bash", "PowerShell", "Monitor")
_WRITING_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit")
_FILE_TOOLS = ("Read", *_WRITING_TOOLS)
# With free arguments, these run any code, destroy data or reach other machines.
_POWERFUL = frozenset(
    """eval su pwsh powershell iex invoke-expression start-process remove-item invoke-webrequest
    rm dd mkfs shred chmod chown curl wget nc ncat socat ssh scp rsync git gh docker podman kubectl
    terraform aws gcloud az pip cargo claude crontab systemctl""".split()  # noqa: SIM905
)
_AS_ANOTHER_USER = ("sudo", "doas", "su")
_RUNS_WHAT_FOLLOWS = ("run", "exec", "x", "dlx", "eval")
_RUNS_OWN_SCRIPTS = ("npm", "pnpm", "yarn", "bun", "cargo")  # with `run`
_ONLY_TELLS = re.compile(r"^[^*]* --(version|help)\b|^command -v ")
_ANY_PROGRAM = re.compile(r"((/usr(/local)?)?/s?bin/)?\*")
_NARROWS_NOTHING = re.compile(r"-.*|\w+=.*|[/~.\"']*|\$HOME/?|https?:?/*")
_WIDE_ON_WINDOWS = re.compile(r"(?i)/[a-z](/users(/[^/]+)?|/windows)?")  # C: is written //c
# Keys and tokens, and for writing also the files that decide what runs.
_PRIVATE_PLACES = re.compile(r"(^|/)\.(ssh|aws|gnupg|kube|netrc|env)\b(?!\.example)")
_RUNNING_PLACES = re.compile(
    r"(^|/)\.(claude/(\*|settings|hooks)|git/(\*|hooks|config)|mcp\.json|bashrc|zshrc|profile)"
)


class Reach(NamedTuple):
    """What a rule applies to. It is the same for all spellings of that rule."""

    tool: str
    pattern: str  # "*" for every use of the tool


def is_sound(text: str) -> bool:
    """A rule that the audit finds dead cannot take the place of another."""
    return len(text) <= LONGEST_RULE and form_flaw(text) is None


def parse_rule(text: str) -> Reach:
    """Unlike the audit, it reads any text, so that a doubtful `allow` rule is judged too."""
    match = re.fullmatch(r"([^(]*)\((.*)\)", text.strip(), re.DOTALL)
    tool, pattern = (match[1], match[2].strip()) if match else (text.strip(), "")
    if tool in _SHELL_TOOLS and pattern.endswith(":*"):
        pattern = pattern.removesuffix(":*") + " *"  # The older spelling of the same rule.
    return Reach(tool, pattern.strip() or "*")


def rules_including(rule: Reach) -> Iterator[Reach]:
    """The rules that certainly match all that `rule` does, itself first."""
    yield from (rule, Reach(rule.tool, "*"))
    if rule.tool.startswith("mcp__"):
        server = "__".join(rule.tool.split("__")[:2])
        yield from (Reach(server, "*"), Reach(f"{server}__*", "*"))
    separator, anything = (" ", "*") if rule.tool in _SHELL_TOOLS else ("/", "**")
    parts = rule.pattern.split(separator, _MOST_PARTS)
    for count in range(1, len(parts) + (rule.tool in _SHELL_TOOLS)):
        if rule.tool in _SHELL_TOOLS or _stays_within(parts[:count], parts[count:]):
            yield Reach(rule.tool, separator.join([*parts[:count], anything]))


def _stays_within(folder: list[str], rest: list[str]) -> bool:
    """`/` is the project and `//` the disk, and `..` leads out of any folder."""
    is_on_disk = folder == [""] and rest[0] == ""
    return not is_on_disk and ".." not in "/".join(rest).split("/")


def is_broad(rule: Reach) -> bool:
    """A rule for one command, folder, domain or MCP tool is narrow."""
    if rule.tool in _SHELL_TOOLS:
        return _is_broad_command(rule.pattern)
    if rule.tool in _FILE_TOOLS:
        return _is_broad_path(rule.pattern, writes=rule.tool in _WRITING_TOOLS)
    if rule.tool == "WebFetch":
        return re.fullmatch(r"(domain:)?[*.]+(\.\w+)?", rule.pattern) is not None
    return rule.tool in ("*", "mcp__*") or _is_whole_server(rule.tool)


def _is_whole_server(tool: str) -> bool:
    return tool.startswith("mcp__") and tool.removesuffix("__*").count("__") == 1


def _is_broad_command(pattern: str) -> bool:
    """Broad if the fixed words only name programs that can do anything, and no task for them."""
    if "*" not in pattern:
        return False
    words = pattern.replace("*", " ").split()
    names = [program_name(word) for word in words if not _NARROWS_NOTHING.fullmatch(word)]
    if not names or _ANY_PROGRAM.match(pattern) or names[0] in _AS_ANOTHER_USER:
        return True
    program, *rest = names
    if _ONLY_TELLS.search(pattern) or (program in _RUNS_OWN_SCRIPTS and rest == ["run"]):
        return False
    return _is_powerful(program) and all(
        _is_powerful(name) or name in _RUNS_WHAT_FOLLOWS or name.isdigit() for name in rest
    )


def _is_powerful(program: str) -> bool:
    return program in LAUNCHERS or program in _POWERFUL


def _is_broad_path(pattern: str, *, writes: bool) -> bool:
    if _PRIVATE_PLACES.search(pattern) or (writes and _RUNNING_PLACES.search(pattern)):
        return True
    start, star, rest = pattern.partition("*")
    if not star or rest.strip("*/"):
        return False
    # `//` starts at the root of the disk, and a single `/` in the project.
    if start.startswith("//"):
        folder, home = start[1:].rstrip("/"), Path.home().as_posix()
        is_wide = folder in ("", "/home", "/Users", "/etc", home)
        return is_wide or _WIDE_ON_WINDOWS.fullmatch(folder) is not None
    if not start.strip("~./"):
        return writes or pattern == "*" or start.startswith(("~", ".."))
    return False
