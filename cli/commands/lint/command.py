"""`sprag PACK lint`: checks files, or shows and changes the settings of the write check."""

import os
from dataclasses import replace
from typing import Annotated, Any

import typer

from ....clients.claude.adapter import CLAUDE
from ....config.choices import LINT_MODES, LINT_SCOPES, read_choices
from ....config.packs.pack import Pack
from ....config.plan import pack_plan
from ....core.lint import with_overlays
from ... import wildcards
from ...options import command
from ...output.findings import Format, FormatOption, choose_format
from ...rule_option import check_rule

_MEANINGS: dict[str, dict[object, str]] = {
    "lint": {
        "block": "block: errors are sent back to the model to fix, and the rest are suggestions",
        "warn": "warn: the model is told of each finding, but does not have to fix it",
        "off": "off: what the model writes is not checked",
    },
    "scope": {
        "all": "all: every text file is checked, also comments and strings in code",
        "prose": "prose: only documents are checked",
    },
    "strict": {
        True: "on: every finding is an error",
        False: "off: style issues are only suggestions, unless a text has many of them",
    },
}
_VALUES: dict[str, dict[str, object]] = {
    "scope": {s: s for s in LINT_SCOPES},
    "strict": {"on": True, "off": False},
}

_FIXING, _OLD, _CHOICE = "Fix the findings", "Hide old findings", "Choose the findings"
_OUTPUT, _TOOLS = "Output", "For editors and git hooks"


def _option(name: str, heading: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(
        name, help=help, metavar=metavar, rich_help_panel=heading, show_default=False
    )


Words = Annotated[list[str] | None, typer.Argument(metavar="PATH | - | SETTING", hidden=True)]
Fix = Annotated[
    bool,
    _option(
        "--fix",
        _FIXING,
        "Fix what can be fixed safely, in the sentences of documents and comments. "
        "Add --dry-run to see the changes first.",
    ),
]
UnsafeFixes = Annotated[
    bool,
    _option(
        "--unsafe-fixes",
        _FIXING,
        "With --fix, also change strings and headings. That can break code or links.",
    ),
]
Since = Annotated[
    str | None,
    _option(
        "--since",
        _OLD,
        "Report only the lines that changed since this git branch, tag or commit.",
        "REF",
    ),
]
WriteBaseline = Annotated[
    str | None,
    _option(
        "--write-baseline",
        _OLD,
        "Save all current findings in this file, which is called a baseline.",
        "FILE",
    ),
]
Baseline = Annotated[
    str | None,
    _option("--baseline", _OLD, "Hide the findings that are saved in this baseline.", "FILE"),
]
Strict = Annotated[
    bool | None, _option("--strict/--no-strict", _CHOICE, "Treat every finding as an error.")
]
ErrorsOnly = Annotated[bool, _option("--errors-only", _CHOICE, "Do not show suggestions.")]
Rules = Annotated[
    list[str] | None,
    _option("--rule", _CHOICE, "Show or fix only this rule's findings. Can be repeated.", "ID"),
]
Statistics = Annotated[
    bool, _option("--statistics", _OUTPUT, "Show only how many findings each rule has.")
]
AsJson = Annotated[bool, _option("--json", _OUTPUT, "The same as --format json.")]
StdinName = Annotated[
    str,
    _option("--stdin-filename", _TOOLS, "Check standard input as if it were this file.", "NAME"),
]
SkipIgnored = Annotated[
    bool,
    _option(
        "--skip-ignored", _TOOLS, "Also apply the ignore rules to files named on the command line."
    ),
]
CommitMessage = Annotated[
    bool,
    _option(
        "--commit-message", _TOOLS, "The file is a commit message. Skip the lines that git wrote."
    ),
]
PreCommit = Annotated[
    bool,
    _option("--pre-commit", _TOOLS, "If pre-commit runs with --from-ref, use that for --since."),
]


def add_commands(group: typer.Typer, pack: Pack) -> None:
    if not (rules := pack.lint):
        return
    examples = ["README.md docs", "--fix --dry-run .", "--since origin/main ."]
    examples += ["--write-baseline baseline.json .", "--baseline baseline.json ."]
    examples += [
        "--statistics .",
        f"--rule {next(iter(rules.docs))} .",
        "--format sarif .",
        "warn",
        "scope prose",
    ]

    @command(
        group,
        "lint",
        *(f"sprag {pack.name} lint {example}" for example in examples),
        writes=True,
        meets_links=True,
    )
    def lint(
        words: Words = None,
        fix: Fix = False,
        unsafe_fixes: UnsafeFixes = False,
        since: Since = None,
        write_baseline: WriteBaseline = None,
        baseline: Baseline = None,
        only_rules: Rules = None,
        errors_only: ErrorsOnly = False,
        strict: Strict = None,
        statistics: Statistics = False,
        format: FormatOption = Format.TEXT,
        as_json: AsJson = False,
        stdin_name: StdinName = "-",
        skip_ignored: SkipIgnored = False,
        commit_message: CommitMessage = False,
        pre_commit: PreCommit = False,
    ) -> None:
        """Check the writing in files, or change how it is checked.

        Name files or folders, or - for standard input. The exit code is 1 if there is an error. A
        file named .sprag.toml sets a project's ignored paths, rule levels, terms and speech level.

        sprag also checks each file that the model writes. In place of a path, name a setting to
        change that check. With no argument, the settings are shown.

        \b
          block               send errors back to the model to fix
          warn                only tell the model about the findings
          off                 do not check what the model writes
          scope all | prose   check every text file, or only documents
          strict on | off     treat every finding as an error, or not

        `scope` and `strict` also apply to the files that you check here. `scope` is not related to
        the --scope option of other commands. For a file that is named like a setting, write ./off.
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
            rule=frozenset(only_rules) if only_rules else None,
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
                raise request.without_paths()
            from ..check_settings import show_setting

            change = _change(words)
            show_setting(pack, _MEANINGS, change, as_json=request.format is Format.JSON)
        request.check(words)
        for rule in only_rules or ():
            check_rule(pack, rule)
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
    raise typer.BadParameter(
        f"`{words[0]}` is a setting, so nothing may follow it. For a file with this name, "
        f"write ./{words[0]}"
    )
