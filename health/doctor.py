"""Runs sprag's registered hooks as the client would, against a throwaway ledger."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..clients.claude import own_entries
from ..clients.claude.settings_files import SettingsInForce
from ..config import hook_commands, paths
from ..config.packs.catalog import find_pack
from ..core import failures, plan_file
from ..core.plan_types import PackPlan
from ..core.rules.user_rulebooks import own_rulebook_path

_ENGLISH = "Please list the files in this folder."


@dataclass(frozen=True)
class Probe:
    pack: str
    event: str
    fires: bool  # whether the hook should answer
    fault: str  # empty if it did as it should


def probe_hooks(packs: list[PackPlan], project: Path) -> list[Probe]:
    registered = SettingsInForce(str(project))
    probes = []
    with tempfile.TemporaryDirectory(prefix="sprag-doctor-") as scratch:
        with suppress(OSError):  # Otherwise the first hook compiles one.
            shutil.copy(plan_file.path(str(paths.state_folder())), plan_file.path(scratch))
        for pack in packs:
            for event, fires, fields in _cases(pack, Path(scratch)):
                words = _command(registered, event, pack["name"])
                payload = {"session_id": pack["name"], "cwd": str(project), **fields}
                fault = "no hook of this sprag is registered"
                if words:
                    words += ["--only", pack["name"], "--state", scratch]
                    fault = _fault(words, {"hook_event_name": event, **payload}, project, fires)
                    fault = failures.failing(scratch).get(event) or fault
                probes.append(Probe(pack["name"], event, fires, fault))
    return probes


def _command(registered: SettingsInForce, event: str, pack: str) -> list[str]:
    """A project's settings may come from a stranger, so a look-alike of ours is not run."""
    own = own_entries.handler_words(hook_commands.hook_handler(event))
    start = own.index(event) + 1
    found = []
    for handled, handler in registered.handlers:
        words = own_entries.handler_words(handler)
        is_portable = words[:3] == ["sprag", "hook", event] and "--config" not in words
        if handled == event and (words == own or words == own[:start] or is_portable):
            found.append(words)
    if registered.has_plugin:  # Its launcher finds this sprag, on PATH or not.
        found.append([*own, own_entries.WITH_FLAG, own_entries.PLUGIN_PACK])
    # An undecided pack is on only for a handler that names it.
    return max(found, key=lambda words: pack in words[3:], default=[])


def _cases(pack: PackPlan, scratch: Path) -> Iterator[tuple[str, bool, dict[str, object]]]:
    """One session's events in order, each with whether the hook should answer."""
    sample = find_pack(pack["name"]).sample
    at_start = pack["detector"] is None
    yield "SessionStart", at_start, {"source": "startup"}
    if at_start:
        yield "SessionStart", False, {"source": "resume"}
        yield "UserPromptSubmit", True, {"prompt": _ENGLISH, "session_id": f"{pack['name']}-late"}
    yield "UserPromptSubmit", False, {"prompt": _ENGLISH, "prompt_id": "1"}
    if not at_start:
        yield "SubagentStart", False, {"agent_id": "1"}
    if sample.prompt:
        yield "UserPromptSubmit", not at_start, {"prompt": sample.prompt, "prompt_id": "2"}
    if at_start or sample.prompt:
        yield "SubagentStart", True, {"agent_id": "2"}
    is_checked = not own_rulebook_path(pack)
    for event in ("PostToolUse", "PostToolUseFailure"):
        if event in pack["events"] and sample.mistake:
            for fires, text in ((False, _ENGLISH), (is_checked, sample.mistake)):
                path = scratch / f"{pack['name']}-{event}-{fires}.md"
                yield event, fires, _tool_call(event, path, text)
    if "Stop" in pack["events"] and sample.reply:
        for fires, text in (
            (False, sample.prompt),
            (is_checked and bool(pack["reply"]), sample.reply),
        ):
            yield "Stop", fires, {"last_assistant_message": text, "prompt_id": "2"}


def _tool_call(event: str, path: Path, text: str) -> dict[str, object]:
    path.write_text(f"{text}\n", "utf-8")
    if event == "PostToolUse":
        arguments = {"file_path": str(path), "content": f"{text}\n"}
        return {"tool_name": "Write", "tool_input": arguments, "tool_response": {"type": "create"}}
    command = f"echo {shlex.quote(text)} > {shlex.quote(path.as_posix())}; exit 1"
    return {"tool_name": "Bash", "tool_input": {"command": command}}


def _fault(words: list[str], payload: dict[str, object], project: Path, fires: bool) -> str:
    try:
        done = subprocess.run(
            words,
            input=json.dumps(payload, ensure_ascii=False).encode("utf-8", "replace"),
            env={**os.environ, "CLAUDE_PROJECT_DIR": str(project)},
            capture_output=True,
            timeout=hook_commands.TIMEOUT_SECONDS,
        )
        answer = json.loads(done.stdout or "{}")
    except OSError as error:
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
    fired = "hookSpecificOutput" in answer or "decision" in answer
    mismatch = "it said nothing" if fires else "it answered"
    return str(answer.get("systemMessage", "" if fired == fires else mismatch))
