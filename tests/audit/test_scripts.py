"""Each hook is put to the audit, and to the real client with a tool call that it is to judge."""

import json
import sys
from pathlib import Path

import pytest
from auditing import audit, handler, on, write
from guard_scripts import BROKEN, GUARD, LOCK_OUT, Case, crlf, found, installed
from real_client import all_text
from systems import unix_only

from sprag.audit.commands.machine import this_machine

OPEN, SILENT = ("cannot-block", "warning"), ("lost-reason", "advice")
EXECUTABLE = Path(sys.executable).as_posix()
PYTHON = f"#!{EXECUTABLE}\nimport sys\n"
ASYNC = {"async": True}
CONFLICT = "<<<<<<< HEAD\nprint\n=======\nprint\n>>>>>>> main\n"
DENY = '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"}}'


# The first line, the line ends and the encoding.
STARTS = {
    "crlf": Case("@", crlf(GUARD), BROKEN),
    "crlf through env": Case("@", crlf("#!/usr/bin/env bash\nexit 2\n"), BROKEN),
    "crlf python": Case("@", crlf(PYTHON + "sys.exit(2)\n"), BROKEN),
    "crlf made to block": Case("@ || exit 2", crlf("#!/bin/sh\n"), LOCK_OUT, True),
    "crlf if": Case("bash @", crlf("if false; then\n  true\nfi\n"), LOCK_OUT, True),
    "crlf loop": Case("sh @", crlf("for a in b; do\n  true\ndone\n"), LOCK_OUT, True),
    "crlf function": Case("bash @", crlf("f() {\n  true\n}\n"), LOCK_OUT, True),
    "crlf exit": Case("bash @", crlf("exit 0\n"), LOCK_OUT, True),
    "crlf words": Case("bash @", crlf("echo ${HOME}\n"), BROKEN),
    "cr in text": Case("bash @", "# then\r\ncat <<E\nfi\r\nE\necho 'do\r\n'\n"),
    "crlf for python": Case(f"{EXECUTABLE} @", "\ufeff" + crlf(PYTHON)),
    "mark": Case("@", "\ufeff#!/bin/bash\n[[ a ]] && exit 2\nexit 0\n", BROKEN),
    "mark in exec form": Case("@", "\ufeff" + GUARD, BROKEN, keys={"args": []}),
    "mark in python": Case("@", f"\ufeff{PYTHON}sys.exit(0)\n", LOCK_OUT, True),
    "mark for bash": Case("bash @", "\ufeff" + GUARD, blocks=True),
    "utf-16": Case("@", GUARD.encode("utf-16"), BROKEN),
    "no first line": Case("@", "exit 2\n", blocks=True),
    "no first line in exec form": Case("@", "exit 2\n", BROKEN, keys={"args": []}),
    "no interpreter": Case("@", "#!/opt/gone/bash\nexit 2\n", BROKEN),
    "none through env": Case("@", "#!/usr/bin/env gone\nexit 2\n", BROKEN),
    "none through env -S": Case("@", "#!/usr/bin/env -S gone -a\nexit 2\n", BROKEN),
    "option through env": Case("@", "#!/usr/bin/env bash -e\nexit 2\n", BROKEN),
    "option through env -S": Case("@", "#!/usr/bin/env -S bash -e\nexit 2\n", blocks=True),
    "merge conflict": Case("@", f"#!/bin/sh\n{CONFLICT}", LOCK_OUT, True),
    "merge conflict on line 1": Case("bash @", CONFLICT, LOCK_OUT, True),
    "merge conflict after an exit": Case("sh @", f"true && exit 0\n{CONFLICT}", BROKEN),
    "merge conflict in python": Case("@", PYTHON + CONFLICT, BROKEN),
    "first line unused": Case("sh @", "#!/opt/gone/bash\nexit 2\n", blocks=True),
}
CASES = STARTS | {
    "sound": Case("@", GUARD, blocks=True),
    "exit 1": Case("if grep -q touch; then echo Blocked >&2; exit 1; fi", "", OPEN),
    "exit 1 without a word": Case("grep -q touch && exit 1 || exit 0", "", OPEN),
    "exit 1 in sh -c": Case("sh -c 'echo Not allowed >&2; exit 1'", "", OPEN),
    "exit 1 in a case": Case("sh @", "case $(cat) in\n*touch*) echo No >&2; exit 1;;\nesac", OPEN),
    "exit 1 in a function": Case("sh @", 'no() { echo "Denied: $1" >&2; exit 1; }\nno a', OPEN),
    "exit 1 beside 2": Case("sh @", "grep -q sudo && exit 2\necho Blocked >&2\nexit 1\n", OPEN),
    "exit 1 in python": Case("@", PYTHON + "if 'touch' in input():\n  sys.exit(1)\n", OPEN),
    "a choice of codes": Case("@", PYTHON + "exit(1 if 'touch' in input() else 0)\n", OPEN),
    "text as the code": Case("@", PYTHON + "sys.exit('Blocked')\n", OPEN),
    "return 1": Case("@", PYTHON + "def f():\n  print('Denied')\n  return 1\nexit(f())\n", OPEN),
    "exit 1 for own errors": Case("sh @", f"cd . || exit 1\n{GUARD}", blocks=True),
    "exit 1 made to block": Case("sh @ || exit 2", "echo Blocked >&2; exit 1", blocks=True),
    "exit 1 in a subshell": Case("(echo Blocked >&2; exit 1) || exit 2", blocks=True),
    "exit 1 in a trap": Case("trap 'exit 2' EXIT; echo Blocked >&2; exit 1", blocks=True),
    "onFailure": Case("echo Blocked >&2; exit 1", blocks=True, keys={"onFailure": "block"}),
    "json": Case("sh @", f"echo Blocked >&2; echo '{DENY}'; exit 1", blocks=True),
    "async": Case("@", GUARD, OPEN, keys=ASYNC),
    "async json": Case(f"echo '{DENY}'", "", OPEN, keys=ASYNC),
    "async logger": Case("sh @", "cd . || exit 2\ncat >> log\n", keys=ASYNC),
    "pipe": Case("@ 2>&1 | tail -5", GUARD, OPEN),
    "pipe from sh -c": Case("sh -c 'exit 2' | tee log", "", OPEN),
    "pipe before or": Case("false 2>&1 | head || exit 2", "", OPEN),
    "pipe in if": Case("bash @", "if ! false | tail; then\n  exit 2\nfi\n", OPEN),
    "pipe before a test": Case("bash @", "false | tail\n[ $? = 0 ] || exit 2\n", OPEN),
    "pipefail": Case("bash @", "set -o pipefail\nfalse | tail || exit 2\n", blocks=True),
    "pipe into the guard": Case("cat | @", GUARD, blocks=True),
    "pipe into grep": Case("cat | grep -q sudo || exit 2", blocks=True),
    "or true": Case("@ || true", GUARD, OPEN),
    "then exit 0": Case("@; exit 0", GUARD, OPEN),
    "in the background": Case("@ &", GUARD, OPEN),
    "tested for": Case("if [ -x @ ]; then @; fi", GUARD, blocks=True),
    "second try": Case("bash @ || sh @", GUARD, blocks=True),
    "code kept": Case("@; code=$?; exit $code", GUARD, blocks=True),
    "pipefail as an option": Case("bash -o pipefail -c '@ | tail'", GUARD, blocks=True),
    "stdout": Case("@", "#!/bin/sh\necho Because\nexit 2\n", SILENT, True),
    "stdout after and": Case("true && echo Because && exit 2", "", SILENT, True),
    "stdout in python": Case("@", PYTHON + "print('Because')\nsys.exit(2)\n", SILENT, True),
    "stdout moved": Case("sh @ >&2", "echo Because\nexit 2\n", blocks=True),
    "stdout moved by exec": Case("sh @", "exec >&2\necho Because\nexit 2\n", blocks=True),
    "block moved": Case("{ echo Because; exit 2; } >&2", blocks=True),
    "stderr after and": Case("true && echo Because >&2 && exit 2", blocks=True),
    "stderr first": Case(">&2 echo Because; exit 2", blocks=True),
}
NO = "echo Blocked >&2; exit 1"
STOP = "echo Blocked >&2; exit 2"
COMMAND = "c=$(jq -r .tool_input.command 2>/dev/null || cat)\n"
READ = PYTHON + "c = sys.stdin.read()\n"
SELF_TEST = """def bad(c):
  return 'touch' in c
def test():
  for c in ['touch']:
    if not bad(c):
      print('FAIL: touch should be blocked')
      sys.exit(1)
if '--test' in sys.argv:
  test()
c = sys.stdin.read()
if bad(c):
  sys.exit(2)
"""


