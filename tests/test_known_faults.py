"""Model-written inputs after public bug reports, through the commands that a user runs."""

import base64
import json
from pathlib import Path

import pytest


def cases(name):
    lines = (Path(__file__).parent / "data/faults" / name).read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("case", cases("lint.jsonl"), ids=lambda case: case["name"])
def test_the_lint(sprag, case):
    """`expect` is "clean", "no error", "message", or a rule with or without its level."""
    [(name, text)] = case["files"].items()
    raw = text.encode() if isinstance(text, str) else base64.b64decode(text["base64"])
    Path(name).write_bytes(raw)
    result = sprag("bern" if "bern" in name else "korean", "lint", "--json", ".").json
    found = [f"{finding['rule']} {finding['level']}" for finding in result["findings"]]
    messages = [entry["message"] for entry in (*result["errors"], *result["skipped"])]
    if case["expect"] == "message":
        assert any(name in message for message in messages)
    elif case["expect"] == "clean":
        assert (found, messages, result["checked"]) == ([], [], 1)
    elif case["expect"] == "no error":
        assert result["checked"] == 1 and not any(one.endswith(" error") for one in found)
    else:
        assert any(one.startswith(case["expect"]) for one in found)


@pytest.mark.parametrize("case", cases("replies.jsonl"))
def test_the_reply_check(sprag, hook, case):
    sprag("korean", "on")
    for turn, prompt in enumerate(case["prompts"]):
        hook("UserPromptSubmit", prompt=prompt, prompt_id=str(turn))
    ran = hook("Stop", last_assistant_message=case["reply"], prompt_id=str(turn))
    if case["expect"] == "accepted":
        assert ran.out == ""
    else:
        assert ran.json["decision"] == "block"
        assert ran.json["systemMessage"].startswith("sprag sent the reply back: ")
