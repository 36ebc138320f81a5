"""Typed text, pastes, notifications and the opt-out marker."""

import pytest
from running import payload

from sprag.prose.prompt import WINDOW, ends, opts_out, split_pastes, without_fences


def paste(text, name="28db"):
    return f'\n<pasted_content id="{name}">\n{text}\n</pasted_content id="{name}">\n'


def test_a_captured_paste_is_told_from_the_typed_words():
    typed, pastes = split_pastes(payload("UserPromptSubmit.paste")["prompt"])
    assert typed.strip() == "이것 요약"
    assert [len(text.strip().splitlines()) for text in pastes] == [30]


@pytest.mark.parametrize(
    ("prompt", "typed"),
    [
        (f"a{paste('x')}b{paste('y', '2')}c", "a b c"),
        (f"a{paste('x' + paste('y', 'inner') + 'z')}b", "a b"),
        ('a <pasted_content id="1">x</pasted_content> b', "a b"),
        ("a <system-reminder>x</system-reminder> b", "a b"),
        ("what is <pasted_content> for", "what is <pasted_content> for"),
        (f"a{paste('x') * 5000}b", "a b"),
    ],
    ids=["two", "nested", "plain closing tag", "reminder", "never closed", "thousands"],
)
def test_typed_text_is_what_lies_outside_the_tags(prompt, typed):
    assert split_pastes(prompt)[0].split() == typed.split()


@pytest.mark.parametrize(
    ("text", "outside"),
    [
        ("a\n```py\nx\n```\nb", "a b"),
        ("a\n~~~\nx\n~~~\nb", "a b"),
        ("a\n````\n```\nx\n```\n````\nb", "a b"),
        ("a\n```\nb", "a ``` b"),
        ("a\n" + "```\nx\n```\n" * 5000 + "b", "a b"),
    ],
    ids=["backticks", "tildes", "nested", "never closed", "thousands"],
)
def test_fenced_blocks_are_left_out(text, outside):
    assert without_fences(text).split() == outside.split()


def test_a_long_text_is_cut_to_its_ends():
    assert ends("a" * WINDOW + "-" * 99 + "z" * WINDOW).split() == ["a" * WINDOW, "z" * WINDOW]


@pytest.mark.parametrize(
    "prompt",
    [
        "[hd]",
        "[HD] Chasch hälfe?",
        "Chasch [Hd] hälfe?",
        "Chasch hälfe?[hd]",
        "Chasch hälfe [hd].",
        "Chasch hälfe ([hd])",
        "[hd]: Chasch hälfe?",
        "arr[hd] isch läär [hd]",
        "wie geit`s [hd]",
        f"{paste('x' * 50_000)}[hd]{paste('y' * 50_000, '2')}",
        "x " * 50_000 + "[hd]",
    ],
    ids=lambda prompt: prompt[:24],
)
def test_the_marker_as_a_token_opts_out(prompt):
    assert opts_out(prompt, "[hd]")


@pytest.mark.parametrize(
    "prompt",
    [
        "arr[hd]",
        "rows[0][hd]",
        "first([hd], 2)",
        "[hd].length",
        "[hd](https://example.com)",
        "xs = [hd]",
        "| [hd] -> hd",
        "Was macht `[hd]` da?",
        "Was macht ``a [hd] b`` da?",
        "```\n[hd]\n```",
        "```\n" + "code\n" * 5000 + "[hd]\n```",
        paste("[hd]"),
        "<system-reminder> [hd] </system-reminder>",
        "hd",
    ],
    ids=lambda prompt: prompt[:24],
)
def test_the_marker_in_code_or_a_paste_does_not(prompt):
    assert not opts_out(prompt, "[hd]")


def test_a_pack_without_a_marker_has_no_opt_out():
    assert not opts_out("[hd] anything", "")
