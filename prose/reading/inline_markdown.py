"""Markdown's inline markup: escapes, links, formulas and expressions."""

from . import inline_html
from .block_kinds import COMMENT, OBJECT, WRITING
from .inline import Inline, Style, code_span, emphasis, keep, url, wiki_link
from .lazy_patterns import lazy

_ESCAPABLE = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
# The repeats are bounded, so that openers which never close cost a constant each.
_LINK_TEXT = lazy(r"\[(?>[^][`\\\n]++|\\.|`[^`\n]{0,200}+`|`|\[[^][\n]*+\]){0,40}+\]")
_TARGET = lazy(
    r"\( *+(?:<[^<>\n]*+>|(?>[^\s()]++|\([^\s()]*+\))*+)"
    r"""(?: ++(?:"[^"\n]*+"|'[^'\n]*+'|\([^()\n]*+\)))? *+\)"""
)
_LABEL = lazy(r"\[([^][\n]*+)\]")
_ATTRIBUTES = lazy(r"\{:? ?[#.][^{}\n]*+\}")
BRACES_SOURCE = r"\{(?>[^{}]++|" * 5 + r"\{[^{}]*+\}" + r")*+\}" * 5  # nested up to six deep
_BRACES = lazy(BRACES_SOURCE)
_COMMENT_CLOSERS = {"{/*": "*/}", "{# ": " #}"}
_JSX = lazy(r"</|/>")


def link_label(text: str) -> str:
    return " ".join(text.split()).casefold()


def _escape(inline: Inline, at: int) -> int:
    following = inline.text[at + 1]
    return inline.replace(at, at + 2, following) if following in _ESCAPABLE else at + 1


def _link(inline: Inline, at: int) -> int:
    text = inline.text
    if text[at + 1] == "[" and (end := wiki_link(inline, at)) > at + 1:
        return end
    brackets = _LINK_TEXT.match(text, at)
    if not brackets:
        return at + 1
    after = brackets.end()
    if text[at + 1] == "^" and " " not in brackets[0]:
        return inline.replace(at, after)
    end = _target_end(inline, brackets[0][1:-1], after)
    if end < 0:
        return at + 1
    inline.closers[after - 1] = end
    is_image = text[at - 1] == "!" and at > inline.rewrite.done
    return inline.replace(at - is_image, at + 1)


def _target_end(inline: Inline, words: str, after: int) -> int:
    if target := _TARGET.match(inline.text, after):
        return target.end()
    if not inline.link_labels:
        return -1
    label = _LABEL.match(inline.text, after)
    if label and link_label(label[1] or words) in inline.link_labels:
        return label.end()
    return after if link_label(words) in inline.link_labels else -1


def _formula(inline: Inline, at: int) -> int:
    text = inline.text
    if text[at + 1] == "$":
        close = inline.find("$$", at + 2)
        return at + 2 if close < 0 else inline.replace(at, close + 2, OBJECT)
    close = inline.find("$", at + 1)
    if close < 0 or not _is_formula(text[at + 1 : close], text[close + 1]):
        return at + 1
    return inline.replace(at, close + 1, OBJECT)


def _is_formula(body: str, following: str) -> bool:
    """Two dollar signs can also be two prices or two shell variables."""
    if body != body.strip() or "`" in body or (following.isascii() and following.isalnum()):
        return False
    return body.isascii() or "\\" in body


def _brace(inline: Inline, at: int) -> int:
    text = inline.text
    closer = _COMMENT_CLOSERS.get(text[at : at + 3])
    if closer and (close := inline.find(closer, at + 3)) >= 0:
        return inline_html.set_apart(inline, (at, close + 3), (at + 3, close), COMMENT)
    if text[at + 1] in "#.:" and (attributes := _ATTRIBUTES.match(text, at)):
        return inline.replace(at, attributes.end())
    return inline_html.template_tag(inline, at)


def _mdx_brace(inline: Inline, at: int) -> int:
    """An expression that holds elements stays, so that their text is read."""
    text = inline.text
    braces = text[at + 1] not in "/#.:%" and _BRACES.match(text, at, inline.block_end)
    if braces and braces[0][1:].lstrip().startswith("`"):  # as in <Code>{`a = 1`}</Code>
        return inline.replace(at, braces.end(), OBJECT)
    if not braces or _JSX.search(text, at, braces.end()):
        return _brace(inline, at)
    return inline_html.expression(inline, at, braces.end())


MARKDOWN = Style(
    {
        "`": code_span,
        "*": emphasis,
        "_": emphasis,
        "~~": emphasis,
        "[": _link,
        "]": keep,
        "\\": _escape,
        "<": inline_html.tag,
        "&": inline_html.entity,
        "$": _formula,
        "{": _brace,
        "://": url,
    },
    WRITING,
)
MDX = Style({**MARKDOWN.marks, "{": _mdx_brace}, WRITING)