def bash(script, finding=None, blocks=False, keys=None):
    return Case("bash @", script, finding, blocks, keys)


CASES |= {
    "lock": bash('if ! flock -n 9; then echo "lock in use" >&2; exit 1; fi'),
    "branch": bash(
        f'b=$(git branch --show-current)\nif [ "$b" != main ]; then {NO}; fi',
        ("cannot-block", "warning"),
    ),
    "server": bash('false || { echo "request rejected by log server" >&2; exit 1; }'),
    "server with input": bash('c=$(cat)\nsend "$c" || { echo rejected >&2; exit 1; }'),
    "server's answer": bash('a=$(send "$(cat)")\nif [ "$a" != ok ]; then ' + NO + "; fi"),
    "after the last try": bash("false && exit 0\necho rejected >&2\nexit 1"),
    "system": bash('if [ "$OSTYPE" != "msys" ]; then echo "Unsupported OS" >&2; exit 1; fi'),
    "system beside the input": bash(f"c=$(cat)\nif [[ -n $c && $OSTYPE != a ]]; then {NO}; fi"),
    "log through jq": bash(f"if ! jq -r .cwd > /gone/log; then {NO}; fi"),
    "the project's own file": bash(f'd=$(jq -r .cwd)\ngrep -q a "$d/config" || {{ {NO}; }}'),
    "another module's answer": Case(
        "@", READ + "import shutil\nif not shutil.which(c):\n  exit('Rejected')"
    ),
    "terminal": Case("@", PYTHON + "if not sys.stdin.isatty():\n  exit('Do not run this')\n"),
    "options in a pattern": bash(f'if grep -qE "rm -rf |touch"; then {NO}; fi', OPEN),
    "two tests of the input": bash(
        f'c=$(</dev/stdin)\n[[ $c == *"rm -r "* || $c == *t* ]] && {{ {NO}; }}', OPEN
    ),
    "search of a file": bash(f"if grep -q bash /etc/shells; then {NO}; fi"),
    "search of an answer": bash(f"if uname | grep -q .; then {NO}; fi"),
    "log beside a guard": bash(
        f"touch log || {{ echo 'Access denied' >&2; exit 1; }}\ngrep -q touch && {{ {STOP}; }}",
        blocks=True,
    ),
    "helper for own errors": bash('die() { echo "$1" >&2; exit 1; }\nfalse || die "Access denied"'),
    "helper never called": bash(f"no() {{ {NO}; }}"),
    "self-test": Case("@", PYTHON + SELF_TEST, blocks=True),
    "system in python": Case("@", READ + "if sys.platform != 'a':\n  sys.exit('Not allowed')\n"),
    "async without a setting": bash('[ -n "$WEBHOOK" ] || exit 2', keys=ASYNC),
    "async without a server": bash('send "$(cat)" || exit 2', keys=ASYNC),
    "async test of the input": bash("if grep -q touch; then exit 2; fi", OPEN, keys=ASYNC),
    "async with a comment": bash('# "decision": "block"\ncat >> log', keys=ASYNC),
    "stdout moved in python": Case(
        "@", PYTHON + "sys.stdout = sys.stderr\nprint('Because')\nsys.exit(2)\n", blocks=True
    ),
    "input in a variable": bash(
        f"{COMMAND}d=${{c#a}}\nif [[ $d == *touch* ]]; then {NO}; fi", OPEN
    ),
    "input through a pipe": bash(f'{COMMAND}echo "$c" | grep -q touch && {{ {NO}; }}', OPEN),
    "input as a here-string": bash(f'{COMMAND}if grep -q touch <<< "$c"; then {NO}; fi', OPEN),
    "input through read": bash(f'read -r c\ncase "$c" in *touch*) {NO};; esac', OPEN),
    "input through jq": bash(f"if jq -e '.tool_name == \"Bash\"' >/dev/null; then {NO}; fi", OPEN),
    "input as an argument": bash(f'f() {{ if [[ $1 = *t* ]]; then {NO}; fi; }}\nf "$(cat)"', OPEN),
    "input through a flag": bash(f"grep -q touch && a=1\nif [ $a = 1 ]; then {NO}; fi", OPEN),
    "helper": bash(
        'block(){ echo "$1" >&2; exit 1; }\ngrep -q t && block "t is not allowed"', OPEN
    ),
    "helper in python": Case(
        "@", READ + "def no(m):\n  print(m)\n  exit(1)\nif 'touch' in c:\n  no('Denied')\n", OPEN
    ),
    "constant": bash("NO=1\nif grep -q touch; then echo Blocked >&2; exit $NO; fi", OPEN),
    "constant in python": Case("@", READ + "NO = 1\nif 'touch' in c:\n  sys.exit(NO)\n", OPEN),
    "variable in python": Case("@", READ + "a = 1\na += 1\nif 't' in c:\n  exit(a)\n", blocks=True),
    "json in a comment": bash(f"# permissionDecision\nif grep -q touch; then {NO}; fi", OPEN),
    "json in a docstring": Case("@", READ + "'permissionDecision'\nif 't' in c:\n  exit(1)", OPEN),
    "subshell, or": Case(f"grep -q touch && ({STOP}) || exit 0", "", OPEN),
    "subshell, then": bash(f"grep -q touch && ({STOP})\nexit 0", OPEN),
    "subshell at the end": bash(f"grep -q touch && ({STOP})", blocks=True),
    "subshell with set -e": bash(f"set -e\ngrep -q touch && ({STOP})\nexit 0", blocks=True),
    "subshell with -e": Case("bash -e @", f"({STOP})\nexit 0", blocks=True),
    "subshell passed on": bash(f"({STOP}) || exit 2\nexit 0", blocks=True),
    "subshell, then exit": bash(f"({STOP})\nexit\nexit 0", blocks=True),
    "piped loop": bash(
        f"cat | while read l; do [[ $l = *t* ]] && {{ {STOP}; }}; done\nexit 0", OPEN
    ),
    "fed loop": bash(f"while read l; do {STOP}; done < <(echo a)\nexit 0", blocks=True),
    "xargs": Case("echo a | xargs @", GUARD, OPEN),
    "xargs with a test": Case("echo a | xargs sh @", 'case "$1" in a) exit 2;; esac', OPEN),
    "xargs made to block": Case("echo a | xargs @ || exit 2", GUARD, blocks=True),
    "no fi": bash("if true; then\n  echo a\n", LOCK_OUT, True),
    "no fi in a function": bash("f() {\n  if true; then\n    echo a\n}\nf\n", LOCK_OUT, True),
    "no done": bash("for a in b; do\n  echo done. # done\n", LOCK_OUT, True),
    "no brace": bash("f() {\n  echo ${a}\n", LOCK_OUT, True),
    "one fi too many": bash("if true; then\n  true\nfi\nfi\n", LOCK_OUT, True),
    "empty branch": bash("if true; then\n  # later\nfi\n", LOCK_OUT, True),
    "open quote": bash('echo "a\n', LOCK_OUT, True),
    "no fi after a way out": bash("true && exit 0\nif true; then\n  echo a\n", BROKEN),
    "no fi after the end": bash("exit 0\nif true; then\n  echo a\n"),
    "fi without a semicolon": bash("if true; then (true) fi\n"),
    "no fi in the command": Case("if true; then echo a", "", ("shell-syntax", "error"), True),
    "no fi after -c": Case("bash -c 'if true; then echo a'", "", ("shell-syntax", "error"), True),
    "beyond the grammar": bash('if [[ $c = *"rm -r "* ]]; then true; fi\n'),
    "array for bash": bash("a=(1 2)\n"),
    "array after a change of shell": Case("sh @", '[ "$a" ] || a=1 exec bash "$0"\na=(1 2)\n'),
}
if this_machine({}).sh_is_dash:
    CASES |= {
        "array for dash": Case("sh @", "a=(1 2)\n", LOCK_OUT, True),
        "here-string for dash": Case("@", "#!/bin/sh\nfalse && cat <<< a\n", LOCK_OUT, True),
        "function for dash": Case("@", "function f() { true; }\n", LOCK_OUT, True),
        "array read by bash": Case("bash -c '. @'", "a=(1 2)\n"),
    }
