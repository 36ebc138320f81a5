"""The options of one run of `lint`, and those that do not go together."""

import os
from dataclasses import dataclass

import typer

from ...output.findings import Format
from .lint_files import STDIN


@dataclass(frozen=True)
class Request:
    format: Format = Format.TEXT
    fix: bool = False
    unsafe_fixes: bool = False
    skip_ignored: bool = False
    stdin_name: str = STDIN
    since: str | None = None
    baseline: str | None = None
    write_baseline: str | None = None
    errors_only: bool = False
    rule: frozenset[str] | None = None
    statistics: bool = False
    commit_message: bool = False

    def name_of(self, path: str) -> str:
        return self.stdin_name if path == STDIN else path

    def needs_paths(self) -> bool:
        values = (self.since, self.baseline, self.write_baseline, self.rule)
        return (
            any((self.fix, self.errors_only, self.statistics, self.commit_message))
            or any(value is not None for value in values)
            or self.format not in (Format.TEXT, Format.JSON)
        )

    def without_paths(self) -> typer.BadParameter:
        for option, value in self._given("since", "baseline", "write_baseline").items():
            if os.path.isdir(str(value)):
                name = "REF" if option == "--since" else "FILE"
                reason = f"it needs a value before the folder to check: {option} {name} {value}"
                return typer.BadParameter(reason, param_hint=option)
        return typer.BadParameter("name the files to check, or . for this folder")

    def check(self, paths: list[str]) -> None:
        """Raises for wrong usage."""
        for option, value in self._given("since", "baseline", "write_baseline").items():
            # An unset variable in a script leaves nothing, or the next option, in its place.
            if not value or str(value).startswith("-"):
                what = "a branch, a tag or a commit" if option == "--since" else "a file"
                reason = f"it needs the name of {what}, with no dash at the start"
                raise typer.BadParameter(reason, param_hint=option)
        if self.write_baseline:
            reason = "it saves all findings and shows none"
            filters = ("since", "baseline", "errors_only", "rule", "statistics")
            self._refuse("--write-baseline", reason, *filters)
        if self.commit_message:
            others = ("fix", "since", "baseline", "write_baseline", "skip_ignored")
            self._refuse("--commit-message", "it only checks a message", *others)
        if STDIN in paths:
            self._check_input(paths)

    def _check_input(self, paths: list[str]) -> None:
        if self.fix and (len(paths) > 1 or not self.format.is_for_people):
            raise typer.BadParameter(
                "with -, --fix prints the fixed text. Name no other path, and leave out "
                "--json and --format"
            )
        if self.write_baseline:
            raise typer.BadParameter(
                "it cannot read standard input (-). Name files or folders",
                param_hint="--write-baseline",
            )
        for option in self._given("since", "baseline") if self.stdin_name == STDIN else ():
            reason = "add --stdin-filename NAME, so that sprag knows which file this text is"
            raise typer.BadParameter(reason, param_hint=option)

    def _refuse(self, option: str, reason: str, *others: str) -> None:
        for other in self._given(*others):
            raise typer.BadParameter(f"{reason}, so leave out {other}", param_hint=option)

    def _given(self, *names: str) -> dict[str, object]:
        values = {f"--{name.replace('_', '-')}": getattr(self, name) for name in names}
        return {option: value for option, value in values.items() if value not in (None, False)}
