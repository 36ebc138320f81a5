"""Follows a hook's input through shell code, to tell which tests are about it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...core.shell.parser import ShellTree
from .shell_nodes import ancestors, descendants, function_around, program_of, statements

if TYPE_CHECKING:
    from tree_sitter import Node

_SEARCHERS = ("grep", "egrep", "fgrep", "rg")
# How many operands each takes before a file. With no file, it reads standard input.
_READERS = {
    **dict.fromkeys(("cat", "head", "tail", "cut", "sort", "wc"), 0),
    **dict.fromkeys((*_SEARCHERS, "jq", "sed", "awk", "python", "node"), 1),
    "tr": 2,
}
# What these print is made of what they are given. The answer of `curl` or `git` is not.
_TEXT_TOOLS = {*_READERS, "echo", "printf", "basename", "dirname", "realpath", "readlink"}
_ASKS_FOR_PRESENCE = re.compile(r"(\[+|test)? *(! +)?-[defLrswxz] ")
_EXPRESSIONS = ("test_command", "binary_expression", "unary_expression")
_NOTHING_TO_TEST = ("echo", "printf", "true", ":")


class ShellInput:
    def __init__(self, tree: ShellTree, *, in_arguments: bool) -> None:
        self._tree = tree
        # Variables by name, and the arguments of a function as `NAME()`.
        self.holders: set[str] = {"()"} if in_arguments else set()
        self.functions: dict[str, Node] = {}

    def note(self, node: Node) -> None:
        """Takes down where an assignment, a loop or a command puts the input."""
        if node.type in ("variable_assignment", "for_statement"):
            if any(map(self.is_in, node.children_by_field_name("value"))):
                self.holders.add(self._tree.text(node.named_children[0]))
        elif (name := program_of(self._tree, node)) in self.functions:
            if self._is_given(node):
                self.holders.add(f"{name}()")
        elif name == "read" and self._is_fed(node):
            self.holders.update(self._tree.words(node, "argument"))

    def is_in(self, node: Node) -> bool:
        """Whether a word's value, or what a command prints, comes from the input."""
        if node.type in ("variable_name", "special_variable_name"):
            name = self._tree.text(node)
            is_argument = name in ("@", "*") or (name.isdigit() and name != "0")
            return (
                f"{function_around(self._tree, node)}()" if is_argument else name
            ) in self.holders
        if node.type == "pipeline":
            return self.is_in(statements(node)[-1])
        if node.type == "command":
            name = program_of(self._tree, node)
            if name not in _TEXT_TOOLS:
                return False
            return self._is_given(node) or (self._has_no_file(node, name) and self._is_fed(node))
        if node.type == "file_redirect":
            return self._tree.text(node).replace(" ", "") == "</dev/stdin"
        return any(map(self.is_in, node.named_children))

    def is_tested_by(self, node: Node) -> bool:
        """A command that merely uses the input, to log or send it, can fail for other reasons."""
        tests = [part for part in self._parts(node) if not self._always_succeeds(part)]
        return (
            bool(tests)
            and all(map(self._is_a_test, tests))
            and all(map(self._looks_at_input, tests))
        )

    def _parts(self, node: Node) -> list[Node]:
        """The commands whose exit codes decide that of `node`."""
        if node.type == "redirected_statement":
            return self._parts(node.named_children[0])
        if node.type == "pipeline":
            return self._parts(statements(node)[-1])
        if node.type in ("list", "negated_command", "subshell"):
            return [part for child in statements(node) for part in self._parts(child)]
        inner = (
            node.named_children[0] if node.type == "test_command" and node.named_children else node
        )
        operator = inner.child_by_field_name("operator")
        if inner.type == "binary_expression" and operator and operator.type in ("&&", "||"):
            return [part for child in statements(inner) for part in self._parts(child)]
        return [node]

    def _always_succeeds(self, node: Node) -> bool:
        return program_of(self._tree, node) in _NOTHING_TO_TEST

    def _is_a_test(self, node: Node) -> bool:
        name = program_of(self._tree, node)
        if name == "jq":
            asks_only_for_json = not {".", "empty"}.isdisjoint(self._operands(node))
            return self._has_option(node, r"-\w*e\w*|--exit-status") and not asks_only_for_json
        if name in self.functions:
            inside = {program_of(self._tree, each) for each in descendants(self.functions[name])}
            return inside <= {*_TEXT_TOOLS, "", "return", "test"}
        return node.type in _EXPRESSIONS or name in (*_SEARCHERS, "test", "[")

    def _looks_at_input(self, node: Node) -> bool:
        if program_of(self._tree, node) in _READERS:
            return self.is_in(node)
        is_about_setup = _ASKS_FOR_PRESENCE.match(self._tree.text(node))
        return not is_about_setup and any(map(self.is_in, node.named_children))

    def _is_given(self, command: Node) -> bool:
        """A file such as `$cwd/config` is only found through the input."""
        words = command.children_by_field_name("argument")
        if program_of(self._tree, command) in _READERS:
            words = [word for word in words if "/" not in self._tree.text(word)]
        return any(map(self.is_in, words))

    def _has_option(self, command: Node, pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in self._tree.words(command, "argument"))

    def _operands(self, command: Node) -> list[str]:
        words = (word.strip("\"'") for word in self._tree.words(command, "argument"))
        return [word for word in words if word[:1] != "-" and word != "/dev/stdin"]

    def _has_no_file(self, command: Node, name: str) -> bool:
        is_deaf = name in ("python", "node") and "stdin" not in self._tree.text(command)
        is_deaf |= name == "jq" and self._has_option(command, "-[a-z]*n[a-z]*")
        is_deaf |= name in _SEARCHERS and self._has_option(command, r"-\w*[rR]\w*")
        return not is_deaf and len(self._operands(command)) <= _READERS.get(name, -1)

    def _is_fed(self, node: Node) -> bool:
        """Whether its standard input is the hook's, or made from that."""
        inner = node
        for outer in (node, *ancestors(node)):
            if outer.type == "pipeline" and (earlier := inner.prev_named_sibling):
                return self.is_in(earlier)
            for child in outer.children if outer.type != "program" else ():
                is_redirect = child.type.endswith("_redirect") and child != inner
                if is_redirect and self._tree.text(child).startswith("<"):
                    return self.is_in(child)
            inner = outer
        return True
