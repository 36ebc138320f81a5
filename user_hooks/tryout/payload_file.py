"""Reads the event that a user gives, in the forms that people save one."""

import json
import re
from typing import Any, NoReturn

from ...audit import json_comments
from ...config.settings.syntax import explain, position
from ...core.text_files import MB
from ...errors import SpragError
from ..given_text import read_given

_LIMIT = 16 * MB
_REMEDY = "Give one JSON object. `sprag hooks test ID --dry-run` shows a sample."
_FENCE = re.compile(r"(?m)^[ \t]*(?:```|~~~).*")
_SPACE = re.compile(r"\s*")


def read_payload(path: str, event: str) -> dict[str, Any]:
    """From a log of several events, it takes the last one that is an `event`."""
    text, name = read_given(path, _LIMIT)
    values = _values(json_comments.blanked(_FENCE.sub("", text)), name)
    if not values:
        raise SpragError(f"{name} is empty.", _REMEDY)
    if not all(isinstance(value, dict) for value in values):
        raise SpragError(f"{name} contains JSON, but not an object.", _REMEDY)
    fitting = [value for value in values if value.get("hook_event_name") == event]
    return dict((fitting or values)[-1])


def _values(text: str, name: str) -> list[Any]:
    decoder, values, at = json.JSONDecoder(parse_constant=refuse_constant), [], 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        offset, problem = explain(error)
        line, column = position(text, offset)
        raise SpragError(f"{name}, line {line}, column {column}: {problem}.", _REMEDY) from None
    except ValueError as error:
        raise SpragError(f"{name} is not valid JSON: {error}.", _REMEDY) from None
    except RecursionError:
        raise SpragError(f"{name} is nested too deeply.", _REMEDY) from None
    return values


def refuse_constant(word: str) -> NoReturn:
    """Python reads NaN and Infinity. The client does not."""
    raise ValueError(f"{word} is not a JSON value")
