"""Tells a program's options from its operands."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_TAKE_A_VALUE = ("valued", "folder", "inline", "source", "split")


class Usage:
    """How a program is called. `operands` counts those that come before a wrapper's command.

    Each other argument is a role, and lists the options or words that have it. Flags need none.
    These take a value: `valued`, `folder` (the working folder), `inline` (code in place of a
    script), `source` (a shell command) and `split` (more arguments, in one word).
    `joined` and `in_place` (the operands are edited) take a value only from the same word.
    After `final`, no command or script follows. A `subcommand` must come first; `skipped` may.
    A shell runs its first operand after `command`, and its standard input after `stdin`.
    """

    def __init__(self, valued: str = "", *, operands: int = 0, **roles: str) -> None:
        roles["valued"] = valued
        self.roles = {word: role for role, words in roles.items() for word in words.split()}
        self.operands = operands
        self._is_shell = "command" in roles

    def read(self, words: list[str]) -> Iterator[tuple[str, str]]:
        """Each option's role and value, or "operand" and the word.

        `words` is in reverse order and is used up, so a caller that stops early has the rest.
        """
        signs = ("-", "+") if self._is_shell else ("-",)
        while words and (word := words.pop()) != "--":
            name, equals, value = word.partition("=")
            if not word.startswith(signs) or word in signs:
                yield self.roles.get(word, "operand"), word
            elif word.startswith("--") or (len(name) > 2 and name in self.roles):
                # Many programs accept the start of a long name.
                longer = (role for full, role in self.roles.items() if full.startswith(name))
                role = self.roles.get(name) or next(longer, "")
                yield role, _take(words) if role in _TAKE_A_VALUE and not equals else value
            else:
                yield from self._cluster(word, words)
        while words:
            yield "operand", words.pop()

    def _cluster(self, word: str, words: list[str]) -> Iterator[tuple[str, str]]:
        for end, letter in enumerate(word.partition("=")[0][1:], 2):
            role = self.roles.get(f"-{letter}", "")
            if role in _TAKE_A_VALUE and self._is_shell:  # `-oe pipefail` is `-o pipefail -e`.
                yield role, _take(words)
            elif role in (*_TAKE_A_VALUE, "joined", "in_place"):
                yield role, word[end:] or (_take(words) if role in _TAKE_A_VALUE else "")
                return
            else:
                yield role, ""


def _take(words: list[str]) -> str:
    return words.pop() if words else ""
