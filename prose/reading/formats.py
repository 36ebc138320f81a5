"""Chooses the reader for a file, and imports only that one."""

from . import plain
from .draft import Reader
from .file_names import extension, file_name, is_document, names

_MARKDOWN = names("md markdown mdown mkd mdc mdx qmd rmd")
_HTML = names("html htm xhtml vue svelte astro ejs erb hbs jsp liquid mustache njk twig cshtml")
_XML = names("xml svg plist resx stringsdict xaml xlf xliff xsl ttml")
_INI = names("ini cfg conf env ftl desktop editorconfig service")
_WRAPPERS = ("bak", "dist", "example", "in", "j2", "jinja", "orig", "sample", "template", "tmpl")


def choose_reader(path: str, text: str) -> Reader:
    name = file_name(path)
    if extension(name) in _WRAPPERS and name.count(".") > 1:  # config.yaml.example
        name = name.rpartition(".")[0]
    if reader := _format_reader("md" if name in ("", "-", "<stdin>") else extension(name)):
        return reader
    if name != "cmakelists.txt" and (is_document(name) or extension(name) in ("txt", "log")):
        return plain.read
    from . import languages, source

    language = languages.language_of(name, text)
    return plain.read if language is None else source.reader_for(language)


def is_meant_as_text(path: str) -> bool:
    """Whether only text files have such a name. Source code's endings are too many to be sure."""
    ending = extension(file_name(path))
    return is_document(path) or (ending != "plist" and _format_reader(ending) is not None)


def _format_reader(ending: str) -> Reader | None:
    if ending in _MARKDOWN:
        from . import markdown

        return markdown.read_mdx if ending == "mdx" else markdown.read
    if ending in _HTML | _XML:
        from . import html

        return html.read if ending in _HTML else html.read_xml
    if ending in ("yaml", "yml", "cff"):
        from . import yaml

        return yaml.read
    if ending in ("rst", "rest"):
        from . import rst

        return rst.read
    if ending in ("adoc", "asciidoc"):
        from . import asciidoc

        return asciidoc.read
    if ending in ("srt", "vtt", "ass", "ssa", "smi", "sami"):
        from .subtitles import read, read_sami, read_substation

        others = {"srt": read, "vtt": read, "smi": read_sami, "sami": read_sami}
        return others.get(ending, read_substation)
    if ending in _INI or ending in ("properties", "po", "pot", "csv", "tsv"):
        from .values import read_csv, read_gettext, read_ini, read_properties, read_tsv

        others = {"properties": read_properties, "csv": read_csv, "tsv": read_tsv}
        return read_ini if ending in _INI else others.get(ending, read_gettext)
    return None
