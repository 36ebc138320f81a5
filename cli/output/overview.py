"""`sprag status`: everything at a glance."""

from pathlib import Path
from typing import NoReturn

from ...config.apply import Drift, find_drift
from ...config.chip_slot import foreign_line, shown_line
from ...config.paths import Scope
from ...config.settings.losses import loss_notice
from ...config.targets import read_agent_targets, read_targets
from ...config.watcher_alerts import current_alerts
from ...core.alerts import BROKEN, DRIFT
from ...core.pack_states import ON
from ...daemon import process
from ...health.advice import find_advice
from ...health.agent_status import AgentStatus, agents_in_use
from ...health.status import PackStatus, find_status
from . import render
from .agent_status import agent_data, agent_option, run_sentence
from .pack_status import (
    WITHOUT_PACKS,
    last_run_sentence,
    leaves_out_claude,
    pack_data,
    problem_blocks,
)
from .result import Block, Fields, Grid, Result, Say


def show_overview(*, as_json: bool) -> NoReturn:
    found = find_status(asks_client=None)
    is_readable = not found.plan["choices_error"]
    drifts = find_drift() if is_readable else []
    watcher = process.status()
    chip = _chip_state()
    agents = agents_in_use(found.plan)
    packs_on = [*found.packs_on, *(pack for agent in agents for pack in agent.packs_on)]
    # git may have changed a shared file on purpose.
    own = [t for t in (*read_targets(), *read_agent_targets()) if t.scope is not Scope.PROJECT]
    own_files = [target.path for target in own if not (target.is_gone or target.refusal)]
    alerts = current_alerts()
    alerted = {Path(alert["path"]) for alert in alerts if alert["kind"] in (BROKEN, DRIFT)}
    warnings = [*(alert["message"] for alert in alerts), *filter(None, map(loss_notice, own_files))]
    problems = [
        *warnings,
        *(drift_sentence(drift) for drift in drifts if drift.target.path not in alerted),
        *(pack.obstacle for pack in packs_on if pack.obstacle and not (drifts and pack.is_drift)),
        *(problem for pack in packs_on for problem in pack.texts.problems),
        *found.problems,
        *(problem for agent in agents for problem in (*agent.problems, *agent.steps)),
    ]
    problems = list(dict.fromkeys(problems))

    rows = [_pack_row(pack) for pack in found.packs.values()]
    rows += [[name, "invalid", "", "", ""] for name in found.plan["broken_packs"]]
    running = f"running (pid {watcher.pid}){', paused' if watcher.paused else ''}"
    summary = [
        ("Settings", Say("out of date", "warning") if drifts else Say("up to date")),
        ("Last hook run", Say(last_run_sentence(found))),
        ("Status line", Say(_CHIP_SENTENCES[chip])),
        ("Watcher", Say(running if watcher.running else _NO_WATCHER)),
    ]
    blocks: list[Block] = [Grid(_HEADERS, rows), Say()]
    has_claude = not leaves_out_claude(found, agents)
    if agents:
        blocks = [Say("Claude Code", "heading"), *blocks] if has_claude else []
        blocks += [block for agent in agents for block in _agent_table(agent)]
        runs = [(f"Last run in {a.client.title}", Say(run_sentence(a))) for a in agents]
        own_rows = [("Last run in Claude Code", summary[1][1]), *runs, summary[2]]
        summary[1:3] = own_rows if has_claude else runs
    elif not packs_on and found.last_hook_run is None:
        del summary[1]  # "Never" would read as if the user's own hooks had not run.
    shown = [render.with_short_paths(said) if said in warnings else said for said in problems]
    blocks += [Fields(summary), *problem_blocks(shown)]
    if advice := find_advice():
        blocks += [Say(), Say("Suggestions", "heading"), *map(Say, advice)]
    if not packs_on:
        option = "" if has_claude else agent_option(*(agent.client.name for agent in agents))
        said = f"No pack is on here. To choose writing rules, run `sprag install{option}`."
        blocks += [Say(), Say(said), *([Say(WITHOUT_PACKS)] if has_claude else [])]
    data: dict[str, object] = {
        "packs": {name: pack_data(pack) for name, pack in found.packs.items()},
        "invalid_packs": found.plan["broken_packs"],
        "drift": bool(drifts),
        "chip": chip,
        "daemon": {"running": watcher.running, "pid": watcher.pid, "paused": watcher.paused},
        "last_hook_run": found.last_hook_run and render.iso_time(found.last_hook_run),
        "problems": problems,
        "advice": advice,
        "agents": {
            agent.client.name: {"packs": {name: pack_data(p) for name, p in agent.packs.items()}}
            | agent_data(agent)
            for agent in agents
        },
    }
    render.show(Result(blocks, data, exit_code=0 if is_readable else 1), as_json=as_json)


_HEADERS = ("Pack", "State", "Hooks", "Cost in tokens", "Decided by")
_CHIP_SENTENCES = {
    "shown": "shows sprag's chip (the active packs and warnings)",
    "absent": "does not show sprag's chip",
    "taken": "your own; `sprag statusline on` adds the active packs and warnings",
}
_NO_WATCHER = "not running; it is optional (see `sprag daemon --help`)"


def _chip_state() -> str:
    if shown_line(Path.cwd()) is None:
        return "absent"
    return "taken" if foreign_line(Path.cwd()) else "shown"


def _agent_table(agent: AgentStatus) -> list[Block]:
    rows = [_pack_row(pack, has_run=agent.has_run) for pack in agent.packs.values()]
    return [Say(agent.client.title, "heading"), Grid(_HEADERS, rows), Say()]


def _pack_row(pack: PackStatus, *, has_run: bool = True) -> list[str]:
    hooks = "registered" if has_run else "not run yet"
    if not pack.is_registered:
        hooks = "NOT RUNNING" if pack.state == ON else "-"
    state = "on, not used" if pack.withheld else pack.state
    return [pack.plan["name"], state, hooks, f"~{pack.tokens:,}", pack.decider or "-"]


def drift_sentence(drift: Drift) -> str:
    first, *rest = drift.problems
    more = f" sprag found {render.count(len(rest), 'more difference')}." if rest else ""
    place = "" if str(drift.target.path) in first else f"{render.short_path(drift.target.path)}: "
    return f"{place}{first}{more} {drift.remedy}"
