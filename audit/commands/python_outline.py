"""Finds the exits in a Python script."""

import ast
import re
import warnings
from collections import Counter
from typing import NamedTuple

from .intent import runs_a_check
from .outline import Cause, Exit, Outline, Trigger, called_from
from .python_input import PythonInput

EXITS = ("sys.exit", "exit", "quit", "os._exit", "SystemExit")
_PRINTERS = ("print", "sys.stdout.write", "sys.stderr.write")
_SILENT = (ast.Assign, ast.Import, ast.ImportFrom, ast.FunctionDef)
_MOVES_STDOUT = re.compile(r"\b(stdout|print)(, [\w.]+)* = |redirect_stdout|\bdup2\(|def print\(")
_MOST_BEFORE = 12  # statements before an exit


class _Place(NamedTuple):
    cause: Cause = Cause(Trigger.NONE)
    function: str = ""
    is_on_error: bool = False
    is_by_hand: bool = False  # behind an option of the script, such as a self-test


def parse_python(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def python_outline(source: str, input_in_arguments: bool = False) -> Outline | None:
    """None if the code does not parse."""
    if (module := parse_python(source)) is None:
        return None
    try:
        return _Reader(module, input_in_arguments).outline()
    except (ValueError, RecursionError):
        return None


class _Reader:
    def __init__(self, module: ast.Module, input_in_arguments: bool) -> None:
        self._module = module
        self._input = PythonInput(module, in_arguments=input_in_arguments)
        self._constants = _constants(module)
        calls = (call_of(node, EXITS) for node in ast.walk(module))
        arguments = (call.args[0] for call in calls if call and call.args)
        # After `sys.exit(main())`, what `main` returns is the exit code.
        called = {ast.unparse(a.func) for a in arguments if isinstance(a, ast.Call)}
        self._mains = called.intersection(self._input.functions)
        self._exits: list[tuple[str, Exit]] = []
        self._calls: dict[str, list[tuple[str, Exit]]] = {}

    def outline(self) -> Outline:
        self._visit(self._module, _Place())
        exits = [e for name, exit in self._exits for e in called_from(exit, name, self._calls)]
        text = ast.unparse(_WithoutDocstrings().visit(self._module))
        if _MOVES_STDOUT.search(text):
            exits = [exit._replace(only_prints=False) for exit in exits]
        return Outline(text, exits)

    def _visit(self, node: ast.AST, place: _Place) -> None:
        if isinstance(node, ast.If):
            place = place._replace(cause=self._cause(node.test, place))
        elif isinstance(node, ast.Match):
            place = place._replace(cause=self._cause(node.subject, place))
        elif isinstance(node, ast.For | ast.While):
            place = place._replace(cause=Cause(Trigger.OTHER))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            place = _Place(function=node.name)
        elif isinstance(node, ast.ExceptHandler):
            place = place._replace(is_on_error=True)
        is_option = place.cause.trigger is Trigger.OTHER and "argv" in place.cause.condition
        self._visit_block(
            getattr(node, "body", []), place._replace(is_by_hand=True) if is_option else place
        )
        for part in ("orelse", "finalbody", "handlers", "cases"):
            self._visit_block(getattr(node, part, []), place)

    def _visit_block(self, block: list[ast.stmt], place: _Place) -> None:
        for number, statement in enumerate(block):
            self._note(statement, block[max(number - _MOST_BEFORE, 0) : number], place)
            self._visit(statement, place)
            if _may_leave(statement):
                # After `if fine: return`, it is that test which leads on.
                test = statement.test if isinstance(statement, ast.If) else None
                trigger = self._cause(test, place).trigger if test else Trigger.OTHER
                place = place._replace(cause=Cause(trigger))

    def _note(self, statement: ast.stmt, before: list[ast.stmt], place: _Place) -> None:
        code = self._code(statement, place)
        for cause, choice in self._choices(code, place) if code else ():
            found = _exit(self._constants.get(ast.unparse(choice), choice), before)
            found = found._replace(line=choice.lineno, cause=cause, is_on_error=place.is_on_error)
            self._exits.append((place.function, found))
        value = statement.value if isinstance(statement, ast.Expr | ast.Return) else None
        outer = call_of(statement, EXITS)
        value = outer.args[0] if outer and outer.args else value
        if call := call_of(value, tuple(self._input.functions)):
            said = " ".join(map(ast.unparse, call.args))
            site = Exit(None, call.lineno, place.cause, said, is_on_error=place.is_on_error)
            self._calls.setdefault(ast.unparse(call.func), []).append((place.function, site))

    def _cause(self, test: ast.expr, place: _Place) -> Cause:
        condition = ast.unparse(test)
        if "__name__" in condition:
            return place.cause
        if self._input.is_in(test) and not place.is_by_hand:
            return Cause(Trigger.INPUT, condition)
        return Cause(Trigger.CHECK if runs_a_check(condition) else Trigger.OTHER, condition)

    def _code(self, statement: ast.AST, place: _Place) -> ast.expr | None:
        if isinstance(statement, ast.Return) and place.function in self._mains:
            return statement.value
        call = call_of(statement, EXITS)
        code = call.args[0] if call and call.args else None
        return None if call_of(code, tuple(self._mains)) else code

    def _choices(self, code: ast.expr, place: _Place) -> list[tuple[Cause, ast.expr]]:
        """Each exit code in `1 if bad else 0`, with its cause."""
        if not isinstance(code, ast.IfExp):
            return [(place.cause, code)]
        cause = self._cause(code.test, place)
        return [
            (cause, code.body),
            (cause._replace(condition=f"not {cause.condition}"), code.orelse),
        ]


class _WithoutDocstrings(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        return ast.Pass() if isinstance(node.value, ast.Constant) else node


def _constants(module: ast.Module) -> dict[str, ast.expr]:
    """The names that are set just once, at the top or in a class, and to a literal."""
    names = (node for node in ast.walk(module) if isinstance(node, ast.Name | ast.arg))
    stores = Counter(
        name.arg if isinstance(name, ast.arg) else name.id
        for name in names
        if isinstance(name, ast.arg) or isinstance(name.ctx, ast.Store)
    )
    classes = [(f"{c.name}.", c.body) for c in module.body if isinstance(c, ast.ClassDef)]
    found: dict[str, ast.expr] = {}
    for prefix, block in [("", module.body), *classes]:
        for node in block:
            if isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(
                node.value, ast.Constant
            ):
                name = ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
                if stores[name] == 1:
                    found[prefix + name] = node.value
    return found


def _may_leave(statement: ast.stmt) -> bool:
    """A handler that gives up on an error does not choose between the ways on."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler | ast.match_case):
        return False
    parts = statement.body + statement.orelse if isinstance(statement, ast.Try) else [statement]
    nodes = (node for part in parts for node in ast.walk(part))
    return any(isinstance(node, ast.Return) or call_of(node, EXITS) for node in nodes)


def _exit(code: ast.expr, before: list[ast.stmt]) -> Exit:
    prints = [ast.unparse(call) for node in before if (call := call_of(node, _PRINTERS))]
    stderr = [text for text in prints if "stderr" in text]
    stdout = [text for text in prints if "stderr" not in text and "file=" not in text]
    value = code.value if isinstance(code, ast.Constant) else None
    if isinstance(code, ast.JoinedStr) or isinstance(value, str):
        value, stderr = 1, [*stderr, ast.unparse(code)]  # Python prints the text, and exits 1.
    others = sum(not isinstance(node, _SILENT) for node in before) - len(stdout) - len(stderr)
    return Exit(
        value if isinstance(value, int) else None,
        code.lineno,
        stdout="\n".join(stdout),
        stderr="\n".join(stderr),
        only_prints=others <= 0,
    )


def call_of(node: ast.AST | None, names: tuple[str, ...]) -> ast.Call | None:
    """`node`, or the statement's expression, if that calls one of `names`."""
    if isinstance(node, ast.Expr):
        node = node.value
    elif isinstance(node, ast.Raise):
        node = node.exc
    return node if isinstance(node, ast.Call) and ast.unparse(node.func) in names else None
