"""Packs without a detector: given once, when the session starts."""

import pytest
from packs import ENGLISH, given, long_rules, missing_lines, write_pack

from sprag.clients.claude.adapter import CLAUDE
from sprag.config import paths


@pytest.fixture(autouse=True)
def korean(sprag):
    assert sprag("korean", "on").code == 0


@pytest.mark.parametrize("source", ["startup", "clear", "compact", "fork"])
def test_a_fresh_context_gets_the_rulebook_even_if_the_session_had_it(hook, source):
    hook("SessionStart.startup")
    assert given(hook(f"SessionStart.{source}").context, "korean") == "full"


def test_resume_and_prompts_do_not_repeat_it(hook):
    hook("SessionStart.startup")
    assert hook("SessionStart.resume").out == ""
    assert hook("UserPromptSubmit").out == ""


def test_a_resumed_session_that_never_had_it_gets_it(hook):
    assert given(hook("SessionStart.resume").context, "korean") == "full"


def test_the_text_is_what_show_prints_and_within_its_budget(hook, sprag):
    context = hook("SessionStart.startup").context
    assert sprag("korean", "show").out == context + "\n"
    assert len(context.encode()) <= 7200
    assert "literal UTF-8" in context and "\\uXXXX" in context
    assert "<!--" not in context


def test_the_scope_sentence_follows_the_lint_scope(hook, sprag):
    assert "every text file" in hook("SessionStart.startup").context
    sprag("korean", "lint", "scope", "prose")
    context = hook("SessionStart.startup").context
    assert "every text file" not in context
    assert "not source code or commit messages" in context


def test_a_subagent_gets_the_checklist_and_the_encoding_rule(hook):
    answer = hook("SubagentStart")
    assert given(answer.context, "korean") == "checklist"
    assert "\\uXXXX" in answer.context
    assert answer.json["hookSpecificOutput"]["hookEventName"] == "SubagentStart"


def test_a_pack_switched_on_in_mid_session_arrives_with_the_next_real_prompt(hook):
    assert hook("UserPromptSubmit.task-notification").out == ""
    assert given(hook("UserPromptSubmit").context, "korean") == "full"
    assert hook("UserPromptSubmit").out == ""


def test_off_and_on_again_sends_it_again_since_a_compaction_may_have_passed_unseen(hook, sprag):
    hook("SessionStart.startup")
    sprag("korean", "off")
    assert hook("UserPromptSubmit").out == ""
    sprag("korean", "on")
    assert given(hook("UserPromptSubmit").context, "korean") == "full"


def test_cohesion_is_withheld_while_korean_is_on(hook, sprag):
    sprag("cohesion", "on")
    assert given(hook("SessionStart.startup").context, "cohesion") == "nothing"
    sprag("korean", "off")
    assert given(hook("UserPromptSubmit").context, "cohesion") == "full"


def test_a_long_rulebook_arrives_whole_over_several_prompts(hook, sprag):
    rules = long_rules(25)
    write_pack("long", rules)
    sprag("long", "on")
    contexts = [hook("SessionStart.startup").context]
    contexts += [hook("UserPromptSubmit", prompt=ENGLISH).context for _ in range(4)]
    assert all(CLAUDE.size(context) <= CLAUDE.max_context for context in contexts)
    assert missing_lines(rules, "\n".join(contexts)) == []
    assert contexts[-1] == ""


def test_a_hand_edit_of_the_choices_takes_effect_without_a_command(hook):
    choices = paths.choices_file()
    choices.write_text(choices.read_text().replace('"on"', '"off"'))
    assert hook("SessionStart.startup").out == ""


def test_a_slip_in_the_choices_leaves_the_last_good_ones_in_force(hook):
    paths.choices_file().write_text("[packs.korean\n")
    assert given(hook("SessionStart.startup").context, "korean") == "full"


def test_two_handlers_for_one_event_answer_once(hook):
    for name in ("SessionStart.startup", "SessionStart.compact", "SubagentStart"):
        assert hook(name).context
        assert hook(name, "--with", "bern").out == ""
    assert hook("SubagentStart", "--with", "bern", agent_id="another").context


def test_the_plugin_and_a_shared_file_with_the_same_command_answer_once(hook, monkeypatch):
    assert hook("SubagentStart", "--with", "bern").context
    monkeypatch.setenv("CLAUDE_PLUGIN_ROOT", "/plugin")
    assert hook("SubagentStart", "--with", "bern").out == ""
