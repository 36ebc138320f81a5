"""Packs with a detector: the full rulebook once, then the checklist."""

import json
import subprocess

import pytest
from checking import replace_state_with_a_file
from packs import ENGLISH, SURE, checklist, given, long_rules, missing_lines, rulebook
from running import hook_command, payload
from systems import needs_sh

from sprag.clients.claude.adapter import CLAUDE
from sprag.config import paths
from sprag.hooks.rules.injection import REFRESH_AFTER
from sprag.prose.detect import verdict


@pytest.fixture(autouse=True)
def bern(sprag):
    assert sprag("bern", "on").code == 0


@pytest.fixture
def turn(hook):
    return lambda prompt=SURE, **fields: given(
        hook("UserPromptSubmit", prompt=prompt, **fields).context, "bern"
    )


@pytest.fixture
def likely(monkeypatch):
    """A prompt that the detector is made to find `likely`, wherever its thresholds lie."""
    judge = verdict.judge_prompt

    def doubting(prompt, *arguments, **options):
        found = judge(prompt, *arguments, **options)
        if prompt.endswith("!!"):
            found.name = "likely"
        return found

    monkeypatch.setattr(verdict, "judge_prompt", doubting)
    return SURE + "!!"


def test_full_once_then_the_checklist_and_nothing_for_english(hook, turn):
    assert hook("SessionStart.startup").out == ""
    assert [turn(ENGLISH), turn(), turn(), turn(ENGLISH)] == [
        *("nothing", "full", "checklist", "nothing")
    ]
    assert turn(session_id="another") == "full"


def test_a_likely_prompt_does_not_spend_the_full_text(turn, likely):
    assert [turn(likely), turn(), turn(likely)] == ["checklist", "full", "checklist"]


def test_the_full_text_returns_after_25_checklist_turns(turn, likely):
    assert REFRESH_AFTER == 25
    cycle = ["full"] + ["checklist"] * 25
    assert turn(likely) == "checklist"
    assert [turn() for _ in range(53)] == [*cycle, *cycle, "full"]


def test_the_texts_fit_their_budgets_and_are_conditional(hook, sprag):
    full, short = (hook("UserPromptSubmit", prompt=SURE).context for _ in range(2))
    assert len(full) <= 7500 and len(short) <= 1800
    assert len(sprag("bern", "show", "--compact").out) <= 2270
    for text in (full, short):
        assert "If this message is Bernese" in text and "\\uXXXX" in text


@needs_sh
def test_the_dictionary_command_in_the_text_works_without_path(hook):
    context = hook("UserPromptSubmit", prompt=SURE).context
    command = context.split("run: ")[1].split(" WORD\n")[0]
    done = subprocess.run(f"PATH=/nowhere; {command} --help", shell=True, capture_output=True)
    assert done.returncode == 0 and b"bern word" in done.stdout


def test_one_of_twenty_simultaneous_hooks_gives_the_full_text():
    hooks = [
        subprocess.Popen(hook_command("UserPromptSubmit"), stdin=-1, stdout=-1) for _ in range(20)
    ]
    for started in hooks:
        started.stdin.write(json.dumps(payload("UserPromptSubmit", prompt=SURE)).encode())
    for started in hooks:
        started.stdin.close()
    answers = []
    for started in hooks:
        with started:
            answers.append(json.load(started.stdout)["hookSpecificOutput"]["additionalContext"])
    assert sorted(given(answer, "bern") for answer in answers) == ["checklist"] * 19 + ["full"]


def test_compaction_keeps_the_turn_in_rules_and_rearms(hook, turn):
    turn()
    assert given(hook("SessionStart.compact").context, "bern") == "checklist"
    assert turn() == "full"


def test_compaction_in_an_english_turn_only_rearms(hook, turn):
    turn(), turn(ENGLISH)
    assert hook("SessionStart.compact").out == ""
    assert turn() == "full"


def test_clear_rearms_and_resume_does_not(hook, turn):
    turn()
    assert hook("SessionStart.resume").out == ""
    assert turn() == "checklist"
    assert hook("SessionStart.clear").out == ""
    assert turn() == "full"


def test_only_subagents_of_a_bernese_turn_get_the_checklist(hook, turn):
    turn()
    assert hook("UserPromptSubmit.task-notification").out == ""
    assert given(hook("SubagentStart").context, "bern") == "checklist"
    turn(ENGLISH)
    assert hook("SubagentStart").out == ""


def test_hd_suppresses_the_turn_but_an_index_does_not(hook, turn):
    assert turn(f"[hd] {SURE}") == "nothing"
    assert hook("SubagentStart").out == ""
    assert turn(f"{SURE} arr[hd]") == "full"


def test_an_unwritable_state_folder_means_the_checklist_and_status_says_so(
    turn, sprag, monkeypatch
):
    replace_state_with_a_file(monkeypatch)
    assert [turn(), turn(ENGLISH)] == ["checklist", "nothing"]
    assert "not writable" in sprag("status").out
    assert "not writable" in sprag("bern", "status").out


def test_the_ledger_holds_no_prompt_text(turn):
    turn()
    stored = b"".join(
        p.read_bytes() for p in (paths.state_folder() / "ledger").rglob("*") if p.is_file()
    )
    assert b"full" in stored and b"werum" not in stored


