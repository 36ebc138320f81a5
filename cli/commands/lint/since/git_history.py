"""Asks git which commit a REF leads back to, and what the files held there.

git never compares text for us. Its diff depends on the user's settings and on programs that the
repository names, and it takes UTF-16 for binary.
"""

import os
import subprocess
from contextlib import ExitStack
from functools import cached_property

from .....core.lint import MAX_BYTES
from .....errors import SpragError
from ..git_calls import TIMEOUT_SECONDS, Git

_SUBMODULE_MODE = "160000"
_GONE = ("D", "R")  # as diff-index and ls-files mark a deleted file
_DEEPEN = (
    "This is a shallow clone. Run `git fetch --unshallow` and fetch that branch, "
    "or set `fetch-depth: 0` for actions/checkout."
)


class NoBaseError(SpragError):
    """The REF means nothing in this repository."""


class History:
    """One repository. `cleanup` ends the process that reads old files."""

    def __init__(self, git: Git, cleanup: ExitStack) -> None:
        self.top = git.top
        self._git = git
        self._cleanup = cleanup
        self._is_shallow = self.ask("rev-parse", "--is-shallow-repository").strip() == "true"

    def bases(self, ref: str) -> list[str]:
        """The commits whose text is not the user's own work. None before the first commit."""
        head, merged, commit = map(self.commit, ("HEAD", "MERGE_HEAD", ref))
        if not commit:
            if ref in ("HEAD", "@"):
                return []
            usual = "Name one branch, tag or commit, such as origin/main. Try `git fetch` first."
            cause = f"git cannot find `{ref}` in {self.top}."
            raise NoBaseError(cause, f"Check the name. {_DEEPEN}" if self._is_shallow else usual)
        if not head or commit == head:
            return [commit, merged] if merged else [commit]
        heads = [head, merged] if merged else [head]
        if base := self.ask("merge-base", commit, *heads, may_be_empty=True).strip():
            return [base]
        usual = "Name a branch or a commit that this branch started from."
        cause = f"`{ref}` and HEAD have no commit in common in {self.top}."
        raise NoBaseError(cause, _DEEPEN if self._is_shallow else usual)

    def commit(self, ref: str) -> str:
        """Its full id, or ""."""
        done = self._run("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")
        found = done.stdout.decode().strip()
        return found if not done.returncode and found.isalnum() else ""

    def ask(self, *words: str, may_be_empty: bool = False) -> str:
        """For a command whose answer `may_be_empty`, exit code 1 is no failure."""
        done = self._run(*words)
        if done.returncode not in (0, int(may_be_empty)):
            reason = os.fsdecode(done.stderr).strip().partition("\n")[0].rstrip(".")
            raise SpragError(
                f"git cannot read the history of {self.top}: {reason}.",
                "Run `git status` there to see more, or leave out --since.",
            )
        return os.fsdecode(done.stdout)

    def read(self, blob: str, name: str) -> bytes:
        """Nothing if it is too large to lint."""
        questions, answers = self._reader.stdin, self._reader.stdout
        assert questions and answers
        header: list[bytes] = []
        if self._reader.poll() is None:
            questions.write(f"{blob}\n".encode())
            questions.flush()
            if not (header := answers.readline().split()):
                self._reader.wait()  # so that the next question does not meet a broken pipe
        if len(header) != 3:
            raise SpragError(
                f"This clone does not have the earlier text of {name}.",
                "In a partial clone, run `git diff REF` once with the same REF. That downloads it.",
            )
        if (size := int(header[2])) <= MAX_BYTES:
            return answers.read(size + 1)[:-1]
        for left in range(size + 1, 0, -MAX_BYTES):
            answers.read(min(left, MAX_BYTES))
        return b""

    @cached_property
    def without_filters(self) -> list[str]:
        """Options for git, which runs a filter on a file whose time leaves it in doubt."""
        listed = self.ask("config", "-z", "--name-only", "--list").split("\0")
        filters = sorted({key.rpartition(".")[0] for key in listed if key.startswith("filter.")})
        if odd := [name for name in filters if "=" in name]:
            raise SpragError(
                f"sprag cannot switch off `{odd[0]}` in the git config of {self.top}.",
                "Give that filter a name without `=`, or leave out --since.",
            )
        settings = ("clean=", "process=", "required=false")
        return [word for name in filters for one in settings for word in ("-c", f"{name}.{one}")]

    @cached_property
    def _reader(self) -> subprocess.Popen[bytes]:
        return self._cleanup.enter_context(self._git.start("cat-file", "--batch"))

    def _run(self, *words: str) -> subprocess.CompletedProcess[bytes]:
        try:
            return self._git.run(*words)
        except subprocess.TimeoutExpired:
            raise SpragError(
                f"git gave no answer in {TIMEOUT_SECONDS} seconds in {self.top}.",
                "Check that `git status` works there, or leave out --since.",
            ) from None


class Tree:
    """The files of one commit, by their names from the root, and which differ from it now."""

    def __init__(self, history: History, commit: str) -> None:
        self.blobs: dict[str, str] = {}
        self.submodules: dict[str, str] = {}
        for entry in history.ask("ls-tree", "-r", "-z", commit).split("\0")[:-1]:
            facts, _, name = entry.partition("\t")
            mode, _, content = facts.split()
            (self.submodules if mode == _SUBMODULE_MODE else self.blobs)[name] = content
        # Of git's ways to compare, these two neither write the index nor go by a file's time alone.
        options = ("--cached", "-z", "--name-status", "--no-renames", "--ignore-submodules=all")
        staged = history.ask(*history.without_filters, "diff-index", *options, commit, "--")
        unstaged = history.ask(*history.without_filters, "ls-files", "-z", "-t", "-m", "-d")
        fields = staged.split("\0")
        changes = [*zip(fields[::2], fields[1::2], strict=False)]
        changes += [(entry[0], entry[2:]) for entry in unstaged.split("\0")[:-1]]
        self._changed = {name for _, name in changes}
        self.deleted = sorted(self.blobs.keys() & {name for how, name in changes if how in _GONE})

    def is_unchanged(self, name: str) -> bool:
        return name in self.blobs and name not in self._changed
