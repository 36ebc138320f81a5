"""Reports lint and audit findings, for people or for programs."""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import chain, groupby
from typing import Annotated, NoReturn, TextIO

import typer

from ...errors import SpragError
from ...prose.finding import ADVICE, ERROR, WARNING, Finding
from ...prose.reading.block_kinds import OBJECT
from ..translation import tr
from . import amounts, ci_formats, render
from .excerpt import excerpt, split_lines
from .finding_titles import AS_WRITTEN, Title
from .result import Block, Say, Tone, Verbatim, error_blocks

_MOST_INDENTED = 1000  # findings; indented JSON is five times slower to write
_MOST_QUOTED = 40  # characters of a match
_TONES: dict[str, Tone] = {ERROR: "error", WARNING: "warning", ADVICE: "heading"}


class Format(StrEnum):
    TEXT = "text"
    CONCISE = "concise"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"

    @property
    def is_for_people(self) -> bool:
        return self in (Format.TEXT, Format.CONCISE)


FormatOption = Annotated[
    Format,
    typer.Option(
        "--format",
        case_sensitive=False,
        metavar="FORMAT",
        help="text, concise (one line for each finding), json, sarif, or github (annotations "
        "for GitHub Actions).",
        rich_help_panel="Output",
    ),
]


def choose_format(format: Format, as_json: bool) -> Format:
    """`--json` is short for `--format json`."""
    if as_json and format not in (Format.TEXT, Format.JSON):
        reason = f"it cannot be combined with --format {format}"
        raise typer.BadParameter(reason, param_hint="--json")
    return Format.JSON if as_json else format


def report(
    findings: Sequence[Finding],
    *,
    format: Format,
    strict: bool = False,
    sources: Mapping[str, str] = {},
    data: Mapping[str, object] = {},
    before: Sequence[Block] = (),
    lists: bool = True,
    after: Sequence[Block] = (),
    title: Title = AS_WRITTEN,
    summaries: Mapping[str, str] = {},
    unread: Mapping[str, SpragError] = {},
) -> NoReturn:
    """Prints `findings` and ends the command with its exit code.

    `sources` gives the text of each path, for excerpts. `data` adds keys to the JSON. `before` and
    `after` frame the text output. Without `lists`, the text is only that frame. `title` words a
    finding for people, and `summaries` describes rules in SARIF. `unread` holds the files that
    could not be checked, which fail the command.
    """
    indent = 2 if len(findings) <= _MOST_INDENTED else None
    if format is Format.JSON:
        errors = [{"path": path, "message": error.cause} for path, error in unread.items()]
        head = {"version": render.JSON_VERSION, "errors": errors}
        listed = [as_json(finding) for finding in findings]
        render.write_json({**head, "findings": listed, **data}, indent=indent)
    elif format is Format.SARIF:
        render.write_json(ci_formats.sarif(findings, summaries, unread, sources), indent=indent)
    elif format is Format.GITHUB:
        render.write(map(Verbatim, ci_formats.github(findings, unread)))
    else:
        render.write(before)
        write_findings(findings if lists else (), sources, sys.stdout, format, title)
        render.write(after)
    for error in unread.values():
        render.write(error_blocks(error.cause, error.remedy), sys.stderr)
    has_failed = any(strict or finding.level == ERROR for finding in findings)
    sys.exit(1 if has_failed or unread else 0)


def as_json(finding: Finding) -> dict[str, object]:
    applicability = "unsafe" if finding.is_fix_unsafe else "safe"
    return {
        "path": finding.path,
        "line": finding.line,
        "column": finding.column,
        "rule": finding.rule,
        "level": finding.level,
        "match": finding.match,
        "message": finding.message,
        "remedy": finding.remedy,
        "replacement": finding.replacement,
        "applicability": None if finding.replacement is None else applicability,
    }


def tally(findings: Sequence[Finding], files: str) -> str:
    """Such as "Found 2 errors and 1 suggestion in 3 files." `files` is from `amounts.files`."""
    levels = Counter(finding.level for finding in findings)
    nouns = {ERROR: amounts.errors, WARNING: amounts.warnings, ADVICE: amounts.suggestions}
    parts = [amount(levels[level]) for level, amount in nouns.items() if levels[level]]
    if not parts:
        return tr("No findings in {files}.", files=files)
    *others, found = parts
    if others:
        found = tr("{others} and {last}", others=", ".join(others), last=found)
    return tr("Found {found} in {files}.", found=found, files=files)


def write_findings(
    findings: Sequence[Finding],
    sources: Mapping[str, str],
    stream: TextIO,
    format: Format,
    title: Title,
) -> None:
    if format is Format.CONCISE:
        render.write((_concise(finding, title(finding)) for finding in findings), stream)
        return
    lines, help_label = {path: split_lines(text) for path, text in sources.items()}, tr("help")
    by_file = (
        chain.from_iterable(_blocks(f, title(f), lines.get(path, ()), help_label) for f in found)
        for path, found in groupby(findings, lambda finding: finding.path)
    )
    render.write(chain.from_iterable(by_file) if stream.isatty() else map(_joined, by_file), stream)


def _label(finding: Finding) -> str:
    place = f"{finding.path}:{finding.line}:{finding.column}" if finding.line else finding.path
    return f"{place}: {finding.level}[{finding.rule}]"


def _concise(finding: Finding, text: str) -> Verbatim:
    """One line even at a terminal. With no excerpt, it has to quote the match."""
    match = finding.match
    if match not in text:
        is_quoted = len(match) > 1 and match[0] == match[-1] == '"'  # as a string of JSON is
        match = (match[1:-1] if is_quoted else match).replace(OBJECT, "...")
        text = f'"{match[:_MOST_QUOTED]}{"..." if match[_MOST_QUOTED:] else ""}": {text}'
    tone = "plain" if finding.level == ADVICE else _TONES[finding.level]
    return Verbatim(render.one_line(f"{_label(finding)} {text}"), tone)


def _blocks(
    finding: Finding, title: str, lines: Sequence[str], help_label: str
) -> Iterator[Say | Verbatim]:
    yield Say(f"{_label(finding)} {title}", _TONES[finding.level])
    if 0 < finding.line <= len(lines):
        yield from excerpt(finding, lines[finding.line - 1])
    if finding.remedy:
        yield Say(f"{help_label}: {finding.remedy}", indent=2)
    yield Say()


def _joined(blocks: Iterator[Say | Verbatim]) -> Verbatim:
    """A pipe has neither colour nor wrapping, and one block is written much faster than many."""
    lines = (" " * b.indent + render.one_line(b.text) if type(b) is Say else b.text for b in blocks)
    return Verbatim("\n".join(lines) + "\n")
