"""What each kind of alert says, on the chip and in full."""

from __future__ import annotations

import textwrap
import time
from pathlib import Path

from ...clients.claude.locations import FOLDER, PROFILE_VARIABLE
from ...config.apply import LINK_REMEDY
from ...config.kept_hooks import SHARED_REMEDY
from ...config.settings.losses import Loss
from ...config.targets import Target
from ...core import alerts
from ...core.secrets import mask
from ...errors import SpragError, TemporaryError
from ...prose.finding import Finding
from ...review.changes import ChangeKind, Unread, Unreviewed
from ...review.places import Place

_LONGEST_DETAIL = 200


def lost(path: Path, loss: Loss) -> alerts.Alert:
    message = f"{loss.sentence(path)} If the loss was intended, run `sprag daemon dismiss`."
    alert = _alert(alerts.LOST, path, alerts.LOST_CHIP, message)
    return {**alert, "snapshot": loss.snapshot.id}


def broken(
    path: Path, error: SpragError, stamps: dict[str, str], *, is_audited: bool = True
) -> alerts.Alert:
    look = "sprag audit" if is_audited else "sprag status"
    then = f"The watcher does not change it. Run `{look}` for details, or `sprag restore`."
    if isinstance(error, TemporaryError):
        then = "The watcher keeps trying."
    return _alert(alerts.BROKEN, path, f"settings broken: {look}", f"{error.cause} {then}", stamps)


def paused(path: Path, repairs: int, until: float) -> alerts.Alert:
    message = (
        f"The watcher has paused on {path} after {repairs} repairs in a minute. It tries again at "
        f"{time.strftime('%H:%M:%S', time.localtime(until))}. Another program keeps overwriting "
        "the file, so stop that program. `sprag history` shows what it changes. If it is a tool "
        "that switches API providers, run `sprag apply`. Then copy `hooks` and `statusLine` from "
        "this file into the tool's shared settings (its common config)."
    )
    return {**_alert(alerts.PAUSED, path, "watcher paused: sprag status", message), "until": until}


def unrepaired(path: Path, error: SpragError, stamps: dict[str, str]) -> alerts.Alert:
    then = "It keeps trying." if isinstance(error, TemporaryError) else "Run `sprag apply`."
    message = f"The watcher could not repair the settings. {error.cause} {then}"
    return _alert(alerts.UNREPAIRED, path, "repair failed: sprag apply", message, stamps)


def refused_link(path: Path, error: SpragError, stamps: dict[str, str]) -> alerts.Alert:
    """In the words of `status`, which then says it once."""
    message = f"{error.cause} {LINK_REMEDY}"
    return _alert(alerts.UNREPAIRED, path, "repair failed: sprag status", message, stamps)


def new_errors(path: Path, errors: list[Finding], stamps: dict[str, str]) -> alerts.Alert:
    count = "a new audit error" if len(errors) == 1 else f"{len(errors):,} new audit errors"
    first = errors[0]
    message = f"{path} has {count}. Line {first.line}, {first.rule}: {first.message}"
    chip = "settings error: sprag audit"
    return _alert(alerts.AUDIT, path, chip, f"{message} Run `sprag audit`.", stamps)


def shared_drift(target: Target, problems: list[str], stamps: dict[str, str]) -> alerts.Alert:
    path = target.path
    options = "--scope project" if target.is_claude else f"--scope project --agent {target.agent}"
    message = (
        f"{path} has changed: {problems[0]} The watcher does not edit a file that your team "
        "shares. To repair it, run `sprag apply`. If the change was intended, run "
        f"`sprag PACK off {options}`."
    )
    return _alert(alerts.DRIFT, path, "project hooks changed: sprag status", message, stamps)


def shared_kept(path: Path, problems: list[str], stamps: dict[str, str]) -> alerts.Alert:
    message = f"{path} has changed: {' '.join(problems[:3])} {SHARED_REMEDY}"
    return _alert(alerts.DRIFT, path, "project hooks changed: sprag status", message, stamps)


def unreviewed(
    place: Place, changes: list[Unreviewed], unread: list[Unread], stamps: dict[str, str]
) -> alerts.Alert:
    if changes:
        path, first = changes[0].path, changes[0]
        count = "1 change needs" if len(changes) == 1 else f"{len(changes):,} changes need"
        detail = textwrap.shorten(first.detail, _LONGEST_DETAIL, placeholder=" ...")
        is_looser = first.kind is ChangeKind.PERMISSIONS_LOOSENED
        kind = "permissions allow more" if is_looser else first.kind.replace("-", " ")
        said = f"{count} your review. In {path}, {kind}: {detail}."
    else:
        path, said = unread[0].path, f"A file can no longer be reviewed. {unread[0].cause}"
    where = f" in {place.project}" if place.project else ""
    if place.profile != Path.home() / FOLDER:
        where += f" with {PROFILE_VARIABLE} set to {place.profile}"
    message = f"{said} Run `sprag review`{where}."
    alert = _alert(alerts.REVIEW, path, "settings changed: sprag review", message, stamps)
    files = {change.path for change in changes} | {file.path for file in unread}
    return {**alert, "folder": str(place.folder), "files": sorted(map(str, files))}


def unknown_place(record: str, stamps: dict[str, str]) -> alerts.Alert:
    message = (
        f"{record} is damaged, so the watcher no longer watches the project or profile that it "
        "was for. Run `sprag review` in each of your projects, or delete the file."
    )
    return _alert(alerts.REVIEW, Path(record), "review damaged: sprag status", message, stamps)


def _alert(
    kind: str, path: Path, chip: str, message: str, stamps: dict[str, str] | None = None
) -> alerts.Alert:
    alert: alerts.Alert = {"kind": kind, "path": str(path), "chip": chip, "message": mask(message)}
    return alert if stamps is None else {**alert, "stamps": stamps}
