"""Every launcher in the table goes through both the write hook and the audit. None is run."""

import shutil
import subprocess
from itertools import count

import pytest
from auditing import audit, handler, on
from checking import PASSIVE
from hypothesis import given
from hypothesis import strategies as st
from systems import native

from sprag.config import paths
from sprag.core.shell.launch import Launch
from sprag.core.shell.launchers import LAUNCHERS, RUNNERS, SHELLS, WRAPPERS, launchers_with

# The calls are written out here, so that a wrong entry in the table fails.
CALLS = [
    "builtin command {}",
    "bundle exec {}",
    "bunx -p x {}",
    "busybox {}",
    "chrt -d -T 1000 --sched-period=9000 0 {}",
    "command -p {}",
    "conda run -n x {}",
    "doas -nu me {}",
    "env -i -u A B=c {}",
    "env -S 'A=b {}'",
    "exec -a name {}",
    "flock -w 5 lock {}",
    "flock lock -c '{}'",
    "gtimeout 5 {}",
    "ionice -c 2 -n7 {}",
    "nice -n 5 {}",
    "nohup {}",
    "npm exec --package=x -- {}",
    "npx -y -p x {}",
    "npx -c '{}'",
    "pdm run {}",
    "pipenv run {}",
    "pipx run --spec x {}",
    "pnpm exec {}",
    "pnpx {}",
    "poetry run {}",
    "setsid -w {}",
    "stdbuf -oL {}",
    "sudo -nu me --group=us A=b {}",
    "taskset -c 0 {}",
    "time -p {}",
    "timeout --signal KILL 5 {}",
    "uv run --refresh --with x {}",
    "uvx --from x {}",
    "xargs -0 -I X {}",
    "yarn exec {}",
    "ash -c '{}'",
    "bash -euo pipefail -c '{}'",
    "bash -o pipefail -c '{}'",
    "dash -ec -- '{}'",
    "fish --command '{}'",
    "ksh +x -c '{}'",
    "sh -c '{}'",
    "zsh -lc '{}'",
]
CALLS_IN_FOLDER = [
    "conda run --cwd {} {}",
    "env -C {} {}",
    "env --chdir={} {}",
    "pnpm -C {} exec {}",
    "sudo -D {} {}",
    "uv run --directory {} {}",
    "yarn --cwd {} exec {}",
]


@pytest.fixture
def is_blocked(hook, project):
    paths.config_folder().mkdir(parents=True)
    paths.choices_file().write_text('[packs.korean]\nstate = "on"\n')
    hook("SessionStart.startup")

    sessions = count()

    def check(command, file="a.md"):
        (project / file).parent.mkdir(exist_ok=True)
        (project / file).write_text(PASSIVE, "utf-8")
        fields = {"tool_input": {"command": command}, "session_id": f"s{next(sessions)}"}
        ran = hook("PostToolUse.Bash", **fields)
        (project / file).unlink()
        answer = ran.json if ran.out else {"decision": ""}
        return answer["decision"] == "block" and native(file) in answer["reason"]

    return check


def relative_paths(command):
    findings = audit(on("Stop", handler(command))).findings
    return [finding.match for finding in findings if finding.rule == "relative-path"]


def test_every_wrapper_runner_and_shell_has_a_call():
    assert {call.split()[0] for call in CALLS} == {*WRAPPERS, *RUNNERS, *SHELLS}


def test_the_write_hook_looks_through_every_call(is_blocked):
    for call in CALLS:
        assert is_blocked(call.format("tee a.md")), call
    for call in CALLS_IN_FOLDER:
        assert not is_blocked(call.format("d", "tee a.md")), call
        assert is_blocked(call.format("d", "tee a.md"), "d/a.md"), call


@pytest.mark.parametrize("call", CALLS)
def test_the_audit_looks_through_every_call(call):
    assert relative_paths(call.format("python3 hooks/a.py")) == ["hooks/a.py"]


@pytest.mark.parametrize("call", CALLS_IN_FOLDER)
def test_the_audit_follows_a_change_of_folder(call):
    assert relative_paths(call.format("d", "python3 a.py")) == ["a.py"]
    assert relative_paths(call.format('"$CLAUDE_PROJECT_DIR"', "python3 a.py")) == []


def test_an_inline_script_is_found_behind_a_runner(is_blocked):
    for runner in ("uv run --with x", "timeout 5 poetry run", "unknown run"):
        assert is_blocked(f"""{runner} python -c 'open("a.md", "w").write("{PASSIVE}")'"""), runner


@pytest.mark.parametrize("name", sorted(launchers_with("inline")))
def test_an_interpreter_starts_its_script(name):
    assert relative_paths(f"{name} hooks/a.x b/c.x") == ["hooks/a.x"]


@pytest.mark.parametrize(
    "command",
    ["command -v x", "ionice -p 1 2", "taskset -pc 0 1", "flock 9", "sudo -l x", "uv add x"],
)
def test_no_command_follows(command):
    assert Launch(command.split()).programs == command.split()[:1]


@pytest.mark.parametrize("name", sorted(WRAPPERS.keys() - {"builtin", "command", "exec"}))
def test_the_table_agrees_with_the_programs_help(name):
    """An option takes the next word just if its help shows a value that is not optional."""
    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    text = subprocess.run([name, "--help"], capture_output=True, text=True, input="").stdout
    for line in map(str.strip, text.splitlines()):
        spelled = line.replace(",  ", ", ").partition("  ")[0].replace(",", "").split()[:3]
        options = [word.partition("=")[0] for word in spelled if word[0] == "-" and word[1:]]
        if not line.startswith("-") or "[" in "".join(spelled):
            continue
        takes_value = any(word[0] == "<" or "=" in word or word.isupper() for word in spelled[1:])
        takes_value |= "=" in spelled[0]
        for option in set(options) - {"--max-lines"}:  # xargs takes that value only after `=`.
            role, value = next(WRAPPERS[name].read(["next", option]))
            assert role == "final" or (value == "next") == takes_value, line


WORDS = [
    *LAUNCHERS,
    *(word for usage in LAUNCHERS.values() for word in usage.roles),
    "--",
    "",
    "a=b",
]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8))
def test_any_words_are_survived(words):
    launch = Launch(words)
    assert launch.programs[0] == words[0]
    assert {*launch.programs, *launch.operands, launch.script} <= {*words, ""}
