"""Tells the programming language of a file. A language is named by its Pygments alias."""

from __future__ import annotations

from .file_names import extension, names
from .lazy_patterns import lazy

ANY = ""  # read by the marks that most languages share
DATA = "data"  # the same, with keys
JAVASCRIPT = "javascript"
JSON = "json"
TOML = DATA  # for front matter, so that a Markdown file never waits for a lexer

# The names that Pygments does not know, or gives to several lexers or to one that loses text.
_NAMES = {
    JAVASCRIPT: "jsx ts tsx mts cts typescript node deno bun strings less sass scss styl",
    DATA: "json5",
    JSON: "jsonc ipynb arb geojson webmanifest xcstrings",
    "python": "pyx star gd graphql gql",
    "bash": "dash bats profile makefile gnumakefile mk make dockerfile containerfile justfile "
    "gitignore gitattributes dockerignore",
    "cpp": "c h hh glsl v",
    "objective-c": "m mm",
    "groovy": "jenkinsfile",
    "perl": "pl pm",
    "splus": "r rscript",
    "terraform": "tfvars",
    "sql": "sql",
    "fsharp": "fs",
    "clojure": "edn",
    "vb.net": "bas",
}
_BY_NAME = {name: language for language, listed in _NAMES.items() for name in listed.split()}
_NOT_CODE = names("diff html markup special templates testing textfmts typst")  # lexers' modules

_INTERPRETER = lazy(r"#!\s*(?:\S*/)?(?:env\s+(?:-\S+\s+)*)?([a-z]+)")
_CODE_LINE = lazy(
    r"""^\s*(?://|/\*|--\s|;|%|\(\*|\{-|<!--)|[;{}]\s*$|^[ -~\t]*(?:[=(]\s*["']|\s(?://|#|--)\s)"""
    r"""|^\s*[A-Za-z_][ -~]*\s["'][^"']*["']\s*$"""
)
_SAMPLE = 200  # lines, and characters of each


def language_called(name: str) -> str:
    """The language of an interpreter or a notebook's kernel."""
    return _BY_NAME.get(name.lower(), name.lower())


def language_of(name: str, text: str) -> str | None:
    """What a file's name, its `#!` line or its looks give. None if it is not source code."""
    stem = name.partition(".")[0]
    known = _BY_NAME.get(extension(name)) or _claimant(name)
    if not known and stem.endswith("file"):  # Dockerfile.dev
        known = _BY_NAME.get(stem) or _claimant(stem)
    if known:
        return language_called(known)
    if interpreter := _INTERPRETER.match(text[:_SAMPLE]):
        return language_called(interpreter[1])
    sample = [line[:_SAMPLE] for line in text[: _SAMPLE**2].split("\n")[:_SAMPLE] if line.strip()]
    code = sum(1 for line in sample if _CODE_LINE.search(line))
    return ANY if code and code * 5 >= len(sample) else None


def _claimant(name: str) -> str | None:
    """The one lexer for this file. Pygments' own search scans plug-ins and compiles every glob."""
    from pygments.lexers import LEXERS

    wanted = {name, f"*.{extension(name)}"}
    found = [
        aliases[0]
        for module, _, aliases, globs, _ in LEXERS.values()
        if not wanted.isdisjoint(map(str.lower, globs))
        and module.rpartition(".")[2] not in _NOT_CODE
    ]
    return found[0] if len(found) == 1 else None
