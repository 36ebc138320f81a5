"""Path patterns in the notation of .gitignore."""

import re
import warnings
from collections.abc import Iterable

from pathspec import GitIgnoreSpec


def ignore_spec(lines: Iterable[str]) -> GitIgnoreSpec:
    """As in git, a malformed pattern matches nothing."""
    with warnings.catch_warnings():
        # `re` remarks on classes such as [[:digit:]].
        warnings.simplefilter("ignore", FutureWarning)
        return GitIgnoreSpec.from_lines(filter(_is_well_formed, lines))


def _is_well_formed(line: str) -> bool:
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True
