"""One test of one hook: gets everything ready, runs it, and clears up."""

import json
import os
import tempfile
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...errors import SpragError
from ..listing import UserHook
from .answer import Answer
from .conditions import Roots, mismatch
from .event_facts import EVENT_FACTS
from .event_summary import set_subject
from .launch import HookLaunch, plan_launch
from .own_hooks import spare_the_ledger
from .plugin_values import DATA_VARIABLE, plugin_values
from .process import Report, run_command
from .samples import sample_event

_NEEDS_A_SESSION = {
    "prompt": "asks a model",
    "agent": "starts a subagent",
    "mcp_tool": "calls a tool of an MCP server",
}


@dataclass
class Tryout:
    hook: UserHook
    payload: dict[str, Any]
    launch: HookLaunch
    mismatch: str  # why the client would not start the hook for this payload
    private_values: list[str]  # never to be shown

    def run(self, report: Report) -> Answer:
        handler = self.hook.handler
        if work := _NEEDS_A_SESSION.get(handler["type"]):
            raise SpragError(
                f"Hook {self.hook.id} has the type `{handler['type']}`: it {work}, which only "
                "Claude Code can do.",
                f"`sprag hooks test {self.hook.id} --dry-run` shows the event that it would get. "
                "After a session, `sprag hooks stats` shows whether it failed.",
            )
        line = json.dumps(self.payload, ensure_ascii=False, separators=(",", ":"))
        given = line.encode(errors="backslashreplace")
        if handler["type"] == "http":
            from .http_call import call_url  # httpx is slow to import

            return call_url(handler, self.launch, given)
        if self.launch.error:
            return Answer(error=self.launch.error)
        if self.hook.source.plugin_root:
            with suppress(OSError):  # The client makes it too. Without it, the hook says so.
                os.makedirs(self.launch.variables[DATA_VARIABLE], exist_ok=True)
        return run_command(self.launch, given + b"\n", report)


@contextmanager
def prepared(
    hook: UserHook,
    project: Path,
    settings_env: Mapping[str, str],
    given: dict[str, Any] | None,
    subject: str | None = None,
) -> Iterator[Tryout]:
    """`given` is the user's payload, and `subject` their command, file or prompt for it.

    The sample's files last as long as this context.
    """
    _check_shape(hook)
    with tempfile.TemporaryDirectory(prefix="sprag-test-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        folder = scratch / "project"
        payload = sample_event(hook, project, folder) if given is None else given
        if subject is not None:
            set_subject(payload, subject, project)
        if given is None and subject is None:
            roots = Roots(folder, folder, folder)
        else:
            cwd = Path(str(payload.get("cwd") or project))
            roots = Roots(cwd, Path.home(), Path(project.anchor))
        plugin = plugin_values(hook.source, project)
        session = str(payload.get("session_id") or uuid.uuid4())
        launch = plan_launch(hook, project, settings_env, plugin, session, scratch)
        spare_the_ledger(hook, launch, scratch / "state")
        for_headers = [
            launch.environment.get(n, "") for n in hook.handler.get("allowedEnvVars", ())
        ]
        private = [*settings_env.values(), *plugin.options.values(), *for_headers]
        yield Tryout(hook, payload, launch, mismatch(hook, payload, roots), private)


def _check_shape(hook: UserHook) -> None:
    remedy = "`sprag audit` shows what is wrong."
    if hook.event not in EVENT_FACTS:
        raise SpragError(
            f"Claude Code has no event {hook.event}, so it never runs this hook.", remedy
        )
    handler, kind = hook.handler, str(hook.handler.get("type"))
    lists = [handler.get(key, []) for key in ("args", "allowedEnvVars")]
    headers = handler.get("headers", {})
    is_sound = all(isinstance(each, list) for each in lists) and isinstance(headers, dict)
    if is_sound and kind not in _NEEDS_A_SESSION:
        action = handler.get({"command": "command", "http": "url"}.get(kind, ""))
        texts = (action, *lists[0], *lists[1], *headers.values())
        is_sound = all(isinstance(text, str) for text in texts)
    if not is_sound:
        raise SpragError(
            f"Hook {hook.id} is not written in a form that Claude Code can run.", remedy
        )
