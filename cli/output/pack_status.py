"""One pack's status, as text and as JSON."""

from collections.abc import Callable, Iterator
from typing import Any

from ...clients.events import REPLY
from ...config import paths
from ...config.choices import usable_choices
from ...core import agent_runs, ledger
from ...core.counts import estimated_tokens
from ...core.pack_states import DEFAULT_AGENT, OFF, ON
from ...health.agent_status import AgentStatus, agents_in_use
from ...health.status import PackStatus, Status
from .agent_status import agent_data, agent_option, run_sentence
from .render import local_time, short_path
from .result import Block, Fields, Grid, Result, Say

WITHOUT_PACKS = "`sprag hooks`, `sprag audit` and `sprag review` work without a pack."
_RECENT_SESSIONS = 5
_NO_OVERLAY = "none (an overlay is a file with extra rules of your own)"
_LINT_MODES = {
    "block": "errors in files are sent back to the model to fix",
    "warn": "the model is told about errors in files, but need not fix them",
    "off": "the files that the model writes are not checked",
}
_LINT_SCOPES = {"all": "every text file is checked", "prose": "only documents are checked"}


def pack_result(found: Status, name: str) -> Result:
    pack, agents = found.packs[name], agents_in_use(found.plan)
    problems = [*pack.texts.problems, *found.problems]
    for agent in (agent for agent in agents if agent.packs[name].state == ON):
        problems += (said for said in (*agent.problems, *agent.steps) if said not in problems)
    has_claude = not leaves_out_claude(found, agents)
    facts = list(_state_rows(pack, "Claude Code" if agents else "State")) if has_claude else []
    for agent in agents:
        facts += _state_rows(agent.packs[name], agent.client.title, agent)
    facts += _rows(pack if has_claude else agents[0].packs[name])
    sessions = _sessions(name) if pack.plan["detector"] else []
    blocks: list[Block] = [Say(f"{pack.plan['title']} ({name})", "heading"), Fields(facts)]
    if sessions:
        rows = [
            (_short(s["session"]), s["full"], s["checklists"], s["last_full"] or "never", s["last"])
            for s in sessions
        ]
        headers = ("Session", "Full rules", "Checklists", "Last full rules", "Last of either")
        blocks += [Say(), Say("What the model was given in the latest sessions:")]
        blocks.append(Grid(headers, [[str(cell) for cell in row] for row in rows]))
    blocks += problem_blocks(problems)
    data = pack_data(pack) | {"sessions": sessions, "problems": problems}
    data["agents"] = {a.client.name: pack_data(a.packs[name]) | agent_data(a) for a in agents}
    return Result(blocks, data, exit_code=1 if found.plan["choices_error"] else 0)


def leaves_out_claude(found: Status, agents: list[AgentStatus]) -> bool:
    """For someone who uses sprag only with other agents."""
    return bool(agents) and not found.packs_on and not usable_choices().are_for_claude


def pack_data(pack: PackStatus) -> dict[str, object]:
    parts, lint = pack.texts.parts(), pack.plan["lint"]
    return {
        "name": pack.plan["name"],
        "state": pack.state,
        "decided_by": pack.by,
        "withheld": pack.withheld,
        "registered": pack.is_registered,
        "tokens": pack.tokens,
        "units": [pack.client.size(part) for part in parts],
        "source": pack.plan["source"],
        "rulebook": pack.texts.own_rulebook or None,
        "overlays": pack.texts.overlay_paths,
        "lint": lint and {"mode": lint["mode"], "scope": lint["scope"], "strict": lint["strict"]},
        "reply": pack.plan["reply"] is not None,
    }


def problem_blocks(problems: list[str]) -> list[Block]:
    return [Say(), *(Say(problem, "warning") for problem in problems)] if problems else []


def last_run_sentence(found: Status) -> str:
    if found.last_hook_run is None:
        return "never, or not in the last 30 days"
    return local_time(found.last_hook_run)


def cost_sentence(pack: PackStatus, tr: Callable[..., str] = str.format) -> str:
    """In English, unless the caller passes the `tr` that translates."""
    full, later = f"{pack.tokens:,}", f"{estimated_tokens(pack.texts.checklist()):,}"
    if pack.plan["detector"] is None:
        return tr("about {full} tokens, once in each session", full=full)
    return tr(
        "about {full} tokens for the first prompt in dialect in a session, "
        "and {later} for each later one",
        full=full,
        later=later,
    )


def _state_rows(
    pack: PackStatus, label: str, agent: AgentStatus | None = None
) -> Iterator[tuple[str, str | Say]]:
    plan, option = pack.plan, agent_option(agent.client.name if agent else DEFAULT_AGENT)
    if pack.by is None:
        yield label, f"undecided. To switch it on, run `sprag {plan['name']} on{option}`."
    else:
        said = f"{pack.state} (decided by {pack.decider})"
        if pack.withheld:
            said += f", but not used while {' or '.join(plan['withheld_by'])} is on"
        yield label, Say(said, "good" if pack.state == ON else "plain")
    if pack.state == ON:
        hooks = f"registered; last run: {run_sentence(agent)}" if agent else "registered"
        yield "Hooks", Say(pack.obstacle, "error") if pack.obstacle else hooks


def _rows(pack: PackStatus) -> Iterator[tuple[str, str | Say]]:
    plan, texts, reader = pack.plan, pack.texts, pack.client
    yield "Cost", cost_sentence(pack)
    sizes, cap = [reader.size(part) for part in texts.parts()], reader.max_context
    split = f", so it is sent in {len(sizes):,} parts, one with each prompt" if sizes[1:] else ""
    unit = "characters" if reader.size("가") == 1 else "bytes"
    yield "Size", f"{sum(sizes):,} {unit}. {reader.title}'s limit is {cap:,}{split}."
    if any(plan["personal"].values()):
        yield "Rulebook", short_path(texts.own_rulebook) if texts.own_rulebook else "built in"
        yield "Overlays", "\n".join(map(short_path, texts.overlay_paths)) or _NO_OVERLAY
    if lint := plan["lint"]:
        yield "Write check", f"{lint['mode']}: {_LINT_MODES[lint['mode']]}"
        if lint["mode"] != OFF:
            yield "Lint scope", f"{lint['scope']}: {_LINT_SCOPES[lint['scope']]}"
            if lint["strict"]:
                yield "Strict", "on: style issues count as errors"
    if REPLY in plan["event_kinds"]:
        yield "Reply check", "on" if plan["reply"] else "off"
    yield "Source", plan["source"]


def _short(session: str) -> str:
    agent = agent_runs.agent_of(session)
    if agent == DEFAULT_AGENT:
        return session[:8]
    return f"{session.removeprefix(agent).lstrip('-')[:8]} ({agent})"


def _sessions(name: str) -> list[dict[str, Any]]:
    sessions: list[dict[str, Any]] = []
    for _, session in ledger.recent(str(paths.state_folder())):
        history = session.history(name)
        full = [when for when, what in history if what == ledger.FULL]
        checklists = [when for when, what in history if what == ledger.CHECKLIST]
        if given := full + checklists + [when for when, what in history if what == ledger.PART]:
            sessions.append(
                {
                    "session": session.session,
                    "full": len(full),
                    "checklists": len(checklists),
                    "last_full": local_time(full[-1]) if full else None,
                    "last": local_time(max(given)),
                }
            )
        if len(sessions) == _RECENT_SESSIONS:
            break
    return sessions
