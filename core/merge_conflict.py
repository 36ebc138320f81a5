"""Finds the marks of a merge conflict, so that a message can name them as the cause."""

REMEDY = "Keep one side, and delete the lines that start with <<<<<<<, ======= and >>>>>>>."


def conflict_line(text: str) -> int | None:
    """The line on which git's first conflict starts, counted from 1."""
    start = f"\n{text}".find("\n<<<<<<< ")
    if start < 0 or "\n>>>>>>> " not in text[start:]:
        return None
    return text.count("\n", 0, start) + 1
