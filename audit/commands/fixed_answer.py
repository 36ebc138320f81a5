"""Works out the answer of code that gives the same one whatever its input. Runs nothing."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ...core.shell.parser import ShellTree
from .bounded_parse import parse_shell
from .command_word import CommandWord, shell_word
from .python_outline import EXITS, call_of, parse_python
from .shell_nodes import descendants, program_of, statements

if TYPE_CHECKING:
    from tree_sitter import Node

_CHANGE_COURSE = {"exit", "exec", "return", "trap", "source", ".", "eval", "kill", "alias", "set"}
_CHANGE_COURSE |= {"command", "builtin", "shopt"}
_FIXED_CODES = {"true": 0, ":": 0, "false": 1}
_AWAY_FROM_STDOUT = re.compile(r"1?> *(&2|/dev/(null|stderr))")
_HARMLESS_REDIRECT = re.compile(r"[12]?> *(&2|/dev/(null|stderr))")


class Answer(NamedTuple):
    code: int | None = None  # None where it is not known
    stdout: str | None = None


class _UnsureError(Exception):
    pass


def shell_answer(source: str, answer_of: Callable[[list[CommandWord]], Answer]) -> Answer:
    """`answer_of` says what another program answers."""
    tree = parse_shell(source)
    if tree is None or tree.root.has_error or re.search(r"\$\{\w+:?\?", source):
        return Answer()
    try:
        return _Walk(tree, answer_of).through(tree.root)
    except (_UnsureError, RecursionError):
        return Answer()


class _Walk:
    def __init__(self, tree: ShellTree, answer_of: Callable[[list[CommandWord]], Answer]) -> None:
        self._tree, self._answer_of = tree, answer_of
        self._has_ended = False
        self._is_strict = False  # after `set -e` or the like, any failure may end the shell

    def through(self, node: Node) -> Answer:
        if any(child.type == "&" for child in node.children):
            raise _UnsureError
        if (
            node.type in ("program", "compound_statement")
            and node.children[:1]
            and not self._tree.text(node).startswith("((")
        ):
            return self._sequence(statements(node))
        if node.type == "list":
            return self._list(node)
        if node.type == "redirected_statement":
            return self._redirected(node)
        if node.type == "command" and not node.children_by_field_name("redirect"):
            return self._command(node)
        return self._passed_over(node)

    def _sequence(self, nodes: list[Node]) -> Answer:
        answer = Answer(0, "")
        for node in nodes:
            answer = _then(answer, self.through(node))
            if self._has_ended:
                break
            if self._is_strict and (answer.code != 0 or "$" in self._tree.text(node)):
                raise _UnsureError
        return answer

    def _list(self, node: Node) -> Answer:
        left, right = self.through(node.children[0]), node.children[-1]
        if self._has_ended:
            return left
        if left.code is None:
            return self._passed_over(right)
        goes_on = (left.code == 0) == (node.children[1].type == "&&")
        return _then(left, self.through(right)) if goes_on else left

    def _redirected(self, node: Node) -> Answer:
        body, *redirects = node.named_children
        if self._tree.text(body) == "cat" and redirects[0].type == "heredoc_redirect":
            return self._heredoc(node, redirects[0])
        texts = [self._tree.text(redirect) for redirect in redirects]
        if program_of(self._tree, node) == "exec" or not all(
            map(_HARMLESS_REDIRECT.fullmatch, texts)
        ):
            return self._passed_over(node)
        answer = self.through(body)
        if not any(map(_AWAY_FROM_STDOUT.fullmatch, texts)):
            return answer
        return answer._replace(stdout=None if body.type == "list" else "")

    def _heredoc(self, node: Node, heredoc: Node) -> Answer:
        kinds = [child.type for child in heredoc.named_children]
        if kinds != ["heredoc_start", "heredoc_body", "heredoc_end"]:
            return self._passed_over(node)
        text = self._tree.text(heredoc.named_children[1])
        return Answer(0, None if re.search(r"[$`\\]", text) else text)

    def _command(self, node: Node) -> Answer:
        words = [shell_word(text) for text in self._tree.words(node, "name", "argument")]
        name, *values = [word.value for word in words] or [""]
        if name == "exit":
            if len(values) != 1 or not re.fullmatch("[0-9]{1,2}", values[0]):
                raise _UnsureError
            self._has_ended = True
            return Answer(int(values[0]), "")
        if name == "set" and re.fullmatch(r"-[eux]+", " ".join(values)):
            self._is_strict = True
            return Answer(0, "")
        if name in _FIXED_CODES:
            return Answer(_FIXED_CODES[name], "")
        if name in ("echo", "printf"):
            return Answer(0, _printed(name, words[1:]))
        if name == "exec" and values:
            self._has_ended = True
            return self._answer_of(words[1:])
        self._passed_over(node)
        return self._answer_of(words)

    def _passed_over(self, node: Node) -> Answer:
        """Whatever it does, the shell goes on after it."""
        for each in descendants(node):
            name = each.child_by_field_name("name") if each.type == "command" else None
            word = shell_word(self._tree.text(name)) if name else None
            is_unknown = word and word.variables and not word.is_path
            is_endless = each.type in ("function_definition", "while_statement")
            if is_unknown or is_endless or (word and word.value in _CHANGE_COURSE):
                raise _UnsureError
        is_quiet = (
            node.type == "variable_assignment"
            or self._tree.text(node).replace(" ", "") == "cat>/dev/null"
        )
        return Answer(None, "" if is_quiet else None)


def _then(first: Answer, second: Answer) -> Answer:
    if first.stdout is None or second.stdout is None:
        return Answer(second.code)
    return Answer(second.code, first.stdout + second.stdout)


def _printed(name: str, words: list[CommandWord]) -> str | None:
    """Shells differ on backslashes and options, and a bare `{a,b}` is two words in bash."""
    values = [word.value for word in words]
    if name == "printf" and values[:1] in (["%s"], ["%s\\n"]):
        del values[0]
    elif name == "printf" and len(values) == 1 and "%" not in values[0]:
        values = [values[0].removesuffix("\\n")]
    elif name == "printf":
        return None
    is_unsure = re.search(r"^-|[\\\0]", text := " ".join(values))
    return None if is_unsure or any(word.text[:1] == "{" for word in words) else text + "\n"


def python_answer(source: str) -> Answer:
    """For a script that only prints literals and exits."""
    if (module := parse_python(source)) is None:
        return Answer()
    stdout = ""
    imported: set[str] = set()
    try:
        for statement in module.body:
            used = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
            if not used <= {*imported, "print", *EXITS}:
                return Answer()
            if isinstance(statement, ast.Import):
                imported |= {alias.name for alias in statement.names if not alias.asname}
                if not imported <= {"sys", "os", "json"}:
                    return Answer()
            elif call := call_of(statement, EXITS):
                code = ast.literal_eval(call.args[0]) if call.args else 0
                return Answer(code, stdout) if type(code) is int and 0 <= code < 256 else Answer()
            elif call := call_of(statement, ("print", "sys.stderr.write")):
                text = " ".join(map(_python_text, call.args))
                stdout += "" if "sys.stderr" in ast.unparse(call) else text + "\n"
            elif not (
                isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
            ):
                return Answer()
    except (ValueError, TypeError, RecursionError):
        return Answer()
    return Answer(0, stdout)


def _python_text(node: ast.expr) -> str:
    if (call := call_of(node, ("json.dumps",))) and call.args:
        return json.dumps(ast.literal_eval(call.args[0]))
    return str(ast.literal_eval(node))
