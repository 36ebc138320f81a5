"""Builds an event that fits a hook. Every file that it names lies in a throwaway folder."""

import json
import uuid
from pathlib import Path
from string import Template
from typing import Any

from ...audit.client_facts import CLIENT, TOOLS
from ...audit.matcher_checks import leaves_out
from ...audit.rule_syntax import Rule
from ..listing import UserHook
from . import examples
from .conditions import rule_of
from .event_facts import EVENT_FACTS

_SAMPLES = json.loads(Path(__file__).with_name("samples.json").read_text("utf-8"))
_USUAL_FILE = "sample.md"
_USUAL_CONTENT = "# A sample."


def sample_event(hook: UserHook, project: Path, folder: Path) -> dict[str, Any]:
    """Writes the event's file into `folder`, and its transcript beside that."""
    fields = dict(_SAMPLES["events"][hook.event])
    key, rule = EVENT_FACTS[hook.event].matched, rule_of(hook) or Rule("", "")
    matched = ""
    if key == "tool_name":
        fields[key] = matched = _tool(hook, rule)
        call = _SAMPLES["tools"].get(matched, {})
        fields["tool_input"] = call.get("input", {})
        if "tool_response" in fields:
            fields["tool_response"] = call.get("response", {})
    elif key and key != "file_path":
        usual = [fields[key], *CLIENT.matcher_values.get(hook.event, ())]
        fields[key] = matched = _fitting(hook.matcher, usual, [*examples.names_for(hook.matcher)])
    wanted = hook.matcher.partition("|")[0] if key == "file_path" else rule.pattern
    names = _SAMPLES["file_names"]
    name = names.get(hook.event) or names.get(matched, _USUAL_FILE)
    has_file = "$FILE" in json.dumps(fields)
    file = folder / examples.path_for(wanted if has_file else "", name)
    values = _values(project, folder, file, rule.pattern) | {"MATCHED": matched}
    folder.mkdir(exist_ok=True)
    if has_file:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(values["CONTENT"], "utf-8")
    rows = (json.dumps(row) + "\n" for row in _filled(_SAMPLES["transcript"], values))
    Path(values["TRANSCRIPT"]).write_text("".join(rows), "utf-8")
    common = {"session_id": "$SESSION", "transcript_path": "$TRANSCRIPT", "cwd": "$PROJECT"}
    return dict(_filled({**common, "hook_event_name": hook.event, **fields}, values))


def _tool(hook: UserHook, rule: Rule) -> str:
    named = [rule.tool, *examples.names_for(hook.matcher)]
    others = [*_SAMPLES["tools"], *TOOLS]
    made_up = [examples.as_mcp_tool(name) for name in named if name.startswith("mcp")]
    first = [name for name in named if name in TOOLS or name == examples.as_mcp_tool(name)]
    # A name that is merely unknown may be a newer client's tool.
    tool = _fitting(hook.matcher, [*first, *others], [*made_up, *filter(None, named)])
    return "Agent" if tool == "Task" else tool


def _fitting(matcher: str, usual: list[str], made_up: list[str]) -> str:
    return next((name for name in (*usual, *made_up) if not leaves_out(matcher, name)), usual[0])


def _values(project: Path, folder: Path, file: Path, pattern: str) -> dict[str, str]:
    contents = _SAMPLES["contents"].items()
    line = next((text for kinds, text in contents if file.suffix in kinds.split()), _USUAL_CONTENT)
    old_line, session = line.replace("sample", "draft"), str(uuid.uuid4())
    return {
        "SESSION": session,
        "ID": str(uuid.uuid4()),
        "PROJECT": str(project),
        "FOLDER": str(folder),
        "TRANSCRIPT": str(folder.with_name(f"{session}.jsonl")),
        "FILE": str(file),
        "LINE": line,
        "OLD_LINE": old_line,
        "CONTENT": f"{line}\n",
        "OLD": f"{old_line}\n",
        "COMMAND": examples.command_for(pattern),
        "PATTERN": examples.text_for(pattern),
    }


def _filled(value: Any, values: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(inner, values) for key, inner in value.items()}
    if isinstance(value, list):
        return [_filled(inner, values) for inner in value]
    return Template(value).safe_substitute(values) if isinstance(value, str) else value
