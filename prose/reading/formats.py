"""Chooses the reader for a file, and imports only that one."""

from __future__ import annotations

from .file_names import extension, file_name, is_document

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .draft import Draft

    Reader = Callable[[Draft, int, int], None]

_READERS = {
    ("markdown", "read"): "md markdown mdown mkd mdc qmd rmd",
    ("markdown", "read_mdx"): "mdx",
    ("plain", "read"): "txt text log",
    ("rst", "read"): "rst rest",
    ("asciidoc", "read"): "adoc asciidoc",
    ("html", "read"): "html htm xhtml vue svelte astro ejs erb hbs jsp mustache njk twig cshtml",
    ("html", "read_xml"): "xml svg plist resx stringsdict xaml xlf xliff xsl ttml",
    ("subtitles", "read"): "srt vtt",
    ("subtitles", "read_substation"): "ass ssa",
    ("subtitles", "read_sami"): "smi sami",
    ("values", "read_properties"): "properties",
    ("values", "read_ini"): "ini cfg conf env ftl desktop editorconfig service",
    ("values", "read_gettext"): "po pot",
    ("values", "read_csv"): "csv",
    ("values", "read_tsv"): "tsv",
    ("yaml", "read"): "yaml yml cff",
}
_BY_EXTENSION = {name: reader for reader, names in _READERS.items() for name in names.split()}
_WRAPPERS = ("bak", "dist", "example", "in", "j2", "jinja", "orig", "sample", "template", "tmpl")


def choose_reader(path: str, text: str) -> Reader:
    name = file_name(path)
    if extension(name) in _WRAPPERS and name.count(".") > 1:  # config.yaml.example
        name = name.rpartition(".")[0]
    if name in ("", "-", "<stdin>"):
        return _load("markdown", "read")
    if extension(name) in _BY_EXTENSION and name != "cmakelists.txt":
        return _load(*_BY_EXTENSION[extension(name)])
    from .languages import guess_syntax, named_syntax

    syntax = named_syntax(name, text)
    if syntax is None and not is_document(name):
        syntax = guess_syntax(text)
    if syntax is None:
        return _load("plain", "read")
    from .source import reader_for

    return reader_for(syntax)


def _load(module: str, function: str) -> Reader:
    # Unlike importlib, the built-in costs no import of its own.
    reader: Reader = getattr(__import__(module, globals(), level=1), function)
    return reader
