"""The repository's own GitHub workflows and shell scripts pass their linters."""

import os
import shutil
import tomllib
from pathlib import Path

import pytest
import yaml
from running import ROOT, spawn

WORKFLOWS = ROOT / ".github/workflows"
ACTIONLINT = os.environ.get("TEST_ACTIONLINT", "")
needs_actionlint = pytest.mark.skipif(not ACTIONLINT, reason="set TEST_ACTIONLINT to its path")


@needs_actionlint
def test_actionlint_accepts_the_workflows():
    path = f"{Path(ACTIONLINT).parent}{os.pathsep}{os.environ['PATH']}"  # for shellcheck
    workflows = sorted(WORKFLOWS.glob("*.yml"))
    ran = spawn([ACTIONLINT, *workflows], env={"PATH": path}, cwd=ROOT)
    assert workflows and ran.code == 0, ran.out + ran.err


@needs_actionlint
def test_shellcheck_accepts_the_scripts_for_wine():
    if not (shellcheck := shutil.which("shellcheck", path=Path(ACTIONLINT).parent)):
        pytest.skip("no shellcheck beside actionlint")
    scripts = ["tools/test_windows.sh", *(ROOT / "tools/windows").glob("*.sh")]
    ran = spawn([shellcheck, "-x", *scripts], cwd=ROOT)
    assert ran.code == 0, ran.out


def test_the_oldest_supported_python_is_tested():
    matrix = yaml.safe_load((WORKFLOWS / "tests.yml").read_bytes())["jobs"]["tests"]["strategy"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"].removeprefix(">=") in matrix["matrix"]["python"]
