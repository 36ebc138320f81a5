"""Checks the value of `--rule`, for the commands of a pack that take one."""

from difflib import get_close_matches

import typer

from ..config.packs.pack import Pack


def check_rule(pack: Pack, rule: str) -> None:
    known = pack.lint.docs if pack.lint else {}
    if rule not in known:
        near = "".join(f"Did you mean '{name}'? " for name in get_close_matches(rule, known, 1))
        raise typer.BadParameter(
            f"{pack.name} has no rule {rule!r}. {near}`sprag explain` lists the rules."
        )
