"""Settings with a few hooks in them, for the tests of `hooks test` and `hooks stats`."""

import json
import shlex
import sys
from pathlib import Path

from sprag.user_hooks.listing import find_hooks


def handler(command, **keys):
    return {"type": "command", "command": command, **keys}


def python(source, **keys):
    """A handler that needs no shell, so it runs on every system."""
    return handler(sys.executable, args=["-I", "-X", "utf8", "-c", source], **keys)


def prints(answer):
    """A command that prints this JSON."""
    return f"printf '%s\\n' {shlex.quote(json.dumps(answer))}"


def specific(event, **keys):
    return {"hookSpecificOutput": {"hookEventName": event, **keys}}


def install_hooks(events, matcher=None, **settings):
    """Writes the user's settings, and gives the ids of the hooks in order."""
    group = {} if matcher is None else {"matcher": matcher}
    hooks = {
        event: [{**group, "hooks": [handler(h) if isinstance(h, str) else h for h in handlers]}]
        for event, handlers in events.items()
    }
    path = Path.home() / ".claude" / "settings.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"hooks": hooks, **settings}))
    return hook_ids()


def install_plugin(events):
    """The plugin `kit@skills-dir`. It gives its folder."""
    root = Path.home() / ".claude/skills/kit"
    options = {"colour": {"type": "string", "title": "Colour", "description": "Any colour"}}
    hooks = {event: [{"hooks": handlers}] for event, handlers in events.items()}
    files = {
        ".claude-plugin/plugin.json": {"name": "kit", "userConfig": options},
        "hooks/hooks.json": {"hooks": hooks},
    }
    for name, value in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(json.dumps(value))
    return root


def hook_ids():
    return [hook.id for hook in find_hooks(Path.cwd()).hooks]


def bash(command):
    """A scripted reply of the mock API."""
    return {"tool": "Bash", "input": {"command": command, "description": "A test"}}


def transcript_rows():
    paths = sorted(Path.home().glob(".claude/projects/**/*.jsonl"))
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]
