"""Turns Markdown, MDX and their extensions into CommonMark with the same blocks in the same places.

Only the parser sees this outline. It has one ASCII character for each character of the text, so
the parser's byte offsets are offsets in the text, whatever the text holds.
"""

from __future__ import annotations

from .inline_html import TAG_SOURCE, TEMPLATE_CODE_AFTER_BRACE
from .inline_markdown import BRACES_SOURCE
from .lazy_patterns import lazy
from .stored_patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

_ITEM = r"(?:[-*+]|[0-9]{1,9}[.)])[ \t]++"
_NO_CODE_SPAN = r"(?![^`\n]{0,200}+`)"

# Blocks that run up to a closing mark. Each pattern begins with a literal, which lets the search
# skip all other characters. Fences and comments are matched so that nothing in them opens a block.
_DEEPER = r"\n(?P=margin)(?(item)  )(?: {4}|\t)[ \t]*+"
_FENCE_OR_COMMENT = (
    rf"\n(?P<margin>[ \t>]*+)(?P<item>{_ITEM})?(?P<fence>`{{3,}}+(?!.*`)|~{{3,}}+).*+"
    rf"(?>{_DEEPER}(?:{_ITEM})?(?P=fence).*+"  # a whole fence that this one shows
    rf"(?>{_DEEPER}(?!(?:{_ITEM})?(?P=fence)).*+|\n[ \t]*+(?=\n))*+{_DEEPER}(?P=fence).*+"
    r"|\n(?![ \t>]*+(?P=fence)[`~]*+[ \t]*+\n).*+)*+\n?.*+"
    r"|\n[ \t]*+(?P<comment><!--(?>[^-<]++|-(?!->)|<(?!!--))*+-->)"
)
_FORMULA = (
    rf"\$\${_NO_CODE_SPAN}(?:(?<![^\s>]..)[ \t]*+\n(?>[^$]++|\$(?!\$))*+\$\$(?=[ \t]*+\n)"
    r"|(?>[^$\n]++|\$(?!\$)|\n(?![ \t>]*+\n))*+\$\$)"
)
# Two prices, such as `$$`, in the middle of lines that belong to different blocks.
_PRICES = lazy(rf"(?s)(?<!\n)\$\$(?!.*\n[ \t>]*+\$\$).*?\n[ \t>]*+(?:[\n#|]|{_ITEM})")
_TEMPLATE_CODE = rf"\{{{_NO_CODE_SPAN}{TEMPLATE_CODE_AFTER_BRACE}"
_TAG = rf"\n[ \t]*+(?P<tag>{TAG_SOURCE})"
_EXPRESSION = rf"\n[ \t]*+(?P<expression>(?:<[^<>{{\n]*+>)?{BRACES_SOURCE})"
_MODULE = (
    r"""\n(?P<module>(?:import\s++(?:[{*"']|[\w$]++(?:,| from\b)|type )"""
    r"|export\s++(?:[{*]|(?:async|class|const|default|function|let|var)\b))"
    rf"(?>[^\n{{`]++|{BRACES_SOURCE}|`[^`]*+`|[{{`]|\n(?![ \t]*+\n))*+)"
)
# Compiling one of them costs more than reading a usual file, so each has a sign to look for first.
_SIGNS = {
    _FORMULA: lazy(r"\$\$"),
    _TEMPLATE_CODE: lazy(r"\{\{?[<%]"),
    _TAG: lazy(r"<[A-Za-z][^<>\n]*+\n"),
}
_SIGNS_IN_MDX = {
    _EXPRESSION: lazy(r"[\n>][ \t]*+\{"),
    **_SIGNS,
    _TAG: lazy("<"),
    _MODULE: lazy(r"\n(?:im|ex)port"),
}

_TITLE_MARKS = ("!!!", "???", "===", ":::", "[!", "]: ", "///")
_TITLE_LINE = lazy(
    rf"(?a)\n[ \t>]*+(?>{_ITEM})?(?P<line>(?:"
    r"""(?P<indents>(?:!!!|\?\?\?\+?) ++(?=\S)[-\w]*+(?:[-\w ]*+(?="))?|===[!+]*+ ++(?=["'])"""
    r"|///++ ++[-\w]++ *+\|?)|///++(?= *+\n)|:::++ *+[-a-z]*+"
    r"|(?:(?<=>)|(?<=> ))\[![-\w|]++\](?![(\[])[-+]?"
    r"""|(?P<comment>\[(?://|comment|_)\]: (?:#|<>) ++(?=["'(]))"""
    r")[ \t]*+(?P<title>(?!.*-->).*+))"
)

