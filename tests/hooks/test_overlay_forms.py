"""Neither the write check nor the reply check objects to a form that the overlay asks for."""

import pytest
from checking import new_call, plan_of

from sprag.core import folders, ledger
from sprag.hooks.reply import reply_check
from sprag.hooks.writes import write_check

TEXT = "I ha der Fähler nöd gfunde, u das isch gäng no so."


def reply():
    call = new_call("Stop", last_assistant_message=TEXT, packs=[plan_of("bern")])
    reply_check.check(call)
    return call.answer.blocks


def write():
    tool_input = {"file_path": "a.md", "content": TEXT}
    call = new_call("PostToolUse.Write", tool_input=tool_input, packs=[plan_of("bern")])
    write_check.check(call)
    return call.answer.blocks


@pytest.mark.parametrize("hook", [reply, write])
@pytest.mark.parametrize(("overlay", "blocks"), [("I write nöd", False), ("Never nöd", True)])
def test_the_overlay_decides(project, home, monkeypatch, hook, overlay, blocks):
    (project / "a.md").write_text(TEXT, "utf-8")
    (home / "mine.md").write_text(overlay, "utf-8")
    monkeypatch.setenv("BERNDEUTSCH_IDIOLECT", str(home / "mine.md"))
    ledger.Ledger(folders.state(), "session-1").write_note("turn.bern", {"dialect": True})
    assert bool(hook()) == blocks
