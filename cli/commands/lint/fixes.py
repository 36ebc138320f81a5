"""`--fix`: mends the findings that a run reports, and no others."""

from collections.abc import Callable

from ....prose.lint.fixing import apply_fixes
from ...output import render
from ...output.excerpt import split_lines
from .selection import Sifted

_PASSES = 5  # One fix can uncover another, or overlap it.


def fix_reported(found: Sifted, look: Callable[[str], Sifted], *, unsafe: bool) -> Sifted:
    """The fixed text, with the findings that `look` still has for it."""
    for _ in range(_PASSES):
        chosen = [finding for finding in found.shown if finding.is_fixable(unsafe=unsafe)]
        if (fixed := apply_fixes(found.text, chosen)) == found.text:
            break
        found = look(fixed)
    return found


def line_diff(before: str, after: str, name: str) -> str:
    """A fix stays within its line, so there is nothing to search for, which difflib does slowly."""
    lines = [f"{sign} {render.one_line(name)}" for sign in ("---", "+++")]
    for number, (old, new) in enumerate(
        zip(split_lines(before), split_lines(after), strict=False), 1
    ):
        lines += [f"@@ -{number} +{number} @@", f"-{old}", f"+{new}"] if old != new else []
    return "".join(f"{line}\n" for line in lines)
