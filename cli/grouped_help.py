"""Help that lists commands and options under headings.

The heading of an option is its `rich_help_panel`. typer itself shows those only through rich,
which is slow to import and draws boxes.
"""

import re
from collections.abc import Iterable
from typing import Any

from typer.core import TyperCommand, TyperGroup

Row = tuple[str, str]
_WIDEST_NAME = 22  # A longer option gets a line of its own, which leaves more room for the texts.
# typer's notation, as in "TEXT <list[str]>" and "[default: 5; x>=0]". An error names the range.
_TYPE = re.compile(r" <[^|]*>$")
_RANGE = re.compile(r"; [\d.<=]*x[<>=]+[\d.]+| +\[[\d.<=]*x[<>=]+[\d.]+\]")


class GroupedCommand(TyperCommand):
    """Headings come in the order of their first option. Options without one come last."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write_parameters(self.get_params(ctx), ctx, formatter)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [re.sub("[{}]", "", piece) for piece in super().collect_usage_pieces(ctx)]


class GroupedCommands(TyperGroup):
    """A subclass that has many commands overrides `sections`."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Commands come before options, since they are what a reader looks for."""
        found = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        commands = {name: one for name, one in found.items() if one and not one.hidden}
        margin = max(map(len, commands), default=0)
        for heading, names in self.sections(list(commands)).items():
            rows = [(name.ljust(margin), commands[name].short_help or "") for name in names]
            _write_section(heading, rows, formatter)
        _write_parameters(self.get_params(ctx), ctx, formatter)

    def sections(self, names: list[str]) -> dict[str, list[str]]:
        """Each heading with the commands under it."""
        return {"Commands": names}


def _write_parameters(parameters: Iterable[Any], ctx: Any, formatter: Any) -> None:
    sections: dict[str, list[Row]] = {"Arguments": []}
    others: list[Row] = []
    for parameter in parameters:
        if row := parameter.get_help_record(ctx):
            is_argument = parameter.param_type_name == "argument"
            heading = "Arguments" if is_argument else parameter.rich_help_panel
            row = (_TYPE.sub("", row[0]) if is_argument else row[0], _RANGE.sub("", row[1]))
            (sections.setdefault(heading, []) if heading else others).append(row)
    sections["Other options" if len(sections) > 1 else "Options"] = others
    for heading, rows in sections.items():
        _write_section(heading, rows, formatter)


def _write_section(heading: str, rows: list[Row], formatter: Any) -> None:
    if rows:
        with formatter.section(heading):
            formatter.write_dl(rows, col_max=_WIDEST_NAME)
