"""The GitHub Action's steps, run as a runner would, against a repository on disk."""

import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import yaml
from checking import BERNESE, ZURICH
from old_repository import CLEAN, NEW_ERROR, NINE_ERRORS, append, commit, habits, write
from repositories import git
from running import ROOT, spawn, spawn_sprag
from systems import BASH

ACTION = yaml.safe_load((ROOT / "action.yml").read_bytes())
INSTALL, LINT = ACTION["runs"]["steps"]
ACTIONLINT = os.environ.get("TEST_ACTIONLINT", "")
needs_actionlint = pytest.mark.skipif(not ACTIONLINT, reason="set TEST_ACTIONLINT to its path")


class Runner:
    """`origin` has 27 old errors, and a pull request from the branch `work`."""

    def __init__(self, home):
        self.home, self.origin, self.workspace = home, home / "origin", home / "workspace"
        write(self.origin / "old.md", NINE_ERRORS * 3)
        git(self.origin, "init", "-b", "main")
        self.base = commit(self.origin)
        git(self.origin, "switch", "-c", "work")
        python = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n'
        write(home / "temp/sprag-action/bin/python", python).chmod(0o755)

    def open_request(self, text):
        append(self.origin / "old.md", text)
        for _ in range(3):
            head = commit(self.origin)
        git(self.origin, "switch", "main")
        write(self.origin / "theirs.md", NEW_ERROR)  # after the event's base commit
        commit(self.origin)
        git(self.origin, "switch", "-c", "merged")
        git(self.origin, "merge", "work", "-m", "a")
        return {"pull_request": {"base": {"sha": self.base}, "head": {"sha": head}}}

    def check_out(self, ref):
        git(self.home, "init", self.workspace)
        git(self.workspace, "remote", "add", "origin", self.origin.as_uri())
        git(self.workspace, "fetch", "--depth=1", "origin", f"{ref}:refs/remotes/pull/1/merge")
        git(self.workspace, "switch", "--detach", "pull/1/merge")

    def run(self, event, name="pull_request", step=LINT, action=ROOT, **given):
        inputs = {key: one["default"] for key, one in ACTION["inputs"].items()}
        inputs |= {key.replace("_", "-"): value for key, value in given.items()}

        def filled(text):
            return re.sub(r"\$\{\{ inputs\.([\w-]+) }}", lambda match: inputs[match[1]], text)

        env = {key: filled(value) for key, value in step.get("env", {}).items()}
        env["GITHUB_EVENT_PATH"] = str(write(self.home / "event.json", json.dumps(event)))
        env |= {"GITHUB_EVENT_NAME": name, "GITHUB_ACTION_PATH": str(action), "CI": "true"}
        env["RUNNER_TEMP"] = str(self.home / "temp")
        folder = self.workspace / filled(step.get("working-directory", "."))
        return spawn(["bash", "-eo", "pipefail", "-c", filled(step["run"])], env=env, cwd=folder)


@pytest.fixture
def runner(home):
    if not BASH:
        pytest.skip("needs bash on Unix")
    return Runner(home)


def annotations(ran):
    found = re.findall(r"^::(\w+) file=(.*?),line=(\d+)", ran.out, re.M)
    return [(level, path, int(line)) for level, path, line in found]


@pytest.mark.parametrize("ref", ["merged", "work"])
def test_own_lines_come_first_on_a_shallow_checkout(runner, ref):
    event = runner.open_request(NEW_ERROR + "\n" + habits(1))
    runner.check_out(ref)
    write(runner.workspace / "json.py", "raise SystemExit(9)")
    ran = runner.run(event)
    found = annotations(ran)
    assert (ran.code, found[:2]) == (1, [("error", "old.md", 55), ("notice", "old.md", 57)])
    assert [level for level, _, _ in found[2:]] == ["warning"] * 10
    assert f"Errors on older lines: {27 + (ref == 'merged')}." in ran.out


@pytest.mark.parametrize(
    ("old_lines", "code", "levels"),
    [("warn", 0, {"warning"}), ("ignore", 0, set()), ("fail", 1, {"error"})],
)
def test_old_errors_fail_a_clean_request_only_if_asked(runner, old_lines, code, levels):
    event = runner.open_request(CLEAN)
    runner.check_out("merged")
    ran = runner.run(event, old_lines=old_lines)
    assert (ran.code, {level for level, _, _ in annotations(ran)}) == (code, levels)


