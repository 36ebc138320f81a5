"""Finds a rule's path that starts somewhere else than its author thinks.

One slash is the project, or the profile in user settings. Two are the root of the file system.
"""

import os
import re
from pathlib import Path

from .rule_syntax import Flaw, Rule
from .sources import Kind, Source

# The top of a file system. `bin` and `lib` are left out, as many projects have them too.
_SYSTEM = re.compile(
    "home|Users|root|etc|usr|var|opt|tmp|proc|sys|mnt|Volumes|Library|System|Applications"
)
_DRIVE = re.compile(r"[A-Za-z][:/]|\\")
_PROJECT = re.compile(r"\.\w.*|src|tests?|docs|dist|build|node_modules|~")
_FILE = re.compile(r"[^/]*\.[A-Za-z]\w*")
_PROFILE = re.compile(
    r"settings.*|CLAUDE\.md|\.credentials\.json|hooks|skills|agents|commands|plugins|projects"
    r"|plans|rules|.*\*"
)


def one_slash_flaw(rule: Rule, source: Source) -> Flaw | None:
    first = re.match(r"/([^/]+)", rule.pattern)
    is_user = source.kind is Kind.USER
    start = source.path.parent if is_user else source.project
    if not first or _has(start, first[1]):
        return None
    place = "the folder of your user settings" if is_user else "the project"
    if _SYSTEM.fullmatch(first[1]) or re.match("(?i)/[a-z]/(users|windows)/", rule.pattern):
        statement = f"One slash means {place}, not the root of the file system"
        return Flaw(statement, f"Write `{rule.tool}(/{rule.pattern})`, or start with `~/`.")
    if is_user and not _PROFILE.fullmatch(first[1]):
        remedy = f"Write `{rule.tool}(.{rule.pattern})`. The root of the file system is `//`."
        return Flaw(f"Here one slash means {place}, not the project", remedy)
    return None


def two_slashes_flaw(rule: Rule, project: Path | None) -> Flaw | None:
    """A folder that this machine lacks may be on a colleague's, so that alone proves nothing."""
    path = rule.pattern.removeprefix("//")
    first = path.partition("/")[0]
    is_root = _SYSTEM.fullmatch(first) or _DRIVE.match(path)
    if path == rule.pattern or not first or is_root or _has(Path("/"), first):
        return None
    if _PROJECT.fullmatch(first) or _FILE.fullmatch(path) or _has(project, first):
        mended = path if first == "~" else f"./{path}"
        statement = "Two slashes mean the root of the file system, not the project"
        return Flaw(statement, f"Write `{rule.tool}({mended})`.")
    return None


def _has(folder: Path | None, name: str) -> bool:
    """On Windows, a name with backslashes could lead to a server."""
    return folder is not None and "\\" not in name and os.path.lexists(folder / name)
