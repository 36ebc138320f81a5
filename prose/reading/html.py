"""Finds the blocks of HTML, XML and the component files that are built on them."""

import re

from . import plain
from .block_kinds import PARAGRAPH, QUOTE, STRING
from .draft import Draft
from .inline import Style
from .inline_html import CODE, HTML, KINDS, PHRASING, TAG, readable_attributes
from .languages import ANY, JAVASCRIPT, JSON
from .lazy_patterns import lazy

_RAW_ELEMENT_ENDS = {
    name: lazy(rf"(?i)</{name}\s*>") for name in ("script", "style", "pre", "i18n", *CODE)
}
_CLOSERS = {"<![CDATA[": "]]>", "<!--": "-->", "<!": ">", "<?": "?>", "<%": "%>"}
_INTERFACE = frozenset({"button", "label", "legend", "nav", "textarea"})
_GROUPS = frozenset({"dl", "ol", "select", "table", "ul"})
_DEEPEST = 200


def read(draft: Draft, start: int, end: int) -> None:
    _Reader(draft, start, end, PARAGRAPH, HTML).read()


def read_xml(draft: Draft, start: int, end: int) -> None:
    """Text in XML is data, such as Android's strings, which have escapes and format fields."""
    from .values import VALUE

    _Reader(draft, start, end, STRING, VALUE).read()


class _Reader:
    """Cuts the text at every tag that is not part of a sentence. Those that are stay in it."""

    def __init__(self, draft: Draft, start: int, end: int, kind: str, style: Style) -> None:
        self.draft = draft
        self.text = draft.text
        self.end = end
        self.style = style
        self.words_start = start
        self.open = [("", kind)]  # the elements that decide the kind

    def read(self) -> None:
        position = self.words_start
        while (at := self.text.find("<", position, self.end)) >= 0:
            if tag := TAG.match(self.text, at, self.end):
                position = self._element(tag)
            else:
                position = self._other_markup(at)
        self._cut(self.end, self.end)

    def _cut(self, start: int, end: int) -> int:
        """End the block before a span that is not text."""
        if self.text[self.words_start : start].strip():
            self.draft.add(self.words_start, start, self.open[-1][1], self.style)
        self.words_start = end
        return end

    def _element(self, tag: re.Match[str]) -> int:
        name, is_closing = tag[2].lower(), bool(tag[1])
        if name in _RAW_ELEMENT_ENDS and not is_closing and not tag[0].endswith("/>"):
            close = self.draft.ahead.find(_RAW_ELEMENT_ENDS[name], tag.end())
            if close < self.end:
                return self._raw_element(name, tag, close)
        if name in PHRASING or name in CODE or name == "xliff:g":
            return tag.end()
        self._cut(*tag.span())
        if "=" in tag[0]:
            for start, end in readable_attributes(self.text, *tag.span()):
                self.draft.add(start, end, STRING, HTML)
        if name in KINDS or name in _INTERFACE or name in _GROUPS:
            self._nest(name, is_closing)
        return tag.end()

    def _nest(self, name: str, is_closing: bool) -> None:
        if is_closing or (name != "blockquote" and self.open[-1][0] == name):  # `<li>` needs no end
            names = [opened for opened, _ in self.open]
            if name in names:
                del self.open[len(names) - 1 - names[::-1].index(name) :]
        if not is_closing and len(self.open) < _DEEPEST:
            outer = self.open[-1][1]
            kind = STRING if name in _INTERFACE else KINDS.get(name, outer)
            self.open.append((name, QUOTE if outer == QUOTE else kind))

    def _raw_element(self, name: str, tag: re.Match[str], close: int) -> int:
        if name in ("script", "i18n"):
            self._cut(tag.start(), close)
            is_data = name == "i18n" or "json" in tag[0].lower()
            self._code(tag.end(), close, JSON if is_data else JAVASCRIPT)
            return close
        if name != "style":
            self.draft.mark_code(tag.end(), close)
        if name in ("pre", "style"):
            return self._cut(tag.start(), self.text.find(">", close) + 1)
        return close

    def _other_markup(self, at: int) -> int:
        opener = next((mark for mark in _CLOSERS if self.text.startswith(mark, at)), None)
        if opener is None:
            return at + 1
        start = at + len(opener)
        closer = _CLOSERS[opener]
        close = self.draft.ahead.find(closer, start)
        if close + len(closer) > self.end:
            return start
        self._cut(at, close + len(closer))
        if opener == "<![CDATA[":
            self.draft.add(start, close, self.open[-1][1], self.style)
        elif opener == "<!--":
            plain.read_comment(self.draft, start, close)
        elif opener != "<!" and not self.text[start:close].isascii():  # PHP, ERB or JSP
            self._code(start, close, ANY)
        return close + len(closer)

    def _code(self, start: int, end: int, language: str) -> None:
        from .source import reader_for

        reader_for(language)(self.draft, start, end)
