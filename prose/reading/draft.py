"""What a format's reader writes to: blocks of prose that still hold their inline markup."""

from array import array
from collections.abc import Callable

from .inline import Style
from .lazy_patterns import Lookahead
from .rewriting import Rewrite


class Draft:
    """A reader goes through `text` from left to right and names the spans that are prose.

    A block may span lines. Offsets in `kind_starts` and `style_starts` are those of
    `blocks.text`, and an entry is made only where the kind or the style changes.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.ahead = Lookahead(text)
        self.blocks = Rewrite(text.replace("\n", " "))
        self.kinds: list[str] = []
        self.kind_starts = array("i")
        self.styles: list[Style] = []
        self.style_starts = array("i")
        self.code_edges = array("i")  # the start and the end of each code block, in `text`
        self.link_labels: set[str] = set()
        self.is_guess = False  # whether a comment may really be code, as where no lexer ran
        self._end = 0
        self._unstarted: tuple[str, Style] | None = None  # the last block, if it is still empty

    def add(self, start: int, end: int, kind: str, style: Style) -> None:
        """Begin a block. `style` says which inline markup it has."""
        if not self._end <= start < end:
            self._unstarted = kind, style
            return
        self._unstarted = None
        self.blocks.replace(self._end, start, "\n")
        self._end = end
        if not self.kinds or self.kinds[-1] is not kind:
            self.kinds.append(kind)
            self.kind_starts.append(self.blocks.length)
        if not self.styles or self.styles[-1] is not style:
            self.styles.append(style)
            self.style_starts.append(self.blocks.length)

    def join(self, start: int, end: int, gap: str = " ") -> None:
        """Continue the last block."""
        if self._unstarted:
            self.add(start, end, *self._unstarted)
        elif self._end <= start < end:
            if start != self._end + 1 or self.text[self._end] != "\n":
                self.blocks.replace(self._end, start, gap)
            self._end = end

    def relabel(self, block_start: int, kind: str) -> None:
        """Change the kind of the last block, given `blocks.length` just after it was added."""
        self.kinds.append(kind)
        self.kind_starts.append(block_start)

    def mark_code(self, start: int, end: int) -> None:
        """Note a code block, in which a directive is only an example."""
        self.code_edges.append(start)
        self.code_edges.append(end)

    def finish(self) -> Rewrite:
        self.blocks.replace(self._end, len(self.text), "\n")
        return self.blocks.finish()


Reader = Callable[[Draft, int, int], None]  # of one format, for a span of the draft's text
