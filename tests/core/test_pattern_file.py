import json
import subprocess
import sys

import pytest
from checking import HABIT, PASSIVE
from running import hook_command, payload, run_hook

from sprag.config import paths

TEXT = f"# 제목\n\n`a.py`와 **[안내](docs/a.md)** 참고.\n\n| 가 |\n|---|\n\n{HABIT}{PASSIVE}"


@pytest.fixture
def pattern_file():
    paths.config_folder().mkdir(parents=True)
    paths.choices_file().write_text('[packs.korean]\nstate = "on"\n')
    run_hook("SessionStart.startup")
    (path,) = paths.state_folder().glob("plan-*.patterns")
    return path


def write_korean():
    """The hook's answer, and the modules that it imported."""
    sent = payload("PostToolUse.Write", tool_input={"file_path": "a.md", "content": TEXT})
    argv = [sys.executable, "-X", "importtime", *hook_command("PostToolUse")[1:]]
    done = subprocess.run(argv, input=json.dumps(sent), capture_output=True, encoding="utf-8")
    ours = done.stderr[done.stderr.index("sprag.hooks") :]
    return done.stdout, {line.rpartition("|")[2].strip() for line in ours.splitlines()}


def test_usual_korean_markdown_is_linted_without_importing_re(pattern_file):
    answer, imported = write_korean()
    assert "double-passive" in answer and "re" not in imported


@pytest.mark.parametrize("damage", ["missing", "empty", "cut", "changed"])
def test_the_lint_works_without_sound_patterns(pattern_file, damage):
    raw = pattern_file.read_bytes()
    damaged = {"empty": b"", "cut": raw[:-9], "changed": raw.replace("질".encode(), "길".encode())}
    pattern_file.unlink()
    if damage in damaged:
        pattern_file.write_bytes(damaged[damage])
    assert "double-passive" in write_korean()[0]
