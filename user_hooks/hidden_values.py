"""Masks what a hook has printed. A hook can print any variable that it was given."""

import os
from collections.abc import Iterable
from typing import Any

from ..core.secrets import MASK, mask

_SHORTEST_SECRET = 8  # hiding a value such as "1" or "true" would garble the rest
_LONGEST_TEXT = 100_000
_CUT_MARGIN = 4000  # a secret that the cut has split in two would no longer look like one
_DEEPEST = 50


class Hider:
    """Hides `values`, the secrets in our own environment, and whatever looks like a secret."""

    def __init__(self, values: Iterable[str]) -> None:
        inherited = (value for name, value in os.environ.items() if _is_secret(name, value))
        long_enough = {value for value in (*values, *inherited) if len(value) >= _SHORTEST_SECRET}
        self._values = sorted(long_enough, key=len, reverse=True)

    def __call__(self, text: str) -> str:
        """Of a very long text, it gives only the start."""
        for value in self._values:
            text = text.replace(value, MASK)
        if len(text) <= _LONGEST_TEXT + _CUT_MARGIN:
            return mask(text)
        return mask(text[: _LONGEST_TEXT + _CUT_MARGIN])[:-_CUT_MARGIN] + " ..."

    def in_json(self, value: Any, depth: int = 0) -> Any:
        if depth > _DEEPEST:
            return "..."
        if isinstance(value, dict):
            return {
                key: MASK
                if isinstance(v, str) and _names_secret(key)
                else self.in_json(v, depth + 1)
                for key, v in value.items()
            }
        if isinstance(value, list):
            return [self.in_json(inner, depth + 1) for inner in value]
        return self(value) if isinstance(value, str) else value


def _is_secret(variable: str, value: str) -> bool:
    # PWD also names a password, but a shell sets it to the current folder.
    return _names_secret(variable) and not (variable.endswith("PWD") and os.path.isdir(value))


def _names_secret(name: str) -> bool:
    return mask(f"{name}=a1b2c3d4e5") == f"{name}={MASK}"
