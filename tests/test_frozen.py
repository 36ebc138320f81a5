"""What a release stored or registered keeps working. Other formats are opened beside their code."""

import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from packs import SURE, given
from running import ROOT, path_with_sprag, payload, run_handler

from sprag.clients.claude.own_entries import is_our_handler
from sprag.config import paths
from sprag.config.choice_model import ChipChoice, PackChoice
from sprag.config.choices import read_choices
from sprag.config.paths import Scope
from sprag.config.targets import Target, read_targets, targets_file
from sprag.errors import SpragError

FROZEN = ROOT / "tests/data/frozen/v1"
PROJECT = Path("/home/user/project")
MISTAKE = "결과가 보여집니다."


def thaw(name, place):
    place.parent.mkdir(parents=True, exist_ok=True)
    (shutil.copytree if (FROZEN / name).is_dir() else shutil.copyfile)(FROZEN / name, place)


def test_choices():
    thaw("choices.toml", paths.choices_file())
    choices = read_choices()
    assert choices.packs == {
        "korean": PackChoice("on", "locale", "warn", "prose", strict=True, reply=False),
        "bern": PackChoice(
            "off", rulebook="~/rules.md", overlay=str(paths.config_folder() / "overlay.md")
        ),
    }
    assert choices.states(Scope.LOCAL, PROJECT.resolve()) == {"bern": "on"}
    assert choices.chip == ChipChoice(enabled=False, style="text", timeout=1.5)


def test_targets():
    thaw("targets.json", targets_file())
    local = PROJECT / ".claude/settings.local.json"
    assert read_targets() == [Target(local, Scope.LOCAL, PROJECT.resolve(), True, "./line.sh")]
    targets_file().write_text('{"version": 2}')
    with pytest.raises(SpragError, match="newer"):
        read_targets()


def test_pack(sprag):
    thaw("pack", paths.user_packs_folder() / "frozen")
    shown = [sprag("frozen", "show", *flag).out for flag in ([], ["--checklist"], ["--compact"])]
    assert "These are the rules of frozen.\nThey cover everything." in shown[0]
    assert "\n\nThe rulebook.\n" in shown[0] and "The checklist." in shown[1]
    assert shown[2] == "The compact block.\n"


def test_ledger(sprag, hook):
    thaw("ledger", paths.state_folder() / "ledger/v1")
    sprag("bern", "on")
    (session,) = sprag("bern", "--json").json["sessions"]
    assert (session["full"], session["checklists"]) == (1, 1)
    assert given(hook("SubagentStart", session_id="frozen-session").context, "bern") == "checklist"


@pytest.mark.parametrize("line", (FROZEN / "registered-commands.jsonl").read_text().splitlines())
def test_registered_commands(sprag, hook, project, line):
    sprag("install", "--with", "korean", "--with", "bern")
    hook("UserPromptSubmit", prompt="배포 절차를 설명해 주세요.", prompt_id="1")
    (project / "a.md").write_text(MISTAKE, "utf-8")
    bash = {"tool_input": {"command": f"echo {MISTAKE} > a.md"}}
    english = {"last_assistant_message": "Deploy it now. " * 20, "prompt_id": "1"}
    inputs = {
        "SessionStart": (payload("SessionStart.startup"), "korean-rules"),
        "UserPromptSubmit": (payload("UserPromptSubmit", prompt=SURE), "bern-rules"),
        "SubagentStart": (payload("SubagentStart"), "korean-rules"),
        "PostToolUseFailure": (payload("PostToolUseFailure", **bash), "double-passive"),
        "PostToolUse": (payload("PostToolUse.Bash", **bash), "double-passive"),
        "Stop": (payload("Stop", **english), '"block"'),
        "statusline": (payload("statusLine"), "✍️ Korean style"),
    }
    sent, expected = next(inputs[event] for event in inputs if event in line)
    line = line.replace("HOME/.config/sprag", paths.config_folder().as_posix())
    line = line.replace("HOME/.local/state/sprag", paths.state_folder().as_posix())
    handler = json.loads(line)
    python = sys.executable if "args" in handler else shlex.quote(sys.executable)
    handler["command"] = handler["command"].replace("PYTHON", python)
    ran = run_handler(handler, sent, env={"PATH": path_with_sprag()})
    assert ran.code == 0 and expected in ran.out
    assert is_our_handler(handler) or "statusline" in line
