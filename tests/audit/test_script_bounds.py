"""The audit opens a script within bounds, and shows none of it."""

import os
import sys

from auditing import audit, handler, on, write
from guard_scripts import BROKEN, GUARD, Case, crlf, found, installed
from hypothesis import given
from hypothesis import strategies as st
from systems import needs_fifos, needs_symlinks, unix_only

from sprag.audit.commands.script_file import LARGEST_SCRIPT
from sprag.audit.rule_docs import RULES
from sprag.audit.run import audit_live, audit_named


@unix_only("the first line of a script is not judged on Windows")
def test_of_a_large_script_only_the_first_line_counts(project):
    rest = "echo Blocked; exit 1\n" + "#" * LARGEST_SCRIPT
    assert found(Case("@", f"#!/bin/sh\n{rest}"), project) == []
    assert found(Case("@", f"#!/bin/sh\r\n{rest}"), project) == [BROKEN]


def test_an_endless_pipeline_is_not_parsed(project):
    assert found(Case("bash @", "exit 0\r\n" + "a|" * 2000), project) == []
    assert found(Case("a|" * 2000), project) == []


@needs_fifos
def test_a_pipe_or_a_binary_file_is_not_read(project):
    os.mkfifo(project / "fifo")
    assert found(Case(f"sh {project}/fifo"), project) == []
    assert found(Case("@", b"\x7fELF\0\0", keys={"args": []}), project) == []


@needs_symlinks
def test_a_projects_link_to_the_outside_is_refused_unless_it_is_an_interpreter(home, project):
    (project / "guard").symlink_to(write(home / "private", crlf(GUARD)))
    (project / "python").symlink_to(sys.executable)
    hooks = [handler(f"sh {project}/guard"), handler(f"{project}/python -m guard")]
    path = write(project / ".claude/settings.json", on("PreToolUse", *hooks))
    for report in (audit_live(project), audit_named([path], project)):
        assert (list(report.unread), report.findings) == ([str(project / "guard")], [])


def test_a_finding_does_not_quote_the_script(project):
    script = "#!/bin/sh\nif grep -q hunter2; then echo 'Blocked hunter2' >&2; exit 1; fi\n"
    [finding] = audit(on("PreToolUse", installed(Case("@", script), project / "guard"))).findings
    assert finding.message.startswith("Line 2 of") and "hunter2" not in str(vars(finding))


PIECES = [*"(){}|&;'\"`\\!#\n\0한 ", "\r\n", "#!", "/usr/bin/env ", "-S", "exit 2", "exit 1", "if "]
PIECES += ["then ", "fi", "echo a", "| tail", "<<E\n", "sys.exit(", "process.exit(", "\ufeff"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_script_gets_a_report(project, text):
    for command in ("@", "bash @", "python3 @", "node @"):
        assert {rule for rule, _ in found(Case(command, text), project)} <= set(RULES)
