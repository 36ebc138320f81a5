"""Tells running prose from what else a paragraph or a comment holds: names, columns, directives."""

from __future__ import annotations

from unicodedata import normalize

from ..decoding import plain_lines
from ..reading.file_names import names
from ..reading.lazy_patterns import lazy
from ..reading.notes import LABEL_WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..reading.extract import Prose

_REACH = 600  # characters on each side, which keeps the work for one fix constant
_NEAR = 60

# A word that is part of a name, a pattern or a path. A path is hidden only up to its first space.
_JOINERS = tuple("-_/\\#@$%&=+*^|")
_NAME_GOES_ON = lazy(r"[0-9]|[.:][A-Za-z0-9]|\(\)")
_MEMBER_OF = lazy(r"[ -~]?[.:]$")
_CAMEL_CASE = lazy(r"[^\x00-\u024f][A-Za-z]")
_PATH_BEFORE = lazy(r"(?:[A-Za-z0-9.~:][/\\][^\x00-\x7f]\w*+ (?:\w++ )?|\w > )$")  # or a menu path
_PATH_AFTER = lazy(r"(?: \w++){0,2}? [^\x00-\x7f][-\w/\\]*+(?<!다)\.[A-Za-z]| > \w")
_PAIRS = ("[]", "{}", "“”", "„“", "‘’", "«»", "‹›", "「」", "『』", "《》", "〈〉", "【】")
# What is open at the end of the text: a link's target, a tag, a string, a regular expression.
_OPENED = lazy(
    r"\]\([^)]*+$|\(\([^)]*+$|<(?![\s=-]|!--)[^<>]*+$|/\^[^/]*+$"
    r"|'(?:(?<![^\s(=,]')|(?<=\b[bfr]'))[^']*+$"
)
_OPENER = lazy(r"""[\[{“„‘«‹「『《〈【"`(<^']""")  # All of the above need one. Most text has none.
_COLUMN_GAP = lazy(r"  (?:(?<=[^\s.!?]  )|(?<=\S  ) ) *+\S|\t *+\S|\||│|┃|║")
_MARGIN = lazy(r"\s*+(?>(?:[-*+>#;%!/]++|\.\.|\(?\d{1,3}[.)])\s*+)*+")

_BLANK_LINE = lazy(r"\n[ \t]*+\n")
_TAG = lazy(r"<(/?)([A-Za-z][-\w:.]*+)(?:\s[^<>]*+)?(?<!/)>")
_PROSE_ELEMENTS = names(
    "article aside b body center dd details div dl em font footer header html i ins li main mark "
    "ol p section small span strong u ul"
)
_VOID_ELEMENTS = names("br hr img input link meta source wbr")
_UNDER_TITLE = lazy(r"\s*+(?:([-=~^+*#─━═])\1{2,}+\s*+$|[:~] )")  # a rule, or a definition
_OPEN_HEADING = lazy(r"(?i)<h[1-6]\b[^<>]*+>[^<]*+$")
_TERM_END = lazy(r"(?:::|;;)(?:\s|$)")
_DATA_TABLE = lazy(r"(?m)^[,:!]===")
_SENTENCE_END = lazy(r"[.!?。](?!\w)")
_KEY = lazy(r"[-\w.]++(?: ?=|[,;]\S)|[A-Za-z0-9]++[-_.][-\w.]++: ")

# How a comment that a tool reads begins: `noqa: `, `go:generate`, `@Summary`, `region`, `=> `.
_DIRECTIVE = lazy(
    r"[-~|.:,$%+=!^@\\\[{<]|#\w|(?:end)?region\b|pragma\b|(?:BEGIN|END|START)\b|[a-z]++(?>-[a-z]++)++\s"
    r"|(?P<label>[A-Za-z][!-9;-~]*+(?: [A-Za-z]++)?):|[-\w.]++ ?=|[!-~]++ --?[a-zA-Z]",
)
_DOC_TAG = lazy(
    r"[@\\](?:(?:t?param|property|throws|exception)(?:\[\w++\])? ++(?:\{[^{}]*+\} ++)?\S++"
    r"|brief|deprecated|desc|description|details|note|remarks|returns?|todo)\s|</?[a-z]++[^<>]*+>"
)
_REMARKS = LABEL_WORDS - {"example", "scope", "status"} | names("bug fixme hack xxx")
_SPECIAL_MARK = lazy(r"#[.:,|~!]|/\*[!+]\S|(?://[/!]|\*) #++ |%%")  # gettext, SQL, titles, cells
_OUTPUT = lazy(r"(?im)^\W*+(?:(?:unordered |expected )?output|expect(?:ed)?|stdout|stderr) ?:")
_CODE = lazy(r"[A-Za-z_]\([^)]*+$| [-+:=!]?= ")


