"""What reaches the model through the real client."""

import os

import pytest
from packs import ENGLISH, SURE, checklist, long_rules, missing_lines, rulebook
from real_client import all_text
from running import path_with, path_with_sprag

pytestmark = pytest.mark.client

SUBAGENT = {
    "tool": "Agent",
    "input": {"description": "d", "prompt": "SUBTASK", "subagent_type": "general-purpose"},
}


def turn(run, prompt):
    """The text of the first request that carries `prompt` to the main model."""
    return next(text for r in run.requests if r.get("tools") and prompt in (text := all_text(r)))


def test_korean_arrives_whole_at_the_start_and_after_compact_and_clear(sprag, client):
    sprag("korean", "on")
    run = client.run(
        ["prompt-first", "prompt-second", "/compact", "prompt-third", "/clear", "prompt-fourth"]
    )
    for prompt in ("prompt-first", "prompt-second", "prompt-third", "prompt-fourth"):
        assert turn(run, prompt).count(rulebook("korean")) == 1, prompt
    assert "prompt-first" not in turn(run, "prompt-third")


def test_the_house_style_arrives_once_and_a_rule_that_is_off_does_not(sprag, client, project):
    sprag("korean", "on")
    style = 'levels = { middle-dot = "off" }\nkorean.terms = { "깃헙" = "깃허브" }\n'
    (project / ".sprag.toml").write_text(style, "utf-8")
    text = turn(client.run(["prompt-first", "prompt-second"]), "prompt-second")
    assert text.count("`깃허브`, not `깃헙`") == 1 and "가운뎃점" not in text


def test_resume_does_not_repeat_it_and_off_ends_it(sprag, client):
    sprag("korean", "on")
    client.run(["prompt-first"])
    resumed = turn(client.run(["prompt-second"], args=["--continue"]), "prompt-second")
    assert "prompt-first" in resumed and resumed.count(rulebook("korean")) == 1
    sprag("korean", "off")
    assert "korean-rules" not in turn(client.run(["prompt-third"]), "prompt-third")


def test_a_subagent_gets_the_checklist(sprag, client):
    sprag("korean", "on")
    run = client.run(["prompt-first"], [SUBAGENT])
    subagent = next(
        t for t in map(all_text, run.requests) if "SUBTASK" in t and "prompt-first" not in t
    )
    assert checklist("korean") in subagent and "\\uXXXX" in subagent


def test_user_and_project_handlers_together_inject_once(sprag, client):
    sprag("korean", "on"), sprag("korean", "on", "--scope", "project")
    text = turn(client.run(["prompt-first"], path=path_with_sprag()), "prompt-first")
    assert text.count(rulebook("korean")) == 1


def test_bernese_full_then_checklist_then_full_after_compact(sprag, client):
    sprag("bern", "on")
    first, second, third = (f"{SURE} {n}" for n in ("#1", "#2", "#3"))
    run = client.run([ENGLISH, first, second, "/compact", third])
    assert "bern-rules" not in turn(run, ENGLISH)
    assert rulebook("bern") in turn(run, first) and checklist("bern") not in turn(run, first)
    assert checklist("bern") in turn(run, second) and turn(run, second).count(rulebook("bern")) == 1
    assert turn(run, third).count(rulebook("bern")) == 1 and first not in turn(run, third)


def test_a_rulebook_over_the_cap_arrives_whole(sprag, client, home):
    (home / "own.md").write_text(long_rules(14), "utf-8")
    sprag("bern", "on")
    run = client.run([SURE, f"{SURE} #2"], env={"BERNDEUTSCH_RULES": str(home / "own.md")})
    assert missing_lines(long_rules(14), turn(run, "#2")) == []


def test_prompts_go_through_when_sprag_is_gone(sprag, client, settings_path):
    sprag("korean", "on")
    settings_path.write_text(settings_path.read_text().replace("sprag.hooks", "gone.hooks"))
    assert "korean-rules" not in turn(client.run(["prompt-first"]), "prompt-first")


def test_status_sees_whether_the_client_ran_a_hook(client, sprag):
    sprag("korean", "on")
    client.run(["Hello"], args=["--setting-sources", "project"])
    assert "did not run sprag's hooks" in sprag("status").out
    client.run(["Hello"])
    status = sprag("status", "--json").json
    assert status["last_hook_run"] and not status["problems"]


def test_shared_entries_serve_one_colleague_and_spare_the_others(client, sprag, tmp_path):
    sprag("korean", "on", "--scope", "project")
    namesake = path_with(tmp_path / "bin", "sprag", "echo NAMESAKE; exit 2")
    for path in (path_with_sprag(), os.defpath, namesake):
        run = client.run(["Hello"], path=path)
        text = all_text([request for request in run.requests if request.get("tools")][-1])
        assert "Hello" in text and "NAMESAKE" not in text
        assert ("korean-rules" in text) == (path == path_with_sprag())
