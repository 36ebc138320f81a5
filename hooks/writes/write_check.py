"""Lints what a tool call wrote, and hands the findings to the model."""

from __future__ import annotations

import os
import time

from ...clients.written import Written, file_text
from ...core import failures
from ...core.lint import MAX_BYTES, is_in_scope, may_hold_language, with_overlays
from ...errors import SpragError
from ...prose.reading.file_names import is_skipped, unread_format
from ..lint_conditions import lint_applies

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...core.plan_types import PackPlan
    from ...prose.finding import Finding
    from ..call import Call

_CLOCK_SLACK = 60  # seconds, for coarse file times and a busy machine


def check(call: Call) -> None:
    packs = [pack for pack in call.packs if pack["lint"] and pack["lint"]["mode"] != "off"]
    if not (packs := [pack for pack in packs if lint_applies(call, pack, all_session=True)]):
        return
    found: dict[str, list[Finding]] = {pack["name"]: [] for pack in packs}
    files = _shell_files(call, packs) if call.event.command else call.event.files
    for path, read in files.items():
        for name, findings in _check_file(call, path, read, packs).items():
            found[name] += findings
    for pack in packs:
        if found[pack["name"]] and call.speaks_for(pack):
            from .delivery import deliver

            deliver(call, pack, found[pack["name"]])


def _shell_files(call: Call, packs: list[PackPlan]) -> dict[str, Callable[[], Written]]:
    from .shell.read_only import may_write_unseen_text

    event = call.event
    is_in_command = any(may_hold_language(event.command, pack) for pack in packs)
    if not is_in_command and not may_write_unseen_text(event.command):
        return {}  # without loading the parser
    from functools import partial

    from ...core.text_files import read_plain_text
    from .shell.budget import TooInvolvedError
    from .shell.programs import APPENDED, REPLACED
    from .shell.written_files import written_files

    def read(path: str, way: int) -> Written:
        encodings = [name for pack in packs for name in pack["encodings"]]
        command = "" if way == REPLACED else event.command
        try:
            text = read_plain_text(path, MAX_BYTES, encodings)
        except SpragError as error:
            # Text from the command itself is UTF-8, whatever else the file holds.
            failures.log(
                call.state, event.name, f"{error.cause} Only the command's text is checked."
            )
            text, command = file_text(path), event.command
        return Written(text, command=command, appended=way == APPENDED)

    since = time.time() - event.most_seconds - _CLOCK_SLACK
    try:
        ways = written_files(
            event.command, ended_in=event.ended_in, project=event.project, since=since
        )
    except TooInvolvedError as error:
        failures.log(call.state, event.name, error.cause)
        return {}
    return {path: partial(read, path, way) for path, way in ways.items()}


def _check_file(
    call: Call, path: str, read: Callable[[], Written], packs: list[PackPlan]
) -> dict[str, list[Finding]]:
    """Each pack's findings. The steps go from cheap to dear."""
    if "\0" in path or (os.path.exists(path) and not os.path.isfile(path)):
        return {}
    name = _in_project(path, call.event.project)
    packs = [pack for pack in packs if is_in_scope(name, pack)]
    if not packs or is_skipped(name) or unread_format(name):
        return {}
    is_large = os.path.exists(path) and os.path.getsize(path) > MAX_BYTES
    if is_large or len((written := read()).text.encode(errors="replace")) > MAX_BYTES:
        failures.log(call.state, call.event.name, f"Skipped {path}: it is over the limit of 10 MB.")
        return {}
    if not (packs := [pack for pack in packs if may_hold_language(written.text, pack)]):
        return {}
    from .new_findings import new_findings

    config = call.project_config(os.path.dirname(path))
    if config.ignores(path):
        return {}
    packs = [with_overlays(pack, call.client.memory_folders) for pack in packs]
    return {pack["name"]: new_findings(written, name, pack, config) for pack in packs}


def _in_project(path: str, project: str) -> str:
    """Relative if inside, so that a project that lives under `vendor/` is still checked."""
    for resolve in (os.path.abspath, os.path.realpath):
        prefix = os.path.join(resolve(project), "")
        if (resolved := resolve(path)).startswith(prefix):
            return resolved[len(prefix) :]
    return path
