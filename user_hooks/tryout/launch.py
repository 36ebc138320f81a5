"""Works out how the client would start a hook: its words, its variables and its time."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...audit.client_facts import CLIENT
from ...audit.commands.foreign_files import needs_a_shell
from ...audit.commands.machine import this_machine
from ...clients.claude.locations import PROJECT_VARIABLE
from ...clients.claude.shells import posix_shell, powershell_call
from ..listing import UserHook
from .event_facts import EVENT_FACTS
from .plugin_values import PluginValues

_PLACEHOLDER = re.compile(
    r"\$\{(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA)|user_config\.[^}]+)\}"
)
# sprag may itself run inside a session, whose values are not this hook's.
_OF_ANOTHER_HOOK = ("CLAUDE_PLUGIN_", "CLAUDE_ENV_FILE")
# PowerShell by itself would turn exit code 2 into 1.
_PASS_ON_TWO = "\n; if (-not $?) { if ($LASTEXITCODE -eq 2) { exit 2 } }"
_LONGEST_SECONDS = 7 * 24 * 60 * 60


@dataclass
class HookLaunch:
    folder: Path
    timeout: float  # seconds
    variables: dict[str, str]  # on top of ours
    words: list[str] = field(default_factory=list)  # none for a handler that is not a command
    error: str = ""  # why the client cannot start it

    @property
    def environment(self) -> dict[str, str]:
        ours = {k: v for k, v in os.environ.items() if not k.startswith(_OF_ANOTHER_HOOK)}
        fold = str.upper if os.name == "nt" else str  # There, Path and PATH are one variable.
        return {**ours, **{fold(name): value for name, value in self.variables.items()}}


def plan_launch(
    hook: UserHook,
    project: Path,
    settings_env: Mapping[str, str],
    plugin: PluginValues,
    session: str,
    scratch: Path,
) -> HookLaunch:
    variables = {
        **settings_env,
        "CLAUDECODE": "1",
        "CLAUDE_CODE_SESSION_ID": session,
        PROJECT_VARIABLE: str(project),
        **plugin.variables,
    }
    if hook.event in CLIENT.events_with_env_file:
        variables["CLAUDE_ENV_FILE"] = str(scratch / "env.sh")
    launch = HookLaunch(project, _timeout(hook), variables)
    if hook.handler.get("type") == "command":
        values = {PROJECT_VARIABLE: str(project), **plugin.placeholders}
        _add_words(launch, hook, values)
    return launch


def _timeout(hook: UserHook) -> float:
    given = hook.handler.get("timeout")
    if isinstance(given, int | float) and not isinstance(given, bool) and given > 0:
        return min(given, _LONGEST_SECONDS)
    return EVENT_FACTS[hook.event].timeout


def _add_words(launch: HookLaunch, hook: UserHook, values: dict[str, str]) -> None:
    command, arguments = hook.handler["command"], hook.handler.get("args")
    words = [command, *(arguments or ())]
    for name in _PLACEHOLDER.findall(" ".join(words)):
        is_option = name.startswith("user_config.")
        if is_option and not hook.source.plugin_root:
            continue
        if is_option and arguments is None:
            launch.error = f"Claude Code refuses `${{{name}}}` in a hook without `args`."
        elif is_option and name not in values:
            launch.error = f"sprag finds no value for `${{{name}}}` in your settings."
        elif name not in values:
            launch.error = f"Claude Code refuses `${{{name}}}` in a hook that is not a plugin's."
    named, environment = hook.handler.get("shell"), launch.environment
    if arguments is not None:
        launch.words = [_PLACEHOLDER.sub(lambda m: values.get(m[1], m[0]), word) for word in words]
        _find_windows_program(launch)
    elif named != "powershell" and (shell := posix_shell(environment)):
        launch.words = [shell, "-c", command]  # The shell fills in the placeholders itself.
    elif named == "bash":
        launch.error = "This hook needs Git Bash, which is not installed."
    else:
        script = _PLACEHOLDER.sub(r"${env:\1}", command) + _PASS_ON_TWO
        launch.words = powershell_call(script, environment)


def _find_windows_program(launch: HookLaunch) -> None:
    """Python would search its own folder and PATH, and start batch files, unlike the client."""
    machine, name = this_machine(launch.variables), launch.words[0]
    if not machine.is_windows:
        return
    if os.path.dirname(name):
        file: str | None = machine.program_file(os.path.join(launch.folder, name))
    else:
        file = machine.which(name)
    if file and os.path.isfile(file):
        launch.words[0] = file
        if (absence := needs_a_shell(name, file)) and absence.is_certain:
            launch.error = launch.error or f"`{name}` {absence.reason}. {absence.remedy}"