# Without a matcher, those that block here are lock-outs.
UNIFORM = {
    "only exit 2": Case("exit 2", blocks=True),
    "and exit 2": Case("echo no >&2 && exit 2", blocks=True),
    "exit 2 after -c": Case("bash -c 'exit 2'", blocks=True),
    "exit 2 in exec form": Case("sh", blocks=True, keys={"args": ["-c", "exit 2"]}),
    "exit in a text": Case('echo "no exit here" >&2; exit 2', blocks=True),
    "exit 2 after a log": Case("cat >> log; exit 2", blocks=True),
    "only a refusal": Case("@", GUARD, blocks=True),
    "only a refusal in python": Case("@", PYTHON + "sys.exit(2)\n", blocks=True),
    "fixed decision": Case("""echo '{"decision":"block"}'""", blocks=True),
    "fixed denial": bash(f"cat <<'E'\n{DENY}\nE\n", blocks=True),
    "fixed denial in python": Case(
        "@", f"{PYTHON}import json\nprint(json.dumps({DENY}))", blocks=True
    ),
    "fixed failure": Case("false", blocks=True, keys={"onFailure": "block"}),
    "plain failure": Case("false"),
    "denial on stderr": Case(f"echo '{DENY}' >&2"),
    "denial without its event": Case(
        """echo '{"hookSpecificOutput":{"permissionDecision":"deny"}}'""", "", OPEN
    ),
    "denial at the top level": Case(
        """grep -q t && echo '{"permissionDecision":"deny"}'""", "", OPEN
    ),
    "denial at the top level in python": Case(
        "@", PYTHON + "import json\nprint(json.dumps({'permissionDecision': 'deny'}))", OPEN
    ),
    "denial for two agents": Case(
        """echo '{"permissionDecision":"deny"}'; echo No >&2; exit 2""", blocks=True
    ),
    "way out": Case("grep -q sudo || exit 0; exit 2"),
    "way out by set -e": bash("set -e\ngrep -q sudo\nexit 2"),
    "way out by a trap": bash("trap 'exit 0' EXIT\nexit 2"),
    "way out by exec": Case("exec true; exit 2"),
    "exit 2 not reached": Case("true || exit 2"),
    "exit 2 not run": Case("bash -n @", GUARD),
}
CASES |= UNIFORM
unjudged = unix_only("how a script starts is not judged on Windows")
every_case = pytest.mark.parametrize(
    "case",
    [pytest.param(c, id=name, marks=[unjudged] * (name in STARTS)) for name, c in CASES.items()],
)


