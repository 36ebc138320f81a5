"""One run of `lint` over files, folders and standard input."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NoReturn

from ....config.dry_run import is_dry_run
from ....config.packs.lint_rules import LintRules
from ....config.project_files import ProjectFiles
from ....core.lint import fix_text, is_in_scope, lint_text
from ....core.plan_types import PackPlan
from ....core.project_config import ProjectConfig
from ....errors import SpragError
from ....prose.decoding import Decoded
from ....prose.finding import ERROR, Finding
from ....prose.lint.search import MOST_HITS
from ....prose.reading.file_names import is_skipped
from ...output import findings as reporting
from ...output import render
from ...output.excerpt import split_lines
from ...output.progress import counted
from ...output.result import Block, Diff, Say
from . import lint_files
from .folder_files import walk
from .lint_files import STDIN


@dataclass
class LintRun:
    pack: PackPlan
    rules: LintRules
    fix: bool
    unsafe_fixes: bool = False
    _findings: list[Finding] = field(default_factory=list)
    _sources: dict[str, str] = field(default_factory=dict)
    _unread: dict[str, SpragError] = field(default_factory=dict)
    _skipped: dict[str, SpragError] = field(default_factory=dict)
    _guesses: dict[str, str] = field(default_factory=dict)  # each file's encoding
    _diffs: list[str] = field(default_factory=list)
    _checked: int = 0
    _fixed: int = 0
    _fixed_input: bytes | None = None

    def __post_init__(self) -> None:
        self._configs = ProjectFiles({self.pack["name"]: self.rules})

    def check_all(self, paths: list[str], *, skip_named: bool, stdin_name: str) -> None:
        files: dict[str, tuple[str, bool]] = {}
        for path, is_named in self._expand(paths, skip_named):
            if (real := os.path.realpath(path)) not in files or is_named:
                files[real] = path, is_named
        # A faulty .sprag.toml stops the run before anything is fixed.
        names = [stdin_name if path == STDIN else path for path, _ in files.values()]
        jobs = [
            (*file, n, self._configs.for_file(n))
            for file, n in zip(files.values(), names, strict=True)
        ]
        for path, is_named, name, config in counted("Checked", jobs, "files"):
            try:
                self._check(path, name, config)
            except SpragError as error:
                is_usual = isinstance(error, lint_files.NotTextError) and not is_named
                (self._skipped if is_usual else self._unread)[name] = error

    def report(self, format: reporting.Format) -> NoReturn:
        if self._fixed_input is not None:
            render.write_bytes(self._fixed_input)
            reporting.write_findings(self._findings, self._sources, sys.stderr)
            render.write([*self._cut_notes(), *self._fix_hints()], sys.stderr)
            sys.exit(any(finding.level == ERROR for finding in self._findings) * 1)
        if format in (reporting.Format.SARIF, reporting.Format.GITHUB):
            render.write([*self._notes(), *self._cut_notes()], sys.stderr)
        data = {"checked": self._checked, "fixed": self._fixed, "diff": "".join(self._diffs)}
        cut = self._cut_short()
        data |= {"truncated": bool(cut), "truncated_files": cut}
        skipped = [{"path": path, "message": error.cause} for path, error in self._skipped.items()]
        reporting.report(
            self._findings,
            format=format,
            sources=self._sources,
            data=data | {"skipped": skipped, "encodings": self._guesses},
            after=self._summary(),
            summaries={rule: doc.summary for rule, doc in self.rules.docs.items()},
            unread=self._unread,
        )

    def _expand(self, paths: list[str], skip_named: bool) -> Iterator[tuple[str, bool]]:
        """Each file, and whether it has to be read whatever it is."""

        def note(folder: str, error: SpragError) -> None:
            if not self._configs.for_file(folder).ignores(os.path.join(folder, "-")):
                self._unread[folder] = error

        for path in paths:
            if path != STDIN and os.path.isdir(path):
                found = walk(path, note) if self._admits(path, path) else ()
                yield from (
                    (f, False) for f in found if self._is_wanted(f) and self._admits(f, path)
                )
                continue
            is_named = path == STDIN or not skip_named
            is_wanted = is_named or (
                not is_skipped(os.path.relpath(path)) and self._is_wanted(path)
            )
            if is_wanted and self._admits(path, path):
                yield path, is_named

    def _admits(self, path: str, named: str) -> bool:
        try:
            lint_files.check_inside(path, named)
        except SpragError as error:
            self._unread[path] = error
            return False
        return True

    def _is_wanted(self, path: str) -> bool:
        return is_in_scope(path, self.pack) and not self._configs.for_file(path).ignores(path)

    def _check(self, path: str, name: str, config: ProjectConfig) -> None:
        raw = lint_files.read_bytes(path)
        decoded = lint_files.text_of(raw, name, self.pack["encodings"])
        if decoded.is_guess:
            self._guesses[name] = decoded.encoding
        self._checked += 1
        text, found = decoded.text, lint_text(decoded.text, name, self.pack, config)
        try:
            if self.fix:
                text, found = self._fix(path, name, raw, decoded, found, config)
        finally:
            self._findings += found
            self._sources.update({name: text} if found else {})

    def _fix(
        self,
        path: str,
        name: str,
        raw: bytes,
        decoded: Decoded,
        found: list[Finding],
        config: ProjectConfig,
    ) -> tuple[str, list[Finding]]:
        """The text that the file now holds, and its findings."""
        text, left = fix_text(
            decoded.text, found, name, self.pack, config, unsafe=self.unsafe_fixes
        )
        is_changed = text != decoded.text
        raw = lint_files.encoded(text, decoded, raw, name) if is_changed else raw
        if is_dry_run():
            self._diffs += [_diff(decoded.text, text, name)] if is_changed else []
            return decoded.text, found
        if path == STDIN:
            self._fixed_input = raw
        elif is_changed:
            lint_files.write_back(path, raw)
        self._fixed += sum(finding.is_fixable(unsafe=self.unsafe_fixes) for finding in found)
        return text, left

    def _notes(self) -> Iterator[Say]:
        for name, encoding in self._guesses.items():
            yield Say(f"Not UTF-8, so read as {encoding}: {name}", "quiet")
        for error in self._skipped.values():
            yield Say(f"Not checked: {error.cause}", "warning")

    def _summary(self) -> list[Block]:
        blocks: list[Block] = [block for diff in self._diffs for block in (Diff(diff), Say())]
        if self._fixed:
            blocks.append(Say(f"Fixed {render.count(self._fixed, 'finding')}.", "good"))
        blocks += self._notes()
        if self._skipped and not (self._findings or self._unread):
            checked = render.count(self._checked, "file")
            blocks.append(
                Say(f"Checked {checked} and found nothing. Skipped {len(self._skipped):,}.")
            )
        elif self._findings or not self._unread:
            tally = f"{reporting.tally(self._findings)} in {render.count(self._checked, 'file')}."
            blocks.append(Say(tally, "plain" if self._findings else "good"))
        blocks += self._cut_notes()
        if self._unread:
            failed = render.count(len(self._unread), "path")
            blocks.append(Say(f"{failed} failed; {self._checked:,} checked.", "error"))
        return [*blocks, *self._fix_hints()]

    def _cut_short(self) -> list[str]:
        """The files that reached the limit. Hits that are not reported count towards it too."""
        cut = {finding.path for finding in self._findings if finding.ends_cut_list}
        counts = Counter(finding.path for finding in self._findings)
        return [name for name, found in counts.items() if found >= MOST_HITS or name in cut]

    def _cut_notes(self) -> Iterator[Say]:
        for name in self._cut_short():
            yield Say(f"{name} has too many findings to list them all.", "warning")

    def _fix_hints(self) -> Iterator[Say]:
        fixable = sum(finding.is_fixable(unsafe=self.unsafe_fixes) for finding in self._findings)
        if fixable and (is_dry_run() or not self.fix):
            hint = "would be fixed without --dry-run" if self.fix else "can be fixed with --fix"
            yield Say(f"{fixable:,} {hint}.", "quiet")
        if unsafe := sum(finding.is_fixable(unsafe=True) for finding in self._findings) - fixable:
            more = " more" if fixable or self._fixed else ""
            hint = "can be fixed with --fix --unsafe-fixes, which may break code or links"
            yield Say(f"{unsafe:,}{more} {hint}.", "quiet")


def _diff(before: str, after: str, name: str) -> str:
    """A fix stays within its line, so there is nothing to search for, which difflib does slowly."""
    lines = [f"{sign} {render.one_line(name)}" for sign in ("---", "+++")]
    for number, (old, new) in enumerate(
        zip(split_lines(before), split_lines(after), strict=False), 1
    ):
        lines += [f"@@ -{number} +{number} @@", f"-{old}", f"+{new}"] if old != new else []
    return "".join(f"{line}\n" for line in lines)
