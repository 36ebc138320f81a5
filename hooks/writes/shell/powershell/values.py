"""The values that a path can be built from: strings, lists of them, and hash tables."""

from __future__ import annotations

import re
from itertools import islice, product

from .....core.shell.expansion import UNKNOWN
from ..budget import Budget

# An array, or all that a loop variable goes through. A table's keys are in their own case.
Values = list["str | dict[str, Values]"]

MOST_VALUES = 200
_MAX_CHARACTERS = 100_000  # of a joined string, which can double with each assignment
_LONGEST_PATH = 260
_MOST_PREFIXES = 16
_FORMAT_ITEM = re.compile(r"\{(\d{1,3})([,:][^{}]*)?\}")
_PATH_MEMBERS = ("fullname", "path", "providerpath", "pspath", "tostring", "trim")


def texts(values: Values) -> list[str]:
    return [value if isinstance(value, str) else UNKNOWN for value in values]


def joined(parts: list[Values], budget: Budget, separator: str = "") -> Values:
    """Each string that one value of each part can give."""
    choices = islice(product(*(texts(part) or [""] for part in parts)), MOST_VALUES)
    return [
        budget.spend(separator.join(choice) if sum(map(len, choice)) < _MAX_CHARACTERS else UNKNOWN)
        for choice in choices
    ]


def added(old: Values, new: Values, budget: Budget) -> Values:
    """After `+=`. A string cannot be told from a list of one, so both results are kept.

    Only what could be a path is joined, since a document may be built from hundreds of lines.
    """
    short = [
        [text for text in texts(side[:_MOST_PREFIXES]) if len(text) <= _LONGEST_PATH]
        for side in (old, new)
    ]
    return [*old, *new, *(joined([[*side] for side in short], budget) if all(short) else [])]


def formatted(templates: Values, arguments: list[Values], budget: Budget) -> Values:
    """The result of `-f`. An item with a format of its own, such as `{0:D2}`, is unknown."""
    found: Values = []
    for template in texts(templates)[:1]:
        parts: list[Values] = []
        end = 0
        for item in _FORMAT_ITEM.finditer(template):
            is_known = not item[2] and int(item[1]) < len(arguments)
            value: Values = arguments[int(item[1])] if is_known else [UNKNOWN]
            parts += [[budget.spend(template[end : item.start()])], value]
            end = item.end()
        found += joined([*parts, [template[end:]]], budget)
    return found


def replaced(values: Values, old: Values, new: Values, budget: Budget) -> Values:
    """The result of `.Replace()`, as far as it could be a path."""
    before, after = ("".join(texts(side)) for side in (old, new))
    if not before or UNKNOWN in before or len(after) > _LONGEST_PATH:
        return [UNKNOWN]
    return [
        budget.spend(text.replace(before, after) if len(text) <= _LONGEST_PATH else UNKNOWN)
        for text in texts(values)
    ]


def member(values: Values, name: str) -> Values:
    """A property, a method without arguments, or an entry of a table."""
    found: Values = []
    for value in values:
        if isinstance(value, str):  # which also stands for the file or folder of that name
            found.append(value if name.lower() in _PATH_MEMBERS else UNKNOWN)
        elif name.lower() == "keys":
            found += value
        elif name.lower() == "getenumerator":
            found += [{"key": [key], "name": [key], "value": one} for key, one in value.items()]
        else:
            found += next((one for key, one in value.items() if key.lower() == name.lower()), [])
        if len(found) > MOST_VALUES:
            break
    return found or [UNKNOWN]