def is_in_document(
    prose: Prose, first: int, last: int, *, is_rst: bool, needs_sentence: bool
) -> bool:
    """Plain text `needs_sentence`, because a line that is none may be a title or a record."""
    spot = _Spot(prose, first, last)
    paragraph = _BLANK_LINE.split(spot.before)[-1]
    if not spot.is_free(spot.block_from_margin) or _is_in_named_element(paragraph):
        return False
    if needs_sentence and (_KEY.match(spot.line) or not _SENTENCE_END.search(spot.prose_after)):
        return False
    if _DATA_TABLE.search(paragraph) or (not is_rst and _TERM_END.search(spot.line_after)):
        return False
    is_term = is_rst and _indent(spot.below) > len(spot.margin)
    is_title = _UNDER_TITLE.match(spot.below) and not _SENTENCE_END.search(spot.line_after)
    return not (is_term or is_title or _OPEN_HEADING.search(spot.before))


def is_in_comment(prose: Prose, first: int, last: int) -> bool:
    spot = _Spot(prose, first, last)
    if not spot.is_free(spot.block) or _SPECIAL_MARK.search(spot.margin[-8:]):
        return False
    own_lines = _BLANK_LINE.split(spot.before)[-1]
    if _OUTPUT.search(own_lines) or _CODE.search(spot.line_before):
        return False
    if _DOC_TAG.match(spot.line_before):
        return True
    directive = _DIRECTIVE.match(spot.line_before)
    return not directive or (directive["label"] or "").partition("(")[0].lower() in _REMARKS


class _Spot:
    """The surroundings of a span of the prose, in the source. `line` lacks the `margin`."""

    def __init__(self, prose: Prose, first: int, last: int) -> None:
        self.words = prose.text[first:last]
        self.prose_before = prose.text[max(first - _REACH, 0) : first].rpartition("\n")[2]
        self.prose_after = prose.text[last : last + _REACH].partition("\n")[0]
        start, end = prose.source_span(first, last)
        block_start = prose.source_span(first - len(self.prose_before), last)[0]
        reach = max(start - 2 * _REACH, 0)
        if prose.source.find("<", reach, block_start) < 0:  # Only a tag outlasts a blank line.
            reach = max(reach, prose.source.rfind("\n\n", reach, block_start))
        outside = _clean(prose.source[reach:block_start])
        self.block = _clean(prose.source[max(block_start, reach) : start])
        self.block_from_margin = outside.rpartition("\n")[2] + self.block
        self.before = outside + self.block
        earlier, _, whole = self.before.rpartition("\n")
        self.above = earlier.rpartition("\n")[2]
        two_lines = "\n".join(prose.source[end : end + _REACH].split("\n", 2)[:2])
        self.line_after, _, later = _clean(two_lines + "\n").partition("\n")
        self.below = later.partition("\n")[0]
        self.line_before = _unindented(whole) if "\n" in self.block else self.block
        self.margin = whole[: len(whole) - len(self.line_before)]
        self.line = self.line_before + self.words + self.line_after

    def is_free(self, lead: str) -> bool:
        """Whether the words stand by themselves. `lead` is where to look for an opening mark."""
        continues_value = self.above.endswith("\\")
        return not (continues_value or self._is_name() or _is_enclosed(lead) or self._is_aligned())

    def _is_name(self) -> bool:
        return bool(
            self.prose_before.endswith(_JOINERS)
            or _MEMBER_OF.match(self.prose_before[-2:])
            or self.prose_after.startswith(_JOINERS)
            or _NAME_GOES_ON.match(self.prose_after)
            or _CAMEL_CASE.search(self.words)
            or _PATH_BEFORE.search(self.line_before[-_NEAR:])
            or _PATH_AFTER.match(self.line_after)
        )

    def _is_aligned(self) -> bool:
        """The widest row of a table may have no gap, so the rows beside it count too."""
        mark = self.margin.strip()
        rows = [row for row in (self.above, self.below) if row.lstrip().startswith(mark)]
        if _COLUMN_GAP.search(self.line):
            return True
        return any(_COLUMN_GAP.search(_unindented(row)) and "|" not in row for row in rows)


def _clean(source: str) -> str:
    return normalize("NFC", plain_lines(source))


def _unindented(line: str) -> str:
    """Without its indent, its bullet and its comment mark."""
    return _MARGIN.sub("", line, count=1)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip()) if line.strip() else 0


def _is_enclosed(lead: str) -> bool:
    """Whether a bracket or a quotation is open. Its text may be a label, a title or a pattern."""
    return bool(_OPENER.search(lead)) and (
        any(pair[0] in lead and lead.count(pair[0]) > lead.count(pair[1]) for pair in _PAIRS)
        or any(lead.count(mark) % 2 for mark in '"`')
        or bool(_OPENED.search(lead))
    )


def _is_in_named_element(before: str) -> bool:
    """Such as a link, a term, an option or a component, whose text something may look up."""
    opened: list[str] = []
    for is_closing, name in _TAG.findall(before.lower()):
        if not is_closing:
            opened += [] if name in _VOID_ELEMENTS else [name]
        elif name in opened:
            while opened.pop() != name:
                pass
    # A paragraph is prose, whatever holds it.
    while "p" in opened:
        del opened[: opened.index("p") + 1]
    return not _PROSE_ELEMENTS.issuperset(opened)
