"""`sprag PACK lint`: checks files, or shows and changes the settings of the write check."""

import os
from dataclasses import replace
from typing import Annotated

import typer

from ....clients.claude.adapter import CLAUDE
from ....config.choices import LINT_MODES, LINT_SCOPES, read_choices
from ....config.packs.pack import Pack
from ....config.plan import pack_plan
from ....core.lint import with_overlays
from ... import wildcards
from ...options import AsJson, command
from ...output.findings import Format, FormatOption, choose_format
from ..check_settings import SWITCH, show_setting

_MEANINGS: dict[str, dict[object, str]] = {
    "lint": {
        "block": "block: errors go back as blocking feedback, advice as context",
        "warn": "warn: every finding goes back as context",
        "off": "off: what the model writes is not checked",
    },
    "scope": {
        "all": "all: every text file, comments and strings included",
        "prose": "prose: documents only",
    },
    "strict": {
        True: "on: every finding is an error",
        False: "off: a habit is advice until it is dense",
    },
}
_VALUES: dict[str, dict[str, object]] = {"scope": {s: s for s in LINT_SCOPES}, "strict": {**SWITCH}}

Words = Annotated[list[str] | None, typer.Argument(metavar="PATH | - | SETTING", hidden=True)]
Strict = Annotated[
    bool | None,
    typer.Option(
        "--strict/--no-strict", help="Treat every finding as an error.", show_default=False
    ),
]
Fix = Annotated[bool, typer.Option("--fix", help="Fix running prose in documents and comments.")]
UnsafeFixes = Annotated[
    bool,
    typer.Option(
        "--unsafe-fixes",
        help="With --fix, also fix strings, headings and other text that something may refer to.",
    ),
]
SkipIgnored = Annotated[
    bool, typer.Option("--skip-ignored", help="Skip named files too, as the write check would.")
]
StdinName = Annotated[
    str, typer.Option("--stdin-filename", metavar="NAME", help="Read standard input as this file.")
]
Since = Annotated[
    str | None,
    typer.Option("--since", metavar="REF", help="Report only lines changed since this commit."),
]
Baseline = Annotated[
    str | None,
    typer.Option("--baseline", metavar="FILE", help="Hide the findings that this file accepts."),
]
WriteBaseline = Annotated[
    str | None,
    typer.Option("--write-baseline", metavar="FILE", help="Accept today's findings in this file."),
]
ErrorsOnly = Annotated[bool, typer.Option("--errors-only", help="Leave out advice.")]
Statistics = Annotated[
    bool, typer.Option("--statistics", help="Count the findings of each rule, and list none.")
]
PreCommit = Annotated[
    bool,
    typer.Option("--pre-commit", help="If pre-commit runs on a range, use its start for --since."),
]
CommitMessage = Annotated[
    bool, typer.Option("--commit-message", help="Read the file as git's commit message.")
]


def add_commands(group: typer.Typer, pack: Pack) -> None:
    if not (rules := pack.lint):
        return
    examples = ["README.md docs", "--fix --dry-run .", "--since origin/main ."]
    examples += ["--statistics .", "--format sarif .", "warn", "scope prose"]

    @command(
        group,
        "lint",
        *(f"sprag {pack.name} lint {example}" for example in examples),
        writes=True,
        meets_links=True,
    )
    def lint(
        words: Words = None,
        strict: Strict = None,
        fix: Fix = False,
        format: FormatOption = Format.TEXT,
        as_json: AsJson = False,
        skip_ignored: SkipIgnored = False,
        stdin_name: StdinName = "-",
        unsafe_fixes: UnsafeFixes = False,
        since: Since = None,
        baseline: Baseline = None,
        write_baseline: WriteBaseline = None,
        errors_only: ErrorsOnly = False,
        statistics: Statistics = False,
        pre_commit: PreCommit = False,
        commit_message: CommitMessage = False,
    ) -> None:
        """Check files, folders or standard input (-), or set up the write check.

        \b
        Settings:
          block | warn | off    how findings in the model's writes go back to it
          scope all | prose     every text file, or documents only
          strict on | off       whether every finding is an error

        With no argument, shows the settings. Write ./off for a file with such a name.
        """
        from .request import Request

        request = Request(
            format=choose_format(format, as_json),
            fix=fix,
            unsafe_fixes=unsafe_fixes,
            skip_ignored=skip_ignored,
            stdin_name=stdin_name,
            since=(pre_commit and os.environ.get("PRE_COMMIT_FROM_REF")) or since,
            baseline=baseline,
            write_baseline=write_baseline,
            errors_only=errors_only,
            statistics=statistics,
            commit_message=commit_message,
        )
        words = words or []
        if unsafe_fixes and not fix:
            raise typer.BadParameter(
                "add --fix, or --fix --dry-run to see the changes first",
                param_hint="--unsafe-fixes",
            )
        # pre-commit names files as they come, and one may be called `off`.
        if not words or (words[0] in (*LINT_MODES, *_VALUES) and not skip_ignored):
            if strict is not None or request.needs_paths():
                raise typer.BadParameter("name the files to check, or . for this folder")
            change = _change(words)
            show_setting(pack, _MEANINGS, change, as_json=request.format is Format.JSON)
        request.check(words)
        from .lint_run import run_lint

        choice = read_choices().pack(pack.name)
        choice = choice if strict is None else replace(choice, strict=strict)
        plan = with_overlays(pack_plan(pack, choice), CLAUDE.memory_folders)
        run_lint(wildcards.expanded(words), request, plan, rules).show()


def _change(words: list[str]) -> dict[str, object]:
    match words:
        case [] | ["scope" | "strict"]:
            return {}
        case [mode]:
            return {"lint": mode}
        case [key, value] if value in _VALUES.get(key, ()):
            return {key: _VALUES[key][value]}
    if words[0] in _VALUES:
        raise typer.BadParameter(f"`{words[0]}` takes {' or '.join(_VALUES[words[0]])}")
    raise typer.BadParameter(f"`{words[0]}` stands alone; for a file, write ./{words[0]}")
