"""`sprag daemon`: the commands that control the watcher."""

import difflib
from typing import Annotated

import typer

from ...config.dry_run import is_dry_run
from ...config.settings.change import Change
from ...config.watcher_alerts import current_alerts
from ...daemon import process, runtime, service
from ...daemon.log import last_lines
from ...daemon.memory import dismiss_alerts
from ..options import AsJson, command, new_group, root_for
from ..output import render
from ..output.result import Block, Diff, Fields, Result, Say, Verbatim

Lines = Annotated[int, typer.Option("--lines", "-n", min=0, metavar="N", help="Print N lines.")]
_POLLING = "polling (it looks at the files again and again)"
_FILE_EVENTS = "file events (the system reports each change)"

group = new_group(
    'Control the watcher. "Daemon" and "watcher" are two names for the same thing.\n\n'
    "The watcher is an optional background process that watches your settings files. If another "
    "program removes sprag's hooks, or hooks that you keep with `sprag hooks keep`, the watcher "
    "puts them back. It also saves snapshots, and warns you about lost entries and new errors.",
    "sprag daemon start",
    "sprag daemon status",
)
root_for("daemon").add_typer(
    group, name="daemon", short_help="Start or stop the watcher, which puts lost hooks back."
)


@group.callback(invoke_without_command=True)
def _status_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        status()


@command(group, "start", "sprag daemon start")
def start(as_json: AsJson = False) -> None:
    """Start the watcher in the background."""
    said = "Started the watcher" if process.start() else "The watcher is already running"
    now = process.status()
    render.show(Result([Say(f"{said} (pid {now.pid}).", "good")], _facts(now)), as_json=as_json)


@command(group, "stop", "sprag daemon stop")
def stop(as_json: AsJson = False) -> None:
    """Stop the watcher. The hooks work without it."""
    blocks: list[Block] = [
        Say("Stopped the watcher." if process.stop() else "The watcher is not running.")
    ]
    if service.starts_at_login():
        blocks.append(Say("It starts again at login, unless you run `sprag daemon disable`."))
    render.show(Result(blocks, _facts(process.status())), as_json=as_json)


@command(group, "status", "sprag daemon status")
def status(as_json: AsJson = False) -> None:
    """Show whether the watcher is running, and its warnings."""
    now = process.status()
    is_enabled = service.starts_at_login()
    alerts = current_alerts()
    rows: list[tuple[str, str | Say]] = [("Watcher", _state(now))]
    if now.running:
        rows.append(("Method", _POLLING if now.polling else _FILE_EVENTS))
    rows.append(("At login", "starts" if is_enabled else _why_not_at_login()))
    rows.append(("Log", render.short_path(runtime.log_file())))
    rows += [("Warning", Say(render.with_short_paths(a["message"]), "warning")) for a in alerts]
    data = _facts(now) | {
        "enabled": is_enabled,
        "log": str(runtime.log_file()),
        "alerts": [{"kind": a["kind"], "path": a["path"], "message": a["message"]} for a in alerts],
    }
    render.show(Result([Fields(rows)], data), as_json=as_json)


@command(group, "logs", "sprag daemon logs")
def logs(lines: Lines = 100, as_json: AsJson = False) -> None:
    """Print the end of the watcher's log."""
    found = last_lines(lines)
    block = Verbatim("\n".join(found)) if found else Say("The watcher's log is empty.")
    data: dict[str, object] = {"path": str(runtime.log_file()), "lines": found}
    render.show(Result([block] if lines else [], data), as_json=as_json)


@command(group, "run", "sprag daemon run")
def run() -> None:
    """Run the watcher in the foreground, until Ctrl-C."""
    process.run_in_foreground()


@command(group, "enable", "sprag daemon enable", writes=True)
def enable() -> None:
    """Start the watcher now and at each login.

    This installs a systemd user unit, a launchd agent, or on Windows an entry in your Run key.
    """
    change = service.enable()
    if not is_dry_run():
        where = render.short_path(change.path)
        render.show(Result([Say(f"The watcher starts now and at each login ({where}).", "good")]))
    blocks = _preview(change)
    if service.manager() is None:
        blocks.append(Say(" ".join(service.NO_MANAGER), "warning"))
    render.show(Result(blocks))


@command(group, "disable", "sprag daemon disable", writes=True)
def disable() -> None:
    """Stop the watcher, and no longer start it at login."""
    change = service.disable()
    if change.before is None:
        render.show(Result([Say("The watcher is not set to start at login.")]))
    done = Say(f"Removed {render.short_path(change.path)}. The watcher no longer starts at login.")
    render.show(Result(_preview(change) if is_dry_run() else [done]))


@command(group, "dismiss", "sprag daemon dismiss", writes=True)
def dismiss() -> None:
    """Clear the watcher's current warnings.

    This clears the warnings about lost entries, new errors and changes that you have not reviewed.
    It changes no settings file. `sprag audit` and `sprag review` still list what they find.
    """
    said = "Would clear" if is_dry_run() else "Cleared"
    blocks: list[Block] = [Say(f"{said}: {a['message']}") for a in dismiss_alerts()]
    render.show(Result(blocks or [Say("There is no warning to clear.")]))


def _facts(now: process.DaemonStatus) -> dict[str, object]:
    return {
        "running": now.running,
        "pid": now.pid,
        "paused": now.paused,
        "paused_files": list(now.paused_files),
        "polling": now.polling,
        "release": now.release,
    }


def _state(now: process.DaemonStatus) -> Say:
    if not now.running:
        return Say("not running; `sprag daemon start` starts it")
    running = f"running since {render.local_time(now.started)} (pid {now.pid})"
    if now.paused:
        return Say(f"{running}, paused on {render.count(len(now.paused_files), 'file')}", "warning")
    return Say(running, "good")


def _why_not_at_login() -> Say:
    if not service.is_enabled():
        return Say("does not start")
    return Say("switched off in Windows; `sprag daemon enable` switches it on", "warning")


def _preview(change: Change) -> list[Block]:
    """Not `Change.diff`, which is for settings and masks what looks like a secret."""
    before, after = (
        (raw or b"").decode(errors="replace").splitlines(keepends=True)
        for raw in (change.before, change.after)
    )
    diff = "".join(difflib.unified_diff(before, after, str(change.path), str(change.path)))
    return [Diff(diff) if diff else Say(f"{render.short_path(change.path)} is up to date.")]
