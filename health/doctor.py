"""Runs sprag's registered hooks as the client would, against a throwaway ledger."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..clients.claude import own_entries
from ..clients.claude.adapter import CLAUDE
from ..clients.claude.locations import PROJECT_VARIABLE
from ..clients.claude.settings_files import SettingsInForce, runnable_handlers
from ..clients.events import CARD, FRESH, PROMPT, REPLY, RESUMED, START, SUBAGENT, WRITE, Event
from ..clients.protocol import Client
from ..config import hook_commands, paths
from ..config.agent_entries import own_words
from ..config.packs.catalog import find_pack
from ..core import agent_runs, failures, plan_file
from ..core.own_command import WITH_FLAG
from ..core.plan_types import PackPlan
from ..core.project_config import session_config
from ..core.rules.rule_texts import RuleTexts
from ..core.rules.user_rulebooks import own_rulebook_path
from .agent_status import AgentStatus
from .status import OFF_PATH

_ENGLISH = "Please list the files in this folder."


@dataclass(frozen=True)
class Probe:
    pack: str
    event: str
    fires: bool  # whether the hook should answer
    fault: str  # empty if it did as it should
    agent: str


@dataclass(frozen=True)
class _Step:
    kind: str
    fires: bool
    text: str = ""
    turn: str = "2"
    start: str = FRESH
    session: str = ""  # names another than the script's own


def probe_hooks(packs: list[PackPlan]) -> list[Probe]:
    return _probe(CLAUDE, packs, partial(_command, SettingsInForce(os.getcwd())))


def probe_agent(agent: AgentStatus) -> list[Probe]:
    packs = [pack.plan for pack in agent.packs_on if not pack.withheld]
    return _probe(agent.client, packs, partial(_agent_command, agent))


def portable_files() -> Iterator[str]:
    """Claude Code's settings files here whose hooks call sprag by name."""
    for path, settings in SettingsInForce(os.getcwd()).files.items():
        if any(own_entries.handler_words(h)[0] == "sprag" for _, h in runnable_handlers(settings)):
            yield path


def _probe(
    client: Client, packs: list[PackPlan], command: Callable[[str, str], list[str]]
) -> list[Probe]:
    probes = []
    with tempfile.TemporaryDirectory(prefix="sprag-doctor-") as scratch:
        with suppress(OSError):  # Otherwise the first hook compiles one.
            shutil.copy(plan_file.path(str(paths.state_folder())), plan_file.path(scratch))
        for pack in packs:
            for number, (event, step) in enumerate(_cases(client, pack)):
                fault = "the settings have no hook that starts this copy of sprag"
                words = command(event.name, pack["name"])
                if not words and event.kind in pack["optional_kinds"]:
                    continue
                if words:
                    words += ["--only", pack["name"], "--state", scratch]
                    written = Path(scratch, f"{pack['name']}-{number}.md")
                    written.write_text(step.text, "utf-8")
                    payload = client.sample_payload(event, step.text, written.as_posix())
                    fault = _fault(client, words, payload, step)
                    failing = failures.failing(agent_runs.folder(scratch, client.name))
                    fault = failing.get(event.name) or fault
                probes.append(Probe(pack["name"], event.name, step.fires, fault, client.name))
    return probes


def _command(registered: SettingsInForce, event: str, pack: str) -> list[str]:
    """A project's settings may come from a stranger, so a look-alike of ours is not run."""
    own = hook_commands.hook_words(event)
    start = own.index(event) + 1
    found = []
    for handled, handler in registered.handlers:
        words = own_entries.handler_words(handler)
        is_portable = words[:3] == ["sprag", "hook", event] and "--config" not in words
        offers = hook_commands.offering_words(own_entries.offered_packs(handler))
        if handled == event and (words in (own + offers, own[:start]) or is_portable):
            found.append(words)
    if registered.has_plugin:  # Its launcher finds this sprag, on PATH or not.
        found.append([*own, WITH_FLAG, own_entries.PLUGIN_PACK])
    # An undecided pack is on only for a handler that names it.
    return max(found, key=lambda words: pack in words[3:], default=[])


