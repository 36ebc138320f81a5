"""Follows a hook's input through a Python script, to tell which tests are about it."""

import ast
import re
from collections.abc import Iterator

# What these return depends on the machine or a server, whatever they are given.
_ASKS_THE_WORLD = re.compile(
    r"^os\.(?!path\.)|\b(open|write_\w+|read_text|exists|is_?(file|dir)|isatty)$"
)
# Of any other module, nothing is known.
_PLAIN_MODULES = {"fnmatch", "json", "logging", "os", "pathlib", "re", "shlex", "sys", "typing"}
_PASSES = 4  # A function is written before the call that hands it the input.
_STEPS = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.NamedExpr, ast.For, ast.Call)
_MOST_STEPS = 3000
Scope = ast.Module | ast.FunctionDef


class PythonInput:
    def __init__(self, module: ast.Module, *, in_arguments: bool) -> None:
        self._sources = {"sys.stdin", "stdin", "input", *(["sys.argv"] if in_arguments else [])}
        self.functions = {f.name: f for f in module.body if isinstance(f, ast.FunctionDef)}
        self._holders: set[tuple[Scope, str]] = set()
        self._module = module
        self._scopes: dict[ast.AST, Scope] = dict.fromkeys(ast.walk(module), module)
        self._locals: set[tuple[Scope, str]] = set()
        self._readers: set[str] = set()  # functions that read the input themselves
        self._worldly: set[str] = set()
        self._foreign = set(_foreign_names(module))
        for function in [*self.functions.values()] * 2:  # One may call another further down.
            self._look_into(function)
        steps = [node for node in self._scopes if isinstance(node, _STEPS)]
        for node in steps[:_MOST_STEPS] * _PASSES:
            self._note(node)

    def _look_into(self, function: ast.FunctionDef) -> None:
        for node in ast.walk(function):
            self._scopes[node] = function
            if isinstance(node, ast.arg):
                self._locals.add((function, node.arg))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._locals.add((function, node.id))
            elif isinstance(node, ast.Call) and self._asks_the_world(node):
                self._worldly.add(function.name)
            elif _dotted(node) in self._sources:
                self._readers.add(function.name)

    def is_in(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            if self._asks_the_world(node):
                return False
            if _dotted(node.func) in self._readers:
                return True
        if isinstance(node, ast.Name) and self._variable(node) in self._holders:
            return True
        return _dotted(node) in self._sources or any(map(self.is_in, ast.iter_child_nodes(node)))

    def _asks_the_world(self, call: ast.Call) -> bool:
        name = _dotted(call.func)
        is_foreign = name.partition(".")[0] in self._foreign
        return is_foreign or name in self._worldly or _ASKS_THE_WORLD.search(name) is not None

    def _note(self, node: ast.AST) -> None:
        if isinstance(node, ast.Assign) and self.is_in(node.value):
            self._fill(*node.targets)
        elif isinstance(node, ast.AnnAssign | ast.AugAssign | ast.NamedExpr):
            if node.value and self.is_in(node.value):
                self._fill(node.target)
        elif isinstance(node, ast.For) and self.is_in(node.iter):
            self._fill(node.target)
        elif isinstance(node, ast.Call) and (function := self.functions.get(_dotted(node.func))):
            given = zip(function.args.args, node.args, strict=False)
            self._holders.update((function, name.arg) for name, value in given if self.is_in(value))

    def _fill(self, *targets: ast.expr) -> None:
        names = (n for target in targets for n in ast.walk(target) if isinstance(n, ast.Name))
        self._holders.update(self._variable(n) for n in names if isinstance(n.ctx, ast.Store))

    def _variable(self, name: ast.Name) -> tuple[Scope, str]:
        local = (self._scopes[name], name.id)
        return local if local in self._locals else (self._module, name.id)


def _foreign_names(module: ast.Module) -> Iterator[str]:
    for node in ast.walk(module):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                origin = getattr(node, "module", None) or alias.name
                if origin.partition(".")[0] not in _PLAIN_MODULES:
                    yield alias.asname or alias.name.partition(".")[0]


def _dotted(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""
