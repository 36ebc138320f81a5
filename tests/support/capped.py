"""Runs a command or a hook as under `ulimit -t 10 -v 524288`. Windows sets no limits."""

import json
import sys

from running import hook_command, payload, spawn, spawn_sprag
from systems import WINDOWS


def _cap():
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (512 * 2**20,) * 2)


def capped_sprag(*arguments, **options):
    ran = spawn_sprag(*arguments, preexec_fn=None if WINDOWS else _cap, **options)
    assert ran.code in (0, 1) and "Error" not in ran.err, ran.err[-500:]
    return ran


def capped_tool(tool, **given):
    """The answer of the write check to a call of `tool`."""
    sent = payload("PostToolUse.Bash", tool_name=tool, tool_input=given, tool_response={})
    ran = spawn(hook_command("PostToolUse"), sent, preexec_fn=None if WINDOWS else _cap)
    assert (ran.code, ran.err) == (0, "")
    return json.loads(ran.out or "{}")
