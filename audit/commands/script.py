"""Reads a hook's command into the programs it starts and the variables it uses. Runs nothing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from .launch import PROGRAMS, Launch, read_launch
from .shell_words import expanded_name, read_word, text_of
from .words import UNKNOWN, Word, exec_word

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_SEQUENCES = ("program", "compound_statement", "subshell", "pipeline")
_BRANCHES = ("if_statement", "case_statement", "while_statement", "function_definition")
_NOT_SPLIT = ("string", "variable_assignment", "heredoc_body", "herestring_redirect")
_BASH_ONLY = {"herestring_redirect": "<<<", "process_substitution": "<(", "array": "=("}


class Failure(Enum):
    """What becomes of a command's exit code."""

    PASSED_ON = auto()
    HIDDEN = auto()
    BLOCKS = auto()  # `... || exit 2`


class Flow(NamedTuple):
    failure: Failure = Failure.PASSED_ON
    is_conditional: bool = False
    has_fallback: bool = False
    splits_words: bool = True


class Step(NamedTuple):
    launch: Launch
    flow: Flow
    folder: Word | None  # where an earlier `cd` went
    mentioned: frozenset[str]  # those of its files that an earlier test or command names


class Use(NamedTuple):
    name: str
    text: str
    is_split: bool


@dataclass
class Script:
    steps: list[Step] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    defined: set[str] = field(default_factory=set)  # variables and functions
    bash_only: list[str] = field(default_factory=list)
    is_malformed: bool = False
    loads_code: bool = False  # `source` and `eval` may define anything


def read_shell_form(command: str) -> Script:
    reader = _Reader()
    try:
        reader.script.is_malformed = not reader.read(command, Flow())
    except RecursionError:
        return Script()
    return reader.script


def read_exec_form(argv: Sequence[str]) -> Script:
    reader = _Reader()
    try:
        reader.add_step([exec_word(word) for word in argv], Flow())
    except RecursionError:
        return Script()
    return reader.script


@cache
def _parser() -> Parser:
    import tree_sitter_bash
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_bash.language()))


