"""Follows a shell command through its syntax tree, and lists what it writes. Nothing is run."""

from __future__ import annotations

import os

from ....core.shell.expansion import UNKNOWN, expand
from ....core.shell.parser import parse
from . import programs as programs
from .read_only import INTERPRETERS, SHELLS, program_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tree_sitter import Node

    Step = Node | Callable[[], None]

_SUBSHELLS = ("subshell", "command_substitution", "process_substitution")
_CHAINS = ("list", "pipeline", "negated_command", "redirected_statement")
_REDIRECTS = {
    ">": programs.REPLACED,
    ">|": programs.REPLACED,
    "&>": programs.REPLACED,
    ">&": programs.REPLACED,
    ">>": programs.APPENDED,
    "&>>": programs.APPENDED,
}
_START = "\1"  # leads $PWD, so that its value holds after a later `cd`
_MAX_NESTING = 3  # of `bash -c`


class Shell:
    """`folder` is where the shell stands, and `writes` holds (path, way) pairs.

    A relative path counts from where the command started. A folder that only the real shell knows
    gets a made-up absolute name with UNKNOWN in it.
    """

    def __init__(self) -> None:
        self.folder = os.curdir
        self.writes: list[tuple[str, int]] = []
        self._variables: dict[str, list[str]] = {"PWD": [_START + os.curdir], "OLDPWD": [UNKNOWN]}
        self._pushed: list[str] = []
        self._moves = 0
        self._sources: list[bytes] = []
        self._late_arguments: dict[int, list[Node]] = {}

    def follow(self, command: str) -> None:
        if len(self._sources) == _MAX_NESTING:
            return
        self._sources.append(command.encode(errors="replace"))
        # No recursion: a long chain of && is as deep as it is long.
        steps: list[Step] = [parse(self._sources[-1])]
        while steps:
            if callable(step := steps.pop()):
                step()
            else:
                steps.extend(reversed(self._steps(step)))
        self._sources.pop()

    def _steps(self, node: Node) -> list[Step]:
        """What happens in `node`, in order."""
        children = node.named_children
        if node.type in _SUBSHELLS:
            return [*children, self._checkpoint()]
        if node.type == "redirected_statement":
            return self._redirected(node)
        if node.type == "command":
            inner = [child for child in children if child.type != "variable_assignment"]
            return [*inner, lambda: self._run(node)]
        if node.type == "file_redirect":
            self._redirect(node)
        elif node.type == "variable_assignment":
            name, _, value = self._text(node).partition("=")
            self._variables[name] = expand(value, self._variables)
        elif node.type == "for_statement" and (variable := node.child_by_field_name("variable")):
            values = self._values(node.children_by_field_name("value"))
            self._variables[self._text(variable)] = values or [UNKNOWN]
        return [*children]

    def _redirected(self, node: Node) -> list[Step]:
        """The grammar hangs a redirection on a whole chain. It belongs to the last command."""
        body = node.child_by_field_name("body")
        redirects = [child for child in node.named_children if child != body]
        last = body
        while last and last.type in _CHAINS and last.named_child_count:
            last = last.named_child(last.named_child_count - 1)
        if not body or not last:
            return [*redirects]
        if last.type == "command":
            self._late_arguments[last.id] = redirects
        return [*redirects, body] if last == body and body.type != "command" else [body, *redirects]

    def _checkpoint(self) -> Callable[[], None]:
        saved = self.folder, dict(self._variables), list(self._pushed)

        def restore() -> None:
            self.folder, self._variables, self._pushed = saved

        return restore

    def _redirect(self, node: Node) -> None:
        operator = next((child.type for child in node.children if child.type in _REDIRECTS), "")
        for word in self._words(node.children_by_field_name("destination"))[:1]:
            if operator and not (operator == ">&" and word.rstrip("-").isdecimal()):
                self._write(
                    [(name, _REDIRECTS[operator]) for name in expand(word, self._variables)]
                )

    def _run(self, node: Node) -> None:
        redirects = self._late_arguments.pop(node.id, [])
        named = [*node.children_by_field_name("name"), *node.children_by_field_name("argument")]
        words = self._values(named)
        for redirect in redirects:  # `tee >/dev/null a.md`
            later = self._words(redirect.children_by_field_name("destination"))[1:]
            later += self._words(redirect.children_by_field_name("argument"))
            words += [value for word in later for value in expand(word, self._variables)]
        if not (words := programs.unwrapped(words)):
            return
        program, arguments = program_name(words[0]), words[1:]
        self._write(programs.written_by(program, arguments))
        heredocs = [c for r in redirects for c in r.named_children if c.type == "heredoc_body"]
        if program in ("cd", "pushd", "popd"):
            self._change_folder(program, [a for a in arguments if a == "-" or a[:1] != "-"])
        elif program == "eval":
            self.follow(" ".join(arguments))
        elif program in SHELLS:
            self._run_shell(arguments, heredocs)
        elif any(program_name(word) in INTERPRETERS for word in words[:3]):  # `uv run python`
            self._write(programs.named_in_script("\n".join(map(self._text, named + heredocs))))

    def _run_shell(self, arguments: list[str], heredocs: list[Node]) -> None:
        operands = [word for word in arguments if not word.startswith("-")]
        has_script = any(word[:1] == "-" and word.endswith("c") for word in arguments)
        restore = self._checkpoint()
        if has_script and operands:
            self.follow(operands[0])
        elif heredocs and not operands:
            self.follow(self._text(heredocs[-1]))
        restore()

    def _change_folder(self, program: str, operands: list[str]) -> None:
        if program == "popd":
            folder = self._pushed.pop() if self._pushed else self.folder
        elif operands == ["-"]:
            folder = self._variables["OLDPWD"][0].removeprefix(_START)
        else:
            folder = self._path(operands[0] if operands else os.path.expanduser("~"))
        if program == "pushd":
            self._pushed.append(self.folder)
        if folder == UNKNOWN or (operands and UNKNOWN in operands[0]):
            self._moves += 1
            folder = os.path.join(os.sep, f"{UNKNOWN}{self._moves}")
        self._variables.update(OLDPWD=[_START + self.folder], PWD=[_START + folder])
        self.folder = folder

    def _write(self, files: list[tuple[str, int]]) -> None:
        self.writes += [(self._path(name), way) for name, way in files if UNKNOWN not in name]

    def _path(self, name: str) -> str:
        path = name[1:] if name.startswith(_START) else os.path.join(self.folder, name)
        return os.path.normpath(path)

    def _values(self, nodes: list[Node]) -> list[str]:
        return [value for word in self._words(nodes) for value in expand(word, self._variables)]

    def _words(self, nodes: list[Node]) -> list[str]:
        """The grammar splits `$A/$B.md` in two, and takes some heredoc lines for words."""
        words: list[str] = []
        end = -1
        for node in nodes:
            if (text := self._text(node)).startswith("\n"):
                break
            words.append(words.pop() + text if node.start_byte == end else text)
            end = node.end_byte
        return words

    def _text(self, node: Node) -> str:
        return self._sources[-1][node.start_byte : node.end_byte].decode(errors="replace")
