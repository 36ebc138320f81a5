"""Finds the exits and the filtered pipelines in shell code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from ...core.shell.parser import ShellTree
from .bounded_parse import parse_shell
from .outline import Exit, Outline, Pipe, called_from
from .shell_causes import ShellCauses
from .shell_nodes import (
    PRINTERS,
    SCOPES,
    ancestors,
    body_start,
    descendants,
    function_around,
    line_of,
    next_statement,
    program_of,
)
from .shell_subshells import is_dropped

if TYPE_CHECKING:
    from tree_sitter import Node

_MOST_EXITS = 200
_MOST_PLACES = 1500  # bars, and the word "exit" anywhere
_MOST_BEFORE = 12  # statements before an exit
# These succeed whatever they are given.
_FILTERS = {"cat", "column", "cut", "head", "logger", "sed", "sort", "tail", "tee", "tr", "uniq"}
_TO_STDERR = re.compile(r">&\s*2|/dev/stderr")
_SILENT = ("variable_assignment", "declaration_command", "comment", "test_command")
_MOVE_OUTPUT = ("redirected_statement", "function_definition", "command_substitution")
_SUBSHELLS = ("subshell", "command_substitution", "pipeline")
_PLACE = re.compile(rb"\bexit\b|(?<!\|)\|(?!\|)")


def shell_outline(source: str, input_in_arguments: bool = False) -> Outline | None:
    """None if the code does not parse, or has too many exits to look at."""
    places = list(_PLACE.finditer(source.encode(errors="replace")))
    if not places and "#" not in source:
        return Outline(source)  # Most commands only start a script.
    tree = parse_shell(source) if len(places) <= _MOST_PLACES else None
    if tree is None or tree.root.has_error:
        return None if places else Outline(source)
    outline = Outline(_without_comments(tree, source))
    try:
        reader = _Reader(tree, outline.text, input_in_arguments)
        for place in places:
            node = tree.root.descendant_for_byte_range(*place.span())
            parent = node and node.parent
            if parent and parent.type == "command_name" and parent.parent and place[0] == b"exit":
                outline.exits += reader.exits(parent.parent)
            elif (
                parent
                and parent.type == "pipeline"
                and node
                and (pipe := reader.pipe(node, parent))
            ):
                outline.pipes.append(pipe)
            if len(outline.exits) > _MOST_EXITS:
                return None
    except RecursionError:
        return None
    return outline


def _without_comments(tree: ShellTree, source: str) -> str:
    code = bytearray(source.encode(errors="replace"))
    for node in descendants(tree.root):
        if node.type == "comment":
            code[node.start_byte : node.end_byte] = b" " * (node.end_byte - node.start_byte)
    return code.decode(errors="replace")


class _Reader:
    def __init__(self, tree: ShellTree, source: str, input_in_arguments: bool) -> None:
        self._tree, self._source = tree, source
        self._text = tree.text
        self._keeps_codes = re.search("(?i)pipefail|pipestatus", source) is not None
        self._moves_stdout = re.search(r"\bexec +[12]?>", source) is not None
        self._causes = ShellCauses(tree, input_in_arguments=input_in_arguments)
        self._calls = {
            name: [(function_around(tree, call), self._call(call)) for call in calls[:_MOST_EXITS]]
            for name, calls in self._causes.calls.items()
        }

    def exits(self, command: Node) -> list[Exit]:
        return called_from(self._exit(command), function_around(self._tree, command), self._calls)

    def _call(self, command: Node) -> Exit:
        return self._place(command)._replace(stdout=" ".join(self._tree.words(command, "argument")))

    def _place(self, command: Node) -> Exit:
        return Exit(
            None,
            line_of(command),
            self._causes.cause(command),
            is_nested=any(node.type in _SUBSHELLS for node in ancestors(command)),
            is_dropped=is_dropped(self._tree, command),
        )

    def _code(self, command: Node) -> int | None:
        """Also that of a variable which is set just once, at the top."""
        written = "".join(self._tree.words(command, "argument")[:1]).strip("\"'")
        if variable := re.fullmatch(r"\$\{?([A-Za-z_]\w*)\}?", written):
            is_constant = len(re.findall(rf"(?<![\w${{]){variable[1]}\b", self._source)) == 1
            value = re.search(rf"(?m)^(?:readonly )?{variable[1]}=(\d+) *(;|$)", self._source)
            written = value[1] if value and is_constant else ""
        return int(written) if re.fullmatch("[0-9]{1,3}", written) else None

    def _exit(self, command: Node) -> Exit:
        before = list(islice(_before(command), _MOST_BEFORE))
        prints = [self._text(node) for node in before if self._prints(node)]
        # A redirection around the block, or where a function is called, moves what it prints.
        around = {node.type for node in ancestors(command)}
        is_enclosed = not around.isdisjoint(_MOVE_OUTPUT)
        is_plain = all(self._prints(node) or node.type in _SILENT for node in before)
        return self._place(command)._replace(
            code=self._code(command),
            stdout="\n".join(text for text in prints if not _TO_STDERR.search(text)),
            stderr="\n".join(text for text in prints if _TO_STDERR.search(text)),
            only_prints=is_plain and not (is_enclosed or self._moves_stdout),
        )

    def pipe(self, bar: Node, pipeline: Node) -> Pipe | None:
        last = pipeline.named_children[-1]
        name = program_of(self._tree, last)
        if self._keeps_codes or bar.next_named_sibling != last or name not in _FILTERS:
            return None
        if all(
            program_of(self._tree, node) in (*PRINTERS, *_FILTERS)
            for node in pipeline.named_children
        ):
            return None  # It only moves text.
        leads_to_block = self._leads_to_block(pipeline)
        if not (leads_to_block or _is_last(pipeline)):
            return None
        head = self._text(pipeline).removesuffix(self._text(last)).rstrip("|& \t\n\\")
        return Pipe(head, name, line_of(bar), leads_to_block)

    def _leads_to_block(self, node: Node) -> bool:
        """As in `... || exit 2`, `if ! ...; then exit 2`, or a test of `$?` that follows."""
        is_negated = self._text(node).startswith("!")
        while node.parent and node.parent.type in ("redirected_statement", "negated_command"):
            is_negated |= node.parent.type == "negated_command"
            node = node.parent
        parent, following = node.parent, node.next_named_sibling
        if parent is None or following is None:
            return False
        if parent.type == "if_statement" and node.end_byte <= body_start(parent):
            on_failure = self._text(parent).partition("else")[0 if is_negated else 2]
        elif node.next_sibling and node.next_sibling.type == "||":
            on_failure = self._text(following)
        else:
            on_failure = self._text(following) if "$?" in self._text(following)[:20] else ""
        return re.search(r"\bexit 2\b", on_failure) is not None

    def _prints(self, node: Node) -> bool:
        """To stdout or stderr, and not to a file."""
        redirects = (child for child in node.children if child.type == "file_redirect")
        has_file = any(not _TO_STDERR.search(self._text(child)) for child in redirects)
        is_bare_cat = program_of(self._tree, node) == "cat" and "<<" not in self._text(node)
        return program_of(self._tree, node) in PRINTERS and not has_file and not is_bare_cat


def _before(node: Node) -> Iterator[Node]:
    """The statements that run just before `node`, in its own block, the nearest first."""
    for parent in ancestors(node):
        if parent.type == "list" and parent.children[0] != node:
            left = parent.children[0]
            if parent.children[1].type == "&&":
                yield left.named_children[-1] if left.type == "list" else left
            return
        if parent.type in SCOPES:
            start, earlier = body_start(parent), node.prev_named_sibling
            while earlier and earlier.start_byte >= start:
                yield earlier
                earlier = earlier.prev_named_sibling
            return
        node = parent


def _is_last(node: Node) -> bool:
    """Whether its exit code becomes that of the whole code."""
    for parent in ancestors(node):
        is_passed_on = parent.type in (*SCOPES, "list") and next_statement(node) is None
        if not is_passed_on and parent.type not in ("redirected_statement", "case_statement"):
            return False
        node = parent
    return True
