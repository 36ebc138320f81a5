"""What is known about the client, read from the TOML files beside this one."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


_CLIENT = read_data("client")

CLIENT_VERSION: str = _CLIENT["version"]
EVENTS: list[str] = _CLIENT["events"]
GUARD_EVENTS: list[str] = _CLIENT["guard_events"]
TOOL_EVENTS: list[str] = _CLIENT["tool_events"]
BLOCKING_EVENTS: dict[str, str] = _CLIENT["blocking_events"]
EVENTS_WITHOUT_MATCHER: list[str] = _CLIENT["events_without_matcher"]
EVENTS_WITHOUT_HTTP: list[str] = _CLIENT["events_without_http"]
EVENTS_WITH_ENV_FILE: list[str] = _CLIENT["events_with_env_file"]
FREE_FORM_KEYS: list[str] = _CLIENT["free_form_keys"]
TOOLS: list[str] = _CLIENT["tools"]
RETIRED_TOOLS: dict[str, str] = _CLIENT["retired_tools"]
MATCHER_VALUES: dict[str, list[str]] = _CLIENT["matcher_values"]
PHANTOM_VARIABLES = "|".join(_CLIENT["phantom_variables"])
PLUGIN_VARIABLES: list[str] = _CLIENT["plugin_variables"]


def respelled(name: str, known: Iterable[str]) -> str | None:
    """The known name that differs only in case and word separators, as in `session-start`."""
    wanted = _letters(name)
    return next((other for other in known if _letters(other) == wanted), None)


def _letters(name: str) -> str:
    return name.replace("-", "").replace("_", "").replace(" ", "").lower()


def closest(name: str, known: Iterable[str], cutoff: float = 0.8) -> str | None:
    import difflib

    by_lower = {other.lower(): other for other in known}
    close = difflib.get_close_matches(name[:80].lower(), by_lower, n=1, cutoff=cutoff)
    return respelled(name, by_lower.values()) or (by_lower[close[0]] if close else None)
