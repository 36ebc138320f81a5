"""The cmdlets that matter to a write, and how PowerShell binds arguments to their parameters."""

from __future__ import annotations

from .values import Values, texts

# A parameter as it was typed, or "" for a positional argument. A switch has no values.
Argument = tuple[str, Values | None]

_COMMON = """erroraction ea errorvariable ev warningaction wa warningvariable wv outvariable ov
    informationaction infa informationvariable iv outbuffer ob pipelinevariable pv progressaction"""
_COMMON_SWITCHES = "force whatif confirm verbose debug passthru"
_OTHER_NAMES = {"lp": "literalpath", "pspath": "literalpath", "filepath": "path", "wi": "whatif"}


class Signature:
    """`positional` are in their order, `named` also take a value, and `switches` take none."""

    def __init__(self, positional: str, named: str = "", switches: str = "") -> None:
        self._positional = positional.split()
        self._valued = [*self._positional, *named.split()]
        self._switches = switches.split()

    def bind(self, arguments: list[Argument]) -> dict[str, Values]:
        """By each parameter's full name, in lower case. A switch that is off is left out."""
        bound: dict[str, Values] = {}
        unnamed = []
        rest = arguments[::-1]
        while rest:
            typed, values = rest.pop()
            if not typed:
                unnamed.append(values or [])
                continue
            name, takes_value = self._parameter(typed.lower())
            if takes_value and values is None and rest and not rest[-1][0]:
                values = rest.pop()[1]
            if takes_value or values is None or texts(values) not in (["False"], ["0"]):
                bound[name] = values or []
        given = {*bound, "path"} if "literalpath" in bound else bound
        free = [name for name in self._positional if name not in given]
        return bound | dict(zip(free, unnamed, strict=False))

    def _parameter(self, typed: str) -> tuple[str, bool]:
        """The start of a name is enough, and the cmdlet's own come before the common ones."""
        switches = [*self._switches, *_COMMON_SWITCHES.split()]
        names = [*self._valued, *switches, *_COMMON.split()]
        longer = (name for name in names if name.startswith(typed))
        name = typed if typed in names or typed in _OTHER_NAMES else next(longer, typed)
        name = name if name in self._positional else _OTHER_NAMES.get(name, name)
        return name, name not in switches


_FILTERS = "literalpath filter include exclude"
_CONTENT = Signature("path value", f"{_FILTERS} encoding stream", "nonewline asbytestream")
_COPY = Signature("path destination", _FILTERS, "recurse container")
_LOCATION = Signature("path", "literalpath stackname")
_OUTPUT = "filepath literalpath inputobject"

SIGNATURES = {
    "set-content": _CONTENT,
    "add-content": _CONTENT,
    "out-file": Signature("path encoding", f"{_OUTPUT} width", "append noclobber nonewline"),
    "tee-object": Signature("path", f"{_OUTPUT} encoding variable", "append"),
    "export-csv": Signature(
        "path delimiter", "literalpath encoding", "append noclobber notypeinformation useculture"
    ),
    "new-item": Signature("path", "name itemtype type value"),
    "copy-item": _COPY,
    "move-item": _COPY,
    "set-location": _LOCATION,
    "push-location": _LOCATION,
    "join-path": Signature("path childpath additionalchildpath third fourth", "", "resolve"),
    "split-path": Signature("path", "literalpath", "parent leaf leafbase extension resolve"),
    "resolve-path": Signature("path", "literalpath", "relative"),
    "get-childitem": Signature("path filter", f"{_FILTERS} depth", "recurse file directory name"),
    "new-object": Signature("typename argumentlist"),
}
READERS = ("get-content", "import-csv", "import-clixml", "select-string", "get-childitem")

_ALIASES = {
    "set-content": "sc",
    "add-content": "ac",
    "tee-object": "tee",
    "export-csv": "epcsv",
    "new-item": "ni",
    "copy-item": "copy cp cpi",
    "move-item": "move mv mi",
    "set-location": "cd sl chdir",
    "push-location": "pushd",
    "pop-location": "popd",
    "get-location": "pwd gl",
    "resolve-path": "rvpa convert-path cvpa get-item gi",  # Each gives the path back.
    "get-childitem": "gci ls dir",
    "get-content": "gc cat type",
    "import-csv": "ipcsv",
    "select-string": "sls",
    "invoke-expression": "iex",
    "foreach-object": "foreach %",
    "write-output": "echo write",
    "where-object": "where ? sort-object sort",  # Each passes on some of its input.
}
_FULL_NAMES = {alias: name for name, aliases in _ALIASES.items() for alias in aliases.split()}


def full_name(typed: str) -> str:
    """`set-content` for SC and for Microsoft.PowerShell.Management\\Set-Content."""
    name = typed.lower().rpartition("\\")[2]
    return _FULL_NAMES.get(name, name)
