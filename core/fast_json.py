"""JSON for the hooks.

`import json` pulls in `re` and `enum`, and costs about as much as starting Python. The C scanner
behind it costs nothing, so the hooks call it directly and leave every odd case to `json`.
"""

from __future__ import annotations

from .held_files import HOOK_SECONDS, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _ScannerOptions:
    strict = True
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


def loads(text: str) -> Any:
    """Raises ValueError if `text` is not JSON."""
    text = text.strip(" \t\r\n\ufeff")
    try:
        from _json import make_scanner

        value, end = make_scanner(_ScannerOptions())(text, 0)  # type: ignore[arg-type]
        if end == len(text):
            return value
    except Exception:  # The scanner is private, and reports bad input in several ways.
        pass
    import json

    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError("JSON is nested too deeply") from None


def dumps(value: object) -> str:
    """Writes strings, numbers, booleans, lists and dictionaries. Non-ASCII text stays literal."""
    if isinstance(value, str):
        try:
            from _json import encode_basestring
        except ImportError:
            from json.encoder import encode_basestring
        return encode_basestring(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{dumps(key)}: {dumps(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(dumps, value)) + "]"
    if isinstance(value, bool):
        return "true" if value else "false"
    return "null" if value is None else repr(value)


def parse_object(text: str) -> dict[str, Any] | None:
    """None unless `text` is a JSON object."""
    try:
        value = loads(text) if text else None
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def read_object(path: str) -> dict[str, Any]:
    """The JSON object in one of our own files. Empty if it is missing or damaged."""
    try:
        return parse_object(read_bytes(path, HOOK_SECONDS).decode("utf-8", "surrogatepass")) or {}
    except (OSError, ValueError):
        return {}


def table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def string(value: object) -> str:
    return value if isinstance(value, str) else ""
