"""Follows a Bash command through its syntax tree. Nothing is run."""

from __future__ import annotations

import os

from ....clients.events import POWERSHELL
from ....core.shell.expansion import UNKNOWN, as_source, expand
from ....core.shell.git_bash import native_path
from ....core.shell.launch import Launch
from ....core.shell.launchers import program_name
from ....core.shell.parser import ShellTree
from .budget import PARSING_SECONDS, SlowParsingError
from .programs import APPENDED, REPLACED, named_in_script, powershell_source, sought_by, written_by
from .read_only import RUN_INLINE_SCRIPTS
from .trail import START, Trail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tree_sitter import Node

    Pending = Node | Callable[[], None]

_SUBSHELLS = ("subshell", "command_substitution", "process_substitution")
_CHAINS = ("list", "pipeline", "negated_command", "redirected_statement")
_REDIRECTS = (">", ">|", "&>", ">&", ">>", "&>>")


class Bash:
    def __init__(self, trail: Trail) -> None:
        self._trail = trail
        self._variables = {"PWD": [START + trail.folder], "HOME": [_home()]}
        self._variables.update(OLDPWD=[UNKNOWN], _=[UNKNOWN])
        self._pushed: list[str] = []
        self._trees: list[ShellTree] = []
        self._late_arguments: dict[int, list[Node]] = {}

    def follow(self, command: str) -> None:
        self._trail.follow(command, self._read)

    def _read(self, command: str) -> None:
        try:
            self._trees.append(ShellTree(command, PARSING_SECONDS))
        except TimeoutError:
            raise SlowParsingError from None
        # No recursion: a long chain of && is as deep as it is long.
        steps: list[Pending] = [self._trees[-1].root]
        while steps:
            self._trail.budget.check_time()
            if callable(step := steps.pop()):
                step()
            else:
                steps.extend(reversed(self._steps(step)))
        self._trees.pop()

    def _steps(self, node: Node) -> list[Pending]:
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
            self._variables[name] = self._expand([value])
        elif node.type == "for_statement" and (variable := node.child_by_field_name("variable")):
            values = self._expand(self._words(node, "value"))
            self._variables[self._text(variable)] = values or [UNKNOWN]
        return [*children]

    def _redirected(self, node: Node) -> list[Pending]:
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
        saved = self._trail.folder, dict(self._variables), list(self._pushed)
        self._trail.descend()

        def restore() -> None:
            self._trail.ascend()
            self._trail.folder, self._variables, self._pushed = saved

        return restore

    def _redirect(self, node: Node) -> None:
        operator = next((child.type for child in node.children if child.type in _REDIRECTS), "")
        for word in self._words(node, "destination")[:1]:
            if operator and not (operator == ">&" and word.rstrip("-").isdecimal()):
                way = APPENDED if operator.endswith(">>") else REPLACED
                self._write([(name, way) for name in self._expand([word])])

    def _run(self, node: Node) -> None:
        redirects = self._late_arguments.pop(node.id, [])
        words = [self._text(c) for c in node.named_children if c.type == "variable_assignment"]
        words += self._words(node, "name", "argument")
        for redirect in redirects:  # `tee >/dev/null a.md`
            words += self._words(redirect, "destination")[1:] + self._words(redirect, "argument")
        launch = Launch(["env", *self._expand(words)])  # env takes the assignments
        if launch.name in ("cd", "pushd", "popd"):
            operands = [word for word in launch.arguments if word == "-" or word[:1] != "-"]
            self._change_folder(launch.name, operands)
        elif launch.name == "eval":
            self.follow(as_source(" ".join(launch.arguments)))
        else:
            self._start(launch, node, self._input([*node.named_children, *redirects]))

    def _start(self, launch: Launch, node: Node, stdin: str) -> None:
        """Follows a process of its own, whose folder and variables end with it."""
        source = launch.source or (stdin if launch.reads_stdin else "")
        restore = self._checkpoint() if source or launch.folders else None
        for folder in launch.folders:
            self._change_folder("cd", [folder])
        self._write(written_by(launch.name, launch.arguments))
        self._trail.seek(sought_by(launch.name, launch.arguments))
        script, folders = powershell_source(launch.name, launch.arguments, stdin)
        if script:
            self._trail.start_shell(POWERSHELL, script, map(native_path, folders))
        elif source:
            numbered = enumerate(launch.operands, 1 if launch.reads_stdin else 0)
            for name, value in (*launch.variables.items(), *numbered):
                self._variables[str(name)] = [value]
            self.follow(as_source(source))
        # An interpreter may also stand behind a runner that is not in the table.
        elif RUN_INLINE_SCRIPTS & {launch.name, *map(program_name, launch.arguments[:2])}:
            self._write(named_in_script(f"{self._text(node)}\n{stdin}"))
        if restore:
            restore()

    def _input(self, redirects: list[Node]) -> str:
        """The text of the last heredoc or here-string."""
        for redirect in reversed(redirects):
            for child in redirect.named_children:
                if child.type == "heredoc_body":
                    return self._text(child)
                if redirect.type == "herestring_redirect":
                    return self._expand([self._text(child)])[0]
        return ""

    def _change_folder(self, program: str, operands: list[str]) -> None:
        before = self._trail.folder
        if program == "popd":
            self._trail.folder = self._pushed.pop() if self._pushed else before
        elif operands == ["-"]:
            self._trail.move(self._variables["OLDPWD"][0])
        else:
            self._trail.move(native_path(operands[0]) if operands else _home())
        if program == "pushd":
            self._pushed.append(before)
        self._variables.update(OLDPWD=[START + before], PWD=[START + self._trail.folder])

    def _write(self, files: list[tuple[str, int]]) -> None:
        self._trail.write((native_path(name), way) for name, way in files)

    def _expand(self, words: list[str]) -> list[str]:
        values = (value for word in words for value in expand(word, self._values_of))
        return list(map(self._trail.budget.spend, values))

    def _values_of(self, name: str) -> list[str]:
        """The hook and the model's shell both inherit the client's environment."""
        return self._variables.get(name) or [os.environ.get(name) or UNKNOWN]

    def _words(self, node: Node, *fields: str) -> list[str]:
        return self._trees[-1].words(node, *fields)

    def _text(self, node: Node) -> str:
        return self._trees[-1].text(node)


def _home() -> str:
    """Git Bash goes by HOME, which Python ignores on Windows."""
    return native_path(os.environ.get("HOME") or os.path.expanduser("~"))
