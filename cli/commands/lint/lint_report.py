"""What a run of `lint` has found, and how that is told."""

import shlex
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import NoReturn

from ....config.dry_run import is_dry_run
from ....config.packs.lint_rules import LintRules
from ....errors import SpragError
from ....prose.finding import ERROR, Finding
from ...output import amounts, render, rule_counts
from ...output import findings as reporting
from ...output.finding_titles import lint_title, rule_titles
from ...output.findings import Format
from ...output.result import Block, Diff, Say
from ...translation import tr
from .baseline.accepted import Rewrite
from .request import Request
from .selection import Sifted

_MOST_TO_READ = 20  # findings; a longer report ends with the options that shorten it


@dataclass
class LintReport:
    request: Request
    rules: LintRules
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
        if self.request.rule:
            self._hidden["rule"] = self._hidden.get("rule", 0) + sifted.of_other_rules

    def show(self) -> NoReturn:
        format, table, title = self.request.format, self._table(), lint_title(self.rules)
        if self.fixed_input is not None:
            render.write_bytes(self.fixed_input)
            listed = [] if self.request.statistics else self._findings
            reporting.write_findings(listed, self._sources, sys.stderr, format, title)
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
            title=title,
            summaries={rule: doc.summary for rule, doc in self.rules.docs.items()},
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
        return [rule_counts.table(counts, rule_titles(self.rules)), Say()]

    def _summary(self) -> Iterator[Block]:
        for diff in self.diffs:
            yield from (Diff(diff), Say())
        if self.fixed:
            said = amounts.amount(self.fixed, tr("Fixed {n} finding."), tr("Fixed {n} findings."))
            yield Say(said, "good")
        yield from self._notes()
        yield from self._rewrite_notes() if self.rewrite else self._tally()
        yield from self._cut_notes()
        if self.unread:
            said = tr("Could not check {failed} of the paths. Checked {files}.")
            failed, files = f"{len(self.unread):,}", amounts.files(self.checked)
            yield Say(said.format(failed=failed, files=files), "error")
        yield from self._hidden_notes()
        yield from self._fix_hints()
        yield from self._next_steps()

    def _tally(self) -> Iterator[Say]:
        files, since = amounts.files(self.checked), self.request.since
        if since:
            files = tr("{files} changed since {ref}", files=files, ref=since)
        if since and not (self.checked or self.skipped or self.unread):
            said = tr("No findings: no file to check has changed since {ref}.", ref=since)
            yield Say(said, "good")
        elif not (self.checked or self.skipped or self.unread):
            said = tr("No findings: there is no file to check, or all files are ignored.")
            yield Say(said)
        elif self.skipped and not (self._findings or self.unread):
            said = tr("Checked {files} and found nothing. Skipped {skipped}.")
            yield Say(said.format(files=files, skipped=f"{len(self.skipped):,}"))
        elif self._findings or not self.unread:
            yield Say(reporting.tally(self._findings, files), "plain" if self._findings else "good")

    def _notes(self) -> Iterator[Say]:
        for name, encoding in self.guesses.items():
            said = tr("Not UTF-8, so read as {encoding}: {name}", encoding=encoding, name=name)
            yield Say(said, "quiet")
        for error in self.skipped.values():
            yield Say(tr("Not checked: {cause}", cause=error.cause), "warning")

    def _cut_notes(self) -> Iterator[Say]:
        for name in self._cut_short:
            yield Say(tr("{name} has too many findings to list them all.", name=name), "warning")

    def _hidden_notes(self) -> Iterator[Say]:
        parts = []
        if accepted := self._hidden["baseline"]:
            said = tr("{findings} accepted in {file}")
            parts += [said.format(findings=amounts.findings(accepted), file=self.request.baseline)]
        if old := self._hidden["since"]:
            parts += [tr("{findings} on unchanged lines", findings=amounts.findings(old))]
        if advice := self._hidden["errors_only"]:
            parts += [amounts.suggestions(advice)]
        if others := self._hidden.get("rule"):
            parts += [tr("{findings} of other rules", findings=amounts.findings(others))]
        if parts:
            yield Say(tr("Not shown: {parts}.", parts="; ".join(parts)), "quiet")
        if self.unused_entries:
            said = tr(
                "The baseline still lists {findings} that the text no longer has. "
                "To update it, run this command with --write-baseline in place of --baseline.",
                findings=amounts.findings(self.unused_entries),
            )
            yield Say(said, "quiet")

    def _rewrite_notes(self) -> Iterator[Say]:
        if not (done := self.rewrite):
            return
        file, files = self.request.write_baseline or "", amounts.files(self.checked)
        said = tr("Checked {files}. Accepted {findings} in {file}.")
        if is_dry_run():
            said = tr("Checked {files}. Would accept {findings} in {file}.")
        accepted = amounts.findings(done.accepted)
        yield Say(said.format(files=files, findings=accepted, file=file), "good")
        if done.removed or done.kept or done.added != done.accepted:
            said = tr(
                "In the baseline: {added:,} added, {removed:,} removed, "
                "{kept:,} kept for other paths or packs."
            )
            yield Say(said.format(added=done.added, removed=done.removed, kept=done.kept))
        if is_dry_run():
            yield Say(tr("Nothing was written."), "quiet")
        elif done.added == done.accepted and not done.kept:
            said = tr("Commit this file. From now on, add `--baseline {file}` to the command.")
            yield Say(said.format(file=shlex.quote(file)), "quiet")

    def _fix_hints(self) -> Iterator[Say]:
        fix, findings = self.request.fix, self._findings
        fixable = sum(finding.is_fixable(unsafe=self.request.unsafe_fixes) for finding in findings)
        if fixable and not fix:
            yield Say(tr("{n:,} can be fixed with --fix.", n=fixable), "quiet")
        elif fixable and is_dry_run():
            yield Say(tr("{n:,} would be fixed without --dry-run.", n=fixable), "quiet")
        if unsafe := sum(finding.is_fixable(unsafe=True) for finding in findings) - fixable:
            said = tr(
                "{n:,} can be fixed with --fix --unsafe-fixes, which may break code or links."
            )
            if fixable or self.fixed:
                said = tr(
                    "{n:,} more can be fixed with --fix --unsafe-fixes, "
                    "which may break code or links."
                )
            yield Say(said.format(n=unsafe), "quiet")

    def _next_steps(self) -> Iterator[Say]:
        request = self.request
        if request.commit_message:
            for name in dict.fromkeys(f.path for f in self._findings if f.level == ERROR):
                if name != "-":
                    command = f"git commit --edit --file {shlex.quote(name)}"
                    yield Say(tr("To correct the message, run: {command}", command=command))
            return
        if len(self._findings) <= _MOST_TO_READ:
            return
        if request.statistics:
            said = tr("To see one rule's findings, use `--rule ID` in place of --statistics.")
            yield Say(said)
        else:
            has_advice = any(finding.level != ERROR for finding in self._findings)
            options = ["--statistics", *["--errors-only"] * has_advice]
            options += ["`--format concise`"] * (request.format is not Format.CONCISE)
            said = tr("For a shorter report, add {options}.", options=tr(" or ").join(options))
            yield Say(said)
        if not (request.since or request.baseline):
            yield Say(
                tr(
                    "To see only new findings, add `--since origin/main`. Or run once with "
                    "`--write-baseline FILE`, and from then on with `--baseline FILE`."
                )
            )