@every_case
def test_the_audit_reads_the_script(case, project):
    assert found(case, project) == ([case.finding] if case.finding else [])


@pytest.mark.parametrize("case", UNIFORM.values(), ids=UNIFORM)
def test_a_hook_that_always_blocks_needs_a_matcher(case, project):
    otherwise = [case.finding] if case.finding else []
    assert found(case, project, matcher="*") == (
        [("lock-out", "error")] if case.blocks else otherwise
    )


@every_case
def test_no_hook_that_lets_a_call_through_is_a_lock_out(case, project):
    assert case.blocks or "error" not in dict(found(case, project, matcher="*")).values()


@pytest.mark.parametrize(
    ("event", "keys", "live", "levels"),
    [
        ("UserPromptSubmit", {}, True, ["error"]),
        ("UserPromptSubmit", {}, False, ["warning"]),
        ("PreToolUse", {"if": "Bash(rm *)"}, True, []),
        ("PreToolUse", ASYNC, True, []),
        ("SessionStart", {}, True, []),
    ],
)
def test_the_level_of_a_lock_out(event, keys, live, levels):
    findings = audit(on(event, handler("exit 2", **keys)), live).findings
    assert [f.level for f in findings if f.rule == "lock-out"] == levels


@pytest.mark.client
def test_exit_2_does_not_refuse_the_real_clients_permission(client, project, settings_path):
    allow = {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}
    granting = handler(f"sleep 1; echo '{json.dumps({'hookSpecificOutput': allow})}'")
    write(settings_path, on("PermissionRequest", handler("touch asked; exit 2"), granting))
    call = {"tool": "Bash", "input": {"command": "touch made"}}
    client.run(["go"], [call], ["--permission-mode", "default"])
    assert (project / "asked").exists() and (project / "made").exists()


