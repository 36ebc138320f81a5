import re
from typing import Annotated

import pytest
import typer
from packs import write_pack
from typer.testing import CliRunner

from sprag.cli.options import command, new_group
from sprag.config.packs.names import COMMANDS


def sections(text):
    found = re.findall(r"(?m)^(\S.*):\n((?:  .*\n)+)", text)
    return {title: re.findall(r"(?m)^  ([\w-]+)", rows) for title, rows in found}


def test_every_command_stands_under_one_heading_and_install_comes_first(sprag):
    write_pack("plain"), write_pack("diff")
    found = sections(sprag("--help").out)
    del found["Options"]
    listed = [name for names in found.values() for name in names]
    assert sorted(listed) == sorted([*COMMANDS, "korean", "bern", "cohesion", "plain"])
    assert listed[0] == "install"
    [writing] = (names for title, names in found.items() if title.startswith("Writing"))
    assert {"korean", "plain", "diff"} <= set(writing)


def test_a_pack_lists_only_the_commands_that_it_has(sprag):
    assert sections(sprag("bern", "--help").out)["Check text"] == [
        "lint",
        "reply",
        "detect",
        "word",
    ]
    assert "Check text" not in sections(sprag("cohesion", "--help").out)


def test_options_are_grouped_and_shown_without_type_notation():
    group = new_group("Summary.")

    @command(group, "try", "sprag try", writes=True)
    def run(
        words: Annotated[list[str], typer.Argument(metavar="WORD", help="Words.")],
        most: Annotated[int, typer.Option(min=0, help="Most.", rich_help_panel="Limits")] = 5,
        days: Annotated[
            int | None, typer.Option(min=1, max=9, rich_help_panel="Limits", help="D.")
        ] = None,
    ):
        """Tries."""

    text = CliRunner().invoke(group, ["--help"]).output
    assert list(sections(text).items()) == [
        ("Arguments", ["WORD"]),
        ("Limits", ["--most", "--days"]),
        ("Other options", ["--dry-run", "-h"]),
    ]
    assert "[default: 5]" in text and not re.search(r"x[<>]=|list\[|\{WORD", text)


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("lint .", "`sprag korean lint` or `sprag bern lint`."),
        ("word gäng", "Use `sprag bern word`."),
    ],
)
def test_a_packs_command_without_the_pack_gets_a_pointer(sprag, words, meant):
    ran = sprag(*words.split())
    assert ran.code == 2 and meant in ran.err
