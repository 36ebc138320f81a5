"""Loads the compiled part of a library without its `__init__`, whose imports cost a hook dearly."""

from __future__ import annotations

import sys
from importlib.machinery import PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def extension(package: str, part: str) -> Any:
    """That part of `package`, or else the package itself, which has the same names."""
    name = f"{package}.{part}"
    if name in sys.modules:
        return sys.modules[name]
    found = PathFinder.find_spec(package)
    spec = found and PathFinder.find_spec(name, found.submodule_search_locations or [])
    if not spec or not spec.loader or not (module := spec.loader.create_module(spec)):
        return __import__(package)
    spec.loader.exec_module(module)
    sys.modules[name] = module
    return module