# Lines that are indented to show that a tag holds them. After a blank line in plain HTML, only a
# tag is such a line, because people also put indented code there.
_TAG_BODY = (
    r"\n(?P<body>(?: {0,3}<(?!Code)[A-Z][a-z](?!.*(?:</|/>)).*>"
    r"|\{\{?[<%](?!.*raw).*+(?=\n[ \t]++\{))"
    r"(?>\n[ \t]++```(?>[^`]++|`(?!``))*+```.*+|\n[ \t].*+|\n(?=\n))++"
    r"|<[a-z].*+(?=\n[ \t]++<)(?>\n[ \t]++\S.*+|\n\s*+(?<=[ \t])<.*+)++)"
)
_TAG_BODY_SIGN = lazy(r"\n {0,3}[<{].*+\n\s*+(?<=[ \t])")
_FENCE_OR_TAG_BODY = lazy(f"{_FENCE_OR_COMMENT}|{_TAG_BODY}")
_DEEP_INDENT = rf"(\n(?=[-*+0-9.) ]{{4}}| *+\t)[ \t]*+(?:{_ITEM}(?=```|~~~))?)"
_INDENTED_FENCE = lazy(r"(\n(?: {4}| *\t)[ \t]*+)[`~]{3}")
_TEXT_THEN_CODE = r"(?:[^-*+<{0-9\n].*+\n[ \t]*+(?=\n)(?>\n[ \t]*+(?=\n)|\1(?: {4}|\t).*+)++)?"
_DEEP_MARGIN = lazy(r"(\n[-*+>0-9.) \t]{200})([-*+>0-9.) \t]++)")
_NESTING = lazy(r"[>\s]")
_RAW_ELEMENTS = {"<!--": "-->", "<pre": "</pre>", "<script": "</script>", "<style": "</style>"}
# Without `<`, HTML is a paragraph, and a list or a fence inside it is read as its author means it.
_TAG_START = lazy(r"<(?<!\]: <)(?!!--|/?(?:pre|script|style)[\s>])")
_LONE_BACKTICK = lazy(r"`(?<!``)(?!`)")
_BOLD = lazy(r"\*\*(?<!\*\*\*)(?!\*)")


class Outline:
    """For each line that became a heading, `titles` has its words and if they are a comment."""

    def __init__(self, source: str, *, is_mdx: bool) -> None:
        """`source` begins and ends with a line end."""
        self.titles: dict[int, tuple[int, int, bool]] = {}
        signs = _SIGNS_IN_MDX if is_mdx else _SIGNS
        has_markup = is_mdx or "$" in source or "{" in source or "<" in source
        if has_markup and (blocks := [b for b, sign in signs.items() if sign.search(source)]):
            source = compiled("|".join([_FENCE_OR_COMMENT, *blocks])).sub(_on_one_line, source)
        # One character is ruled out several times faster than three.
        if any(mark[1] in source and mark in source for mark in _TITLE_MARKS):
            source = _TITLE_LINE.sub(self._as_heading, source)
        if is_mdx:
            source = _unindented(source, _DEEP_INDENT)
        elif has_markup and _TAG_BODY_SIGN.search(source):
            source = _FENCE_OR_TAG_BODY.sub(_unindented_body, source)
        text = source.encode("ascii", "replace").decode().lower()
        # The parser's work for each line grows with the depth of the nesting.
        text = _DEEP_MARGIN.sub(lambda deep: deep[1] + _NESTING.sub("x", deep[2]), text)
        self.text = _without_inline_markup(text)

    def _as_heading(self, found: re.Match[str]) -> str:
        """An admonition or a tab also becomes a list item, whose body is indented as theirs is."""
        marker = "-   #" if found["indents"] else "#"
        start, title = found.start("title"), found["title"].rstrip()
        is_wrapped = title[:1] + title[-1:] in ('""', "''", "()", "[]")
        self.titles[found.start("line") + len(marker) - 1] = (
            start + is_wrapped,
            start + len(title) - is_wrapped,
            bool(found["comment"]),
        )
        length = len(found["line"])
        return found[0][:-length] + f"{marker} ".ljust(length, "x")[:length]


def _on_one_line(found: re.Match[str]) -> str:
    """Code becomes an HTML comment, and a tag or an expression becomes one long word."""
    whole, block = found[0], found.lastgroup
    inner = whole.lstrip("\n \t")
    is_stray = block == "tag" and "\n\n" in inner and "={" not in inner
    if block in ("fence", "comment") or is_stray or not ("\n" in inner or block == "module"):
        return whole
    margin = whole[: -len(inner)]
    if block in ("tag", "expression"):
        return margin + inner.replace("\n", " ")
    is_price = _PRICES.match(found.string, *found.span())
    return whole if is_price else margin + "<!".ljust(len(inner) - 1, "-") + ">"


def _unindented_body(found: re.Match[str]) -> str:
    return _unindented(found[0], _DEEP_INDENT + _TEXT_THEN_CODE) if found["body"] else found[0]


def _unindented(text: str, indent: str) -> str:
    text = compiled(_FENCE_OR_COMMENT).sub(_one_fence, text)
    return compiled(indent).sub(_too_shallow_for_code, text)


def _one_fence(found: re.Match[str]) -> str:
    """Without its indent, a fence inside a fence would close it."""
    inner, line_end, last = found[0][1:].rpartition("\n")
    return "\n" + _INDENTED_FENCE.sub(r"\1xxx", inner) + line_end + last


def _too_shallow_for_code(found: re.Match[str]) -> str:
    """All but three columns move to the end of the line before, so no word changes its place."""
    width = len(found[1])
    return "\n   "[:width].rjust(width) + found[0][width:]


def _without_inline_markup(text: str) -> str:
    """The inline pass is ours, and each mark that the parser reports costs time."""
    if "<" in text:
        text = _TAG_START.sub("x", text)
        for opener, closer in _RAW_ELEMENTS.items():  # one that never closes hides nothing
            closed, mark, rest = text.rpartition(closer)
            text = closed + mark + rest.replace(opener, "x" * len(opener))
    if "`" in text:
        text = _LONE_BACKTICK.sub("x", text)
    if "**" in text:
        text = _BOLD.sub("xx", text)
    return text.replace("](", "]x").replace("\\", "x")
