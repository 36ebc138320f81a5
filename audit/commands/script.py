"""Reads a hook's command into the programs it starts and the variables it uses. Runs nothing."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ...core.shell.expansion import UNKNOWN, as_source
from ...core.shell.launch import Launch
from ...core.shell.launchers import SHELLS
from ...core.shell.parser import ShellTree
from .bounded_parse import has_too_many_pipes, parse_shell
from .command_word import CommandWord, exec_word, needed_files, powershell_source, shell_word
from .powershell_statements import statements
from .powershell_variables import assigned_variables

if TYPE_CHECKING:
    from tree_sitter import Node

REMEMBERED = 1024  # commands; an editor has the same ones audited again after each change
_SEQUENCES = ("program", "compound_statement", "subshell", "pipeline")
_BRANCHES = ("if_statement", "case_statement", "while_statement", "function_definition")
_NOT_SPLIT = ("string", "variable_assignment", "heredoc_body", "herestring_redirect")
# After one of these and `&&`, a command runs only where it is meant to.
_TESTS = {"[", "[[", "test", "command", "type", "which", "hash", "grep"}
_BASH_ONLY = {"herestring_redirect": "<<<", "process_substitution": "<(", "array": "=("}


class Shell(Enum):
    """What reads a command's words."""

    SH = auto()
    POWERSHELL = auto()
    NONE = auto()  # exec form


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
    through_xargs: bool = False  # which has an exit code of its own for any failure

    @property
    def may_hide_failure(self) -> bool:
        return self.is_conditional or self.failure is Failure.HIDDEN


_UNSURE = Flow(Failure.HIDDEN, is_conditional=True)


class ScriptStep(NamedTuple):
    programs: list[CommandWord]  # each is looked up on PATH, or is a path
    interpreter: str  # the name of what runs `script`
    script: CommandWord | None
    flow: Flow
    folder: CommandWord | None  # where an earlier `cd` went
    mentioned: frozenset[str]  # those of its files that an earlier test or command names
    arguments: tuple[str, ...] = ()  # the words after the script, or else after the program
    inline: str = ""  # the code after `sh -c`, `python -c` or `node -e`
    is_inline: bool = False  # it stands in such code itself
    shell: Shell = Shell.SH

    @property
    def is_by_cmd(self) -> bool:
        return self.interpreter == "cmd"


class Use(NamedTuple):
    name: str
    text: str
    is_split: bool


@dataclass
class Script:
    steps: list[ScriptStep] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    defined: set[str] = field(default_factory=set)  # variables and functions
    bash_only: list[str] = field(default_factory=list)
    is_malformed: bool = False
    loads_code: bool = False  # `source` and `eval` may define anything


@lru_cache(maxsize=REMEMBERED)
def read_script(command: str | tuple[str, ...], shell: Shell = Shell.SH) -> Script:
    """Takes a command in shell form, or the words of one in exec form. Never change the result."""
    reader = _ScriptReader()
    if has_too_many_pipes(str(command)):
        return Script()
    try:
        if isinstance(command, tuple):
            reader.add_step([exec_word(word) for word in command], Flow(), Shell.NONE)
        elif shell is Shell.POWERSHELL:
            reader.read_powershell(command.replace("\0", ""), Flow())
        else:
            reader.script.is_malformed = not reader.read(command, Flow())
    except RecursionError:
        return Script()
    return reader.script


def _inline_code(launch: Launch) -> str:
    if launch.name in SHELLS:
        return as_source(launch.source)
    flag = {"python": "-c", "node": "-e"}.get(launch.name)
    return as_source(next((b for a, b in pairwise(launch.arguments) if a == flag), ""))


