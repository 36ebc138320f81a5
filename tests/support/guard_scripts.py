"""A hook with its script, and what the audit finds in it."""

from typing import NamedTuple

from auditing import audit, handler, on, write

BROKEN, LOCK_OUT = ("broken-script", "warning"), ("broken-script", "error")
GUARD = "#!/bin/sh\necho Because >&2\nexit 2\n"


class Case(NamedTuple):
    command: str  # `@` stands for the script
    script: str | bytes = ""
    finding: tuple[str, str] | None = None
    blocks: bool = False
    keys: dict | None = None


def crlf(text):
    return text.replace("\n", "\r\n")


def installed(case, path):
    write(path, case.script).chmod(0o755)
    return handler(case.command.replace("@", path.as_posix()), **(case.keys or {}))


def found(case, project, event="PreToolUse", matcher="Bash"):
    keys = {"matcher": matcher} if event == "PreToolUse" else {}
    report = audit(on(event, installed(case, project / "guard"), **keys), live=True)
    return [(f.rule, f.level) for f in report.findings if f.rule != "versioned-interpreter"]
