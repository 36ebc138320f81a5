"""Looks through wrappers, runners, shells and interpreters to what a command really starts."""

from .launchers import INTERPRETERS, LAUNCHERS, SHELLS, program_name


class Launch:
    """What one simple command starts. It takes at least one word, with the quotes removed."""

    def __init__(self, words: list[str]) -> None:
        self.programs: list[str] = []  # each starts the next
        self.folders: list[str] = []  # that options lead to, one after the other
        self.variables: dict[str, str] = {}  # as in `env A=b`
        self.script = ""  # the first operand of a shell or an interpreter
        self.source = ""  # a command for a shell, as in `sh -c`
        self.reads_stdin = False  # a shell that has neither
        rest = words[::-1]
        while rest:
            self.programs.append(rest.pop())
            self.name, start = program_name(self.programs[-1]), len(words) - len(rest)
            if self.name not in LAUNCHERS or not self._look_through(rest):
                break
        self.arguments = words[start:]  # of the last program, whose name is `name`
        self.operands = rest[::-1]  # those that come after its options

    def _look_through(self, rest: list[str]) -> bool:
        """Takes a launcher's own words from `rest`. True if a command comes next."""
        usage = LAUNCHERS[self.name]
        operands, seen = usage.operands, set()
        for role, value in usage.read(rest):
            seen.add(role)
            name, equals, assigned = value.partition("=")
            if role == "split":  # `env -S` reads quotes and variables much as a shell does.
                import shlex

                self.source = (
                    f"{shlex.quote(self.programs[-1])} {value} {shlex.join(reversed(rest))}"
                )
            elif role == "source":
                self.source = value
            elif role == "folder":
                self.folders.append(value)
            elif role == "operand" and operands:
                operands -= 1
            elif role == "operand" and equals and "/" not in name and self.name not in SHELLS:
                self.variables[name] = assigned
            elif role == "operand":
                rest.append(value)
                break
            if role in ("final", "inline", "source", "split"):
                return False
        if "command" in seen:
            self.source = rest.pop() if rest else ""
        elif self.name in SHELLS and ("stdin" in seen or not rest):
            self.reads_stdin = True
        elif self.name in SHELLS or self.name in INTERPRETERS:
            self.script = rest[-1] if rest and rest[-1] != "-" else ""
        else:
            return "subcommand" in seen or "subcommand" not in usage.roles.values()
        return False
