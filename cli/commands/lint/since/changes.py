"""`--since REF`: which files and lines have changed, in a repository and in those inside it."""

import os
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from .....errors import SpragError
from .....prose.composing import composed
from .....prose.decoding import decode
from .....prose.reading.file_names import is_skipped
from ..git_calls import Git, find_git, top_of
from .changed_lines import DeletedTexts, Lines, changed_lines, lines_of
from .git_history import History, NoBaseError, Tree


class Base:
    """One earlier commit of one repository."""

    def __init__(self, history: History, commit: str, encodings: list[str]) -> None:
        self.tree = Tree(history, commit)
        self._history = history
        self._encodings = encodings

    def changed_lines(self, name: str, lines: Lines) -> set[int]:
        if known := name if name in self.tree.blobs else self._composed_names.get(composed(name)):
            return changed_lines(list(lines_of(self._text(known)).values()), lines)
        return changed_lines(self._deleted.take_source(lines), lines)

    @cached_property
    def _composed_names(self) -> dict[str, str]:
        """On macOS, git composes the names that the disk keeps decomposed."""
        return {composed(name): name for name in self.tree.blobs}

    @cached_property
    def _deleted(self) -> DeletedTexts:
        return DeletedTexts(self._text(n) for n in self.tree.deleted if not is_skipped(n))

    def _text(self, name: str) -> str:
        decoded = decode(self._history.read(self.tree.blobs[name], name), self._encodings)
        return decoded.text if decoded else ""


class Changes:
    """Raises at once if `ref` is of no use for one of the named `paths`."""

    def __init__(
        self, ref: str, paths: list[str], encodings: list[str], cleanup: ExitStack
    ) -> None:
        self.ref = ref
        self._encodings = encodings
        self._cleanup = cleanup
        self._program = find_git()
        self._tops: dict[str, str] = {}  # by folder
        self._bases: dict[str, list[Base]] = {}  # by top
        if not self._program:
            raise SpragError("--since needs git, which is not on the PATH.", "Install git.")
        here = top_of(os.curdir)
        for path in paths:
            folder = os.path.realpath(path if os.path.isdir(path) else os.path.dirname(path))
            is_here = here and any(
                Path(p).is_relative_to(here) for p in (folder, os.path.abspath(path))
            )
            if not (top := here if is_here else self._top(folder)):
                raise SpragError(
                    f"--since needs a git repository, and {folder} is not in one.",
                    "Run it in a repository, or use --write-baseline and --baseline instead.",
                )
            if top not in self._bases:
                history = self._history(top)
                self._bases[top] = self._at(history, history.bases(ref))

    def is_unchanged(self, path: str) -> bool:
        """Without reading the file."""
        bases, name = self._find(path)
        return any(base.tree.is_unchanged(name) for base in bases)

    def lines(self, path: str, text: str) -> set[int]:
        """The numbers of the changed lines, if the file at `path` holds `text`."""
        bases, name = self._find(path)
        lines = lines_of(text)
        return set(lines).intersection(*(base.changed_lines(name, lines) for base in bases))

    def _find(self, path: str) -> tuple[list[Base], str]:
        """A link stands for its target, unless that is outside the repository."""
        folder, name = os.path.split(path)
        if not (top := self._top(folder)):
            return [], name
        if not (real := Path(os.path.realpath(path))).is_relative_to(top):
            real = Path(os.path.realpath(folder), name)
        top = self._top(str(real.parent))
        return self._bases_of(top), real.relative_to(top).as_posix()

    def _bases_of(self, top: str) -> list[Base]:
        if top not in self._bases:
            self._bases[top] = self._inner_bases(top)
        return self._bases[top]

    def _inner_bases(self, top: str) -> list[Base]:
        """A submodule starts from the commit that the outer repository had recorded for it."""
        history = self._history(top)
        is_inner = any(Path(top).is_relative_to(known) for known in self._bases)
        outer = self._top(os.path.dirname(top)) if is_inner else ""
        for base in self._bases_of(outer) if outer else ():
            if commit := base.tree.submodules.get(Path(top).relative_to(outer).as_posix()):
                if not history.commit(commit):
                    raise SpragError(
                        f"The submodule {top} is missing the commit that it had at `{self.ref}`.",
                        f"Run `git fetch origin {commit}` there, or ignore it in .sprag.toml.",
                    )
                return self._at(history, [commit])
        try:
            return self._at(history, history.bases(self.ref))
        except NoBaseError:
            return []

    def _at(self, history: History, commits: list[str]) -> list[Base]:
        return [Base(history, commit, self._encodings) for commit in commits]

    def _history(self, top: str) -> History:
        return History(Git(self._program, top), self._cleanup)

    def _top(self, folder: str) -> str:
        if folder not in self._tops:
            self._tops[folder] = top_of(folder)
        return self._tops[folder]
