"""HTML inside a block: tags, the attributes that people read, entities and template tags."""

from __future__ import annotations

from .block_kinds import CELL, COMMENT, HEADING, ITEM, OBJECT, QUOTE, STRING, WRITING
from .file_names import names
from .inline import Inline, Style, code_span, url
from .lazy_patterns import Span, lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterator

# Quoted values and JSX braces may hold angle brackets. Their length is bounded to stay linear.
TAG_SOURCE = (
    r"<(/?)([A-Za-z][-\w:.]*+)(?=[\s/>])"
    r"""(?>[^<>"'{]++|"[^"<]*+"|'[^'<]*+'|"[^"]{0,500}+"|\{(?>[^{}]++|\{[^{}]*+\}){0,20}+\})"""
    r"{0,200}+>"
)
TAG = lazy(f"(?a){TAG_SOURCE}")
_ATTRIBUTE = lazy(
    r"""(?<=\s)([^\s=<>"']++)\s*+=\s*+"""
    r"""(?:"([^"]*+)"|'([^']*+)'|([^\s<>"'{]++)|(?P<script>\{(?>[^{}]++|\{[^{}]*+\})*+\}))"""
)
_STRING = lazy(r"""'[^']*'|"[^"]*"|`[^`]*`""")
_AUTOLINK = lazy(r"<[A-Za-z][-\w+.]*+[:@][^\s<>]++>")
_ENTITY = lazy(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_COMMON_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&nbsp;": " "}
_PLACEHOLDER = lazy(r"\{[^\s{}\"']*+\}")
_PHRASE = lazy(r"[^\x00-\x7f][.,]? +[^\x00-\x7f]")

# A block of Liquid, Jinja, Nunjucks or Hugo whose body is code.
_TAG_OPENER = r"(?:%-?|\{[<%])\s*+"
TEMPLATE_CODE_AFTER_BRACE = (
    rf"{_TAG_OPENER}(?P<code>highlight|code|code[-_]?block|sourcecode|syntax|prism|javascript"
    r"|stylesheet|schema|math|katex|latex|mermaid|plantuml|graphviz)(?![-\w])"
    rf"(?>[^{{]++|\{{(?!{_TAG_OPENER}(?:end|/ ?)?(?P=code)))*+"
    rf"\{{{_TAG_OPENER}(?:end|/ ?)(?P=code)[^{{}}]*+\}}\}}?"
)
_TEMPLATE_CODE = lazy(TEMPLATE_CODE_AFTER_BRACE)

PHRASING = names(
    "a abbr b bdi bdo big c cite del dfn em font i img ins mark nobr q ruby s small span strike "
    "strong sub sup time u wbr"
)
CODE = frozenset({"code", "kbd", "math", "pre", "rp", "rt", "samp", "tt", "var"})
_HIDDEN = CODE | {"script", "style"}
KINDS = {
    "blockquote": QUOTE,
    **dict.fromkeys(("td", "th"), CELL),
    **dict.fromkeys(("li", "dt", "dd", "option"), ITEM),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "title", "caption", "summary"), HEADING),
}
_BREAKS = frozenset({"br", "center", "details", "div", "hr", "ol", "p", "table", "tr", "ul"})
_FOR_PEOPLE = frozenset({"alt", "content", "label", "placeholder", "summary", "title", "value"})
_FOR_MACHINES = names(
    "action class classname d for href id key name pattern poster src srcset style to"
)


def readable_attributes(text: str, start: int, end: int) -> Iterator[Span]:
    """The values in one tag that are meant for people. Components name theirs freely."""
    for attribute in _ATTRIBUTE.finditer(text, start, end):
        name, group = attribute[1].lower(), attribute.lastindex or 0
        value = attribute[group]
        if name in _FOR_MACHINES or name.endswith(("href", "url", "-id", "testid")):
            continue
        if attribute["script"] or name.startswith((":", "@", "v-", "on")):
            yield from _quoted(value, attribute.start(group))
        elif not value.isascii() or "&#" in value or (name in _FOR_PEOPLE and " " in value):
            yield attribute.span(group)


