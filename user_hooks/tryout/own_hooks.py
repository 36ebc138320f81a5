"""Gives sprag's own hooks a throwaway ledger, so that a test never counts as a session."""

import re
import shutil
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from ...config import paths
from ...core import folders, plan_file
from ...core.shell.quoting import command_line
from ..listing import UserHook
from .launch import HookLaunch
from .plugin_values import DATA_VARIABLE

_FLAG = "--state"
_FLAG_IN_SHELL = re.compile(rf"""(?<=\s{_FLAG})\s+(?:'[^']*'|"[^"]*"|\\.|[^\s'";|&)])+""")
# Also where a user has put one into a pipe or a list of their own.
_CALLS_OUR_HOOK = re.compile(r"""sprag(?:\.hooks|(?:\.exe)?["']?\s+hook)\b""")


def spare_the_ledger(hook: UserHook, launch: HookLaunch, state: Path) -> None:
    if hook.owner != "sprag" and not _CALLS_OUR_HOOK.search(hook.action):
        return
    state.mkdir()
    with suppress(OSError):  # Otherwise the hook compiles them, which takes longer.
        for path_in in (plan_file.path, plan_file.patterns_path):
            shutil.copy(path_in(str(paths.state_folder())), path_in(str(state)))
    launch.variables[folders.STATE_VARIABLE] = str(state)
    if DATA_VARIABLE in launch.variables:
        launch.variables[DATA_VARIABLE] = str(state)
    launch.words = [
        str(state) if before == _FLAG else _in_shell_text(word, state)
        for before, word in pairwise(["", *launch.words])
    ]


def _in_shell_text(word: str, state: Path) -> str:
    return _FLAG_IN_SHELL.sub(lambda _: f" {command_line([str(state)])}", word)
