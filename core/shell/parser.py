"""Parses a shell command with tree-sitter-bash."""

from __future__ import annotations

import sys
from importlib.machinery import PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tree_sitter import Node

# The grammar never finds the end of a heredoc whose delimiter is not ASCII.
_AS_ASCII = bytes(range(128)) + b"x" * 128


def parse(source: bytes) -> Node:
    """The syntax tree. Take a node's text from `source`, by its offsets."""
    core = _extension("tree_sitter")
    parser = core.Parser(core.Language(_extension("tree_sitter_bash").language()))
    root: Node = parser.parse(source.translate(_AS_ASCII)).root_node
    return root


def _extension(package: str) -> Any:
    """The compiled part of `package`, or else the package itself, which has the same names.

    The two `__init__` files import typing and importlib.resources, at twice the cost of a hook.
    """
    name = f"{package}._binding"
    if name in sys.modules:
        return sys.modules[name]
    found = PathFinder.find_spec(package)
    spec = found and PathFinder.find_spec(name, found.submodule_search_locations or [])
    if not spec or not spec.loader or not (module := spec.loader.create_module(spec)):
        return __import__(package)
    spec.loader.exec_module(module)
    sys.modules[name] = module
    return module
