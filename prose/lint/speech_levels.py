"""The kinds of check that judge a Korean sentence's speech level: `register` and `register-mix`."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import chain, islice

from ..reading.block_kinds import CELL, COMMENT, ITEM, OBJECT, STRING
from .endings import FINALS, FIRST_SYLLABLE, SYLLABLES
from .page import LONGEST_WORD, last_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from ..reading.extract import Prose
    from .page import Page
    from .spec import Check, Hit

    Levels = tuple[str, ...]  # those that a sentence fits

PLAIN = "haera"
_VOTERS = 300  # The first sentences decide, as finding out where each one stands is slow.
_WORD_GOES_ON = (OBJECT, *")]\"'”’」』%")  # An ending after one of these is no word of its own.
_LONGEST_BLOCK = 600  # characters in which a block's start is sought


class SpeechLevels:
    """`counting` keeps the hits that count where they stand."""

    def __init__(
        self,
        prose: Prose,
        page: Page,
        check: Check,
        counting: Callable[[Iterable[Hit]], Iterator[Hit]],
    ) -> None:
        self._prose, self._page, self._check, self._counting = prose, page, check, counting
        self._levels: dict[int, Levels] = {}  # by the end of the sentence's last word
        self._unstopped: set[int] = set()
        read, text = _reader(tuple(check["speech"].items())), page.text
        for found in page.pattern(check["regex"]).finditer(text):
            at, after = found.span()
            end = at + 1
            chunk = text[at - LONGEST_WORD if at > LONGEST_WORD else 0 : end].rpartition(" ")[2]
            if levels := read(chunk, text[end:after]):
                self._levels[end] = levels
                if after <= end:
                    self._unstopped.add(end)

    def commonest(self) -> str:
        """The level that most sentences fit, or "" if there is no mixture."""
        if len(set(self._levels.values())) < 2:
            return ""
        [(leader, fits)] = Counter(chain.from_iterable(self._levels.values())).most_common(1)
        if fits == len(self._levels):
            return ""
        ends, votes, enough = [], 0, max(2, len(self._levels) - fits)
        for _, end, _ in islice(self._sentences(self._levels), _VOTERS):
            ends.append(end)
            votes += self._levels[end] == (leader,)
            if votes > enough:
                return leader  # The sentences that do not fit it are too few to catch up.
        if len(ends) == 2 and "\n" in self._page.text[ends[0] : ends[1]]:
            return ""  # Neither of two lone sentences is the odd one, and one may be a note.
        fitting = Counter(chain.from_iterable(self._levels[end] for end in ends))
        # Of equals, `max` takes the first: the level that the document starts in.
        return max(fitting, key=fitting.__getitem__, default="")

    def others(self, level: str) -> Iterator[Hit]:
        """The last word of each sentence that does not fit `level`."""
        ends = (end for end, levels in self._levels.items() if level not in levels)
        return (hit for hit in self._sentences(ends) if not self._has_own_level(hit[1], level))

    def _sentences(self, ends: Iterable[int]) -> Iterator[Hit]:
        hits = self._counting((self._page.word_start(end), end, None) for end in ends)
        return (hit for hit in hits if not self._is_cited(hit[1]) and not self._is_label(hit[1]))

    def _is_cited(self, end: int) -> bool:
        """An example or a line of dialogue, which its block's opening shows."""
        text, reach = self._page.text, max(end - _LONGEST_BLOCK, 0)
        start = text.rfind("\n", reach, end) + 1
        if "not_opening" not in self._check or start < reach:
            return False
        return bool(self._page.pattern(self._check["not_opening"]).match(text, start, end))

    def _is_label(self, end: int) -> bool:
        """A link's title, or a heading in bold. Without a stop, also a cell or a plain item."""
        prose = self._prose
        after = prose.source_span(end - 1, end)[1]
        if end not in self._unstopped:
            return prose.source.startswith((".]", "!]", "?]", "?*", "?_"), after)
        if (kind := prose.kind_at(end - 1)) in (STRING, COMMENT):
            return False
        if kind == CELL or (kind == ITEM and PLAIN in self._levels[end]):
            return True
        is_closed = prose.source.startswith(("]", "*", "_", "</"), after)
        return is_closed and not prose.source.startswith(("</p>", "</li>"), after)

    def _has_own_level(self, end: int, level: str) -> bool:
        """In any project, code has plain comments and test titles, and polite messages."""
        kinds = self._prose.place_at(end - 1)[:2]
        if STRING in kinds and level == PLAIN:
            return True
        return PLAIN in self._levels[end] and (COMMENT in kinds or STRING in kinds)


@lru_cache(maxsize=2)
def _reader(speech: tuple[tuple[str, str], ...]) -> Callable[[str, str], Levels]:
    """Gives the levels of a sentence, from the chunk that has its last word and what follows."""
    table = {
        ending: tuple(name for name in names.split() if name != "none")
        for names, endings in speech
        for ending in endings.split("|")
    }
    longest = max(map(len, table))

    @lru_cache(maxsize=4096)
    def levels_of(chunk: str, rest: str) -> Levels:
        word = _as_listed(chunk, rest)
        for start in range(max(len(word) - longest, 0), len(word)):
            if (levels := table.get(word[start:])) is not None:
                return levels
            if 0 <= (index := ord(word[start]) - FIRST_SYLLABLE) < SYLLABLES:
                closed = f"*{FINALS[index % len(FINALS)]}{word[start + 1 :]}"
                if closed in table:
                    return table[closed]
        return ()

    return levels_of


def _as_listed(chunk: str, rest: str) -> str:
    """The last word with its stop, and after a space if it is whole."""
    word = last_word(chunk)
    lead = "" if chunk.removesuffix(word).endswith(_WORD_GOES_ON) else " "
    stop = "?" if rest.rstrip("!").endswith(("?", "？")) else "." if rest else ""
    return lead + word + stop
