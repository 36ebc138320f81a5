"""Reads the TOML files that people edit, with errors that name the file and the key."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeVar

from ..core.bounded_toml import parse_toml
from ..core.text_files import read_text
from ..errors import SpragError
from ..prose.decoding import plain_lines

T = TypeVar("T")
Number = TypeVar("Number", int, float)
_TYPE_NAMES = {
    str: "a string in quotes",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    list: "a list",
    dict: "a table",
}


def read_table(path: Path, version: int, *keys: str) -> Table:
    """A file of at most that version, which holds no other keys."""
    table = parse_table(read_text(path).text, path)
    table.check_version(version)
    table.allow_only("version", *keys)
    return table


def parse_table(text: str, path: Path) -> Table:
    return Table(parse_toml(plain_lines(text), str(path)), path)


class Table:
    """A TOML table whose getters check the type. A getter without a default requires its key."""

    def __init__(self, values: dict[str, Any], path: Path, prefix: str = "") -> None:
        self.values = values
        self.path = path
        self._prefix = prefix

    def error(self, key: str, problem: str, remedy: str = "Correct that key.") -> SpragError:
        return SpragError(f"{self.path}: `{self._prefix}{key}` {problem}.", remedy)

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        if key not in self.values:
            if default is None:
                raise self.error(key, "is missing", f"Add it, as {_TYPE_NAMES[kind]}.")
            return default
        value = self.values[key]
        if kind is float and type(value) is int and abs(value) < 1e308:  # or float() overflows
            value = float(value)
        if type(value) is not kind:
            raise self.error(key, f"must be {_TYPE_NAMES[kind]}")
        return value

    def between(self, key: str, low: Number, high: Number, default: Number | None = None) -> Number:
        """A number of the same type as the limits."""
        if not low <= (value := self.get(key, type(low), default)) <= high:
            raise self.error(key, f"must be between {low:.0f} and {high:.0f}")
        return value

    def choice(self, key: str, allowed: Collection[str], default: str | None = None) -> str:
        if not isinstance(self.values.get(key, ""), str):
            raise self.error(key, f"must be a string in quotes, one of {', '.join(allowed)}")
        value = self.get(key, str, default).strip().lower()
        if key in self.values and value not in allowed:
            raise self.error(key, f"must be one of {', '.join(allowed)}, not {value!r}")
        return value

    def strings(self, key: str) -> list[str]:
        """Wherever a file has `letters`, they may also stand in one string, as in "a-zäöü"."""
        if key == "letters" and isinstance(letters := self.values.get(key), str):
            return re.findall(r"\S-\S|\S", unicodedata.normalize("NFC", letters))
        values = self.get(key, list, [])
        if not all(isinstance(value, str) for value in values):
            raise self.error(key, "must be a list of strings")
        return values

    def table(self, key: str) -> Table:
        return Table(self.get(key, dict, {}), self.path, f"{self._prefix}{key}.")

    def tables(self, key: str) -> list[Table]:
        values = self.get(key, list, [])
        if not all(isinstance(value, dict) for value in values):
            raise self.error(key, "must be a list of tables")
        prefix = f"{self._prefix}{key}"
        return [Table(value, self.path, f"{prefix}[{n}].") for n, value in enumerate(values, 1)]

    def allow_only(self, *keys: str) -> None:
        """A misspelt key would otherwise be ignored without a word."""
        for key in self.values:
            if key not in keys:
                close = difflib.get_close_matches(key.lower(), keys, n=1)
                remedy = f"Did you mean `{close[0]}`?" if close else f"Use: {', '.join(keys)}."
                raise self.error(key, "is not a known key", remedy)

    def check_version(self, newest: int) -> None:
        if self.get("version", int, newest) > newest:
            raise self.error("version", "is newer than this sprag can read", "Upgrade sprag.")
