"""What a run of `lint` has found, and how that is told."""

import shlex
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import NoReturn

from ....config.dry_run import is_dry_run
from ....errors import SpragError
from ....prose.finding import ERROR, Finding
from ...output import findings as reporting
from ...output import render, rule_counts
from ...output.findings import Format
from ...output.result import Block, Diff, Say
from .baseline.accepted import Rewrite
from .request import Request
from .selection import Sifted

_MOST_TO_READ = 20  # findings; a longer report ends with the options that shorten it


@dataclass
class LintReport:
    request: Request
    summaries: dict[str, str]  # of each rule
    unread: dict[str, SpragError] = field(default_factory=dict)
    skipped: dict[str, SpragError] = field(default_factory=dict)
    guesses: dict[str, str] = field(default_factory=dict)  # each file's encoding
    diffs: list[str] = field(default_factory=list)
    checked: int = 0
    fixed: int = 0
    fixed_input: bytes | None = None
    unused_entries: int = 0
    rewrite: Rewrite | None = None
    _findings: list[Finding] = field(default_factory=list)
    _sources: dict[str, str] = field(default_factory=dict)
    _cut_short: list[str] = field(default_factory=list)
    _hidden: dict[str, int] = field(
        default_factory=lambda: {"baseline": 0, "since": 0, "errors_only": 0}
    )

    def add(self, name: str, sifted: Sifted) -> None:
        if sifted.shown and not self.request.write_baseline:
            self._findings += sifted.shown
            self._sources[name] = sifted.text
        self._cut_short += [name] if sifted.is_cut_short else []
        self._hidden["baseline"] += sifted.accepted
        self._hidden["since"] += sifted.old
        self._hidden["errors_only"] += sifted.advice

    def show(self) -> NoReturn:
        format, table = self.request.format, self._table()
        if self.fixed_input is not None:
            render.write_bytes(self.fixed_input)
            listed = [] if self.request.statistics else self._findings
            reporting.write_findings(listed, self._sources, sys.stderr, format)
            notes = [*self._cut_notes(), *self._hidden_notes(), *self._fix_hints()]
            render.write([*table, *notes], sys.stderr)
            sys.exit(any(finding.level == ERROR for finding in self._findings) * 1)
        if format in (Format.SARIF, Format.GITHUB):
            notes = [*self._notes(), *self._cut_notes(), *self._hidden_notes()]
            render.write([*table, *notes, *self._rewrite_notes()], sys.stderr)
        reporting.report(
            self._findings,
            format=format,
            sources=self._sources,
            data=self._data(),
            before=table,
            lists=not self.request.statistics,
            after=list(self._summary()),
            summaries=self.summaries,
            unread=self.unread,
        )

    def _data(self) -> dict[str, object]:
        request = self.request
        data: dict[str, object] = {
            "checked": self.checked,
            "fixed": self.fixed,
            "diff": "".join(self.diffs),
            "truncated": bool(self._cut_short),
            "truncated_files": self._cut_short,
            "skipped": [{"path": path, "message": e.cause} for path, e in self.skipped.items()],
            "encodings": self.guesses,
            "hidden": self._hidden,
        }
        if request.statistics:
            counts = rule_counts.count_rules(self._findings, unsafe=request.unsafe_fixes)
            data["statistics"] = [asdict(count) for count in counts]
        if self.rewrite:
            written = {"path": request.write_baseline, "dry_run": is_dry_run()}
            data["baseline"] = written | asdict(self.rewrite)
        elif request.baseline:
            data["baseline"] = {"path": request.baseline, "unused": self.unused_entries}
        return data

    def _table(self) -> list[Block]:
        if not (self.request.statistics and self._findings):
            return []
        counts = rule_counts.count_rules(self._findings, unsafe=self.request.unsafe_fixes)
        return [rule_counts.table(counts), Say()]

    def _summary(self) -> Iterator[Block]:
        for diff in self.diffs:
            yield from (Diff(diff), Say())
        if self.fixed:
            yield Say(f"Fixed {render.count(self.fixed, 'finding')}.", "good")
        yield from self._notes()
        yield from self._rewrite_notes() if self.rewrite else self._tally()
        yield from self._cut_notes()
        if self.unread:
            failed = render.count(len(self.unread), "path")
            yield Say(f"{failed} failed; {self.checked:,} checked.", "error")
        yield from self._hidden_notes()
        yield from self._fix_hints()
        yield from self._ways_on()

    def _tally(self) -> Iterator[Say]:
        checked = render.count(self.checked, "file")
        checked += f" changed since {self.request.since}" if self.request.since else ""
        if self.request.since and not (self.checked or self.skipped or self.unread):
            yield Say(
                f"No findings: no file to check has changed since {self.request.since}.", "good"
            )
        elif self.skipped and not (self._findings or self.unread):
            yield Say(f"Checked {checked} and found nothing. Skipped {len(self.skipped):,}.")
        elif self._findings or not self.unread:
            tally = f"{reporting.tally(self._findings)} in {checked}."
            yield Say(tally, "plain" if self._findings else "good")

    def _notes(self) -> Iterator[Say]:
        for name, encoding in self.guesses.items():
            yield Say(f"Not UTF-8, so read as {encoding}: {name}", "quiet")
        for error in self.skipped.values():
            yield Say(f"Not checked: {error.cause}", "warning")

    def _cut_notes(self) -> Iterator[Say]:
        for name in self._cut_short:
            yield Say(f"{name} has too many findings to list them all.", "warning")

    def _hidden_notes(self) -> Iterator[Say]:
        reasons = {
            "baseline": ("finding", f"accepted in {self.request.baseline}"),
            "since": ("finding", "on unchanged lines"),
            "errors_only": ("piece", "of advice"),
        }
        parts = [
            f"{render.count(number, reasons[option][0])} {reasons[option][1]}"
            for option, number in self._hidden.items()
            if number
        ]
        if parts:
            yield Say(f"Not shown: {'; '.join(parts)}.", "quiet")
        if unused := self.unused_entries:
            are = "entry of the baseline is" if unused == 1 else "entries of the baseline are"
            yield Say(
                f"{unused:,} {are} no longer needed. Use --write-baseline to renew it.", "quiet"
            )

    def _rewrite_notes(self) -> Iterator[Say]:
        if not (done := self.rewrite):
            return
        verb = "Would accept" if is_dry_run() else "Accepted"
        what = f"{render.count(done.accepted, 'finding')} in {self.request.write_baseline}"
        yield Say(f"Checked {render.count(self.checked, 'file')}. {verb} {what}.", "good")
        if done.removed or done.kept or done.added != done.accepted:
            yield Say(
                f"Entries: {done.added:,} new, {done.removed:,} no longer needed, "
                f"{done.kept:,} kept for other paths or packs."
            )
        if is_dry_run():
            yield Say("Nothing was written.", "quiet")
        elif done.added == done.accepted and not done.kept:
            yield Say(
                f"Commit it, and lint with --baseline {self.request.write_baseline}.", "quiet"
            )

    def _fix_hints(self) -> Iterator[Say]:
        fix, findings = self.request.fix, self._findings
        fixable = sum(finding.is_fixable(unsafe=self.request.unsafe_fixes) for finding in findings)
        if fixable and (is_dry_run() or not fix):
            hint = "would be fixed without --dry-run" if fix else "can be fixed with --fix"
            yield Say(f"{fixable:,} {hint}.", "quiet")
        if unsafe := sum(finding.is_fixable(unsafe=True) for finding in findings) - fixable:
            more = " more" if fixable or self.fixed else ""
            hint = "can be fixed with --fix --unsafe-fixes, which may break code or links"
            yield Say(f"{unsafe:,}{more} {hint}.", "quiet")

    def _ways_on(self) -> Iterator[Say]:
        request = self.request
        if request.commit_message:
            for name in dict.fromkeys(f.path for f in self._findings if f.level == ERROR):
                if name != "-":
                    yield Say(f"To mend the message: git commit --edit --file {shlex.quote(name)}")
            return
        if len(self._findings) <= _MOST_TO_READ:
            return
        if not request.statistics:
            options = ["--statistics", *["--errors-only"] * (not request.errors_only)]
            options += ["`--format concise`"] * (request.format is not Format.CONCISE)
            yield Say(f"For a shorter report: {', '.join(options)}.")
        if not (request.since or request.baseline):
            yield Say(
                "For new findings only: `--since REF`, or `--write-baseline FILE` once "
                "and then `--baseline FILE`."
            )
