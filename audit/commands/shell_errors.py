"""Finds syntax errors at which a shell is certain to stop, with exit code 2.

The grammar rejects some sound code, so its word is never enough. A count must agree with it.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from ...core.shell.parser import ShellTree
from .bounded_parse import parse_shell
from .shell_nodes import ancestors, descendants, line_of, next_statement, program_of, statements

if TYPE_CHECKING:
    from tree_sitter import Node

# The word that closes a block, with the block's node and the words that open it.
_BLOCKS = {
    "fi": ("if_statement", "if"),
    "done": ("do_group", "do"),
    "esac": ("case_statement", "case"),
    "}": ("compound_statement", "{"),
}
_BASH_ONLY = {
    "array": "an array",
    "herestring_redirect": "`<<<`",
    "process_substitution": "a process substitution",
    "c_style_for_statement": "`for ((`",
}
_BLOCK_END = re.compile(r"(?m)^[ \t]*(\}|(done|fi|esac)\b|;;)")
_ASKS_FOR_SHELL = re.compile(r"\b(BASH|\w*SH_VERS\w+)\b")
_POWERSHELL_CALL = re.compile(r"""[ \t]*&[ "']""")
_MOST_REPAIRS = 12  # places that are tried for one missing word
_LONGEST_REPAIRED = 32 * 1024  # characters


class ShellError(NamedTuple):
    line: int
    flaw: str  # follows "has"
    needs_bash: bool = False
    is_always_reached: bool = True


def certain_error(source: str, *, is_dash: bool) -> ShellError | None:
    if _POWERSHELL_CALL.match(source):
        return ShellError(1, "an `&` with no command before it")
    if (tree := parse_shell(source)) is None:
        return None
    if tree.root.has_error:
        found = _unclosed(source) if len(source) <= _LONGEST_REPAIRED else iter(())
    else:
        found = _misplaced(tree, is_dash)
    for whole, node, error in islice(found, 1):
        return _if_reached(whole, node, error)
    return None


def has_open_quote(source: str) -> bool:
    try:
        shlex.split(source, comments=True)
    except ValueError:
        return "<<" not in source
    return False


def _misplaced(tree: ShellTree, is_dash: bool) -> Iterator[tuple[ShellTree, Node, ShellError]]:
    for node in descendants(tree.root):
        word = tree.text(node) if node.type == "command" else ""
        if word in _BLOCKS and _count(tree, word) > _count(tree, _BLOCKS[word][1]):
            yield tree, node, ShellError(line_of(node), f"a `{word}` that closes nothing")
        elif node.type == "if_statement" and _has_empty_branch(node):
            yield tree, node, ShellError(line_of(node), "an `if` with no command after `then`")
        elif is_dash and (syntax := _bash_only(tree, node)):
            yield tree, node, ShellError(line_of(node), syntax, needs_bash=True)


def _has_empty_branch(node: Node) -> bool:
    return any(child.type == "then" and not next_statement(child) for child in node.children)


def _bash_only(tree: ShellTree, node: Node) -> str:
    if node.type == "function_definition" and node.children[0].type == "function":
        # Without brackets, dash runs the body as plain commands, and stops at the last brace.
        has_brackets = any(child.type == "(" for child in node.children)
        is_certain = has_brackets or not re.search("exit|exec|return", tree.text(node))
        return "`function`" if is_certain else ""
    is_text = node.type in _BASH_ONLY and any("heredoc" in up.type for up in ancestors(node))
    return "" if is_text else _BASH_ONLY.get(node.type, "")


def _unclosed(source: str) -> Iterator[tuple[ShellTree, Node, ShellError]]:
    """Each comes with the tree of the repaired code, which shows what runs before it."""
    ends = [len(source), *(match.start() for match in _BLOCK_END.finditer(source))]
    for closer, (kind, opener) in _BLOCKS.items():
        for end in ends[:_MOST_REPAIRS]:
            tree = parse_shell(f"{source[:end]}\n{closer}\n{source[end:]}")
            if tree is None:
                return
            if tree.root.has_error:
                continue
            blocks = [n for n in descendants(tree.root) if n.type == kind]
            blocks = [block for block in blocks if block.children[-1].type == closer]
            added = len(source[:end].encode(errors="replace")) + 1 + len(closer)
            closed = [block for block in blocks if block.end_byte == added]
            # A closing word that the grammar overlooked would make more words than blocks.
            if closed and _count(tree, closer) == len(blocks):
                flaw = f"no `{closer}` for the `{opener}`"
                yield tree, closed[0], ShellError(line_of(closed[0]), flaw)
    for quote in "\"'" if has_open_quote(source) else "":
        if (tree := parse_shell(source + quote)) and not tree.root.has_error:
            last = statements(tree.root)[-1:]
            if last and last[0].end_byte == tree.root.end_byte:
                yield (
                    tree,
                    last[0],
                    ShellError(line_of(last[0]), "an open quote in or before the command"),
                )


def _count(tree: ShellTree, word: str) -> int:
    """How often the word stands alone, outside comments and quotes."""
    source = bytearray(tree.text(tree.root).encode(errors="replace"))
    for node in descendants(tree.root):
        if node.type in ("comment", "expansion") or _is_one_line_of_text(node):
            start, end = (at - tree.root.start_byte for at in node.byte_range)
            source[start:end] = b"_" * (end - start)
    return re.split(rb"[\s;&|()<>`]+", bytes(source)).count(word.encode())


def _is_one_line_of_text(node: Node) -> bool:
    return node.type in ("string", "raw_string") and node.start_point[0] == node.end_point[0]


def _if_reached(tree: ShellTree, node: Node, error: ShellError) -> ShellError | None:
    """A shell runs each statement before it reads the next, and may never get this far."""
    for earlier in statements(tree.root):
        if earlier.end_byte > node.start_byte:
            break
        commands = [each for each in descendants(earlier) if each.type == "command"]
        names = {program_of(tree, command) for command in commands}
        starts_another = any(
            program_of(tree, command) == "exec" and command.child_by_field_name("argument")
            for command in commands
        )
        is_last = earlier.type == "command" and "exit" in names
        if (
            is_last
            or starts_another
            or "alias" in names
            or _ASKS_FOR_SHELL.search(tree.text(earlier))
        ):
            return None
        if not names.isdisjoint(("exit", "return")):
            error = error._replace(is_always_reached=False)
    return error
