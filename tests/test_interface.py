"""Commands, flags, exit codes, rule ids and JSON keys may be added to, but never taken away."""

import pytest
import typer
from running import ROOT, path_with_sprag, spawn

from sprag.cli.app import build

RELEASED = [
    line
    for listed in ROOT.glob("tests/data/frozen/*/commands.txt")
    for line in listed.read_text().splitlines()
]
FINDING = "path line column rule level match message"
RULES = """
    double-passive translationese figurative separator ui-chain nominal-period repeated-predicate
    connective-comma adverb-comma middle-dot contrast-repeat symbol-joiner stock-phrase
    foreign-script unicode-escape zurich-form
    invalid-json wrong-type bad-shape unknown-event unknown-key duplicate-key bom dead-matcher
    timeout-ms phantom-env relative-path unquoted-variable missing-program versioned-interpreter
    duplicate-handler hooks-disabled statusline-shadowed drift legacy-hook
"""


def all_commands(command=None, name="sprag"):
    command = command or typer.main.get_command(build())
    yield name, command
    context = typer.Context(command)
    for inner in command.list_commands(context) if hasattr(command, "list_commands") else ():
        yield from all_commands(command.get_command(context, inner), f"{name} {inner}")


@pytest.fixture
def files(project):
    (project / "bad.md").write_text("결과가 보여집니다.", "utf-8")
    (project / "habit.md").write_text("그러나, 답이 없었다.", "utf-8")
    (project / "bad.json").write_text("{,}")
    (project / "warned.json").write_text('{"a": 1, "a": 2}')


def test_every_released_command_and_flag_exists():
    commands = dict(all_commands())
    for name, _, flags in (line.partition(":") for line in RELEASED):
        offered = {flag for p in commands[name].params for flag in (*p.opts, *p.secondary_opts)}
        assert offered >= set(flags.split()), name


def test_every_command_has_help_with_an_example():
    for name, command in all_commands():
        assert command.help and "Examples:\n  " in command.epilog, name


def test_every_released_rule_is_explained(sprag):
    assert [rule for rule in RULES.split() if sprag("explain", rule).code] == []


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("--version", 0),
        ("korean lint habit.md", 0),
        ("korean lint --strict habit.md", 1),
        ("korean lint bad.md", 1),
        ("korean lint missing.md", 1),
        ("audit warned.json", 0),
        ("audit --strict warned.json", 1),
        ("audit bad.json", 1),
        ("restore", 1),
        ("korean on --scope galaxy", 2),
        ("korean on --agent eliza", 2),
        ("korean --no-such-flag", 2),
        ("no-such-command", 2),
    ],
)
def test_exit_codes(sprag, files, words, code):
    assert sprag(*words.split()).code == code


@pytest.mark.parametrize(
    ("words", "place", "keys"),
    [
        ("status", (), "packs invalid_packs drift chip daemon problems agents"),
        ("status", ("daemon",), "running pid paused"),
        ("status", ("packs", "korean"), "state decided_by registered tokens source lint reply"),
        ("bern status", (), "state rulebook overlays units sessions problems"),
        ("doctor", (), "ok probes problems agents"),
        ("korean on", (), "pack state agents dry_run changed_files notices errors"),
        ("install", (), "packs_on agents dry_run changed_files notices errors"),
        ("daemon status", (), "running pid paused"),
        ("korean lint bad.md", (), "findings errors checked fixed"),
        ("korean lint bad.md", ("findings", 0), FINDING),
        ("audit bad.json", ("findings", 0), FINDING),
        ("audit bad.json", ("files", 0), "path loads"),
        ("bern detect hello", (), "verdict score"),
    ],
)
def test_json_keys(sprag, files, words, place, keys):
    found = sprag(*words.split(), "--json").json
    assert found["version"] == 1
    for key in place:
        found = found[key]
    assert set(found) >= set(keys.split())


@pytest.mark.parametrize(
    ("words", "suggestion"), [("korea", "korean"), ("audi", "audit"), ("korean shw", "show")]
)
def test_a_mistyped_command_gets_a_suggestion(sprag, words, suggestion):
    assert f"Did you mean '{suggestion}'" in sprag(*words.split()).err


@pytest.mark.parametrize(
    ("typed", "completed"), [("sprag ko", "korean"), ("sprag bern de", "detect")]
)
def test_the_shell_completes_commands(typed, completed):
    env = {"_SPRAG_COMPLETE": "complete_bash", "COMP_WORDS": typed, "PATH": path_with_sprag()}
    assert spawn(["sprag"], env=env | {"COMP_CWORD": str(typed.count(" "))}).out.split() == [
        completed
    ]
