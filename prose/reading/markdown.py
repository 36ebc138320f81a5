"""Reads the blocks that pulldown-cmark finds in the outline of a Markdown or MDX text."""

from ..extensions import extension
from . import tables
from .block_kinds import CELL, COMMENT, HEADING, ITEM, PARAGRAPH, QUOTE
from .draft import Draft
from .inline_markdown import MARKDOWN, MDX, link_label
from .lazy_patterns import lazy, lines
from .markdown_outline import Outline
from .notes import is_note

# Not tables: the parser would drop a row's extra cells, and cut a code span at its pipe.
_OPTIONS = 1 << 2 | 1 << 4  # footnotes and task lists
_PARSER = extension("pyromark", "_pyromark")
_BLOCKS = {  # each with the kind that it gives to its text
    **dict.fromkeys(("CodeBlock", "HtmlBlock", "List")),
    **dict.fromkeys(("FootnoteDefinition", "Item"), ITEM),
    "BlockQuote": QUOTE,
    "Heading": HEADING,
}
_DEFINED_LABEL = lazy(r"""\[(?<![^\s>]\[)([^][]++)\]:(?=\s*+(?:<|[^\s[]++[ \t]*+["'(\n]))""")
_RAW_ELEMENT = lazy(r"(?s)<!(?=--).*?-->|<(pre|script|style)[\s>].*?</\1>")
_BLANK_LINE = lazy(r"\n[ \t>]*+\n")


def read(draft: Draft, start: int, end: int, *, is_mdx: bool = False) -> None:
    if draft.text.startswith(("---", "+++"), start, end):
        from . import front_matter

        start = front_matter.read(draft, start, end)
    _Reader(draft, start, end, is_mdx=is_mdx).read()


def read_mdx(draft: Draft, start: int, end: int) -> None:
    read(draft, start, end, is_mdx=True)


class _Reader:
    """Offsets are those of `text` and its outline. Adding `shift` gives those of the draft."""

    def __init__(self, draft: Draft, start: int, end: int, *, is_mdx: bool) -> None:
        self.draft = draft
        self.text = f"\n{draft.text[start:end]}\n"
        self.shift = start - 1
        self.outline = Outline(self.text, is_mdx=is_mdx)
        self.style = MDX if is_mdx else MARKDOWN
        self.done = 0  # how much of the text has been dealt with
        self.kinds = [PARAGRAPH]  # that of the text in each open block
        self.open_kind: str | None = None  # of the block that the next line may continue
        self.html_end = len(self.text) if is_mdx else 0  # up to here, an indent does not mean code

    def read(self) -> None:
        if "]:" in self.text:
            self.draft.link_labels.update(map(link_label, _DEFINED_LABEL.findall(self.text)))
        events = _PARSER.events_with_range(self.outline.text, options=_OPTIONS, merge_text=True)
        for event, span in events:
            if isinstance(event, str):  # a line break or a rule
                if event == "Rule":
                    self.open_kind = None
            elif "Start" in event:
                if (tag := event["Start"]) != "Paragraph":
                    name = tag if isinstance(tag, str) else next(iter(tag))
                    self._open(name, span["start"], span["end"])
            elif "End" in event:
                closed = event["End"]
                name = closed if isinstance(closed, str) else next(iter(closed))
                if name in _BLOCKS:
                    self.kinds.pop()
                if name in _BLOCKS or name == "Paragraph":
                    self.open_kind = None
            elif span["end"] > self.done and "TaskListMarker" not in event:
                self._line(span["start"], span["end"])

    def _open(self, name: str, start: int, end: int) -> None:
        if name not in _BLOCKS:  # emphasis or a link, which a line may begin with
            if start >= self.done:
                self._line(start, start + 1)
            return
        kind = self.kinds[-1]
        if kind is not QUOTE:
            kind = _BLOCKS[name] or kind
            if kind is QUOTE and is_note(self.text, start, end):
                kind = PARAGRAPH
        self.kinds.append(kind)
        self.open_kind = None
        if name == "CodeBlock":
            self._code_block(start, end)
        elif start in self.outline.titles and start >= self.done:
            first, stop, is_comment = self.outline.titles[start]
            kind = COMMENT if is_comment else kind
            self.draft.add(first + self.shift, stop + self.shift, kind, self.style)
            self.done = end

    def _code_block(self, start: int, end: int) -> None:
        if start < self.html_end and not self.text.startswith(("```", "~~~"), start):
            for first, stop in lines(self.text, start, end):
                if self.done < stop <= self.html_end:
                    self._line(stop - len(self.text[first:stop].lstrip(" \t>")), stop + 1)
        self._code(max(start, self.done), end)

    def _code(self, start: int, end: int) -> None:
        if start < end:
            self.draft.mark_code(start + self.shift, end - 1 + self.shift)
            self.done = end

    def _line(self, start: int, end: int) -> None:
        """Read on to the end of the line on which this span ends."""
        stop = self.outline.text.find("\n", end - 1)
        words = self.text[start if start > self.done else self.done : stop].lstrip()
        start = stop - len(words)
        if self.outline.text[start] == "<" or self.text[start] == "<":
            stop = self._past_markup(start, stop)
            words = self.text[self.done : stop].lstrip()
        start, words = stop - len(words) + self.shift, words.rstrip()
        self.done = stop + 1
        kind = self.kinds[-1]
        if "|" in words and (
            self.open_kind is CELL or words[0] == "|" or tables.precedes_ruler(self.text, stop)
        ):
            self.open_kind = CELL
            cell = QUOTE if kind is QUOTE else CELL
            tables.add_row(self.draft, start, start + len(words), cell, self.style)
            return
        if words.endswith("\\") and not words.endswith("\\\\"):  # a hard line break
            words = words[:-1]
        elif kind is HEADING and words.rstrip("#").endswith((" ", "\t")):
            words = words.rstrip("#")
        if self.open_kind is kind:
            self.draft.join(start, start + len(words))
        elif words:
            self.draft.add(start, start + len(words), kind, self.style)
            self.open_kind = kind

    def _past_markup(self, start: int, stop: int) -> int:
        """Pass a comment or code that a line begins with, and return where its last line ends.

        Any other tag begins HTML, which runs up to the next blank line.
        """
        self.done = start
        is_html = start < self.html_end
        if raw := _RAW_ELEMENT.match(self.outline.text, start):
            if self.text.startswith("<!--", start):
                from .plain import read_comment

                read_comment(self.draft, start + 4 + self.shift, raw.end() - 3 + self.shift)
            else:
                self._code(*raw.span())
            self.done, self.open_kind = raw.end(), None
            stop = self.outline.text.find("\n", raw.end())
        elif self.text[start] == "<":
            is_html = True
        if is_html and stop > self.html_end:
            blank = _BLANK_LINE.search(self.text, stop)
            self.html_end = blank.start() if blank else len(self.text)
        return stop
