"""Finds what leads to a command in shell code."""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import TYPE_CHECKING

from ...core.shell.launchers import program_name
from ...core.shell.parser import ShellTree
from .intent import runs_a_check
from .outline import Cause, Trigger
from .shell_input import ShellInput
from .shell_nodes import (
    PRINTERS,
    SCOPES,
    ancestors,
    body_start,
    descendants,
    function_around,
    program_of,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_PASSES = 3  # A function is written before the call that hands it the input.
_MOST_STEPS = 2000  # commands and assignments through which the input is followed
_STEPS = ("command", "variable_assignment", "for_statement")


class ShellCauses:
    def __init__(self, tree: ShellTree, *, input_in_arguments: bool) -> None:
        self._tree = tree
        self._input = ShellInput(tree, in_arguments=input_in_arguments)
        steps: list[Node] = []
        for node in descendants(tree.root):
            if node.type == "function_definition":
                self._input.functions[program_name(tree.text(node.named_children[0]))] = node
            elif node.type in _STEPS:
                steps.append(node)
        self.calls: dict[str, list[Node]] = {name: [] for name in self._input.functions}
        for step in steps:
            self.calls.get(program_of(tree, step), []).append(step)
        leaving = {
            name for name, body in self._input.functions.items() if "exit" in tree.text(body)
        }
        leaving |= {"exit", "return"}
        self._ways_out: dict[str, list[Node]] = {}
        for step in steps:
            if program_of(tree, step) in leaving:
                self._ways_out.setdefault(function_around(tree, step), []).append(step)
        self._follow_input(steps if len(steps) <= _MOST_STEPS else [])

    def _follow_input(self, steps: list[Node]) -> None:
        for step in steps * _PASSES:
            self._input.note(step)
            value = (
                step.child_by_field_name("value") if step.type == "variable_assignment" else None
            )
            is_flag = value and value.type in ("word", "number")
            if is_flag and (test := self._nearest_test(step)) and test.trigger is Trigger.INPUT:
                self._input.holders.add(self._tree.text(step.named_children[0]))

    def cause(self, node: Node) -> Cause:
        """Within its own function. After `TEST && exit 0`, it is that test which leads on."""
        ways_out = self._ways_out.get(function_around(self._tree, node), [])
        for parent in ancestors(node):
            if test := self._test(node, parent):
                is_filtered = test.trigger is Trigger.CHECK and self._follows_input(parent)
                return test._replace(trigger=Trigger.INPUT) if is_filtered else test
            if parent.type in SCOPES and node.type not in ("else_clause", "elif_clause"):
                count = bisect_left(ways_out, node.start_byte, key=lambda way: way.start_byte)
                if count and ways_out[count - 1].start_byte >= body_start(parent):
                    earlier = self._nearest_test(ways_out[count - 1])
                    return Cause(earlier.trigger if earlier else Trigger.OTHER)
            if parent.type == "function_definition":
                break
            node = parent
        return Cause(Trigger.NONE)

    def _follows_input(self, node: Node) -> bool:
        return self.cause(node).trigger is Trigger.INPUT

    def _nearest_test(self, node: Node) -> Cause | None:
        for parent in ancestors(node):
            if test := self._test(node, parent):
                return test
            node = parent
        return None

    def _test(self, node: Node, parent: Node) -> Cause | None:
        """The test with which `parent` decides whether its child runs."""
        text = self._tree.text
        if parent.type == "list" and (left := parent.children[0]) != node:
            operator = parent.children[1].type
            only_prints = program_of(self._tree, left) in PRINTERS and not re.search(
                r"&&|\|\|", text(left)
            )
            if operator == "&&" and only_prints:
                return None
            return self._judge(left, parent, f"{text(left)} {operator}")
        if parent.type == "case_item" and parent.parent:
            is_input = self._input.is_in(parent.parent.named_children[0])
            pattern = "case " + text(parent).partition(")")[0]
            return Cause(Trigger.INPUT if is_input else Trigger.OTHER, pattern)
        if parent.type in ("if_statement", "elif_clause"):
            head = [child for child in parent.children if child.end_byte < body_start(parent)]
            tests = [child for child in head if child.is_named and child.type != "comment"]
            if tests and node not in head:
                return self._judge(tests[-1], parent, " ".join(map(text, head)))
        return Cause(Trigger.OTHER) if parent.type == "do_group" else None

    def _judge(self, test: Node, statement: Node, condition: str) -> Cause:
        if "$?" in condition and statement.prev_named_sibling:
            test = statement.prev_named_sibling
        if self._input.is_tested_by(test):
            return Cause(Trigger.INPUT, condition)
        is_check = runs_a_check(self._tree.text(test))
        return Cause(Trigger.CHECK if is_check else Trigger.OTHER, condition)
