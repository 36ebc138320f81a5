"""One run of `lint` over files, folders and standard input."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache, lru_cache, partial

from ....config.dry_run import is_dry_run
from ....config.packs.lint_rules import LintRules
from ....config.project_files import ProjectFiles
from ....core.links import is_link
from ....core.lint import fix_text, is_baseline, is_in_scope, lint_text
from ....core.plan_types import PackPlan
from ....core.project_config import ProjectConfig
from ....errors import SpragError
from ....prose.decoding import Decoded
from ....prose.reading.file_names import is_skipped
from ...output.progress import counted
from . import lint_files
from .baseline.accepted import Accepted
from .commit_message import READ_AS, above_scissors, lint_message
from .folders.folder_files import walk
from .line_diff import line_diff
from .lint_files import STDIN
from .lint_report import LintReport
from .request import Request
from .selection import Selection, Sifted
from .since.changes import Changes
from .thresholds import past_limits, unreported


def run_lint(paths: list[str], request: Request, pack: PackPlan, rules: LintRules) -> LintReport:
    with ExitStack() as cleanup:
        changes = baseline = None
        if request.since:
            names = list(map(request.name_of, paths))
            changes = Changes(request.since, names, pack["encodings"], cleanup)
        if request.baseline:
            baseline = Accepted(request.baseline, pack["name"])
        selection = Selection(changes, baseline, request.errors_only, request.rule)
        run = LintRun(request, pack, rules, selection)
        run.check_all(paths)
    return run.report


class LintRun:
    def __init__(
        self, request: Request, pack: PackPlan, rules: LintRules, selection: Selection
    ) -> None:
        self.report = LintReport(request, rules)
        self._request = request
        self._pack = pack
        self._selection = selection
        self._configs = ProjectFiles({pack["name"]: rules})
        self._folders_inside: set[tuple[str, str]] = set()
        self._next_baseline: Accepted | None = None
        if request.write_baseline:
            self._next_baseline = Accepted(request.write_baseline, pack["name"], to_rewrite=True)

    def check_all(self, paths: list[str]) -> None:
        files: dict[str, tuple[str, bool]] = {}
        for path, is_named in self._expand(paths):
            if (real := os.path.realpath(path)) not in files or is_named:
                files[real] = path, is_named
        # A faulty .sprag.toml stops the run before anything is fixed.
        names = [self._request.name_of(path) for path, _ in files.values()]
        jobs = [(*file, n, self._config(n)) for file, n in zip(files.values(), names, strict=True)]
        check = self._check_message if self._request.commit_message else self._check
        for path, is_named, name, config in counted("Checked", jobs, "files"):
            try:
                check(path, name, config)
            except SpragError as error:
                is_usual = isinstance(error, lint_files.NotTextError) and not is_named
                (self.report.skipped if is_usual else self.report.unread)[name] = error
        self._close_baseline(paths)

    def _expand(self, paths: list[str]) -> Iterator[tuple[str, bool]]:
        """Each file, and whether it has to be read whatever it is."""

        def note(folder: str, error: SpragError) -> None:
            if not self._configs.for_file(folder).ignores(os.path.join(folder, "-")):
                self.report.unread[folder] = error

        for path in paths:
            if self._request.commit_message:
                # In a worktree, git names a file of another checkout. No link is involved in that.
                if os.path.realpath(path) == os.path.abspath(path) or self._admits(path, path):
                    yield path, True
            elif path != STDIN and os.path.isdir(path):
                for file in walk(path, note) if self._admits(path, path) else ():
                    if (
                        self._is_wanted(file)
                        and self._may_differ(file)
                        and self._admits_listed(file, path)
                    ):
                        yield file, False
            else:
                is_named = path == STDIN or not self._request.skip_ignored
                is_wanted = is_named or (not is_skipped(_from_here(path)) and self._is_wanted(path))
                if is_wanted and self._may_differ(path) and self._admits(path, path):
                    yield path, is_named

    def _admits(self, path: str, named: str) -> bool:
        try:
            lint_files.check_inside(path, named)
        except SpragError as error:
            self.report.unread[path] = error
            return False
        return True

    def _admits_listed(self, file: str, named: str) -> bool:
        """Files that are no links lie where their folder lies, so one answers for them all."""
        if is_link(file):
            return self._admits(file, named)
        folder = (os.path.dirname(file), named)
        if folder not in self._folders_inside and self._admits(file, named):
            self._folders_inside.add(folder)
        return folder in self._folders_inside

    def _is_wanted(self, path: str) -> bool:
        return is_in_scope(path, self._pack) and not self._is_ignored(path)

    def _is_ignored(self, path: str) -> bool:
        return self._configs.for_file(path).ignores(path)

    def _may_differ(self, path: str) -> bool:
        changes = self._selection.changes
        return path == STDIN or not (changes and changes.is_unchanged(path))

    def _config(self, name: str) -> ProjectConfig:
        is_message = self._request.commit_message
        return self._configs.for_file(READ_AS if is_message else name)

    def _decode(self, raw: bytes, name: str) -> Decoded:
        decoded = lint_files.text_of(raw, name, self._pack["encodings"])
        if decoded.is_guess:
            self.report.guesses[name] = decoded.encoding
        return decoded

    def _check_message(self, path: str, name: str, config: ProjectConfig) -> None:
        text = self._decode(above_scissors(lint_files.read_bytes(path)), name).text
        self.report.checked += 1
        # The speech level of a project's documents is not that of its commits.
        lint = partial(lint_text, name=READ_AS, pack=self._pack, config=config, register="")
        found = lint_message(text, name, lint)
        for finding in found:
            finding.replacement = None  # --fix does not apply
        self.report.add(name, self._selection.sift(found, text, name))

    def _check(self, path: str, name: str, config: ProjectConfig) -> None:
        raw = lint_files.read_bytes(path)
        # A baseline may be too large to decode, or have been saved as UTF-16.
        if path != STDIN and is_baseline(raw):
            return
        decoded = self._decode(raw, name)
        if path != STDIN and is_baseline(decoded.text.encode(errors="replace")):
            return
        self.report.checked += 1
        changes = self._selection.changes
        # A fix stays within its line, so the numbers hold for the fixed text too.
        changed = cache(lambda: changes.lines(name, decoded.text) if changes else None)

        @lru_cache(maxsize=1)
        def look(text: str) -> Sifted:
            lint = partial(lint_text, text, name, config=config)
            if not (found := lint(self._pack)):
                return Sifted(text, [])
            more = past_limits(found, self._pack, lint) if self._selection.hides_old else []
            return self._selection.sift(found, text, name, changed(), more)

        sifted = left = look(decoded.text)
        try:
            if self._request.fix:
                left = self._fix(path, name, raw, decoded, sifted, look)
                sifted = sifted if is_dry_run() else left
        finally:
            self.report.add(name, sifted)
            if baseline := self._selection.baseline:
                baseline.settle(name, sifted.used)
        if self._next_baseline:
            lint = partial(lint_text, left.text, name, config=config, judges_fixes=False)
            more = unreported(left.shown, self._pack, lint)
            self._next_baseline.accept(name, left.text, left.shown, more)

    def _fix(
        self,
        path: str,
        name: str,
        raw: bytes,
        decoded: Decoded,
        found: Sifted,
        look: Callable[[str], Sifted],
    ) -> Sifted:
        unsafe = self._request.unsafe_fixes
        left = look(fix_text(found.text, found.shown, lambda text: look(text).shown, unsafe=unsafe))
        is_changed = left.text != found.text
        fixed = lint_files.encoded(left.text, decoded, raw, name) if is_changed else raw
        if is_dry_run():
            self.report.diffs += [line_diff(found.text, left.text, name)] if is_changed else []
            return left
        if path == STDIN:
            self.report.fixed_input = fixed
        elif is_changed:
            lint_files.write_back(path, raw, fixed)
        self.report.fixed += sum(finding.is_fixable(unsafe=unsafe) for finding in found.shown)
        return left

    def _close_baseline(self, paths: list[str]) -> None:
        if not (baseline := self._next_baseline or self._selection.baseline):
            return
        # Under --since, a file that was not read may still need its entries.
        for folder in () if self._selection.changes else filter(os.path.isdir, paths):
            baseline.settle_folder(folder, self._is_ignored)
        if not self._next_baseline:
            self.report.unused_entries = baseline.count_unused()
        elif self.report.checked or not self.report.unread:
            self.report.rewrite = baseline.write()


def _from_here(path: str) -> str:
    try:
        return os.path.relpath(path)
    except ValueError:  # On Windows, no relative path leads to another drive.
        return path
