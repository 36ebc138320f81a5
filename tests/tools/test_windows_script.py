"""The parts of tools/test_windows.sh that need no Wine."""

import os
import sys

import pytest
from running import ROOT, path_with, spawn

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux")


def use_part(inputs, build='echo built >>"$HOME/log"'):
    script = f"set -eu; source tools/windows/cache.sh; build_tool() {{ {build}; }}"
    ran = spawn(["bash", "-c", f"{script}; use_part tool {inputs}; echo $WINDOWS_TOOL"], cwd=ROOT)
    return ran.code, ran.out.strip()


@pytest.mark.parametrize(("arguments", "code"), [(["--quick"], 0), ([], 2), (["tests"], 2)])
def test_only_the_quick_part_passes_on_another_machine(home, arguments, code):
    path = path_with(home / "bin", "uname", "echo Linux aarch64")
    ran = spawn([ROOT / "tools/test_windows.sh", *arguments], env={"PATH": path})
    assert (ran.code, ran.out) == (code, "")
    assert ran.err == "The Windows tests cannot run here: they need Debian 12 on x86_64.\n"


def test_a_part_is_built_once_and_replaced_when_its_inputs_change(home):
    first, again, changed = use_part("1"), use_part("1"), use_part("2")
    assert first == again != changed
    assert (home / "log").read_text() == "built\n" * 2
    assert not os.path.exists(first[1]) and os.path.isdir(changed[1])


def test_a_failed_set_up_fails_the_run_and_starts_again_from_nothing(home):
    build = 'mkdir "$1/half"; test -e "$HOME/online"; touch "$1/whole"'
    assert use_part("1", build) == (1, "")
    (home / "online").touch()
    code, folder = use_part("1", build)
    assert (code, sorted(os.listdir(folder))) == (0, ["complete", "half", "whole"])


def test_a_part_in_use_is_not_removed():
    newer = "bash -c 'source tools/windows/cache.sh; build_tool() { :; }; use_part tool 2'"
    script = "source tools/windows/cache.sh; build_tool() { :; }; use_part tool 1"
    assert spawn(["bash", "-ec", f'{script}; {newer}; test -d "$WINDOWS_TOOL"'], cwd=ROOT).code == 0


def test_the_quick_list_names_existing_files():
    listed = (ROOT / "tools/windows/quick.txt").read_text().splitlines()
    assert listed and [line for line in listed if not (ROOT / line.split("::")[0]).exists()] == []
