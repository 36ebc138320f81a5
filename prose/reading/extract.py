"""Finds the prose in a file of any format, and where each character of it came from.

The work is a chain of rewrites: line ends, a format's blocks, inline markup, spacing, NFC, paths.
Each remembers its changes, so a span of the result can be traced back to the file.
"""

from bisect import bisect_right

from . import cleaning
from .block_kinds import PARAGRAPH
from .draft import Draft
from .formats import choose_reader
from .inline import Inline
from .path_names import without_paths
from .rewriting import Rewrite, trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .directives import Directives

_EVERY_PACK = "sprag-lint"

# The kind of the outer block, that which HTML gives to a part of it, and the block's nature.
Place = tuple[str, str | None, str]


class Prose:
    """All the prose of one file.

    `text` is one NFC string with a block on each line, in the order of the file. There are no
    empty lines and no final line end. Wrapped lines are joined, and white space is one space.
    Markup is gone, escapes and entities are decoded where the format has them, and each code
    span, URL, path, formula or interpolation is one U+FFFC (`OBJECT`). Quotation marks within a
    text stay; the delimiters of a string do not. `source` is the text that was read.
    """

    def __init__(self, source: str, before: list[Rewrite], draft: Draft, marker: str) -> None:
        blocks = draft.finish()
        self._draft = draft
        self._inline = Inline(blocks.text, draft.styles, draft.style_starts, draft.link_labels)
        self._after_blocks = [self._inline.rewrite, *cleaning.tidy(self._inline.rewrite.text)]
        self._after_blocks += without_paths(self._after_blocks[-1].text)
        self._rewrites = [*before, blocks, *self._after_blocks]
        self.source = source
        self.is_guess = draft.is_guess  # what was taken for a comment may be code
        self.text = self._rewrites[-1].text
        self.kinds = {*draft.kinds, *self._inline.inset_kinds}  # all that `kind_at` may give
        self._directives: Directives | None = None
        if marker and _mentions(draft.text, markers := (marker, _EVERY_PACK)):
            from . import directives

            after = self._rewrites[len(before) :]
            self._directives = directives.Directives(markers, self.kind_at, draft, before, after)

    @property
    def opted_out(self) -> bool:
        """Whether the file says `MARKER: off` on a line of its own or in a comment."""
        return self._directives is not None and self._directives.opted_out

    @property
    def next_line_orders(self) -> int:
        """How often the file says `MARKER: ignore-next-line`."""
        return self._directives.next_line_orders if self._directives else 0

    def is_suppressed(self, rule: str, source_offset: int) -> bool:
        """Whether `MARKER: ignore-next-line` covers `rule` at this offset of the source."""
        return self._directives is not None and self._directives.suppresses(rule, source_offset)

    def mentions(self, mark: str) -> bool:
        """Whether the source holds `mark`. It is searched once, however often this is asked."""
        return self._draft.ahead.find(mark, 0) < len(self._draft.text)

    def kind_at(self, offset: int) -> str:
        """The kind of the block at this offset of `text`. The constants are in `block_kinds`:

        "paragraph", "heading", "item" (of a list), "cell" (of a table), "quote" (anything in a
        block quotation), "comment" (docstrings too), "string" (a literal, a data value or an
        attribute) or "subtitle".
        """
        if not self.text:
            return PARAGRAPH
        kind, inset, _ = self.place_at(offset)
        return inset or kind

    def place_at(self, offset: int) -> Place:
        offset = min(offset, len(self.text) - 1)
        at = trace(self._after_blocks, offset, offset + 1)[0]
        draft = self._draft
        kind = draft.kinds[max(bisect_right(draft.kind_starts, at) - 1, 0)]
        style = draft.styles[max(bisect_right(draft.style_starts, at) - 1, 0)]
        return kind, self._inline.inset_at(at), style.nature

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """The span of `source` that a span of `text` came from.

        It includes any markup or line break inside the span, and none around it. So before
        replacing it, check that the two spans hold the same text.
        """
        if not self.text:
            return 0, 0
        last = len(self.text) - 1
        first, stop = trace(self._rewrites, min(start, last), min(max(end, start + 1), last + 1))
        if start > last:
            return stop, stop
        return first, (stop if end > start else first)


def extract(text: str, filename: str, marker: str = "") -> Prose:
    """Read `text` in the format that `filename` suggests. "-" is Markdown.

    `marker` names the directives to obey, such as "korean-lint". With it, "sprag-lint" counts too.
    """
    rewrites = cleaning.unify_line_ends(text)
    unified = rewrites[-1].text if rewrites else text
    if filename.lower().endswith(".ipynb"):
        from . import notebook

        if unpacked := notebook.read(unified):
            cells, draft = unpacked
            return Prose(text, [*rewrites, cells], draft, marker)
    draft = Draft(unified)
    choose_reader(filename, unified)(draft, 0, len(unified))
    return Prose(text, rewrites, draft, marker)


def _mentions(text: str, markers: tuple[str, ...]) -> bool:
    # Bytes, because lowering a Korean string is several times slower.
    lowered = text.encode("ascii", "replace").lower()
    return any(not marker.isascii() or marker.encode().lower() in lowered for marker in markers)
