"""Tells whether an `exit` ends only a subshell whose exit code nothing looks at."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...core.shell.parser import ShellTree
from .shell_nodes import SCOPES, ancestors, body_start, next_statement, program_of, statements

if TYPE_CHECKING:
    from tree_sitter import Node

_READS_CODES = re.compile(r"\$\{?\?|\btrap |(?i:pipestatus)|lastpipe")
_STOPS_ON_FAILURE = re.compile(r"(?m)(\bset|\A#!).* -\w*e|errexit")
_PASS_CODE_ON = ("redirected_statement", "case_statement")


def is_dropped(tree: ShellTree, exit: Node) -> bool:
    subshells = (node for node in ancestors(exit) if node.type in ("subshell", "pipeline"))
    if (node := next(subshells, None)) is None:
        return False
    source, last = tree.text(tree.root), statements(tree.root)[-1]
    ends_well = last.start_byte <= node.start_byte or _succeeds(tree, last)
    if _READS_CODES.search(source) or not ends_well:
        return False
    for parent in ancestors(node):
        if parent.type == "list":
            if parent.children[0] == node and parent.children[1].type == "||":
                return _succeeds(tree, parent.children[-1])
        elif parent.type in SCOPES and node.start_byte >= body_start(parent):
            if next_statement(node):
                return _succeeds(tree, last) and not _STOPS_ON_FAILURE.search(source)
        elif parent.type not in _PASS_CODE_ON and node.type != "do_group":
            return False
        node = parent
    return False


def _succeeds(tree: ShellTree, node: Node) -> bool:
    is_plain = node.type != "list" and program_of(tree, node) in ("true", ":", "echo", "printf")
    return is_plain or tree.text(node).split() == ["exit", "0"]
