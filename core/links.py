"""Keeps reads and writes inside a project, whose links may be a stranger's."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..errors import SpragError

FLAG = "--follow-links"
_JUNCTION_TAG = 0xA0000003
_IS_FOLLOWING = ContextVar("follow links", default=False)

AnyPath = str | os.PathLike[str]


class OutsideLinkError(SpragError):
    """Names both paths, and nothing that the file holds."""

    def __init__(self, path: AnyPath, real: str) -> None:
        super().__init__(
            f"{path} leads through a link to {real}, which is not one of the project's files.",
            f"If you trust that link, run the command again with {FLAG}.",
        )


@contextmanager
def following_links() -> Iterator[None]:
    token = _IS_FOLLOWING.set(True)
    try:
        yield
    finally:
        _IS_FOLLOWING.reset(token)


def is_following() -> bool:
    return _IS_FOLLOWING.get()


def check_inside(path: AnyPath, project: AnyPath) -> None:
    """Call this before a project's file is read, shown or written."""
    if not is_following() and (real := way_out(path, project)):
        raise OutsideLinkError(path, real)


def way_out(path: AnyPath, project: AnyPath) -> str:
    """Where links take `path`, if that is outside the project's repository or in git's own folder.

    Otherwise "". The file need not exist.
    """
    real, outer = os.path.realpath(path), repository_of(project) or project
    # In a folder of clones, a link must not lead from one clone to the next.
    for top in (outer, repository_of(os.path.dirname(os.path.abspath(path))) or outer):
        if not _is_under(real, root := os.path.realpath(top)):
            return real
    is_led_into_git = ".git" in _parts(real, root) and ".git" not in _parts(path, project)
    return real if is_led_into_git else ""


def is_link(path: AnyPath) -> bool:
    """Also true of a junction, the link to a folder that Windows lets anyone make."""
    try:
        found = os.lstat(path)
    except (OSError, ValueError):
        return False
    return stat.S_ISLNK(found.st_mode) or getattr(found, "st_reparse_tag", 0) == _JUNCTION_TAG


def project_of(path: AnyPath) -> str:
    """For a path named on the command line: the current folder, unless the path lies elsewhere."""
    here, named = os.getcwd(), os.path.abspath(path)
    top = repository_of(here) or here
    if _is_under(named, top) and not _is_under(os.path.expanduser("~"), top):
        return here
    return named if os.path.isdir(named) else os.path.dirname(named)


def is_home(folder: AnyPath) -> bool:
    """No repository put the links there, and they often lead into the user's dotfiles."""
    return os.path.realpath(folder) == os.path.realpath(os.path.expanduser("~"))


def repository_of(inside: AnyPath) -> str:
    """Its root, or "". A home folder under git is nobody's project."""
    folder, home = os.path.abspath(inside), os.path.realpath(os.path.expanduser("~"))
    while folder != os.path.dirname(folder):
        if os.path.lexists(os.path.join(folder, ".git")):
            return "" if _is_under(home, os.path.realpath(folder)) else folder
        folder = os.path.dirname(folder)
    return ""


def _is_under(path: str, folder: str) -> bool:
    path, folder = (os.path.join(os.path.normcase(one), "") for one in (path, folder))
    return path.startswith(folder)


def _parts(path: AnyPath, folder: AnyPath) -> list[str]:
    """In lower case, as many file systems ignore it."""
    return os.path.relpath(path, folder).lower().split(os.sep)
