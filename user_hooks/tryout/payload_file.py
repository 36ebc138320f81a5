"""Reads the event that a user gives, in the forms that people save one."""

import json
import re
import sys
from typing import Any, NoReturn

from ...audit import json_comments
from ...core.text_files import MB, too_large, unreadable
from ...errors import SpragError
from ...prose.decoding import decode, plain_lines

STDIN = "-"
_LIMIT = 16 * MB
_REMEDY = "Give one JSON object. `sprag hooks test ID --dry-run` shows a sample."
_FENCE = re.compile(r"(?m)^[ \t]*(?:```|~~~).*")
_SPACE = re.compile(r"\s*")


def read_payload(path: str, event: str) -> dict[str, Any]:
    """From a log of several events, it takes the last one that is an `event`."""
    name = "Standard input" if path == STDIN else path
    raw = _read(path)
    if len(raw) > _LIMIT:
        raise too_large(name, _LIMIT)
    if not (decoded := decode(raw)):
        raise SpragError(f"{name} is not text in a known encoding.", "Save it as UTF-8.")
    values = _values(json_comments.blanked(_FENCE.sub("", plain_lines(decoded.text))), name)
    if not values:
        raise SpragError(f"{name} is empty.", _REMEDY)
    if not all(isinstance(value, dict) for value in values):
        raise SpragError(f"{name} holds JSON, but not an object.", _REMEDY)
    fitting = [value for value in values if value.get("hook_event_name") == event]
    return dict((fitting or values)[-1])


def _read(path: str) -> bytes:
    """A path may name a pipe, as `<(jq ...)` does."""
    if path == STDIN:
        return sys.stdin.buffer.read(_LIMIT + 1) if sys.stdin else b""
    try:
        with open(path, "rb") as file:
            return file.read(_LIMIT + 1)
    except OSError as error:
        if path.lstrip().startswith("{"):
            remedy = "Save the JSON in a file, or pipe it in with `--payload -`."
            raise SpragError("--payload takes the name of a file.", remedy) from None
        raise unreadable(path, error) from None


def _values(text: str, name: str) -> list[Any]:
    decoder, values, at = json.JSONDecoder(parse_constant=refuse_constant), [], 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            values.append(value)
    except ValueError as error:
        raise SpragError(f"{name} is not valid JSON: {error}.", _REMEDY) from None
    except RecursionError:
        raise SpragError(f"{name} is nested too deeply.", _REMEDY) from None
    return values


def refuse_constant(word: str) -> NoReturn:
    """Python reads NaN and Infinity. The client does not."""
    raise ValueError(f"{word} is not a JSON value")
