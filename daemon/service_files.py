"""The text of the systemd user unit and of the launchd agent."""

import os
import plistlib
from collections.abc import Mapping, Sequence

UNIT = "sprag.service"
LABEL = "sprag.watcher"


def systemd_unit(command: Sequence[str], variables: Mapping[str, str]) -> bytes:
    lines = [
        "# Written by `sprag daemon enable`. `sprag daemon disable` removes it.",
        "[Unit]",
        "Description=sprag watcher for Claude Code settings",
        "StartLimitIntervalSec=300",
        "StartLimitBurst=10",
        "",
        "[Service]",
        f"ExecStart={_command_line(command)}",
        *(f"Environment={_quoted(f'{name}={value}')}" for name, value in variables.items()),
        "Restart=on-failure",
        "RestartSec=2",
        "# Lets a repair that is under way finish.",
        "KillMode=mixed",
        "",
        "[Install]",
        "WantedBy=default.target",
    ]
    return os.fsencode("\n".join(lines) + "\n")


def launchd_agent(command: Sequence[str], variables: Mapping[str, str]) -> bytes:
    return plistlib.dumps(
        {
            "Label": LABEL,
            "ProgramArguments": list(command),
            "EnvironmentVariables": dict(variables),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},  # so that `sprag daemon stop` holds
        }
    )


def _command_line(command: Sequence[str]) -> str:
    program, *arguments = command
    if any(character in "\"'\\" or character < " " for character in program):
        # systemd allows these in an argument but not in the program's path.
        program, arguments = "/bin/sh", ["-c", 'exec "$0" "$@"', *command]
    # Variables are expanded in the arguments only.
    return " ".join([_quoted(program), *(_quoted(word.replace("$", "$$")) for word in arguments)])


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return '"' + "".join(f"\\x{ord(c):02x}" if c < " " else c for c in escaped) + '"'
