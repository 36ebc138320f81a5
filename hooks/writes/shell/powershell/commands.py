"""What a cmdlet, a .NET method or a program does to the current folder and to files."""

from __future__ import annotations

import os

from .....clients.events import BASH, POWERSHELL
from .....core.shell.expansion import UNKNOWN
from .....core.shell.launch import Launch
from ..programs import (
    APPENDED,
    EDITED,
    REPLACED,
    named_in_script,
    powershell_source,
    sought_by,
    written_by,
)
from ..read_only import RUN_INLINE_SCRIPTS
from ..trail import START, Trail
from .cmdlets import READERS, SIGNATURES, Argument, full_name
from .values import Values, joined, texts

_WRITERS = ("set-content", "add-content", "out-file", "tee-object", "export-csv")
_FILE_METHODS = {
    **dict.fromkeys(("writealltext", "writealllines", "writeallbytes", "createtext"), REPLACED),
    **dict.fromkeys(("appendalltext", "appendalllines", "appendtext"), APPENDED),
}
_GIT_READERS = {"show", "diff", "cat-file", "grep", "blame", "log"}
_RECURSE_LEVELS = 5


class Commands:
    """Those of one PowerShell process. Each method gives the command's output."""

    def __init__(self, trail: Trail) -> None:
        self._trail = trail
        self._process_folder = trail.folder  # .NET's, which Set-Location does not move
        self._previous = UNKNOWN
        self._pushed: list[str] = []
        self._has_read = False
        self.is_in_branch = False

    def location(self) -> Values:
        return [START + self._trail.folder]

    def run(self, typed: str, arguments: list[Argument], piped: Values | None) -> Values:
        name = full_name(typed)
        self._has_read |= name in READERS
        if name in SIGNATURES:
            return self._cmdlet(name, SIGNATURES[name].bind(arguments), piped)
        if name in ("cd..", "cd\\", "cd~"):
            self._move(name[2:])
        elif name == "pop-location" and self._pushed:
            self._trail.folder = self._pushed.pop()
        elif name == "get-location":
            return self.location()
        elif name == "write-output":
            return [value for _, values in arguments for value in values or []]
        elif name == "where-object":
            return piped or []
        else:
            self._program(typed, arguments, "\n".join(texts(piped or [])))
        return [UNKNOWN]

    def call_static(self, type_name: str, method: str, arguments: list[Values]) -> Values:
        owner = type_name.lower().rpartition(".")[2]  # `using namespace` drops the rest.
        method = method.lower()
        first = arguments[0] if arguments else []
        if (owner, method) == ("string", "concat"):
            return joined(arguments, self._trail.budget)
        if (owner, method) == ("path", "combine"):
            return joined(arguments, self._trail.budget, "/")
        if (owner, method) == ("path", "getfullpath"):
            return self._from_process(first)
        if (owner, method) == ("regex", "escape"):
            return first
        if (owner, method) == ("regex", "replace") and arguments[1:]:
            self._trail.seek(texts(arguments[1]))
        elif owner == "streamreader" or method.startswith(("read", "open")):
            self._has_read = True
        elif owner == "streamwriter":
            self.write(self._from_process(first), EDITED)
        elif owner == "file" and method in _FILE_METHODS:
            self.write(self._from_process(first), _FILE_METHODS[method])
        return [UNKNOWN]

    def call_method(self, method: str, first: Values) -> Values:
        """One of any object, whose type is not known."""
        if method == "getunresolvedproviderpathfrompspath":
            return self._absolute(first)
        if method == "save":  # of an XML document
            self.write(self._from_process(first), EDITED)
        return [UNKNOWN]

    def write(self, paths: Values, way: int, *, is_literal: bool = False) -> None:
        """Replacing counts as an edit wherever the file may hold a person's text.

        That is so once a file has been read, in a branch that may not have run, and under a name
        that is known only in part.
        """
        way = EDITED if way == REPLACED and (self._has_read or self.is_in_branch) else way
        for name in map(_provider_path, filter(None, texts(paths))):
            pattern = name.replace("[", "[[]") if is_literal else name
            if UNKNOWN in name:
                self._trail.write([(_with_wildcards(pattern), min(way, EDITED))])
            else:
                self._trail.write([(pattern, way)])

    def _cmdlet(self, name: str, given: dict[str, Values], piped: Values | None) -> Values:
        paths = given.get("literalpath") or given.get("path") or []
        if "whatif" in given or "stream" in given:
            return []
        if name in _WRITERS:
            way = EDITED if "noclobber" in given else REPLACED
            way = APPENDED if name == "add-content" or "append" in given else way
            if "value" in given and not paths:  # `Get-Item a.md | Set-Content -Value b`
                paths = piped or []
            self.write(paths, way, is_literal="literalpath" in given)
            return (piped or []) if name == "tee-object" else []
        if name in ("set-location", "push-location"):
            if name == "push-location":
                self._pushed.append(self._trail.folder)
            for folder in texts(paths or piped or (["~"] if name == "set-location" else []))[:1]:
                self._move(folder)
            return []
        if name == "new-item":
            return self._new_item(paths, given, has_input=piped is not None)
        if name in ("copy-item", "move-item"):
            sources = map(_provider_path, texts(paths or piped or []))
            for target in texts(given.get("destination", []))[:1]:
                self._trail.write(written_by("cp", ["--", *sources, _provider_path(target)]))
            return []
        if name == "new-object":
            type_name = "".join(texts(given.get("typename", [])))
            return self.call_static(type_name, "new", [given.get("argumentlist", [])[:1]])
        return self._paths(name, paths or piped or [], given)

    def _new_item(self, paths: Values, given: dict[str, Values], *, has_input: bool) -> Values:
        if "name" in given:
            paths = joined([paths or ["."], given["name"]], self._trail.budget, "/")
        kind = "".join(texts(given.get("itemtype") or given.get("type") or []))
        if "file".startswith(kind.lower()) and (has_input or "value" in given):
            # Without -Force, it leaves a file that is there already.
            self.write(paths, REPLACED if "force" in given else EDITED, is_literal=True)
        return self._absolute(paths)

    def _paths(self, name: str, paths: Values, given: dict[str, Values]) -> Values:
        """The output of a cmdlet that only works out paths."""
        budget = self._trail.budget
        if name == "join-path":
            children = [given.get(key) for key in ("childpath", "additionalchildpath", "third")]
            return joined([paths, *filter(None, [*children, given.get("fourth")])], budget, "/")
        if name == "split-path":
            is_parent = given.keys().isdisjoint(("leaf", "leafbase", "extension"))
            return joined([paths, [".."]], budget, "/") if is_parent else [UNKNOWN]
        if name == "get-childitem":  # Patterns stand for the files.
            levels = range(_RECURSE_LEVELS if "recurse" in given else 1)
            below: Values = ["/" + "*/" * level for level in levels]
            names = given.get("filter") or given.get("include") or ["*"]
            paths = [*paths, *joined([paths or ["."], below, names], budget)]
        return self._absolute(paths)

    def _program(self, typed: str, arguments: list[Argument], stdin: str) -> None:
        words = [typed]
        for parameter, values in arguments:
            words += [f"-{parameter}"] * bool(parameter) + texts(values or [])
        launch = Launch(words)
        self._has_read |= launch.name == "git" and not _GIT_READERS.isdisjoint(launch.arguments)
        source, folders = powershell_source(launch.name, launch.arguments, stdin)
        if source:
            self._trail.start_shell(POWERSHELL, source, map(_provider_path, folders))
        elif source := launch.source or (stdin if launch.reads_stdin else ""):
            self._trail.start_shell(BASH, source, launch.folders)
        elif launch.name in RUN_INLINE_SCRIPTS:
            self._trail.write(named_in_script("\n".join([*launch.arguments, stdin])))
        self._trail.write(written_by(launch.name, launch.arguments))
        self._trail.seek(sought_by(launch.name, launch.arguments))

    def _move(self, name: str) -> None:
        name, self._previous = self._previous if name == "-" else name, START + self._trail.folder
        self._trail.move(_provider_path(name))

    def _absolute(self, paths: Values) -> Values:
        return [
            name if UNKNOWN in name else START + self._trail.path(_provider_path(name))
            for name in texts(paths)
        ]

    def _from_process(self, paths: Values) -> Values:
        names = (name.replace("\\", "/") for name in texts(paths))
        folder = self._process_folder
        return [name if name[:1] == START else START + os.path.join(folder, name) for name in names]


def _with_wildcards(path: str) -> str:
    """`docs/*-notes.md` for a name with a date or a counter in it, if its extension is known."""
    folder, slash, name = path.rpartition("/")
    if "." not in name.rpartition(UNKNOWN)[2]:
        return path
    return folder + slash + name.replace(UNKNOWN, "*")


def _provider_path(name: str) -> str:
    """A cmdlet takes either slash on every system, and `~` even in quotes."""
    name = name.replace("\\", "/")
    return os.path.expanduser("~") + name[1:] if name.partition("/")[0] == "~" else name
