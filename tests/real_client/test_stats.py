"""`sprag PACK stats` counts what happens in the real client, and reads what that client writes."""

import pytest
from checking import PASSIVE, shipped
from transcripts import CLEAN, WITH_HABIT

pytestmark = pytest.mark.client

AGENT = {"description": "Sub", "prompt": "Work.", "run_in_background": False}


def sides(sprag):
    found = sprag("korean", "stats", "--transcripts", "--json").json["transcripts"]
    hits = found["habits"]["adverb-comma"]
    return [(*found[side].values(), hits[side]["hits"]) for side in ("without", "with")]


def test_findings_fixes_and_a_reply_sent_back(client, sprag, project):
    sprag("korean", "on")
    path, sample = str(project / "a.md"), shipped("korean").sample
    fix = {"file_path": path, "old_string": "보여집니다", "new_string": "보입니다"}
    replies = [
        {"tool": "Write", "input": {"file_path": path, "content": f"{PASSIVE}\n처리되어집니다.\n"}},
        {"tool": "Edit", "input": fix},
        {"text": sample.reply},
        {"text": CLEAN},
    ]
    client.run([sample.prompt], replies, ["--allowedTools", "Write,Edit"])
    found = sprag("korean", "stats", "--json").json
    assert found["rules"] == {"double-passive": {"reported": 2, "fixed": 1}}
    assert found["sent_back"] == {"replies": 1, "cards": 0}
    assert found["estimated_tokens"]["rules"] == sprag("korean", "status", "--json").json["tokens"]


def test_each_reply_counts_once_and_on_its_own_side(client, sprag, home):
    client.run(["<korean-rules>\nI only quote the tag."], [{"text": WITH_HABIT}])
    sprag("korean", "on")
    blocks = [{"type": "text", "text": text} for text in (CLEAN, WITH_HABIT)]
    replies = [{"tool": "Agent", "input": AGENT}, {"text": WITH_HABIT}, {"blocks": blocks}]
    client.run(["Resumed"], replies, ["--continue", "--allowedTools", "Agent"])
    client.run(["Forked"], [{"text": CLEAN}], ["--continue", "--fork-session"])
    assert len(list(home.glob(".claude/projects/**/*.jsonl"))) == 3
    # Sessions, replies, letters and hits.
    assert sides(sprag) == [(1, 1, 14, 1), (1, 2, 52, 1)]


def test_compaction_ends_the_rules_and_an_export_gives_them(client, sprag):
    sprag("korean", "on")
    client.run(["Hi"], [{"text": CLEAN}])
    sprag("korean", "off")
    client.run(["/compact"], args=["--continue"])
    client.run(["Again"], [{"text": WITH_HABIT}], ["--continue"])
    sprag("korean", "export", "--to", "claude-md")
    client.run(["Hi"], [{"text": CLEAN}])
    assert sides(sprag) == [(1, 1, 14, 1), (2, 2, 38, 0)]
