"""Finds the exits and the filtered pipelines in shell code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from ...core.shell.launchers import program_name
from ...core.shell.parser import ShellTree
from .bounded_parse import parse_shell
from .outline import Exit, Outline, Pipe

if TYPE_CHECKING:
    from tree_sitter import Node

_MOST_EXITS = 200
_MOST_PLACES = 1500  # bars, and the word "exit" anywhere
_DEEPEST = 30  # levels around a place
_MOST_BEFORE = 12  # statements before an exit
_PRINTERS = ("echo", "printf", "cat")
# These succeed whatever they are given.
_FILTERS = {"cat", "column", "cut", "head", "logger", "sed", "sort", "tail", "tee", "tr", "uniq"}
_TO_STDERR = re.compile(r">&\s*2|/dev/stderr")
_SILENT = ("variable_assignment", "declaration_command", "comment", "test_command")
_BRANCHES = ("if_statement", "elif_clause", "else_clause", "case_item")
_SCOPES = (*_BRANCHES, "program", "compound_statement", "subshell", "do_group")
_MOVE_OUTPUT = ("redirected_statement", "function_definition", "command_substitution")
_PLACE = re.compile(rb"\bexit\b|(?<!\|)\|(?!\|)")


def shell_outline(source: str) -> Outline | None:
    """None if the code does not parse, or has too many exits to look at."""
    places = list(_PLACE.finditer(source.encode(errors="replace")))
    tree = parse_shell(source) if 0 < len(places) <= _MOST_PLACES else None
    if tree is None or tree.root.has_error:
        return None if places else Outline()
    reader, outline = _Reader(tree, source), Outline()
    for place in places:
        node = tree.root.descendant_for_byte_range(*place.span())
        parent = node and node.parent
        if parent and parent.type == "command_name" and parent.parent and place[0] == b"exit":
            outline.exits.append(reader.exit(parent.parent))
        elif parent and parent.type == "pipeline" and node and (pipe := reader.pipe(node, parent)):
            outline.pipes.append(pipe)
        if len(outline.exits) > _MOST_EXITS:
            return None
    return outline


class _Reader:
    def __init__(self, tree: ShellTree, source: str) -> None:
        self._tree = tree
        self._text = tree.text
        self._keeps_codes = re.search("(?i)pipefail|pipestatus", source) is not None
        self._moves_stdout = re.search(r"\bexec +[12]?>", source) is not None

    def exit(self, command: Node) -> Exit:
        words = self._tree.words(command, "argument")
        written = words[0].strip("\"'") if words else ""
        code = int(written) if re.fullmatch("[0-9]{1,3}", written) else None
        before = list(islice(_before(command), _MOST_BEFORE))
        prints = [self._text(node) for node in before if self._prints(node)]
        # A redirection around the block, or where a function is called, moves what it prints.
        around = {node.type for node in _ancestors(command)}
        is_enclosed = not around.isdisjoint(_MOVE_OUTPUT)
        is_plain = all(self._prints(node) or node.type in _SILENT for node in before)
        return Exit(
            code,
            _line(command),
            self._condition(command),
            stdout="\n".join(text for text in prints if not _TO_STDERR.search(text)),
            stderr="\n".join(text for text in prints if _TO_STDERR.search(text)),
            only_prints=is_plain and not (is_enclosed or self._moves_stdout),
            is_nested=not around.isdisjoint(("subshell", "command_substitution", "pipeline")),
        )

    def pipe(self, bar: Node, pipeline: Node) -> Pipe | None:
        last = pipeline.named_children[-1]
        name = self._program(last)
        if self._keeps_codes or bar.next_named_sibling != last or name not in _FILTERS:
            return None
        if all(self._program(node) in (*_PRINTERS, *_FILTERS) for node in pipeline.named_children):
            return None  # It only moves text.
        leads_to_block = self._leads_to_block(pipeline)
        if not (leads_to_block or _is_last(pipeline)):
            return None
        head = self._text(pipeline).removesuffix(self._text(last)).rstrip("|& \t\n\\")
        return Pipe(head, name, _line(bar), leads_to_block)

    def _leads_to_block(self, node: Node) -> bool:
        """As in `... || exit 2`, `if ! ...; then exit 2`, or a test of `$?` that follows."""
        is_negated = self._text(node).startswith("!")
        while node.parent and node.parent.type in ("redirected_statement", "negated_command"):
            is_negated |= node.parent.type == "negated_command"
            node = node.parent
        parent, following = node.parent, node.next_named_sibling
        if parent is None or following is None:
            return False
        if parent.type == "if_statement" and node.end_byte <= _body_start(parent):
            on_failure = self._text(parent).partition("else")[0 if is_negated else 2]
        elif node.next_sibling and node.next_sibling.type == "||":
            on_failure = self._text(following)
        else:
            on_failure = self._text(following) if "$?" in self._text(following)[:20] else ""
        return re.search(r"\bexit 2\b", on_failure) is not None

    def _condition(self, node: Node) -> str:
        """The nearest test that decides whether `node` runs."""
        for parent in _ancestors(node):
            if parent.type == "list" and parent.children[0] != node:
                left = parent.children[0]
                if not (left.type == "command" and self._prints(left)):
                    return f"{self._text(left)} {parent.children[1].type}"
            elif parent.type == "case_item":
                return "case " + self._text(parent).partition(")")[0]
            elif parent.type in ("if_statement", "elif_clause"):
                head = (child for child in parent.children if child.end_byte < _body_start(parent))
                return " ".join(map(self._text, head))
            node = parent
        return ""

    def _prints(self, node: Node) -> bool:
        """To stdout or stderr, and not to a file."""
        redirects = (child for child in node.children if child.type == "file_redirect")
        has_file = any(not _TO_STDERR.search(self._text(child)) for child in redirects)
        is_bare_cat = self._program(node) == "cat" and "<<" not in self._text(node)
        return self._program(node) in _PRINTERS and not has_file and not is_bare_cat

    def _program(self, node: Node) -> str:
        body = node.child_by_field_name("body") if node.type == "redirected_statement" else node
        if body and body.type == "list":  # The grammar gives `a && b >&2` one redirection.
            body = body.named_children[-1]
        name = body.child_by_field_name("name") if body and body.type == "command" else None
        return program_name(self._text(name)) if name else ""


def _ancestors(node: Node) -> Iterator[Node]:
    for _ in range(_DEEPEST):  # Each step costs as much as the tree is deep.
        if node.parent is None:
            return
        yield (node := node.parent)


def _before(node: Node) -> Iterator[Node]:
    """The statements that run just before `node`, in its own block, the nearest first."""
    for parent in _ancestors(node):
        if parent.type == "list" and parent.children[0] != node:
            left = parent.children[0]
            if parent.children[1].type == "&&":
                yield left.named_children[-1] if left.type == "list" else left
            return
        if parent.type in _SCOPES:
            start, earlier = _body_start(parent), node.prev_named_sibling
            while earlier and earlier.start_byte >= start:
                yield earlier
                earlier = earlier.prev_named_sibling
            return
        node = parent


def _body_start(block: Node) -> int:
    if block.type not in _BRANCHES:
        return 0
    return next((child.end_byte for child in block.children if child.type in ("then", ")")), 0)


def _is_last(node: Node) -> bool:
    """Whether its exit code becomes that of the whole code."""
    for parent in _ancestors(node):
        following = node.next_named_sibling
        while following and following.type == "comment":
            following = following.next_named_sibling
        is_over = following is None or following.type in ("else_clause", "elif_clause")
        is_passed_on = parent.type in (*_SCOPES, "list") and is_over
        if not is_passed_on and parent.type not in ("redirected_statement", "case_statement"):
            return False
        node = parent
    return True


def _line(node: Node) -> int:
    return node.start_point[0] + 1
