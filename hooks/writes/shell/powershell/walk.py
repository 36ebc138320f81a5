"""Follows a PowerShell command through its syntax tree. Nothing is run.

Every branch counts as taken, and a loop's body is followed once, with all its values at a time.
"""

from __future__ import annotations

import os

from .....core.shell.expansion import UNKNOWN, as_source
from .....core.shell.parser import MOST_BARS, parse
from ..budget import PARSING_SECONDS, SlowParsingError, TooInvolvedError
from ..programs import APPENDED, REPLACED
from ..trail import Trail
from .cmdlets import Argument, Signature, full_name
from .commands import Commands
from .respelling import PARAMETER, SPLAT, VARIABLE, Respelling
from .values import MOST_VALUES, Values, added, formatted, joined, member, replaced, texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

# The value of any other node with several parts is unknown.
_LISTS = """statement_list array_literal_expression pipeline else_clause
    elseif_clauses elseif_clause script_block program"""
_WRAPPERS = ("parenthesized_expression", "sub_expression", "array_expression", "statement_block")
_LIST_TYPES = frozenset((*_LISTS.split(), *_WRAPPERS, "script_block_expression"))
_NO_VALUE = ("command_argument_sep", "empty_statement", "command_invokation_operator")


class PowerShell:
    def __init__(self, trail: Trail) -> None:
        self._trail = trail
        self._commands = Commands(trail)
        self._variables: dict[str, Values] = {"true": ["True"], "false": ["False"], "null": []}
        self._variables["home"] = [os.path.expanduser("~")]
        self._functions: dict[str, tuple[Node, Respelling]] = {}
        self._script = Respelling("", trail)  # the one that is being followed

    def follow(self, command: str) -> None:
        self._trail.follow(command, self._read)

    def _read(self, command: str) -> None:
        respelt = Respelling(command, self._trail)
        if respelt.text.count("|") > MOST_BARS:
            raise TooInvolvedError(f"it has over {MOST_BARS} pipes")
        try:
            root = parse(respelt.text.encode(), "tree_sitter_powershell", PARSING_SECONDS)
        except TimeoutError:
            raise SlowParsingError from None
        outer, self._script = self._script, respelt
        self._value(root)
        self._script = outer

    def _value(self, node: Node) -> Values:
        """Follows `node`, and gives what it yields."""
        self._trail.descend()
        node = _innermost(node)
        values = self._evaluate(node, _parts(node))
        self._trail.ascend()
        return values[:MOST_VALUES]

    def _evaluate(self, node: Node, parts: list[Node]) -> Values:
        match node.type:
            case "variable":
                kind, text = self._word(node)
                return self._variable(text) if kind == VARIABLE else [text]
            case "pipeline_chain" | "command":
                return self._pipeline(parts if node.type == "pipeline_chain" else [node])
            case "assignment_expression" if len(parts) == 3:
                self._assign(parts[0], self._text(parts[1]), self._value(parts[2]))
            case "post_increment_expression" | "pre_increment_expression" if parts:
                self._assign(parts[0], "=", [UNKNOWN])
            case "if_statement" | "switch_statement" | "catch_clause":
                return self._branches(parts)
            case "format_expression" if len(parts) == 3:
                arguments = self._operands(parts[2])
                return formatted(self._value(parts[0]), arguments, self._trail.budget)
            case "comparison_expression" if len(parts) == 3:
                self._value(parts[0])
                operands = self._operands(parts[2])
                if operands and self._text(parts[1]).endswith("replace"):
                    self._trail.seek(texts(operands[0]))
                return [UNKNOWN]
            case "foreach_statement" if len(parts) == 3:
                self._assign(parts[0], "=", self._value(parts[1]))
                return self._value(parts[2])
            case "function_statement" if parts and self._text(parts[0])[1:].isdecimal():
                self._functions[self._word(parts[0])[1].lower()] = node, self._script
            case "hash_literal_expression":
                entries = (_parts(entry) for body in parts for entry in _parts(body))
                pairs = [(self._value(e[0]), self._value(e[-1])) for e in entries if e]
                return [{"".join(texts(key)): values for key, values in pairs}]
            case "additive_expression" | "additive_argument_expression":
                return self._sum(node)
            case "cast_expression" | "redirected_file_name" | "script_parameter_default" if parts:
                return self._value(parts[-1])
            case "member_access" | "invokation_expression" if len(parts) > 1:
                return self._member(parts)
            case "redirection" if len(parts) == 2:
                way = APPENDED if self._text(parts[0]) == ">>" else REPLACED
                self._commands.write(self._value(parts[1]), way)
            case _:
                values = [value for part in parts for value in self._value(part)]
                return values if node.type in _LIST_TYPES else [UNKNOWN]
        return []

    def _branches(self, parts: list[Node]) -> Values:
        outer, self._commands.is_in_branch = self._commands.is_in_branch, True
        values = [value for part in parts for value in self._value(part)]
        self._commands.is_in_branch = outer
        return values

    def _operands(self, node: Node) -> list[Values]:
        is_list = (node := _innermost(node)).type == "array_literal_expression"
        return [self._value(part) for part in (_parts(node) if is_list else [node])]

    def _pipeline(self, stages: list[Node]) -> Values:
        piped = None
        for stage in stages:
            piped = self._command(stage, piped) if stage.type == "command" else self._value(stage)
        return piped or []

    def _command(self, node: Node, piped: Values | None) -> Values:
        parts = _parts(node)
        name = "".join(texts(self._value(parts[0]))[:1]) if parts else ""
        elements = [element for part in parts[1:] for element in _parts(part)]
        redirections = [element for element in elements if element.type == "redirection"]
        outer = self._variables.get("_", [UNKNOWN])
        if is_loop := full_name(name) == "foreach-object":
            self._variables["_"] = self._variables["psitem"] = piped or []
        arguments = list(self._arguments([e for e in elements if e.type != "redirection"]))
        self._variables["_"] = self._variables["psitem"] = outer
        given = [value for _, values in arguments for value in values or []]
        if name.lower() in self._functions:
            output = self._call(*self._functions[name.lower()], arguments)
        elif is_loop:
            output = given[:MOST_VALUES]
        elif full_name(name) == "invoke-expression":
            self.follow(as_source("\n".join(texts(given or piped or []))))
            output = [UNKNOWN]
        else:
            output = self._commands.run(name, arguments, piped)
        for redirection in redirections:
            self._value(redirection)
        return output

    def _arguments(self, elements: list[Node]) -> Iterator[Argument]:
        rest = elements[::-1]
        while rest:
            element = _innermost(rest.pop())
            kind, text = self._word(element) if element.type == "variable" else ("", "")
            if kind == PARAMETER:
                is_joined = text.endswith(":") and rest
                yield text.rstrip(":"), self._value(rest.pop()) if is_joined else None
            elif kind == SPLAT:
                for value in self._variable(text):
                    if isinstance(value, dict):
                        yield from value.items()
                    else:
                        yield "", [value]
            else:
                yield "", self._value(element)

    def _call(self, function: Node, script: Respelling, arguments: list[Argument]) -> Values:
        """A function has variables of its own, but shares the folder."""
        outer = self._variables, self._script, self._functions
        self._variables, self._script = dict(self._variables), script
        # Every branch counts as taken, so a function that calls itself would never end.
        self._functions = {name: one for name, one in outer[2].items() if one[0] != function}
        names = []
        for parameter in _parameters(function):
            parts = _parts(parameter)
            for variable in (part for part in parts if part.type == "variable"):
                names.append(self._word(variable)[1].lower())
                has_default = parts[-1] != variable
                self._variables[names[-1]] = self._value(parts[-1]) if has_default else [UNKNOWN]
        self._variables.update(Signature(" ".join(names)).bind(arguments))
        bodies = (part for part in _parts(function) if part.type == "script_block")
        output = [value for body in bodies for value in self._value(body)]
        self._variables, self._script, self._functions = outer
        return output

    def _member(self, parts: list[Node]) -> Values:
        owner, name = _innermost(parts[0]), self._text(parts[1])
        listed = (
            one for brackets in parts[2:] for each in _parts(brackets) for one in _parts(each)
        )
        arguments = list(map(self._value, listed))
        if owner.type == "type_literal":
            return self._commands.call_static(self._text(owner).strip("[]"), name, arguments)
        values, method = self._value(owner), name.lower()
        if not arguments:
            return member(values, name)
        if method == "replace" and arguments[1:]:
            self._trail.seek(texts(arguments[0]))
            return replaced(values, arguments[0], arguments[1], self._trail.budget)
        return self._commands.call_method(method, arguments[0])

    def _sum(self, node: Node) -> Values:
        """Without recursion: a long text can be the sum of its lines."""
        terms, kind, is_sum = [], node.type, True
        while node.type == kind and len(parts := _parts(node)) == 2:
            is_sum &= node.children[1].type == "+"
            terms.append(parts[1])
            node = _innermost(parts[0])
        if not terms:
            return [UNKNOWN]
        values = [self._value(term) for term in (node, *reversed(terms))]
        return joined(values, self._trail.budget) if is_sum else [UNKNOWN]

    def _assign(self, target: Node, operator: str, values: Values) -> None:
        while (target := _innermost(target)).type == "cast_expression":
            target = target.children[-1]
        if target.type == "array_literal_expression":
            for number, part in enumerate(_parts(target)):
                self._assign(part, "=", values[number : number + 1] or [UNKNOWN])
        elif target.type == "variable":
            name = _unscoped(self._word(target)[1])
            if operator != "=":
                values = added(self._variable(name), values, self._trail.budget)
            if name != "null":
                self._variables[name] = values[:MOST_VALUES]

    def _variable(self, typed: str) -> Values:
        """The hook and the model's shell both inherit the client's environment."""
        if (name := _unscoped(typed)) in self._variables:
            return self._variables[name]
        if name.startswith("env:"):
            return [os.environ.get(typed[4:].encode(errors="replace").decode()) or UNKNOWN]
        return self._commands.location() if name == "pwd" else [UNKNOWN]

    def _word(self, node: Node) -> tuple[str, str]:
        """After a syntax error, the parser can make up a variable."""
        number = self._text(node)[1:]
        is_ours = number.isdecimal() and int(number) < len(self._script.words)
        return self._script.words[int(number)] if is_ours else ("", UNKNOWN)

    def _text(self, node: Node) -> str:
        return self._script.text[node.start_byte : node.end_byte].strip()


def _unscoped(name: str) -> str:
    return name.lower().removeprefix("script:").removeprefix("global:").removeprefix("local:")


def _parameters(function: Node) -> list[Node]:
    """Those in brackets after its name, or in the `param` at the start of its body."""
    holders = ("function_parameter_declaration", "script_block", "param_block", "parameter_list")
    nodes = _parts(function)
    while inner := [part for node in nodes if node.type in holders for part in _parts(node)]:
        if found := [node for node in inner if node.type == "script_parameter"]:
            return found
        nodes = inner
    return []


def _innermost(node: Node) -> Node:
    """The grammar wraps each value in a node for every level of precedence."""
    while node.child_count == 1 and node.named_child_count and node.type != "command":
        node = node.children[0]
    return node


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type not in _NO_VALUE]
