"""Compares a JSON value with the shapes in shapes.toml."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from ...config.settings.spans import KeyPath
from ..client_facts import read_data, respelled

_LARGEST_COUNT = 2**53 - 1
_WEB_ADDRESS = r"(?is)\s*https?:[/\\]*+([^/?#]*@)?([^\s/?#:@]+|\[.+\])(:\d*)?([/?#].*|\s*)"
_OTHER_ADDRESS = r"(?is)\s*(?!https?:)[a-z][a-z0-9+.-]*:.*"


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e308


def _is_url(value: Any) -> bool:
    patterns = (_WEB_ADDRESS, _OTHER_ADDRESS)
    return isinstance(value, str) and any(re.fullmatch(pattern, value) for pattern in patterns)


_KINDS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "any": ("anything", lambda v: True),
    "null": ("null", lambda v: v is None),
    "boolean": ("true or false", lambda v: isinstance(v, bool)),
    "string": ("a string", lambda v: isinstance(v, str)),
    "text": ("a string with some text", lambda v: isinstance(v, str) and v != ""),
    "url": ("a full URL", _is_url),
    "object": ("an object", lambda v: isinstance(v, dict)),
    "list": ("a list", lambda v: isinstance(v, list)),
    "strings": (
        "a list of strings",
        lambda v: isinstance(v, list) and all(isinstance(item, str) for item in v),
    ),
    "number": ("a number", _is_number),
    "positive": ("a number above 0", lambda v: _is_number(v) and v > 0),
    "count": (
        "a whole number above 0",
        lambda v: _is_number(v) and 0 < v <= _LARGEST_COUNT and v % 1 == 0,
    ),
    "share": ("a number from 0 to 1", lambda v: _is_number(v) and 0 <= v <= 1),
    "positive-share": ("a number above 0, up to 1", lambda v: _is_number(v) and 0 < v <= 1),
}


class Gap(Enum):
    WRONG = auto()
    MISSING = auto()
    NEW_CHOICE = auto()  # an unknown name, for a key whose list of names may have grown


class Mismatch(NamedTuple):
    where: KeyPath
    expected: str
    gap: Gap


@dataclass
class Shape:
    kinds: list[str] = field(default_factory=lambda: ["any"])
    is_required: bool = False
    members: dict[str, Shape] = field(default_factory=dict)

    def mismatches(self, value: Any, where: KeyPath = ()) -> Iterator[Mismatch]:
        if not any(_is_kind(value, kind) for kind in self.kinds):
            yield Mismatch(where, self._expected(), self._gap(value))
        elif "*" in self.members and isinstance(value, dict | list):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from self.members["*"].mismatches(item, (*where, key))
        elif isinstance(value, dict):
            for name, member in self.members.items():
                if name in value:
                    yield from member.mismatches(value[name], (*where, name))
                elif member.is_required:
                    yield Mismatch((*where, name), member._expected(), Gap.MISSING)

    def _gap(self, value: Any) -> Gap:
        choices = [kind[1:] for kind in self.kinds if kind[0] == "="]
        is_name = isinstance(value, str) and re.fullmatch(r"[a-z][\w-]*", value)
        is_new = len(choices) > 1 and is_name and not respelled(value, choices)
        return Gap.NEW_CHOICE if is_new else Gap.WRONG

    def _expected(self) -> str:
        names = [f'"{k[1:]}"' if k[0] == "=" else _KINDS[k][0] for k in self.kinds if k != "null"]
        return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _is_kind(value: Any, kind: str) -> bool:
    return bool(value == kind[1:]) if kind[0] == "=" else _KINDS[kind][1](value)


def _build(*tables: dict[str, list[str]]) -> Shape:
    root = Shape()
    for table in tables:
        for kinds, paths in table.items():
            for path in paths:
                shape = root
                for name in path.removesuffix("!").split("."):
                    shape = shape.members.setdefault(name, Shape())
                shape.kinds, shape.is_required = kinds.split(), path.endswith("!")
    return root


_DATA = read_data("shapes")
SETTINGS = _build(_DATA["settings"])
FORGIVEN = _build(_DATA["forgiven"])
GROUP = _build(_DATA["group"])
HANDLERS = {name: _build(_DATA["every_handler"], own) for name, own in _DATA["handlers"].items()}
