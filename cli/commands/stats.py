"""`sprag PACK stats`."""

from typing import Annotated

import typer

from ...config.packs.pack import Pack
from ...errors import SpragError
from ..options import AsJson, command
from ..output import render
from ..period import Days
from ..rule_option import check_rule

Transcripts = Annotated[
    bool,
    typer.Option(
        "--transcripts",
        help="Also read Claude Code's transcripts, and count the style issues in replies with "
        "and without the rules.",
    ),
]
Rule = Annotated[
    str | None, typer.Option(metavar="ID", help="With --transcripts: show only this lint rule.")
]


def add_commands(group: typer.Typer, pack: Pack) -> None:
    options = ("", " --days 7 --json", *([" --transcripts"] if pack.lint else []))

    @command(group, "stats", *(f"sprag {pack.name} stats{more}" for more in options))
    def stats(
        days: Days = None,
        transcripts: Transcripts = False,
        rule: Rule = None,
        as_json: AsJson = False,
    ) -> None:
        """Show what the pack did for you, and how many tokens that took.

        sprag's hooks keep these counts on this machine. They store no text.
        """
        _check_request(pack, transcripts, rule)
        # Every `sprag PACK` command loads this module, and must not wait for that one.
        from .stats_report import stats_result

        result = stats_result(pack, days, transcripts, rule)
        render.show(result, as_json=as_json)


def _check_request(pack: Pack, transcripts: bool, rule: str | None) -> None:
    if rule is not None and not transcripts:
        raise typer.BadParameter("--rule works only with --transcripts. Add that option.")
    if transcripts and not pack.lint:
        raise SpragError(
            f"The {pack.title} pack has no lint rules, so it cannot count style issues.",
            f"Run `sprag {pack.name} stats` without --transcripts to see its tokens.",
        )
    if rule is not None:
        check_rule(pack, rule)
