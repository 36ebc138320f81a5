"""Lints what a tool call wrote, and hands the findings to the model."""

from __future__ import annotations

import os
import time

from ...clients.events import BASH
from ...core import failures
from ...core.ledger import fingerprint
from ...core.lint import MAX_BYTES, is_baseline, is_in_scope, may_hold_language, with_overlays
from ...prose.reading.file_names import is_skipped, unread_format
from ..lint_conditions import lint_applies

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...clients.written import Written
    from ...core.plan_types import PackPlan
    from ...prose.finding import Finding
    from ..call import Call
    from .open_findings import CheckedFile

_CLOCK_SLACK = 60  # seconds, for coarse file times and a busy machine
_EVERY_PACK = "sprag-lint"  # as in prose/reading/extract.py, which is too slow to import for this
_OPEN = "open."  # how the names of the notes on open findings begin
_SHELL_SIGNS = "$`~*?[{\\'\"\0"  # A name with one of these is not a path as it stands.


def check(call: Call) -> None:
    packs = [pack for pack in call.packs if pack["lint"] and pack["lint"]["mode"] != "off"]
    if not (packs := [pack for pack in packs if lint_applies(call, pack, all_session=True)]):
        return
    checked: dict[str, list[CheckedFile]] = {pack["name"]: [] for pack in packs}
    files = _shell_files(call, packs) if call.event.command else call.event.files
    for path, read in files.items():
        for name, file in _check_file(call, path, read, packs).items():
            checked[name].append(file)
    if packs := [pack for pack in packs if checked[pack["name"]] and call.speaks_for(pack)]:
        _report(call, packs, checked)


def _report(call: Call, packs: list[PackPlan], checked: dict[str, list[CheckedFile]]) -> None:
    """Every pack answers first, so that a failure in counting cannot cost an answer."""
    from .delivery import deliver
    from .open_findings import follow

    shown: set[Finding] = set()
    for pack in packs:
        shown |= deliver(call, pack, [one for file in checked[pack["name"]] for one in file.found])
    for pack in packs:
        for file in checked[pack["name"]]:
            follow(call, pack, file, shown)


def _shell_files(call: Call, packs: list[PackPlan]) -> dict[str, Callable[[], Written]]:
    event = call.event
    if not _needs_parser(call, packs):
        return {}
    from functools import partial

    from .shell.budget import TooInvolvedError
    from .shell.file_reading import read_written
    from .shell.written_files import written_files

    log = partial(failures.log, call.state, event.name)
    sought: list[str] = []
    try:
        ways = written_files(
            event.command,
            shell=event.shell,
            started_in=event.started_in,
            ended_in=event.ended_in,
            project=event.project,
            since=time.time() - event.most_seconds - _CLOCK_SLACK,
            on_sought=sought.append,
        )
    except TooInvolvedError as error:
        log(error.cause)
        return {}
    encodings = list(dict.fromkeys(name for pack in packs for name in pack["encodings"]))
    read = partial(read_written, event=event, sought=sought, encodings=encodings, log=log)
    return {path: partial(read, path, way) for path, way in ways.items()}


def _needs_parser(call: Call, packs: list[PackPlan]) -> bool:
    """Not for heredocs in another language, unless they replace a file with open findings."""
    from .shell.read_only import heredoc_targets

    command = call.event.command
    if any(may_hold_language(command, pack) or _markers_in(command, pack) for pack in packs):
        return True
    if call.event.shell != BASH or (targets := heredoc_targets(command)) is None:
        return True
    if not call.ledger.has_any(_OPEN):
        return False
    from ...core.shell.git_bash import native_path

    names = [target.strip("'\"") for target in targets]
    is_expanded = any(sign in name for name in names for sign in _SHELL_SIGNS)
    if is_expanded or "cd " in command or "pushd " in command:
        return True  # Only the parser can tell which file is meant.
    notes = (_notes(os.path.join(call.event.ended_in, native_path(n)), packs) for n in names)
    return any(call.ledger.has_note(note) for by_pack in notes for note in by_pack.values())


def _notes(path: str, packs: list[PackPlan]) -> dict[str, str]:
    """The name of each pack's note on a file's open findings."""
    place = fingerprint(os.path.realpath(path))
    return {pack["name"]: f"{_OPEN}{pack['name']}.{place}" for pack in packs}


def _check_file(
    call: Call, path: str, read: Callable[[], Written], packs: list[PackPlan]
) -> dict[str, CheckedFile]:
    """For each pack that has findings in it, or had some. The steps go from cheap to dear."""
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
    if written.damage:
        _report_damage(call, packs, path, name, written.damage)
    markers = [(pack, found) for pack in packs if (found := _markers_in(written.text, pack))]
    notes = _notes(path, packs)
    followed = [pack_name for pack_name, note in notes.items() if call.ledger.has_note(note)]
    packs = [p for p in packs if p["name"] in followed or may_hold_language(written.text, p)]
    if not (packs or markers) or is_baseline(written.text.encode(errors="replace")):
        return {}
    config = call.project_config(os.path.dirname(path))
    if config.ignores(path):
        return {}
    for pack, found in markers:
        from .opt_outs import report_opt_outs

        report_opt_outs(call, pack, found, written, name)
    from ...prose.lint.census import Census
    from .new_findings import new_findings

    checked = {}
    for pack in packs:
        fitted, census = with_overlays(pack, call.client.memory_folders), Census()
        # An overlay takes forms out of the rules, so the census would miss them.
        new = new_findings(written, name, fitted, config, path, census if fitted is pack else None)
        if new or pack["name"] in followed:
            from .open_findings import CheckedFile

            checked[pack["name"]] = CheckedFile(
                path, name, written, config, new, notes[pack["name"]], census
            )
    return checked


def _report_damage(call: Call, packs: list[PackPlan], path: str, name: str, damage: str) -> None:
    """One pack tells it: the one whose language the command holds, or else the first."""
    from .delivery import deliver_damage

    pack = next((one for one in packs if may_hold_language(call.event.command, one)), packs[0])
    if not call.project_config(os.path.dirname(path)).ignores(path) and call.speaks_for(pack):
        deliver_damage(call, pack, name, damage)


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
