"""Changes one key of a TOML text, and keeps its comments, order and line ends."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..errors import SpragError
from .toml_file import parse_table

Mapping = MutableMapping[str, Any]


def set_key(text: str, keys: tuple[str, ...], value: object, path: Path) -> str:
    """None removes the key."""
    intended = parse_table(text, path).values
    _set(intended, keys, value, dict)
    if intended == parse_table(text, path).values:
        return text
    import tomlkit

    line_end = next((end for end in ("\r\n", "\r") if end in text), "\n")
    # Among dotted keys, a new table's header would capture the lines below it.
    for new_table in (dict, tomlkit.inline_table):
        with suppress(SpragError, ValueError):
            document = tomlkit.parse(text.replace(line_end, "\n"))
            _set(document, keys, value, new_table)
            result = tomlkit.dumps(document)
            if parse_table(result, path).values == intended:
                return result.replace("\n", line_end)
    raise SpragError(
        f"Cannot set `{'.'.join(keys)}` in {path} without changing its other keys.",
        "Write its tables with [headers] instead of dotted keys, then run the command again.",
    )


def _set(table: Mapping, keys: tuple[str, ...], value: object, new: Callable[[], Mapping]) -> None:
    key, *inner_keys = keys
    if key in table and inner_keys:
        _set(table[key], keys[1:], value, new)
    elif value is None:
        table.pop(key, None)
    else:
        for inner in reversed(inner_keys):
            wrapper = new()
            wrapper[inner] = value
            value = wrapper
        table[key] = value
