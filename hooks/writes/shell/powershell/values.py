"""The values that a path can be built from: strings, lists of them, and hash tables."""

from __future__ import annotations

from itertools import islice, product

from .....core.shell.expansion import UNKNOWN
from ..budget import Budget

# An array, or all that a loop variable goes through. A table's keys are in their own case.
Values = list["str | dict[str, Values]"]

MOST_VALUES = 200
_MAX_CHARACTERS = 100_000  # of a joined string, which can double with each assignment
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
