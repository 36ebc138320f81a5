"""Writes a command line for the shell that an agent starts it in."""

import os
import shlex


def command_line(words: list[str]) -> str:
    # Git Bash eats backslashes.
    return shlex.join(word.replace("\\", "/") if os.name == "nt" else word for word in words)
