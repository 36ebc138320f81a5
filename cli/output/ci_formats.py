"""Findings as SARIF 2.1.0 and as GitHub Actions annotations."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from ... import __version__
from ...errors import SpragError
from ...prose.finding import ADVICE, ERROR, WARNING, Finding

_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_SARIF_LEVELS = {ERROR: "error", WARNING: "warning", ADVICE: "note"}
_GITHUB_LEVELS = {ERROR: "error", WARNING: "warning", ADVICE: "notice"}
_GITHUB_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_DATA | str.maketrans({":": "%3A", ",": "%2C"})


def sarif(
    findings: Sequence[Finding], summaries: Mapping[str, str], unread: Mapping[str, SpragError]
) -> dict[str, object]:
    rules = [
        {"id": rule, "shortDescription": {"text": summaries.get(rule, rule)}}
        for rule in sorted({finding.rule for finding in findings})
    ]
    notifications = [
        {"level": "error", "message": {"text": error.cause}, "locations": [_location(path)]}
        for path, error in unread.items()
    ]
    invocation = {"executionSuccessful": not unread, "toolExecutionNotifications": notifications}
    run = {
        "tool": {"driver": {"name": "sprag", "version": __version__, "rules": rules}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding) for finding in findings],
    }
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def github(findings: Sequence[Finding], unread: Mapping[str, SpragError]) -> Iterator[str]:
    for finding in findings:
        place = {"line": finding.line, "col": finding.column} if finding.line else {}
        level = _GITHUB_LEVELS[finding.level]
        yield _annotation(level, finding.path, _text(finding), **place, title=finding.rule)
    for path, error in unread.items():
        yield _annotation("error", path, error.cause)


def _result(finding: Finding) -> dict[str, object]:
    region = {"startLine": finding.line, "startColumn": max(finding.column, 1)}
    return {
        "ruleId": finding.rule,
        "level": _SARIF_LEVELS[finding.level],
        "message": {"text": _text(finding)},
        "locations": [_location(finding.path, region if finding.line else None)],
    }


def _location(path: str, region: dict[str, int] | None = None) -> dict[str, object]:
    file = _in_checkout(path)
    uri = file.as_uri() if file.is_absolute() else quote(os.fsencode(file.as_posix()))
    place = {"artifactLocation": {"uri": uri}}
    return {"physicalLocation": {**place, "region": region} if region else place}


def _annotation(level: str, path: str, message: str, **properties: object) -> str:
    pairs = {"file": _in_checkout(path).as_posix(), **properties}.items()
    listed = ",".join(f"{key}={str(value).translate(_GITHUB_PROPERTY)}" for key, value in pairs)
    return f"::{level} {listed}::{message.translate(_GITHUB_DATA)}"


def _in_checkout(path: str) -> Path:
    """Both consumers match a path with the repository's files only if it is relative."""
    try:
        return Path(path).relative_to(Path.cwd())
    except ValueError:
        return Path(path)


def _text(finding: Finding) -> str:
    is_told = not finding.match or finding.match in finding.message
    message = finding.message if is_told else f"{finding.match}: {finding.message}"
    return f"{message} {finding.remedy}".rstrip()
