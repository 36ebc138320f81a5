"""`sprag doctor`."""

from dataclasses import asdict

from ...config import paths
from ...config.apply import find_drift
from ...config.packs.catalog import find_pack
from ...config.packs.idle_rules import idle_rules
from ...core import failures
from ...health.doctor import Probe, probe_hooks
from ...health.status import find_status
from ..options import AsJson, main_command
from ..output import render
from ..output.overview import drift_sentence
from ..output.pack_status import last_run_sentence, problem_blocks
from ..output.result import Block, Grid, Result, Say


@main_command("doctor", "sprag doctor")
def doctor(as_json: AsJson = False) -> None:
    """Run sprag's own hooks as Claude Code would."""
    found = find_status(asks_client=True)
    packs = [pack for pack in found.packs_on if not pack.withheld]
    probes = probe_hooks([pack.plan for pack in packs])
    state = str(paths.state_folder())
    for event in {probe.event for probe in probes} - {p.event for p in probes if p.fault}:
        failures.clear(state, event)
    problems = sorted({pack.obstacle for pack in packs} - {""}) + find_status().problems
    if not found.plan["choices_error"] and not problems:
        problems += map(drift_sentence, find_drift())
    problems += [said for pack in packs for said in idle_rules(find_pack(pack.plan["name"]))]
    is_well = not problems and not any(probe.fault for probe in probes)

    blocks: list[Block] = [Say("No pack is on here, so there is no hook to run.")]
    if probes:
        blocks = [Grid(("Pack", "Event", "Firing", "Silent"), _rows(probes))]
    faults = dict.fromkeys(f"{probe.pack}: {probe.fault}" for probe in probes if probe.fault)
    blocks += problem_blocks([*faults, *problems])
    if probes and is_well:
        blocks += [Say(), Say("Every hook answers as it should.", "good")]
        blocks.append(Say(f"Last started by Claude Code: {last_run_sentence(found)}."))
    data = {"ok": is_well, "probes": [asdict(probe) for probe in probes], "problems": problems}
    render.show(Result(blocks, data, exit_code=0 if is_well else 1), as_json=as_json)


def _rows(probes: list[Probe]) -> list[list[str]]:
    def verdict(pack: str, event: str, fires: bool) -> str:
        faults = [p.fault for p in probes if (p.pack, p.event, p.fires) == (pack, event, fires)]
        return "FAILED" if any(faults) else "ok" if faults else "-"

    hooks = dict.fromkeys((probe.pack, probe.event) for probe in probes)
    return [[*hook, verdict(*hook, True), verdict(*hook, False)] for hook in hooks]