def _agent_command(agent: AgentStatus, event: str, pack: str) -> list[str]:
    """Likewise. An entry that was written for Claude Code is told which agent runs it."""
    found = []
    for file in agent.files:
        for handler in (handler for handled, handler in file.handlers if handled == event):
            words, packs = own_entries.handler_words(handler), own_entries.offered_packs(handler)
            ends = (own_words(agent.client.name, packs), hook_commands.offering_words(packs))
            for start in (hook_commands.hook_words(event), ["sprag", "hook", event]):
                if any(_same_words(words, start + end) for end in ends):
                    found.append(start + ends[0])
    return max(found, key=lambda words: pack in words[3:], default=[])


def _same_words(found: list[str], own: list[str]) -> bool:
    """A command line for Windows has its paths with forward slashes."""
    return list(map(os.path.normcase, found)) == list(map(os.path.normcase, own))


def _cases(client: Client, pack: PackPlan) -> Iterator[tuple[Event, _Step]]:
    """Each step of the script, under each of the client's names for its kind of event."""
    names = client.registrations({*pack["event_kinds"], *pack["optional_kinds"]})
    for step in _script(client, pack):
        is_needed = step.kind in (*pack["event_kinds"], *pack["optional_kinds"])
        for name in (name for name in names if is_needed and client.events[name] == step.kind):
            event = Event(step.kind, name, pack["name"] + step.session, os.getcwd())
            event.turn, event.start = step.turn, step.start
            if step.start == FRESH or _keeps_rules(client, event):
                yield event, step


def _keeps_rules(client: Client, resumed: Event) -> bool:
    """An agent that forgets them when a session is resumed rightly gets them again."""
    return client.parse(resumed.name, client.sample_payload(resumed, "", "")).start == RESUMED


def _script(client: Client, pack: PackPlan) -> Iterator[_Step]:
    """What happens in one session, in order."""
    sample = find_pack(pack["name"]).sample
    at_start = pack["detector"] is None
    config = session_config(os.getcwd())
    yield _Step(START, at_start)
    if at_start:
        for number in range(1, len(RuleTexts(pack, client, config).parts())):
            yield _Step(PROMPT, True, _ENGLISH, turn=f"part-{number}")
        yield _Step(START, False, start=RESUMED)
        yield _Step(PROMPT, True, _ENGLISH, session="-late")
    yield _Step(PROMPT, False, _ENGLISH, turn="1")
    if not at_start:
        yield _Step(SUBAGENT, False, turn="1")
    if sample.prompt:
        yield _Step(PROMPT, not at_start, sample.prompt)
    if at_start or sample.prompt:
        yield _Step(SUBAGENT, True)
    is_checked = not own_rulebook_path(pack)
    if sample.mistake:
        yield _Step(WRITE, False, _ENGLISH)
        yield _Step(WRITE, is_checked, sample.mistake)
    if sample.reply:
        yield _Step(REPLY, False, sample.prompt)
        yield _Step(REPLY, is_checked and bool(pack["reply"]), sample.reply)
    if (rules := pack["reply"]) and rules["sample"] and (lint := pack["lint"]):
        yield _Step(CARD, False, sample.prompt)
        is_adjusted = any(rule in config.levels for rule in rules["send_back"] or ())
        if not is_adjusted and not any(phrase in rules["sample"] for phrase in config.allow):
            yield _Step(CARD, is_checked and lint["mode"] == "block", rules["sample"])


def _fault(client: Client, words: list[str], payload: dict[str, object], step: _Step) -> str:
    try:
        done = subprocess.run(
            words,
            input=json.dumps(payload, ensure_ascii=False).encode("utf-8", "replace"),
            env={**os.environ, PROJECT_VARIABLE: os.getcwd()},
            capture_output=True,
            timeout=hook_commands.TIMEOUT_SECONDS,
        )
        answer = json.loads(done.stdout or "{}")
    except OSError as error:
        if isinstance(error, FileNotFoundError) and words[0] == "sprag":
            return OFF_PATH
        return f"cannot start {words[0]}: {error.strerror}"
    except subprocess.TimeoutExpired:
        return f"no answer in {hook_commands.TIMEOUT_SECONDS} seconds"
    except ValueError:
        return "the answer is not JSON"
    if done.returncode:
        last_line = done.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
        return f"exit code {done.returncode}: {last_line}"
    if not isinstance(answer, dict):
        return "the answer is not a JSON object"
    has_fired, notice = client.read_output(answer)
    if has_fired and step.kind in (REPLY, CARD):
        notice = ""  # It says that the text was sent back.
    mismatch = "it did not answer" if step.fires else "it answered, but should have stayed quiet"
    return notice or ("" if has_fired == step.fires else mismatch)
