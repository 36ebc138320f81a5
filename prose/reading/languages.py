"""Tells the programming language of a file. A language is named by its Pygments alias."""

from .file_names import extension, names
from .lazy_patterns import lazy

ANY = ""  # read by the marks that most languages share
DATA = "data"  # the same, with keys
JAVASCRIPT = "javascript"
TYPESCRIPT = "typescript"  # read as JavaScript without JSX
JSON = DATA  # Pygments' lexer loses strings in single quotes
TOML = DATA  # for front matter only, so that a Markdown file never waits for a lexer

# The names that Pygments does not know, or gives to several lexers or to one that loses text.
_NAMES = {
    JAVASCRIPT: "jsx tsx node deno bun",
    TYPESCRIPT: "ts mts cts strings less sass scss styl",
    JSON: "json jsonc json5 jsonl jsonld ndjson ipynb arb geojson webmanifest xcstrings",
    "python": "pyx star gd graphql gql",
    "bash": "dash bats bashrc zshrc profile makefile gnumakefile mk make dockerfile containerfile "
    "justfile gitignore gitattributes dockerignore",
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
_NOT_CODE = names("diff email html markup special templates testing textfmts typst")  # modules
_ALIASES, _GLOBS = 2, 3  # in an entry of Pygments' list of lexers

_INTERPRETER = lazy(r"#!\s*(?:\S*/)?(?:env\s+(?:-\S+\s+)*)?([a-z]+)")
_CODE_LINE = lazy(
    r"""^\s*(?://|/\*|--\s|;|%|\(\*|\{-|<!--)|[;{}]\s*$|^[ -~\t]*(?:[=(]\s*["']|\s(?://|#|--)\s)"""
    r"""|^\s*[A-Za-z_][ -~]*\s["'][^"']*["']\s*$"""
)
_SAMPLE = 200  # lines, and characters of each


def language_called(name: str) -> str:
    """The language of an interpreter or a notebook's kernel."""
    return _BY_NAME.get(name.lower()) or _claimant(name.lower(), _ALIASES)


def language_of(name: str, text: str) -> str | None:
    """What a file's name, its `#!` line or its looks give. None if it is not source code."""
    ending, stem = extension(name), name.partition(".")[0]
    if known := _BY_NAME.get(ending) or _claimant(f"*.{ending}", _GLOBS):
        return known
    if interpreter := _INTERPRETER.match(text[:_SAMPLE]):
        return language_called(interpreter[1])
    whole = stem if stem.endswith("file") else name  # Dockerfile.dev
    if known := (whole.endswith("file") and _BY_NAME.get(whole)) or _claimant(whole, _GLOBS):
        return known
    sample = [line[:_SAMPLE] for line in text[: _SAMPLE**2].split("\n")[:_SAMPLE] if line.strip()]
    code = sum(1 for line in sample if _CODE_LINE.search(line))
    return ANY if code and code * 5 >= len(sample) else None


def _claimant(wanted: str, field: int) -> str:
    """The one lexer that lists this. Pygments' own search scans plug-ins and compiles each glob."""
    from pygments.lexers import LEXERS

    found = [
        entry[_ALIASES][0]
        for entry in LEXERS.values()
        if wanted in map(str.lower, entry[field]) and entry[0].rpartition(".")[2] not in _NOT_CODE
    ]
    return found[0] if len(found) == 1 else ANY
