"""Makes the mutants of a source file with cosmic-ray's operators, for tools/mutate.py."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.operators.provider import OperatorProvider

Position = tuple[int, int]  # line and column


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    operator: str
    source: str  # of the whole file

    def __str__(self) -> str:
        code = self.source.split("\n")[self.line - 1].strip()
        return f"{self.file}:{self.line}: {self.operator}\n    {code}"


def mutants_of(file: str, source: str) -> Iterator[Mutant]:
    """Every mutant, in a fixed order, except those in code that only a type checker reads."""
    nodes = list(ast_nodes(get_ast(source)))
    for_types = [(_start(node), _end(node)) for node in _typing_nodes(ast.parse(source))]
    for operator in _operators():
        starts = (start for node in nodes for start, _ in operator.mutation_positions(node))
        for occurrence, start in enumerate(starts):
            if any(first <= start < last for first, last in for_types):
                continue
            if _is_python(mutated := mutate_code(source, operator, occurrence)):
                yield Mutant(file, start[0], type(operator).__name__, mutated)


def _is_python(source: str) -> bool:
    """The operators also replace the star in `def f(*, a)`. Such a kill would be unearned."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "mutant", "exec")
    except SyntaxError:
        return False
    return True


def _operators() -> list[Any]:
    provider = OperatorProvider()
    return [provider[name]() for name in provider if not provider[name].arguments()]


def _typing_nodes(tree: ast.AST) -> Iterator[ast.expr | ast.stmt]:
    for node in ast.walk(tree):
        match node:
            case ast.If(test=ast.Name("TYPE_CHECKING")):
                yield node
            case ast.Assign(targets=[ast.Name("TYPE_CHECKING")]):
                yield node
            case ast.arg(annotation=hint) | ast.AnnAssign(annotation=hint) if hint:
                yield hint
            case ast.FunctionDef(returns=hint) if hint:
                yield hint


def _start(node: ast.expr | ast.stmt) -> Position:
    return node.lineno, node.col_offset


def _end(node: ast.expr | ast.stmt) -> Position:
    return node.end_lineno or 0, node.end_col_offset or 0
