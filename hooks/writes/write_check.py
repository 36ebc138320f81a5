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
    from ..call import Call
    from .occurrences import Occurrence

_CLOCK_SLACK = 60  # seconds, for coarse file times and a busy machine
_EVERY_PACK = "sprag-lint"  # as in prose/reading/extract.py, which is too slow to import for this


def check(call: Call) -> None:
    packs = [pack for pack in call.packs if pack["lint"] and pack["lint"]["mode"] != "off"]
    if not (packs := [pack for pack in packs if lint_applies(call, pack, all_session=True)]):
        return
    found: dict[str, list[Occurrence]] = {pack["name"]: [] for pack in packs}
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
    is_in_command = any(
        may_hold_language(event.command, pack) or _markers_in(event.command, pack) for pack in packs
    )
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
) -> dict[str, list[Occurrence]]:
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
    markers = [(pack, found) for pack in packs if (found := _markers_in(written.text, pack))]
    packs = [pack for pack in packs if may_hold_language(written.text, pack)]
    if not packs and not markers:
        return {}
    config = call.project_config(os.path.dirname(path))
    if config.ignores(path):
        return {}
    for pack, found in markers:
        from .opt_outs import report_opt_outs

        report_opt_outs(call, pack, found, written, name)
    from .new_findings import new_findings

    packs = [with_overlays(pack, call.client.memory_folders) for pack in packs]
    return {pack["name"]: new_findings(written, name, pack, config) for pack in packs}


def _markers_in(text: str, pack: PackPlan) -> list[str]:
    """The cheap test for an opt-out line. Bytes, because they are lowered several times faster."""
    lowered = text.encode("ascii", "ignore").lower()
    markers = [pack["lint"]["rules"]["marker"], _EVERY_PACK] if pack["lint"] else []
    return [marker for marker in markers if marker.encode("ascii", "ignore") in lowered]


def _in_project(path: str, project: str) -> str:
    """Relative if inside, so that a project that lives under `vendor/` is still checked."""
    for resolve in (os.path.abspath, os.path.realpath):
        prefix = os.path.join(resolve(project), "")
        if (resolved := resolve(path)).startswith(prefix):
            return resolved[len(prefix) :]
    return path
