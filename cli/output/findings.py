"""Reports lint and audit findings, for people or for programs."""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import chain
from typing import Annotated, NoReturn, TextIO

import typer

from ...errors import SpragError
from ...prose.finding import ADVICE, ERROR, WARNING, Finding
from . import ci_formats, render
from .excerpt import excerpt, split_lines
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
    Format, typer.Option("--format", case_sensitive=False, help="How to print the findings.")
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
    after: Sequence[Block] | None = None,
    summaries: Mapping[str, str] = {},
    unread: Mapping[str, SpragError] = {},
) -> NoReturn:
    """Prints `findings` and ends the command with its exit code.

    `sources` gives the text of each path, for excerpts. `data` adds keys to the JSON. `before` and
    `after` frame the text output; `after` defaults to the tally. Without `lists`, the text is only
    that frame. `summaries` describes rules in SARIF. `unread` holds the files that could not be
    checked, which fail the command.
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
        closing = [Say(f"{tally(findings)}.")] if after is None else after
        render.write(before)
        write_findings(findings if lists else (), sources, sys.stdout, format)
        render.write(closing)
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


def tally(findings: Sequence[Finding]) -> str:
    """Such as "Found 2 errors and 1 piece of advice"."""
    levels = Counter(finding.level for finding in findings)
    nouns = {ERROR: ("error", ""), WARNING: ("warning", ""), ADVICE: ("piece", " of advice")}
    parts = [
        render.count(levels[key], noun) + of for key, (noun, of) in nouns.items() if levels[key]
    ]
    if not parts:
        return "No findings"
    return "Found " + " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def write_findings(
    findings: Sequence[Finding], sources: Mapping[str, str], stream: TextIO, format: Format
) -> None:
    if format is Format.CONCISE:
        render.write(map(_concise, findings), stream)
        return
    lines = {path: split_lines(text) for path, text in sources.items()}
    shown = (_blocks(finding, lines.get(finding.path, ())) for finding in findings)
    render.write(chain.from_iterable(shown) if stream.isatty() else map(_joined, shown), stream)


def _label(finding: Finding) -> str:
    place = f"{finding.path}:{finding.line}:{finding.column}" if finding.line else finding.path
    return f"{place}: {finding.level}[{finding.rule}]"


def _concise(finding: Finding) -> Verbatim:
    """One line even at a terminal. With no excerpt, it has to quote the match."""
    match = (
        finding.match
        if len(finding.match) <= _MOST_QUOTED
        else f"{finding.match[:_MOST_QUOTED]}..."
    )
    text = finding.message
    if finding.match not in text:
        text = f'"{match}": {text}'
    tone = "plain" if finding.level == ADVICE else _TONES[finding.level]
    return Verbatim(render.one_line(f"{_label(finding)} {text}"), tone)


def _blocks(finding: Finding, lines: Sequence[str]) -> Iterator[Say | Verbatim]:
    yield Say(f"{_label(finding)} {finding.message}", _TONES[finding.level])
    if 0 < finding.line <= len(lines):
        yield from excerpt(finding, lines[finding.line - 1])
    if finding.remedy:
        yield Say(f"help: {finding.remedy}", indent=2)
    yield Say()


def _joined(blocks: Iterator[Say | Verbatim]) -> Verbatim:
    """A pipe has neither colour nor wrapping, and one block is written much faster than six."""
    lines = (" " * b.indent + render.one_line(b.text) if type(b) is Say else b.text for b in blocks)
    return Verbatim("\n".join(lines) + "\n")
