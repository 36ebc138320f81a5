"""The `sprag` and `bdw` programs. Calls from the client leave here before typer is imported.

typer is slow to import and exits 2 on a usage error, which the client takes as "refuse the prompt".
"""

from __future__ import annotations

import gc
import os
import sys

from .. import quick_imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

_STATUS_CALLS = (["status"], ["status", "--json"])
_STYLES = ("icon", "compact", "text")
_MANAGER_VERBS = ("list", "add", "remove", "disable", "enable", "test", "stats", "keep", "release")
_POINTER = "Nothing was done: only an agent runs `sprag hook`. Did you mean `sprag hooks{}`?"


def program() -> None:
    """`main` in a process of its own, where the frequent calls can take short cuts."""
    words = sys.argv[1:]
    if _as_hook_call(words) is not None:
        gc.disable()
        quick_imports.install()
        try:
            main()
        finally:
            os._exit(0)  # Python's own clean-up would only cost time.
    if words not in _STATUS_CALLS and words[1:2] != ["lint"]:
        return main()
    gc.set_threshold(50_000)  # Imports make many objects and little garbage.
    quick_imports.install()
    try:
        main()
    finally:
        gc.freeze()  # A last collection would only cost time.


def main() -> None:
    words = sys.argv[1:]
    hook_words = _as_hook_call(words)
    if hook_words is not None:
        if words[0] == "hook" and _is_mistyped(hook_words):
            # The arguments are not repeated: they may hold a secret.
            verb = f" {words[1]}" if words[1:] and words[1] in _MANAGER_VERBS else ""
            print(_POINTER.format(verb), file=sys.stderr, flush=True)
            return
        from ..hooks.dispatch import main as handle

        handle(hook_words)
        return
    from .error_handler import guarded

    # From the dictionary, 1 means "no such word", which a failure must not claim.
    guarded(lambda: _run(words), failure_code=2 if words[1:2] == ["word"] else 1)


def bdw() -> None:
    sys.argv[1:1] = ["bern", "word"]
    main()


def _run(words: list[str]) -> None:
    if words in _STATUS_CALLS:
        # Scripts and prompts poll this, and typer's argument parsing would double its cost.
        from .output.overview import show_overview

        show_overview(as_json="--json" in words)
    from .app import build

    build()(words, prog_name="sprag")


def _as_hook_call(words: list[str]) -> list[str] | None:
    """The arguments for `sprag.hooks`; none for a call to ignore; None for a person's command."""
    flags = words[: words.index("--")] if "--" in words else words
    if words[:1] == ["hook"]:
        return None if words[1:] in (["--help"], ["-h"]) else words[1:]
    if "--statusline" in flags:
        styles = [word for style in _STYLES if f"--{style}" in flags for word in ("--style", style)]
        return ["statusline", *styles]
    if any(flag.startswith("--hook") or flag == "--reply-hook" for flag in flags):
        return _as_npm_hook_call(words)
    if words == ["statusline", "chip"] or (words == ["statusline"] and not _is_terminal(sys.stdin)):
        return ["statusline"]
    return None


def _as_npm_hook_call(words: list[str]) -> list[str]:
    """The npm tool of the same name registered these, and they may now start this program."""
    from ..clients.claude.vocabulary import AFTER_REPLY, AFTER_TOOL

    events: dict[tuple[str, ...], str] = {
        ("korean", "--hook"): AFTER_TOOL,
        ("korean", "--reply-hook"): AFTER_REPLY,
    }
    event = events.get(tuple(words[:2]))
    return [event, "--with", "korean", "--only", "korean"] if event else []


def _is_mistyped(hook_words: list[str]) -> bool:
    """The client gives a hook no terminal, so it never sees the answer to this."""
    from ..clients.claude.adapter import CLAUDE

    if hook_words and (hook_words[0] in CLAUDE.events or hook_words[0] == "statusline"):
        return False
    return any(map(_is_terminal, (sys.__stdin__, sys.__stdout__, sys.__stderr__)))


def _is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False  # The client's calls are spared the import.
    from .output.console import is_terminal

    return is_terminal(stream)
