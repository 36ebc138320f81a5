"""What the tests of `sprag hooks` share."""

import json

from settings_samples import group


def handler(command, **extra):
    return {"type": "command", "command": command, **extra}


GUARDED = {
    "model": "opus",
    "hooks": {
        "PreToolUse": [
            group(handler("echo one"), handler("echo two", timeout=5), matcher="Bash"),
            group(handler("echo three"), matcher="Edit|Write"),
        ],
        "Stop": [group(handler("echo four"))],
    },
    "env": {"TOKEN": "hunter2-secret"},
}


def listed(sprag):
    """Each hook's JSON, by its command."""
    return {hook["command"]: hook for hook in sprag("hooks", "list", "--json").json["hooks"]}


def manage(sprag, verb, *commands):
    hooks = listed(sprag)
    ran = sprag("hooks", verb, *(hooks[command]["id"] for command in commands))
    assert (ran.code, ran.err) == (0, "")
    return ran


def commands_in(path):
    events = json.loads(path.read_bytes()).get("hooks", {})
    return [h["command"] for groups in events.values() for g in groups for h in g["hooks"]]