@pytest.mark.client
def test_the_real_client_agrees(client, project, settings_path):
    hooks, calls = [], []
    for number, case in enumerate(CASES.values()):
        hooks.append(installed(case, project / f"guard{number}") | {"if": f"Bash(touch {number})"})
        call = {"name": "Bash", "input": {"command": f"touch {number}"}}
        calls.append({"type": "tool_use", "id": f"toolu_{number}", **call})
    write(settings_path, on("PreToolUse", *hooks))
    run = client.run(["go"], [{"blocks": calls}], ["--allowedTools", "Bash"])
    blocked = {name: not (project / str(number)).exists() for number, name in enumerate(CASES)}
    assert blocked == {name: case.blocks for name, case in CASES.items()}
    blocks = (b for m in run.requests[-1]["messages"] for b in m["content"] if "tool_use_id" in b)
    said = {block["tool_use_id"]: str(block["content"]) for block in blocks}
    for number, case in enumerate(CASES.values()):
        if case.blocks and "Because" in f"{case.command} {case.script}":
            assert ("No stderr output" in said[f"toolu_{number}"]) == (case.finding == SILENT)


@pytest.mark.client
@pytest.mark.parametrize(("rest", "blocks"), [("", True), (" 2>&1 | tail -5", False)])
def test_a_pipe_opens_the_real_clients_task_gate(client, settings_path, rest, blocks):
    write(settings_path, on("TaskCompleted", handler(f"sh -c 'exit 2'{rest}")))
    calls = [
        {"tool": "TaskCreate", "input": {"subject": "a", "description": "b"}},
        {"tool": "TaskUpdate", "input": {"taskId": "1", "status": "completed"}},
    ]
    env = {"CLAUDE_CODE_ENABLE_TASKS": "1", "CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"}
    run = client.run(["go"], calls, env=env)
    assert ("TaskCompleted hook feedback" in all_text(run.requests[-1])) == blocks


