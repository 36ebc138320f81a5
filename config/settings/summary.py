"""Says in a few words how one version of the settings differs from another. Names no values."""

from __future__ import annotations

from typing import Any

from ...core.secrets import mask

_NAMES_SHOWN = 4


def summarise(old: dict[str, Any], new: dict[str, Any]) -> str:
    names = {
        "removed": [key for key in old if key not in new],
        "added": [key for key in new if key not in old],
        "changed": [key for key in new if key in old and old[key] != new[key]],
    }
    parts = [f"{verb} {_listed(keys)}" for verb, keys in names.items() if keys]
    return "; ".join(parts) or "same settings"


def _listed(keys: list[str]) -> str:
    shown = ", ".join(mask(key)[:40] for key in keys[:_NAMES_SHOWN])
    return f"{shown} and {len(keys) - _NAMES_SHOWN} more" if keys[_NAMES_SHOWN:] else shown
