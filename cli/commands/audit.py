"""`sprag audit`: every hook that will run, and what is wrong in the settings behind them."""

import gc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ...audit import rule_docs, run
from ...audit.fix import writing
from ...config.dry_run import is_dry_run
from ...config.settings.change import Change
from ...config.settings.encoding import decode_settings
from ...config.settings.losses import loss_notice
from .. import wildcards
from ..options import AsJson, main_command
from ..output import audit_report, findings, render
from ..output.finding_titles import audit_title
from ..output.findings import Format, FormatOption
from ..output.result import Block, Diff, Say
from ..translation import reader_language

Files = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="FILE",
        readable=False,
        show_default=False,
        help=(
            "Settings, skill or agent files. "
            "Default: every file that Claude Code reads in this folder."
        ),
    ),
]
Strict = Annotated[
    bool, typer.Option("--strict", help="Exit with code 1 for any finding, not only for errors.")
]
Fix = Annotated[
    bool, typer.Option("--fix", help="Repair the problems that have only one correct fix.")
]


@main_command(
    "audit",
    "sprag audit",
    "sprag audit --fix --dry-run",
    "sprag audit .claude/settings.json",
    writes=True,
    meets_links=True,
)
def audit(
    files: Files = None,
    strict: Strict = False,
    fix: Fix = False,
    format: FormatOption = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Find problems in your settings, and list the hooks that run.

    It runs no hook, and it changes nothing without --fix.
    The exit code is 1 if there is an error.
    """
    gc.disable()  # Nearly all that an audit allocates lives until it ends.
    files = [Path(name) for name in wildcards.expanded(map(str, files or ()))]
    format = findings.choose_format(format, as_json)
    if is_dry_run() and not fix:
        raise typer.BadParameter("it works only together with --fix", param_hint="--dry-run")
    look = partial(run.audit_named, files) if files else run.audit_live
    look_here = partial(look, Path.cwd())
    fixes = writing.fix(look_here, were_named=bool(files)) if fix else None
    report = look_here()
    data: dict[str, object] = {}
    before: list[Block] = []
    after = audit_report.closing(report)
    found = report.findings
    if format is Format.JSON:
        data = audit_report.as_json(report) | (_fixes_as_json(fixes) if fixes else {})
    elif format.is_for_people:
        before += audit_report.overview(report) if format is Format.TEXT else ()
        # Last, so that a long report does not push the diff off the screen.
        after += [Say(), *_fix_blocks(fixes)] if fixes else ()
        found = audit_report.first_of_each_kind(found)
    findings.report(
        found,
        format=format,
        strict=strict,
        sources=audit_report.masked_texts(report),
        data=data,
        before=before,
        after=after,
        title=audit_title(rule_docs.titles_in(reader_language())),
        summaries={name: rule.summary for name, rule in rule_docs.RULES.items()},
        unread=report.unread | (fixes.failures if fixes else {}),
    )


def _fixes_as_json(fixes: writing.Fixes) -> dict[str, object]:
    changes = [
        {"path": str(change.path), "diff": change.diff(), "removes_bom": _drops_mark(change)}
        for change in fixes.changes
    ]
    return {"dry_run": is_dry_run(), "changes": changes}


def _drops_mark(change: Change) -> bool:
    before, after = (decode_settings(raw or b"")[1] for raw in (change.before, change.after))
    return bool(before.bom and not after.bom)


def _fix_blocks(fixes: writing.Fixes) -> Iterator[Block]:
    for change in fixes.changes:
        yield Diff(change.diff())
        if _drops_mark(change):
            name = change.path
            yield Say(f"Not shown in the diff: {name} becomes UTF-8 without a byte order mark.")
    changed = render.count(len({change.path.resolve() for change in fixes.changes}), "file")
    if not fixes.changes:
        yield Say(
            "No repair was made." if fixes.failures else "There is nothing that --fix can repair."
        )
    elif is_dry_run():
        yield Say(
            f"Would repair {changed}. Nothing was written, so the findings above are unchanged."
        )
    else:
        yield Say(f"Repaired {changed}. To undo this, see `sprag history`.", "good")
    for path in dict.fromkeys(change.path for change in fixes.changes):
        if notice := loss_notice(path):
            yield Say(notice, "warning")
