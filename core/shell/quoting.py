"""Writes a command line for the shell that an agent starts it in.

On Windows that is Git Bash or PowerShell, and which of them can change after the line is written.
"""

import os
import re
import shlex

_PLAIN = r"\w/:.+-"
APOSTROPHES = "'‘’‚‛"  # PowerShell ends a single-quoted string at any of these

IS_WINDOWS = os.name == "nt"


def command_line(words: list[str]) -> str:
    """On Windows, the program must be a bare name or an absolute path."""
    return windows_line(words) if IS_WINDOWS else shlex.join(words)


def windows_line(words: list[str]) -> str:
    # Git Bash eats backslashes.
    return " ".join(_word(word.replace("\\", "/")) for word in words)


def quoted_for_both(text: str) -> str:
    """Quotes that sh and PowerShell read alike, as long as a bare character comes first."""
    runs = re.findall(f"[{APOSTROPHES}]+|[^{APOSTROPHES}]+", text)
    return "".join(f'"{run}"' if run[0] in APOSTROPHES else f"'{run}'" for run in runs) or "''"


def _word(word: str) -> str:
    """To PowerShell, a word that opens with a quote is no command, and ends with that quote."""
    if re.match(f"[{_PLAIN}]", word):
        return re.sub(f"[^{_PLAIN}]+", lambda run: quoted_for_both(run[0]), word)
    return quoted_for_both(word)
