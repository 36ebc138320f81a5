"""What the tests of `--agent` share."""

import json
import os
import time
from pathlib import Path

import pytest

from sprag.clients.events import START, Event
from sprag.clients.registry import client
from sprag.config.agent_entries import our_handlers

both_agents = pytest.mark.parametrize("agent", ["codex", "copilot"])
APPROVAL = "Hooks need review"
THEIR_HANDLER = {"type": "command", "command": "echo theirs"}
THEIR_GROUP = {"hooks": [THEIR_HANDLER]}


def hook_file(agent, scope="user"):
    return Path(client(agent).settings_file(scope, os.getcwd()))


def save(path, content):
    """`content` is bytes, or a value to save as JSON."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    os.utime(path, (time.time() - 1,) * 2)  # A broken file that is new gets time to be finished.
    return path


def load(path):
    return json.loads(path.read_bytes())


def has_ours(path):
    return path.exists() and bool(our_handlers(load(path)))


def add_their_group(path, position):
    """Puts a Stop hook of the user's before or after ours in Codex's file."""
    file = load(path)
    file["hooks"]["Stop"].insert(position, THEIR_GROUP)
    path.write_text(json.dumps(file))


def start_session(sprag, agent, *arguments):
    """Runs the start hook as the agent would, and gives what it has printed."""
    name = next(name for name, kind in client(agent).events.items() if kind == START)
    event = Event(START, name, os.urandom(4).hex(), os.getcwd())
    sent = json.dumps(client(agent).sample_payload(event, "", ""))
    time.sleep(0.02)  # File times are coarser than the clock.
    return sprag("hook", name, "--agent", agent, *arguments, stdin=sent).out