def test_status_lists_what_each_session_was_given(turn, sprag):
    turn(), turn(), turn()
    (session,) = sprag("bern", "status", "--json").json["sessions"]
    assert (session["session"], session["full"], session["checklists"]) == ("session-1", 1, 2)
    assert session["last"] in sprag("bern", "status").out


def test_korean_and_bernese_together_both_arrive_within_the_cap(hook, sprag, home, monkeypatch):
    sprag("korean", "on")
    (home / "mine.md").write_text("I write dr. " * 260)
    monkeypatch.setenv("BERNDEUTSCH_IDIOLECT", str(home / "mine.md"))
    first, second = (hook("UserPromptSubmit", prompt=SURE).context for _ in range(2))
    assert CLAUDE.size(first) <= CLAUDE.max_context and CLAUDE.size(second) <= CLAUDE.max_context
    assert (given(first, "bern"), given(first, "korean")) == ("full", "checklist")
    assert (given(second, "bern"), given(second, "korean")) == ("checklist", "full")


class TestOwnRules:
    @pytest.fixture
    def own(self, home, monkeypatch):
        monkeypatch.setenv("BERNDEUTSCH_RULES", "~/dieth.md")
        return home / "dieth.md"

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    def test_replace_ours_and_our_checklist_is_never_sent(self, hook, own, encoding):
        own.write_bytes("# Dieth\r\n\r\nSchriib wi de redsch, gäu.\r\n".encode(encoding))
        first, second = (hook("UserPromptSubmit", prompt=SURE).context for _ in range(2))
        subagent, compacted = hook("SubagentStart").context, hook("SessionStart.compact").context
        for context in (first, subagent, compacted):
            assert "# Dieth\n\nSchriib wi de redsch, gäu." in context
        assert str(own) in second
        assert given(first + second + subagent + compacted, "bern") == "nothing"

    def test_over_the_cap_arrive_in_parts_that_stand_alone(self, hook, own, likely):
        own.write_text(long_rules(14), "utf-8")
        parts = [hook("UserPromptSubmit", prompt=p).context for p in (SURE, likely, SURE)]
        assert missing_lines(long_rules(14), parts[0] + parts[1]) == []
        assert "Section" not in parts[2]
        for number, part in enumerate(parts[:2], 1):
            assert CLAUDE.size(part) <= CLAUDE.max_context
            assert "If this message is Bernese" in part and f"part {number} of 2" in part

    @pytest.mark.parametrize(
        ("content", "cause"),
        [
            (None, "No such file"),
            (b"x " * 52_000, "100 KB"),
            (b" ", "empty"),
            (b"\0\1\0\0", "not a text"),
        ],
        ids=["missing", "huge", "empty", "binary"],
    )
    def test_that_cannot_be_used_are_reported_and_not_replaced(
        self, hook, own, sprag, content, cause
    ):
        if content:
            own.write_bytes(content)
        answer = hook("UserPromptSubmit", prompt=SURE)
        assert answer.context == ""
        assert cause in answer.json["systemMessage"] and str(own) in answer.json["systemMessage"]
        assert cause in sprag("bern", "status").out
        own.write_text("Mended.")
        assert "Mended." in hook("UserPromptSubmit", prompt=SURE).context

    def test_and_an_overlay_can_be_named_in_the_choices(self, hook):
        (paths.config_folder() / "mine.md").write_text("My rulebook.")
        (paths.config_folder() / "extra.md").write_text("My overlay.")
        with paths.choices_file().open("a") as choices:
            choices.write('rulebook = "mine.md"\noverlay = "extra.md"\n')
        context = hook("UserPromptSubmit", prompt=SURE).context
        assert context.index("My rulebook.") < context.index("My overlay.")


def test_overlays_are_appended_in_order(hook, home, monkeypatch, sprag):
    for name in ("b", "a"):
        memory = home / ".claude" / "projects" / name / "memory"
        memory.mkdir(parents=True)
        (memory / "berndeutsch-schrybwys.md").write_text(f"Memory {name}.")
    (home / "mine.md").write_text("I write dr.")
    monkeypatch.setenv("BERNDEUTSCH_IDIOLECT", str(home / "mine.md"))
    for text in (rulebook("bern"), checklist("bern")):
        context = hook("UserPromptSubmit", prompt=SURE).context
        places = [context.index(piece) for piece in (text, "I write dr.", "Memory a", "Memory b")]
        assert places == sorted(places)
    assert len(sprag("bern", "--json").json["overlays"]) == 3


def test_an_unreadable_overlay_is_reported_and_the_rulebook_still_sent(hook, home, monkeypatch):
    monkeypatch.setenv("BERNDEUTSCH_IDIOLECT", str(home))
    answer = hook("UserPromptSubmit", prompt=SURE)
    assert given(answer.context, "bern") == "full"
    assert "not a regular file" in answer.json["systemMessage"]


def test_the_checklist_names_every_readable_file_of_a_long_overlay(hook, home, monkeypatch):
    monkeypatch.setenv("BERNDEUTSCH_IDIOLECT", str(home / "gone.md"))
    overlays = [home / f".claude/projects/{n}/memory/berndeutsch-schrybwys.md" for n in "ab"]
    for path in overlays:
        path.parent.mkdir(parents=True)
        path.write_text(f"{path}: {'gäng ' * 150}", "utf-8")
    hook("UserPromptSubmit", prompt=SURE)
    context = hook("UserPromptSubmit", prompt=SURE).context
    assert f"It is in {overlays[0]}, {overlays[1]}." in context