def test_other_events_have_their_own_base(runner):
    runner.open_request(NEW_ERROR)
    runner.check_out("work")
    push = {"repository": {"default_branch": "main"}, "before": "0" * 40}

    def errors(name, event, **inputs):
        return len(annotations(runner.run(event, name, old_lines="ignore", **inputs)))

    assert errors("schedule", {}, since="origin/main") == 1
    assert errors("push", push | {"ref": "refs/heads/work"}) == 1
    assert errors("push", push | {"ref": "refs/heads/main", "before": runner.base}) == 1
    assert errors("merge_group", {"merge_group": {"base_sha": runner.base}}) == 1
    assert errors("push", push | {"ref": "refs/heads/main"}) == errors("schedule", {}) == 28


def test_the_inputs_reach_the_lint(runner):
    runner.check_out("main")
    write(runner.workspace / "off", habits(1))
    write(runner.workspace / "my docs/a.md", f"{BERNESE}\n{ZURICH}")
    spawn_sprag("korean", "lint", "--write-baseline", "b.json", "old.md", cwd=runner.workspace)
    inputs = {"packs": "korean bern", "paths": "off\nmy docs\nold.md\n", "baseline": "b.json"}
    for more, paths in (({}, set()), ({"strict": "true"}, {"off"})):
        ran = runner.run({}, "schedule", errors_only="true", **inputs, **more)
        assert {path for _, path, _ in annotations(ran)} == {"my docs/a.md", *paths}


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"since": '"; touch ran; $(touch ran)'}, "Cannot fetch"),
        ({"since": "--upload-pack=touch ran"}, "`since` must name"),
        ({"packs": "$(touch${IFS}ran)"}, "No such command"),
        ({"packs": ""}, "need a name"),
        ({"baseline": "`touch ran`\n::add-mask::x"}, "no baseline"),
        ({"strict": "yes"}, "must be true or false"),
    ],
)
def test_a_bad_input_is_an_error_and_never_a_command(runner, inputs, cause):
    runner.check_out("main")
    ran = runner.run({}, "schedule", **inputs)
    (error,) = [line for line in ran.out.splitlines() if line.startswith("::")]
    assert ran.code == 1 and error.startswith("::error title=sprag::") and cause in error
    assert not (runner.workspace / "ran").exists()


@pytest.mark.skipif(not os.environ.get("TEST_INSTALLS"), reason="set TEST_INSTALLS=1")
def test_it_installs_from_its_own_checkout(runner, home):
    action = home / "the action"
    skipped = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "tests")
    shutil.copytree(ROOT, action, ignore=skipped)
    shutil.rmtree(home / "temp/sprag-action")
    event = runner.open_request(NEW_ERROR)
    runner.check_out("merged")
    installed = runner.run(event, step=INSTALL, action=action)
    assert installed.code == 0, installed.err
    assert annotations(runner.run(event, action=action))[0] == ("error", "old.md", 55)


def actionlint(project, steps):
    job = {"runs-on": "ubuntu-latest", "steps": steps}
    inputs = {key: {"type": "string"} for key in ACTION["inputs"]}
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"prose": job}}
    write(project / ".github/workflows/prose.yml", yaml.safe_dump(workflow))
    write(project / "sprag/action.yml", (ROOT / "action.yml").read_text("utf-8"))
    git(project, "init")
    path = f"{Path(ACTIONLINT).parent}{os.pathsep}{os.environ['PATH']}"  # for shellcheck
    return spawn([ACTIONLINT], env={"PATH": path})


@needs_actionlint
def test_actionlint_accepts_the_action_and_its_steps(project):
    given = {key: one["default"] for key, one in ACTION["inputs"].items()}
    ran = actionlint(project, [{"uses": "./sprag", "with": given}, INSTALL, LINT])
    assert ran.code == 0, ran.out + ran.err
    assert "pakcs" in actionlint(project, [{"uses": "./sprag", "with": {"pakcs": "bern"}}]).out


@needs_actionlint
def test_shellcheck_accepts_the_install_script():
    if not (shellcheck := shutil.which("shellcheck", path=Path(ACTIONLINT).parent)):
        pytest.skip("no shellcheck beside actionlint")
    ran = spawn([shellcheck, "-x", "packaging/action/install.sh"], cwd=ROOT)
    assert ran.code == 0, ran.out
