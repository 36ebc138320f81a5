"""`sprag doctor`."""

from dataclasses import asdict

from ...clients.registry import client
from ...config import paths
from ...config.apply import find_drift
from ...config.packs.catalog import find_pack
from ...config.packs.idle_rules import idle_rules
from ...core import agent_runs, failures
from ...core.pack_states import DEFAULT_AGENT
from ...health.agent_status import agents_in_use
from ...health.doctor import Probe, portable_files, probe_agent, probe_hooks
from ...health.status import OFF_PATH, find_status
from ..options import AsJson, main_command
from ..output import render
from ..output.agent_status import agent_data, run_sentence
from ..output.overview import drift_sentence
from ..output.pack_status import last_run_sentence, problem_blocks
from ..output.result import Block, Grid, Result, Say


@main_command("doctor", "sprag doctor")
def doctor(as_json: AsJson = False) -> None:
    """Test sprag's own hooks by running them with sample events.

    Each hook is tested twice: it must answer when it is needed, and stay quiet otherwise.
    """
    found = find_status(asks_client=True)
    packs = [pack for pack in found.packs_on if not pack.withheld]
    probes = probe_hooks([pack.plan for pack in packs])
    probes += [probe for agent in agents_in_use() for probe in probe_agent(agent)]
    failed = {(probe.agent, probe.event) for probe in probes if probe.fault}
    for name, event in {(probe.agent, probe.event) for probe in probes} - failed:
        failures.clear(agent_runs.folder(str(paths.state_folder()), name), event)
    agents = agents_in_use()
    packs += [pack for agent in agents for pack in agent.packs_on if not pack.withheld]
    problems = sorted({pack.obstacle for pack in packs} - {""}) + find_status().problems
    problems += [problem for agent in agents for problem in agent.problems]
    # Copilot shows no notices, so its hooks' answers cannot tell of these.
    problems += [said for a in agents for pack in a.packs_on for said in pack.texts.problems]
    if not found.plan["choices_error"] and not problems:
        problems += map(drift_sentence, find_drift())
    problems += [said for pack in packs for said in idle_rules(find_pack(pack.plan["name"]))]
    problems = list(dict.fromkeys(problems))
    is_well = not problems and not any(probe.fault for probe in probes)

    blocks: list[Block] = [
        Say("No pack is on here, so sprag has no hook of its own to test."),
        Say("To test one of your hooks, run `sprag hooks test ID`."),
    ]
    if probes:
        blocks = _tables(probes, has_headings=bool(agents))
    faults = (f"{_subject(p)}: {p.fault}" for p in probes if p.fault not in ("", *problems))
    blocks += problem_blocks([*dict.fromkeys(faults), *problems])
    if any(probe.fault == OFF_PATH for probe in probes):
        blocks += [Say(f"Such hooks are in {render.short_path(p)}.") for p in portable_files()]
    if probes and is_well:
        blocks += [Say(), Say("Every hook works as it should.", "good")]
        if found.packs_on:
            blocks.append(Say(f"Last run in Claude Code: {last_run_sentence(found)}."))
        for agent in (agent for agent in agents if agent.packs_on):
            blocks.append(Say(f"Last run in {agent.client.title}: {run_sentence(agent)}."))
    blocks += problem_blocks([step for agent in agents for step in agent.steps])
    data = {"ok": is_well, "probes": [asdict(probe) for probe in probes], "problems": problems}
    data["agents"] = {agent.client.name: agent_data(agent) for agent in agents}
    render.show(Result(blocks, data, exit_code=0 if is_well else 1), as_json=as_json)


def _subject(probe: Probe) -> str:
    is_default = probe.agent == DEFAULT_AGENT
    return probe.pack if is_default else f"{probe.pack} in {client(probe.agent).title}"


def _tables(probes: list[Probe], *, has_headings: bool) -> list[Block]:
    blocks: list[Block] = []
    for agent in dict.fromkeys(probe.agent for probe in probes):
        rows = _rows([probe for probe in probes if probe.agent == agent])
        blocks += [Say(), Say(client(agent).title, "heading")] if has_headings else [Say()]
        blocks.append(Grid(("Pack", "Event", "Answers when needed", "Quiet otherwise"), rows))
    return blocks[1:]


def _rows(probes: list[Probe]) -> list[list[str]]:
    def verdict(pack: str, event: str, fires: bool) -> str:
        faults = [p.fault for p in probes if (p.pack, p.event, p.fires) == (pack, event, fires)]
        return "FAILED" if any(faults) else "ok" if faults else "-"

    hooks = dict.fromkeys((probe.pack, probe.event) for probe in probes)
    return [[*hook, verdict(*hook, True), verdict(*hook, False)] for hook in hooks]
