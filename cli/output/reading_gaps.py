"""Says what a command that counts could not read."""

from collections.abc import Mapping

from .render import count, short_path

_MOST_FILES = 5


def reading_gaps(unread: Mapping[str, str], damaged_lines: int) -> list[str]:
    """`unread` has each path with the reason."""
    named = list(unread.items())[:_MOST_FILES]
    said = [f"Cannot read {short_path(path)}: {why}." for path, why in named]
    if len(unread) > _MOST_FILES:
        said.append(f"--json lists {len(unread) - _MOST_FILES:,} more that cannot be read.")
    if damaged_lines:
        said.append(f"Skipped {count(damaged_lines, 'damaged line')}.")
    return said