@pytest.mark.parametrize(
    "script",
    [
        "command -v jq >/dev/null || { echo 'jq is required' >&2; exit 1; }",
        "if grep -q sudo; then echo 'Warning: sudo' >&2; exit 1; fi",
        "curl -s localhost || { echo 'Connection refused' >&2; exit 1; }",
        "# echo Blocked; exit 1\necho 'exit 1'",
        "case $1 in\n a) ;;\n *) echo 'Usage: guard a' >&2; exit 1;;\nesac",
        "cat | tee -a log || exit 2",
        """echo '{"permissionDecision":"deny"}' | wrap""",
        """echo '{"permissionDecision":"deny"}' >> log""",
        """wrap "$(echo '{"permissionDecision":"deny"}')\"""",
        'if [ "$a" = down ]; then echo "Upload failed" >&2; exit 1; fi',
        "echo Because >> log\nexit 2",
        "echo Checking\nmake test\nexit 2",
    ],
)
def test_an_exit_that_is_no_failed_refusal_passes(script, project):
    assert found(Case("sh @", script), project) == []


@pytest.mark.parametrize(
    ("script", "finding"),
    [
        ("if (/rm/.test(c)) {\n  console.error(`No ${c}`);\n  process.exit(1);\n}", OPEN),
        ("if (!online) {\n  console.error('Rejected');\n  process.exit(1);\n}", None),
        ("const NO = 1;\nif (c.includes('rm')) {\n  process.exit(NO);\n}", OPEN),
        (
            "console.log = console.error;\nif (c) {\n  console.log('a');\n  process.exit(2);\n}",
            None,
        ),
        ("if (bad) {\n  console.log('Use pnpm');\n  process.exit(2);\n}", SILENT),
        ("if (bad) {\n  console.error('Blocked');\n  process.exit(2);\n}", None),
        ("try { a() } catch (e) {\n  console.error('Denied', e);\n  process.exit(1);\n}", None),
        ("// console.error('Blocked'); process.exit(1)", None),
    ],
)
def test_javascript_is_read_too(script, finding, project):
    write(project / "node", "").chmod(0o755)
    script = f"const c = fs.readFileSync(0, 'utf8');\n{script}"
    assert found(Case(f"{project.as_posix()}/node @", script), project) == (
        [finding] if finding else []
    )


