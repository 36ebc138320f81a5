"""What is known about the client, read from the TOML files beside this one."""

import difflib
import tomllib
from collections.abc import Iterable
from pathlib import Path
from types import SimpleNamespace
from typing import Any


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


CLIENT = SimpleNamespace(**read_data("client"))  # client.toml explains each key
EVENTS: list[str] = CLIENT.events
TOOLS: list[str] = CLIENT.tools


def respelled(name: str, known: Iterable[str]) -> str | None:
    """The known name that differs only in case and word separators, as in `session-start`."""
    wanted = _letters(name)
    return next((other for other in known if _letters(other) == wanted), None)


def _letters(name: str) -> str:
    return name.replace("-", "").replace("_", "").replace(" ", "").lower()


def closest(name: str, known: Iterable[str], cutoff: float = 0.8) -> str | None:
    by_lower = {other.lower(): other for other in known}
    close = difflib.get_close_matches(name[:80].lower(), by_lower, n=1, cutoff=cutoff)
    return respelled(name, by_lower.values()) or (by_lower[close[0]] if close else None)