class _Reader:
    def __init__(self) -> None:
        self.script = Script()
        self._folder: Word | None = None
        self._mentioned: set[str] = set()
        self._outer: Word | None = None  # the `sh -c` argument that is being read

    def read(self, source: str, flow: Flow) -> bool:
        """False if it does not parse. Its variables count even then; its commands do not."""
        root = _parser().parse(source.encode(errors="replace")).root_node
        known = len(self.script.steps)
        self._visit(root, flow)
        if root.has_error:
            del self.script.steps[known:]
        return not root.has_error

    def add_step(self, words: list[Word], flow: Flow) -> None:
        launch = read_launch(words)
        files = [*launch.programs, *filter(None, [launch.script])]
        mentioned = frozenset(self._mentioned.intersection(word.value for word in files))
        self.script.steps.append(Step(launch, flow, launch.folder or self._folder, mentioned))
        self._note_effects(words[0].value, words[1:])
        self._mentioned.update(word.value for word in words if word not in files)
        if launch.shell_source:
            outer, folder = self._outer, self._folder
            self._outer = launch.shell_source
            self.script.loads_code |= any(re.fullmatch(r"-\w*l\w*", w.value) for w in words)
            self.read(launch.shell_source.as_shell_source(), flow._replace(splits_words=True))
            self._outer, self._folder = outer, folder

    def _note_effects(self, program: str, arguments: list[Word]) -> None:
        if program in ("cd", "pushd"):
            target = arguments[-1] if arguments else Word("", UNKNOWN)
            if self._folder and target.is_relative:
                target = Word(target.text, f"{self._folder.value}/{target.value}")
            self._folder = target
        elif program in ("read", "mapfile", "readarray", "getopts", "env"):
            self.script.defined.update(word.value.partition("=")[0] for word in arguments)
        elif program in ("source", ".", "eval"):
            self.script.loads_code = True
            self._note_bash_only("source" if program == "source" else "")

    def _note_bash_only(self, syntax: str) -> None:
        if syntax and not self._outer:
            self.script.bash_only.append(syntax)

    def _visit(self, node: Node, flow: Flow) -> None:
        kind = node.type
        if kind == "command":
            self._visit_command(node, flow)
        elif kind == "list":
            self._visit_list(node, flow)
        elif kind in _SEQUENCES:
            self._visit_sequence(node, flow)
        elif kind in ("simple_expansion", "expansion"):
            self._visit_expansion(node, flow)
        elif kind == "variable_name":
            self.script.defined.add(text_of(node))
        elif node.named_child_count:
            inner = self._enter(node, flow)
            for child in node.named_children:
                self._visit(child, inner)

    def _enter(self, node: Node, flow: Flow) -> Flow:
        """Notes what `node` itself means, and returns the flow for its children."""
        kind, first = node.type, node.children[0]
        self._note_bash_only("[[" if first.type == "[[" else _BASH_ONLY.get(kind, ""))
        if kind == "function_definition":
            self.script.defined.add(text_of(node.named_children[0]))
        elif kind in ("unary_expression", "file_redirect"):
            self._mentioned.add(self._word(node.named_children[-1]).value)
        if kind in _BRANCHES:
            return Flow(Failure.HIDDEN, True, flow.has_fallback, kind != "case_statement")
        if kind in _NOT_SPLIT or first.type == "[[":
            return flow._replace(splits_words=False)
        if kind in ("command_substitution", "process_substitution", "negated_command"):
            return flow._replace(failure=Failure.HIDDEN)
        return flow

    def _visit_sequence(self, node: Node, flow: Flow) -> None:
        folder = self._folder
        statements = [child for child in node.children if child.is_named or child.type == "&"]
        statements = [child for child in statements if child.type != "comment"]
        for statement in statements[:-1]:
            self._visit(statement, flow._replace(failure=Failure.HIDDEN))
        if statements:
            self._visit(statements[-1], flow)
        if node.type == "subshell":
            self._folder = folder

    def _visit_list(self, node: Node, flow: Flow) -> None:
        left, right = node.children[0], node.children[-1]
        if node.children[1].type == "||":
            exits = {"exit 2": Failure.BLOCKS, "exit": flow.failure, "exit $?": flow.failure}
            failure = exits.get(text_of(right), Failure.HIDDEN)
            self._visit(
                left, flow._replace(failure=failure, has_fallback=failure is Failure.HIDDEN)
            )
            self._visit(right, flow._replace(is_conditional=True))
        else:
            self._visit(left, flow)
            is_test = not {*PROGRAMS["tests"], "[["}.isdisjoint(text_of(left).split())
            self._visit(right, flow._replace(is_conditional=flow.is_conditional or is_test))

    def _visit_command(self, node: Node, flow: Flow) -> None:
        name = node.child_by_field_name("name")
        nodes = [name, *node.children_by_field_name("argument")] if name else []
        words = [self._word(child) for child in nodes]
        # echo joins the pieces again.
        is_harmless = bool(words) and words[0].value == "echo"
        inner = flow._replace(splits_words=not is_harmless)
        for child in node.named_children:
            self._visit(child, inner)
        if words:
            self.add_step(words, flow)

    def _visit_expansion(self, node: Node, flow: Flow) -> None:
        name, text = expanded_name(node), text_of(node).lstrip()
        if re.match(r"\$\{\w+:?=", text):
            self.script.defined.add(name)
        elif name:
            self.script.uses.append(Use(name, text, flow.splits_words))
        for child in node.named_children[1:]:
            self._visit(child, flow)

    def _word(self, node: Node) -> Word:
        word = read_word(node)
        # In `sh -c "run '$X'"` the outer shell has already put in the value.
        is_filled_in = self._outer and self._outer.variables and "${" in word.value
        return Word(word.text, UNKNOWN) if is_filled_in else word
