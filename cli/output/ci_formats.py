"""Findings as SARIF 2.1.0 and as GitHub Actions annotations."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from ... import __version__
from ...errors import SpragError
from ...prose.finding import ADVICE, ERROR, WARNING, Finding
from . import render
from .excerpt import split_lines
from .result import Annotation, Say

MOST_RESULTS = 25_000  # GitHub rejects a SARIF run with more.
MOST_ANNOTATIONS = 10  # of each level, that GitHub shows for one step

_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_SARIF_LEVELS = {ERROR: "error", WARNING: "warning", ADVICE: "note"}
_GITHUB_LEVELS = {ERROR: "error", WARNING: "warning", ADVICE: "notice"}
_GITHUB_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_DATA | str.maketrans({":": "%3A", ",": "%2C"})


def sarif(
    findings: Sequence[Finding],
    summaries: Mapping[str, str],
    unread: Mapping[str, SpragError],
    sources: Mapping[str, str] = {},
) -> dict[str, object]:
    """`sources` gives the text of each path, to tell where a match over several lines ends."""
    remedies: dict[str, set[str]] = {}
    for finding in findings:
        remedies.setdefault(finding.rule, set()).add(finding.remedy)
    rules = [_rule(rule, summaries.get(rule, rule), remedies[rule]) for rule in sorted(remedies)]
    notifications: list[dict[str, object]] = [
        {"level": "error", "message": {"text": error.cause}, "locations": [_location(path)]}
        for path, error in unread.items()
    ]
    if len(findings) > MOST_RESULTS:
        left_out = render.count(len(findings) - MOST_RESULTS, "finding")
        note = f"Left out {left_out}: GitHub takes {MOST_RESULTS:,}. `--format json` lists all."
        notifications.append({"level": "warning", "message": {"text": note}})
        _warn(note)
        findings = _most_useful_first(findings)[:MOST_RESULTS]
    invocation = {"executionSuccessful": not unread, "toolExecutionNotifications": notifications}
    run = {
        "tool": {"driver": {"name": "sprag", "version": __version__, "rules": rules}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, sources.get(finding.path, "")) for finding in findings],
    }
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def github(findings: Sequence[Finding], unread: Mapping[str, SpragError]) -> Iterator[str]:
    levels = Counter(finding.level for finding in findings) + Counter({ERROR: len(unread)})
    found = [_finding_annotation(finding) for finding in _most_useful_first(findings)]
    failed = [_annotation("error", path, error.cause) for path, error in unread.items()]
    # That a file was not checked at all must not be crowded out.
    yield from failed + found if levels[ERROR] > MOST_ANNOTATIONS else found + failed
    if beyond := sum(max(number - MOST_ANNOTATIONS, 0) for number in levels.values()):
        _warn(
            f"GitHub shows {MOST_ANNOTATIONS} annotations of each level for a step, so "
            f"{beyond:,} of these {levels.total():,} will be only in the log. "
            "`--format text` and `--format sarif` give the place of each."
        )


def _most_useful_first(findings: Sequence[Finding]) -> list[Finding]:
    """The gravest first. Within a level the files take turns, so that one cannot hide the rest."""
    levels = list(_GITHUB_LEVELS)
    seen: Counter[tuple[str, str]] = Counter()

    def rank(finding: Finding) -> tuple[int, int]:
        seen[finding.level, finding.path] += 1
        return levels.index(finding.level), seen[finding.level, finding.path]

    return sorted(findings, key=rank)


def _warn(note: str) -> None:
    """Standard output holds the format and nothing else."""
    render.flush(sys.stdout)
    render.write([Say(note, "warning")], sys.stderr)


def _rule(rule: str, summary: str, remedies: set[str]) -> dict[str, object]:
    """A remedy that differs between findings is only in their messages."""
    shared = remedies if len(remedies) == 1 else ()
    more = f"For the reasons and examples, run `sprag explain {rule}`."
    return {
        "id": rule,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": _sentence(summary)},
        "help": {"text": " ".join(map(_sentence, filter(None, [summary, *shared, more])))},
    }


def _result(finding: Finding, source: str) -> dict[str, object]:
    return {
        "ruleId": finding.rule,
        "level": _SARIF_LEVELS[finding.level],
        "message": {"text": _text(finding)},
        "locations": [_location(finding.path, _region(finding, source))],
    }


def _region(finding: Finding, source: str) -> dict[str, int]:
    """GitHub requires all four numbers, so a finding about a whole file is put at its start."""
    line, column = max(finding.line, 1), max(finding.column, 1)
    # The match is the prose as read. In the file it may be longer, by markup or separate jamo.
    end_column = column + max(finding.end - finding.start or len(finding.match), 1)
    *above, last = split_lines(source[finding.start : finding.end])
    end_line, end_column = line + len(above), len(last) + 1 if above else end_column
    return {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column}


def _location(path: str, region: dict[str, int] | None = None) -> dict[str, object]:
    file = _in_checkout(path)
    uri = file.as_uri() if file.is_absolute() else quote(os.fsencode(file.as_posix()))
    place = {"artifactLocation": {"uri": uri}}
    return {"physicalLocation": {**place, "region": region} if region else place}


def _finding_annotation(finding: Finding) -> str:
    place = {"line": finding.line, "col": finding.column} if finding.line else {}
    level = _GITHUB_LEVELS[finding.level]
    return _annotation(level, finding.path, _text(finding), **place, title=finding.rule)


def _annotation(level: str, path: str, message: str, **properties: object) -> str:
    pairs = {"file": _in_checkout(path).as_posix(), **properties}.items()
    listed = ",".join(f"{key}={str(value).translate(_GITHUB_PROPERTY)}" for key, value in pairs)
    return Annotation(f"::{level} {listed}::{message.translate(_GITHUB_DATA)}")


def _in_checkout(path: str) -> Path:
    """Both consumers match a path with the repository's files only if it is relative."""
    try:
        return Path(path).relative_to(Path.cwd())
    except ValueError:
        return Path(path)


def _text(finding: Finding) -> str:
    is_told = not finding.match or finding.match in finding.message
    message = finding.message if is_told else f"{finding.match}: {finding.message}"
    return f"{_sentence(message)} {finding.remedy}" if finding.remedy else message


def _sentence(text: str) -> str:
    return text if re.search(r"[.!?:\u3002\u2026][\"')]?$", text) else f"{text}."
