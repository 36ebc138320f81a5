"""How each programming language writes comments and strings."""

from __future__ import annotations

from .file_names import extension
from .lazy_patterns import lazy


class Syntax:
    """`quotes` end on their line and `long_quotes` need not. `raw` are those without escapes.

    The traits:

    - chars: an apostrophe starts a character literal or a lifetime, never a string
    - docstrings: a long string that is a statement of its own is a comment
    - heredocs: `<<END` starts a string on the next line
    - keys: a string before `:` or `=` is a key
    - regex: `/.../` can be a literal
    - jsx: text can stand between tags
    - templates: backticks enclose a string in which `${...}` is code
    - words: text needs no quotes, and a comment mark counts only at the start of a word
    """

    def __init__(
        self,
        line: str = "",
        block: str = "",
        *,
        quotes: str = "\" '",
        long_quotes: str = "",
        raw: str = "",
        traits: str = "",
    ) -> None:
        self.line_comments = line.split()
        marks = block.split()
        self.block_comments = dict(zip(marks[::2], marks[1::2], strict=True))
        self.quotes = quotes.split()
        self.long_quotes = long_quotes.split()
        self.raw = raw.split()
        self.traits = frozenset(traits.split())


_C = "/* */"
_TRIPLE = "\"\"\" '''"
JAVASCRIPT = Syntax("//", _C, traits="jsx regex templates")
PYTHON = Syntax("#", long_quotes=_TRIPLE, traits="docstrings")
JSON = Syntax("//", _C, traits="keys")
TOML = Syntax("#", long_quotes=_TRIPLE, raw="' '''", traits="keys")
_SHELL = Syntax("#", quotes="", long_quotes="\" '", traits="heredocs words")
ANY = Syntax("// # -- ; %", "/* */ <!-- --> (* *) {- -}", long_quotes=_TRIPLE, traits="words")

_LANGUAGES = {
    "js jsx mjs cjs ts tsx mts cts javascript typescript node deno bun": JAVASCRIPT,
    "py pyi pyw pyx bzl star gd python": PYTHON,
    "json jsonc json5 jsonl ndjson ipynb arb geojson webmanifest xcstrings": JSON,
    "toml": TOML,
    "sh bash zsh ksh dash fish bats bashrc zshrc profile": _SHELL,
    "makefile gnumakefile mk make dockerfile containerfile justfile cmake cmakelists.txt "
    "gitignore gitattributes dockerignore awk tcl": Syntax("#", traits="heredocs words"),
    "c h cc cpp cxx hh hpp m mm cs java kt kts kotlin scala swift zig proto sol v glsl": Syntax(
        "//", _C, quotes='"', long_quotes='"""', traits="chars"
    ),
    "rs rust": Syntax("//", _C, quotes="", long_quotes='"', traits="chars"),
    "go": Syntax("//", _C, quotes='"', long_quotes="`", raw="`", traits="chars"),
    "dart groovy gradle jenkinsfile strings": Syntax("//", _C, long_quotes=_TRIPLE),
    "css": Syntax("", _C),
    "scss sass less styl": Syntax("//", _C),
    "php": Syntax("// #", "/* */ <!-- -->", traits="heredocs jsx"),
    "rb rake gemspec gemfile rakefile ruby cr": Syntax("#", "=begin =end", traits="heredocs"),
    "pl pm perl": Syntax("#", "=pod =cut =head1 =cut", traits="heredocs words"),
    "r rscript nim ex exs graphql gql coffee": Syntax("#", long_quotes='"""'),
    "jl julia": Syntax("#", "#= =#", quotes='"', long_quotes='"""', traits="chars docstrings"),
    "tf tfvars hcl nix": Syntax("# //", _C, quotes='"', traits="heredocs"),
    "sql": Syntax("-- #", _C, raw="' \""),
    "lua": Syntax("--", "--[[ ]]"),
    "hs elm purs": Syntax("--", "{- -}", quotes='"', long_quotes='"""', traits="chars"),
    "ml mli fs fsx": Syntax("//", "(* *)", quotes='"', long_quotes='"""', traits="chars"),
    "clj cljs edn el lisp scm rkt": Syntax(";", "#| |#", quotes="", long_quotes='"'),
    "erl hrl": Syntax("%", quotes='"'),
    "ps1 psm1 pwsh": Syntax("#", "<# #>", raw="' \"", traits="words"),
    "vb vbs bas": Syntax("'", quotes='"', raw='"'),
    "bat cmd": Syntax(":: REM rem", quotes='"', raw='"', traits="words"),
}
_BY_NAME = {name: syntax for names, syntax in _LANGUAGES.items() for name in names.split()}

_INTERPRETER = lazy(r"#!\s*(?:\S*/)?(?:env\s+(?:-\S+\s+)*)?([a-z]+)")
_CODE_LINE = lazy(
    r"""^\s*(?://|/\*|--\s|;|%|\(\*|\{-|<!--)|[;{}]\s*$|^[ -~\t]*(?:[=(]\s*["']|\s(?://|#|--)\s)"""
    r"""|^\s*[A-Za-z_][ -~]*\s["'][^"']*["']\s*$"""
)
_SAMPLE = 200  # lines, and characters of each


def language_syntax(language: str) -> Syntax:
    return _BY_NAME.get(language.lower(), ANY)


def named_syntax(name: str, text: str) -> Syntax | None:
    """The syntax that a file's name or its `#!` line gives."""
    known = _BY_NAME.get(extension(name))
    if known is None and (len(name) > 6 or "." in name):  # a file named `go` is no Go file
        stem = name.partition(".")[0]
        known = _BY_NAME.get(name) or (_BY_NAME.get(stem) if stem.endswith("file") else None)
    if known is None and text.startswith("#!"):
        interpreter = _INTERPRETER.match(text[:_SAMPLE])
        return language_syntax(interpreter[1]) if interpreter else ANY
    return known


def guess_syntax(text: str) -> Syntax | None:
    """A syntax that fits most languages, if a fifth of the first lines look like code."""
    sample = [line[:_SAMPLE] for line in text[: _SAMPLE**2].split("\n")[:_SAMPLE] if line.strip()]
    code = sum(1 for line in sample if _CODE_LINE.search(line))
    return ANY if code and code * 5 >= len(sample) else None
