"""What `--fix --dry-run` prints."""

from ...output import render
from ...output.excerpt import split_lines


def line_diff(before: str, after: str, name: str) -> str:
    """A fix stays within its line, so there is nothing to search for, which difflib does slowly."""
    lines = [f"{sign} {render.one_line(name)}" for sign in ("---", "+++")]
    for number, (old, new) in enumerate(
        zip(split_lines(before), split_lines(after), strict=False), 1
    ):
        lines += [f"@@ -{number} +{number} @@", f"-{old}", f"+{new}"] if old != new else []
    return "".join(f"{line}\n" for line in lines)