def _quoted(script: str, offset: int) -> Iterator[Span]:
    """In script, only strings can be prose."""
    for string in _STRING.finditer(script):
        if not string[0].isascii():
            yield offset + string.start() + 1, offset + string.end() - 1


def set_apart(inline: Inline, whole: Span, inner: Span, kind: str) -> int:
    """Make a block of its own from `inner`, and drop the rest of `whole`."""
    inline.replace(whole[0], inner[0], "\n")
    inline.inset(*inner, kind)
    return inline.replace(inner[1], whole[1], "\n")


def tag(inline: Inline, at: int) -> int:
    text = inline.text
    if text.startswith("<!--", at):
        close = inline.find("-->", at + 4)
        return at + 4 if close < 0 else set_apart(inline, (at, close + 3), (at + 4, close), COMMENT)
    if not (text[at + 1].isascii() and (text[at + 1].isalpha() or text[at + 1] == "/")):
        return at + 1
    if found := TAG.match(text, at, inline.block_end):
        return _element(inline, found)
    link = _AUTOLINK.match(text, at)
    return inline.replace(at, link.end(), OBJECT) if link else at + 1


def _element(inline: Inline, found: re.Match[str]) -> int:
    at, end = found.span()
    name, is_closing = found[2].lower(), bool(found[1])
    if name in _HIDDEN and not is_closing and (close := inline.find(f"</{found[2]}>", end)) >= 0:
        return inline.replace(at, close + len(name) + 3, "" if name in ("rp", "rt") else OBJECT)
    if name.endswith(":"):  # <https://example.org>
        return inline.replace(at, end, OBJECT)
    if "=" in found[0]:
        for start, stop in readable_attributes(inline.text, at, end):
            at = _attribute_value(inline, at, start, stop)
    elif not found[0].isascii():  # words in angle brackets
        return at + 1
    if name in KINDS:
        inline.inset(end, end if is_closing else inline.block_end, KINDS[name])
    is_menu = found[0] == "</a>" and inline.text.startswith("<a ", end)
    if name in KINDS or name in _BREAKS or is_menu or at > found.start():
        return inline.replace(at, end, "\n")
    if name == "q":
        return inline.replace(at, end, "”" if is_closing else "“")
    is_placeholder = not (name in PHRASING or is_closing or found[2][0].isupper())
    return inline.replace(at, end, OBJECT if is_placeholder else "")


def _attribute_value(inline: Inline, at: int, start: int, end: int) -> int:
    inline.replace(at, start, "\n")
    inline.inset(start, end, STRING)
    for found in _ENTITY.finditer(inline.text, start, end):
        entity(inline, found.start())
    return end


def entity(inline: Inline, at: int) -> int:
    found = _ENTITY.match(inline.text, at) if inline.text[at + 1] != " " else None
    if not found:
        return at + 1
    character = _COMMON_ENTITIES.get(found[0])
    if character is None:
        from html import unescape

        character = unescape(found[0])
    return inline.replace(at, found.end(), character.replace("\n", " "))


def template_tag(inline: Inline, at: int) -> int:
    """`{{ name }}`, `{% if %}` and `{name}`."""
    text = inline.text
    closer = {"{": "}}", "%": "%}"}.get(text[at + 1])
    if closer is None:
        name = _PLACEHOLDER.match(text, at)
        return inline.replace(at, name.end(), OBJECT) if name else at + 1
    close = inline.find(closer, at + 2)
    if close < 0:
        return at + 2
    is_block = text.startswith(("{%", "{{<", "{{%"), at)
    if is_block and (code := _TEMPLATE_CODE.match(text, at + 1, inline.block_end)):
        return inline.replace(at, code.end(), OBJECT)
    return expression(inline, at, close + 2)


def expression(inline: Inline, at: int, end: int) -> int:
    """Of code in braces, only the strings are read. A phrase in braces is left as text."""
    opening = at
    for start, stop in _quoted(inline.text[at:end], at):
        at = _attribute_value(inline, at, start, stop)
    if at == opening and _PHRASE.search(inline.text, at, end):
        return end
    return inline.replace(at, end, OBJECT if at == opening else "\n")


HTML = Style({"<": tag, "&": entity, "{": template_tag, "`": code_span, "://": url}, WRITING)