class _ScriptReader:
    def __init__(self) -> None:
        self.script = Script()
        self._folder: CommandWord | None = None
        self._mentioned: set[str] = set()
        self._outer = ""  # the `sh -c` argument that is being read
        self._trees: list[ShellTree] = []

    def read(self, source: str, flow: Flow) -> bool:
        """False if it does not parse. Its variables count even then; its commands do not."""
        # What a command starts must be known even if parsing it takes longer than the limit.
        self._trees.append(parse_shell(source) or ShellTree(source))
        root, known = self._trees[-1].root, len(self.script.steps)
        self._visit(root, flow)
        self._trees.pop()
        if root.has_error:
            del self.script.steps[known:]
        return not root.has_error

    def read_powershell(self, source: str, flow: Flow) -> None:
        """The client passes on exit code 2 of the last statement."""
        self.script.defined |= assigned_variables(source.replace("$env:", "$"))
        found = list(statements(source))
        if found and [word.text.lower() for word in found[-1].words] == ["exit", "$lastexitcode"]:
            found.pop()
        for statement in found:
            is_last = statement is found[-1] and statement.is_certain
            if statement.is_call:
                self.add_step(statement.words, flow if is_last else _UNSURE, Shell.POWERSHELL)
            else:
                self._mentioned.update(word.value for word in statement.words)

    def add_step(self, words: list[CommandWord], flow: Flow, shell: Shell) -> None:
        launch = Launch([word.value for word in words])
        programs, interpreter, script = needed_files(launch, words)
        if any(word.name == "xargs" for word in programs[:-1]):
            flow = flow._replace(through_xargs=True)
        files = [*programs, script]
        mentioned = frozenset(self._mentioned.intersection(word.value for word in files if word))
        outer, folder = self._outer, self._folder
        for target in launch.folders:
            self._change_folder(target)
        started = script or (programs[-1] if programs else words[0])
        arguments = tuple(word.value for word in words[words.index(started) + 1 :])
        step = ScriptStep(programs, interpreter, script, flow, self._folder, mentioned, arguments)
        step = step._replace(inline=_inline_code(launch), is_inline=bool(outer), shell=shell)
        self.script.steps.append(step)
        self.script.defined.update(launch.variables)
        self._mentioned.update(word.value for word in words if word not in files)
        if launch.source:
            self._outer = launch.source
            self.script.loads_code |= any(re.fullmatch(r"-\w*l\w*", w.value) for w in words)
            self.read(as_source(launch.source), flow._replace(splits_words=True))
        elif not script and (source := powershell_source(launch)):
            self._outer = source
            self.read_powershell(source, _UNSURE)
        self._outer, self._folder = outer, folder
        self._note_effects(words[0].value, [word.value for word in words[1:]])

    def _change_folder(self, target: str) -> None:
        if self._folder and CommandWord(target, target).is_relative:
            target = f"{self._folder.value}/{target}"
        self._folder = CommandWord(target, target)

    def _note_effects(self, program: str, arguments: list[str]) -> None:
        if program in ("cd", "pushd"):
            self._change_folder(arguments[-1] if arguments else UNKNOWN)
        elif program in ("read", "mapfile", "readarray", "getopts"):
            self.script.defined.update(arguments)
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
            self.script.defined.add(self._text(node))
        elif node.named_child_count:
            inner = self._enter(node, flow)
            for child in node.named_children:
                self._visit(child, inner)

    def _enter(self, node: Node, flow: Flow) -> Flow:
        """Notes what `node` itself means, and returns the flow for its children."""
        kind, first = node.type, node.children[0]
        self._note_bash_only("[[" if first.type == "[[" else _BASH_ONLY.get(kind, ""))
        if kind == "function_definition":
            self.script.defined.add(self._text(node.named_children[0]))
        elif kind in ("unary_expression", "file_redirect"):
            self._mentioned.add(self._word(self._text(node.named_children[-1])).value)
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
        for statement in statements:
            is_last = statement is statements[-1]
            self._visit(statement, flow if is_last else flow._replace(failure=Failure.HIDDEN))
        if node.type == "subshell":
            self._folder = folder

    def _visit_list(self, node: Node, flow: Flow) -> None:
        left, right = node.children[0], node.children[-1]
        if node.children[1].type == "||":
            exits = {"exit 2": Failure.BLOCKS, "exit": flow.failure, "exit $?": flow.failure}
            failure = exits.get(self._text(right), Failure.HIDDEN)
            self._visit(
                left, flow._replace(failure=failure, has_fallback=failure is Failure.HIDDEN)
            )
            self._visit(right, flow._replace(is_conditional=True))
        else:
            self._visit(left, flow)
            is_test = not _TESTS.isdisjoint(self._text(left).split())
            self._visit(right, flow._replace(is_conditional=flow.is_conditional or is_test))

    def _visit_command(self, node: Node, flow: Flow) -> None:
        words = [self._word(text) for text in self._trees[-1].words(node, "name", "argument")]
        # echo joins the pieces again.
        inner = flow._replace(splits_words=not words or words[0].value != "echo")
        for child in node.named_children:
            self._visit(child, inner)
        if words:
            self.add_step(words, flow, Shell.SH)

    def _visit_expansion(self, node: Node, flow: Flow) -> None:
        text = self._text(node).lstrip()
        match = re.match(r"\$\{?[#!]?([A-Za-z_]\w*)", text, re.ASCII)
        name = match[1] if match else ""
        if re.match(r"\$\{\w+:?=", text):
            self.script.defined.add(name)
        elif name:
            self.script.uses.append(Use(name, text, flow.splits_words))
        for child in node.named_children[1:]:
            self._visit(child, flow)

    def _word(self, text: str) -> CommandWord:
        word = shell_word(text)
        # In `sh -c "run '$X'"` the outer shell has already put in the value.
        is_filled_in = "\0" in self._outer and "${" in word.value
        return CommandWord(text, UNKNOWN) if is_filled_in else word

    def _text(self, node: Node) -> str:
        return self._trees[-1].text(node)
