"""Finds the way around in the syntax tree of shell code."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...core.shell.launchers import program_name
from ...core.shell.parser import ShellTree

if TYPE_CHECKING:
    from tree_sitter import Node

PRINTERS = ("echo", "printf", "cat")
BRANCHES = ("if_statement", "elif_clause", "else_clause", "case_item")
SCOPES = (*BRANCHES, "program", "compound_statement", "subshell", "do_group")
_DEEPEST = 30  # levels around a node


def ancestors(node: Node) -> Iterator[Node]:
    for _ in range(_DEEPEST):  # Each step costs as much as the tree is deep.
        if node.parent is None:
            return
        yield (node := node.parent)


def descendants(node: Node) -> Iterator[Node]:
    """`node` and the named nodes below it, in the order of the text."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.named_children)


def statements(block: Node) -> list[Node]:
    return [child for child in block.named_children if child.type != "comment"]


def next_statement(node: Node) -> Node | None:
    """In the same block and branch."""
    following = node.next_named_sibling
    while following and following.type == "comment":
        following = following.next_named_sibling
    return None if following and following.type in ("else_clause", "elif_clause") else following


def body_start(block: Node) -> int:
    """Where a branch's test or pattern ends."""
    if block.type not in BRANCHES:
        return block.start_byte
    ends = (child.end_byte for child in block.children if child.type in ("then", ")"))
    return next(ends, block.start_byte)


def program_of(tree: ShellTree, node: Node) -> str:
    """Empty for anything but a simple command."""
    body = node.child_by_field_name("body") if node.type == "redirected_statement" else node
    if body and body.type == "list":  # The grammar gives `a && b >&2` one redirection.
        body = body.named_children[-1]
    name = body.child_by_field_name("name") if body and body.type == "command" else None
    return program_name(tree.text(name)) if name else ""


def function_around(tree: ShellTree, node: Node) -> str:
    """Empty outside any function."""
    functions = (parent for parent in ancestors(node) if parent.type == "function_definition")
    return next((program_name(tree.text(each.named_children[0])) for each in functions), "")


def line_of(node: Node) -> int:
    return node.start_point[0] + 1
