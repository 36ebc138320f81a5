"""`--commit-message`: lints only what the author wrote in the file that git gives a hook."""

import os
import re
import subprocess
from collections.abc import Callable
from contextlib import suppress

from ....prose.finding import Finding
from .git_calls import Git, find_git, top_of

# The message is read as a plain text in the current folder. In a worktree, its file is elsewhere.
READ_AS = "COMMIT_EDITMSG.txt"

_SCISSORS = re.compile(rb"^\S+ -{24} >8 -{24}\r?$", re.MULTILINE)
_AUTO_MARKS = "#;@!$%^&|:"  # those that git chooses from
_WRITTEN_BY_GIT = re.compile(
    r"fixup! |Squashed commit of |Merge pull request #"
    r"|Merge (?:(?:remote-tracking )?branch(?:es)?|tags?|commits?) '"
)
_QUOTES_A_SUBJECT = re.compile(r'(?:Revert|Reapply) "|(?:squash|amend)! ')
_TRAILER = re.compile(r"[A-Za-z][A-Za-z0-9-]*: ")
_CREDIT = re.compile(r"[A-Za-z-]+-[Bb]y: ")
_HEADING = "# "


def above_scissors(raw: bytes) -> bytes:
    """Below them is the diff of `git commit -v`, which may be in any encoding."""
    return raw[: found.start()] if (found := _SCISSORS.search(raw)) else raw


def lint_message(text: str, name: str, lint: Callable[[str], list[Finding]]) -> list[Finding]:
    """`lint` reads a text as `READ_AS`. The findings have their places in `text`."""
    lines = re.split(r"(?<=\n)", text)
    mark = _comment_mark(text)
    for number, line in enumerate(lines):
        # `git commit -m` keeps a line that starts with the number of a ticket.
        if line.startswith(mark) and not re.match(r"#\d", line):
            lines[number] = _blank(line)
    written = [number for number, line in enumerate(lines) if line.strip()]
    if not written or _WRITTEN_BY_GIT.match(lines[subject := written[0]]):
        return []
    for number in _trailers(lines, subject, written[-1]):
        lines[number] = _blank(lines[number])
    if _QUOTES_A_SUBJECT.match(lines[subject]):
        lines[subject] = _blank(lines[subject])
    # Like a heading, a subject need not be a sentence.
    lines[subject] = _HEADING + lines[subject]
    found = lint("".join(lines))
    for finding in found:
        finding.path = name
        finding.start, finding.end = finding.start - len(_HEADING), finding.end - len(_HEADING)
        finding.column -= len(_HEADING) if finding.line == subject + 1 else 0
    return found


def _trailers(lines: list[str], subject: int, last: int) -> set[int]:
    """Credits anywhere, as a squash leaves them, and a last paragraph of other trailers.

    As for git, that paragraph holds nothing else, or it holds a credit.
    """
    credits = _fields(lines, range(subject + 1, last + 1), _CREDIT)
    gap = max((n for n in range(subject, last) if not lines[n].strip()), default=last)
    paragraph = range(gap + 1, last + 1)
    closing = _fields(lines, paragraph, _TRAILER)
    return credits | closing if len(closing) == len(paragraph) or credits & closing else credits


def _fields(lines: list[str], numbers: range, start: re.Pattern[str]) -> set[int]:
    """The lines with that start, and the indented ones that continue them."""
    found: set[int] = set()
    for number in numbers:
        line = lines[number]
        if start.match(line) or (number - 1 in found and line[0] in " \t" and line.strip()):
            found.add(number)
    return found


def _comment_mark(text: str) -> str:
    mark = "#"
    if (top := top_of(os.curdir)) and (program := find_git()):
        with suppress(subprocess.TimeoutExpired):
            done = Git(program, top).run("config", "--get-regexp", r"^core\.comment(char|string)$")
            for setting in os.fsdecode(done.stdout).splitlines():
                mark = setting.partition(" ")[2] or mark
    if mark != "auto":
        return mark
    last = text.rstrip().rpartition("\n")[2][:1]  # git's own comments end the file
    return last if last and last in _AUTO_MARKS else "#"


def _blank(line: str) -> str:
    return re.sub(r"[^\r\n]", " ", line)
