"""Finds the exits in a Python script."""

import ast
import warnings
from collections.abc import Iterator

from .outline import Exit, Outline

_EXITS = ("sys.exit", "exit", "quit", "os._exit", "SystemExit")
_PRINTERS = ("print", "sys.stdout.write", "sys.stderr.write")
_SILENT = (ast.Assign, ast.Import, ast.ImportFrom, ast.FunctionDef)
_MOST_BEFORE = 12  # statements before an exit


def python_outline(source: str) -> Outline | None:
    """None if the code does not parse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source)
        return Outline(list(_Reader(module).exits(module, "", is_on_error=False, returns=False)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


class _Reader:
    def __init__(self, module: ast.Module) -> None:
        defined = {node.name for node in module.body if isinstance(node, ast.FunctionDef)}
        calls = (_call(node, _EXITS) for node in ast.walk(module))
        arguments = (call.args[0] for call in calls if call and call.args)
        # After `sys.exit(main())`, what `main` returns is the exit code.
        self._mains = defined & {ast.unparse(a.func) for a in arguments if isinstance(a, ast.Call)}

    def exits(
        self, node: ast.AST, condition: str, *, is_on_error: bool, returns: bool
    ) -> Iterator[Exit]:
        if isinstance(node, ast.If):
            condition = ast.unparse(node.test)
        elif isinstance(node, ast.FunctionDef):
            condition, returns = "", node.name in self._mains
        is_on_error |= isinstance(node, ast.ExceptHandler)
        for part in ("body", "orelse", "finalbody", "handlers", "cases"):
            block = getattr(node, part, [])
            for number, statement in enumerate(block):
                if (code := self._code(statement, returns)) is not None:
                    before = block[max(number - _MOST_BEFORE, 0) : number]
                    for test, choice in _choices(code, condition):
                        found = _exit(choice, before)
                        yield found._replace(condition=test, is_on_error=is_on_error)
                yield from self.exits(
                    statement, condition, is_on_error=is_on_error, returns=returns
                )

    def _code(self, statement: ast.AST, returns: bool) -> ast.expr | None:
        if isinstance(statement, ast.Return) and returns:
            return statement.value
        call = _call(statement, _EXITS)
        code = call.args[0] if call and call.args else None
        return None if _call(code, tuple(self._mains)) else code


def _choices(code: ast.expr, condition: str) -> list[tuple[str, ast.expr]]:
    """Each exit code in `1 if bad else 0`, with its condition."""
    if not isinstance(code, ast.IfExp):
        return [(condition, code)]
    test = ast.unparse(code.test)
    return [(test, code.body), (f"not {test}", code.orelse)]


def _exit(code: ast.expr, before: list[ast.stmt]) -> Exit:
    prints = [ast.unparse(call) for node in before if (call := _call(node, _PRINTERS))]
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


def _call(node: ast.AST | None, names: tuple[str, ...]) -> ast.Call | None:
    """`node`, or the statement's expression, if that calls one of `names`."""
    if isinstance(node, ast.Expr):
        node = node.value
    elif isinstance(node, ast.Raise):
        node = node.exc
    return node if isinstance(node, ast.Call) and ast.unparse(node.func) in names else None