@pytest.mark.parametrize(
    ("event", "command", "findings"),
    [
        ("TaskCompleted", "sh -c 'npm test 2>&1 | tail -5'", [("cannot-block", "advice")]),
        ("TaskCompleted", "sh -c 'npm test 2>&1 | tail -5 || true'", []),
        ("Stop", "sh -c 'eslint --fix . | tail'", []),
        ("Stop", "if grep -q a log; then echo 'See the log' >&2; exit 1; fi", []),
        ("Stop", "sh -c 'npm test || exit 1'", [OPEN]),
        ("PreToolUse", "sh -c 'npm test || exit 1'", []),
        ("PreToolUse", "if grep -q commit; then npm test || exit 1; fi", [OPEN]),
        ("PermissionRequest", "if grep -q rm; then exit 2; fi", [OPEN]),
        ("PermissionRequest", "send || exit 2", []),
        ("PostToolUse", "sh -c 'npm test | tail'", []),
        ("PostToolUse", "echo Blocked >&2; exit 1", []),
        ("SessionStart", "echo Because; exit 2", []),
    ],
)
def test_only_a_gate_can_be_open(event, command, findings, project):
    assert [
        f for f in found(Case(command), project, event) if f[0] != "missing-program"
    ] == findings


def test_a_script_for_several_events_may_be_async_on_one(project):
    script = "case $1 in\n PreToolUse) exit 2;;\n Stop) cat >> log;;\nesac"
    assert found(Case("sh @ Stop", script, keys=ASYNC), project, "Stop") == []
