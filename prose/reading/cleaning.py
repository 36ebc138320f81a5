"""Evens out what differs between two savings of one text: line ends, spaces, composition."""

from bisect import bisect_right
from unicodedata import category, is_normalized, normalize

from .lazy_patterns import lazy
from .rewriting import Rewrite

_ODD_SPACES = "\t\x0b\x0c\r\x1c\x1d\x1e\x85\xa0\u2009\u2028\u2029\u202f\u3000"
_INVISIBLE = "\xad\u200b\u2060\ufeff"
_INVISIBLE_RUN = lazy(f"[{_INVISIBLE}]+")
_GAP = lazy("   *")  # Unlike a class, a literal lets the search skip other characters.
_CHUNK = 64  # characters composed at a time
_MOST_MARKS = 32  # on one letter. Composing an endless run of them takes quadratic time.


def unify_line_ends(source: str) -> list[Rewrite]:
    """Turn CRLF and CR into LF, and drop a byte order mark."""
    has_mark = source.startswith("\ufeff")
    if not has_mark and "\r" not in source:
        return []
    rewrite = Rewrite(source)
    if has_mark:
        rewrite.replace(0, 1)
    while (at := source.find("\r", rewrite.done)) >= 0:
        rewrite.replace(at, at + (2 if source.startswith("\n", at + 1) else 1), "\n")
    return [rewrite.finish()]


def tidy(text: str) -> list[Rewrite]:
    """Leave single plain spaces between words, single line ends between blocks, and NFC."""
    rewrites = []
    if any(character in text for character in _INVISIBLE):
        rewrites.append(_drop_invisible(text))
        text = rewrites[-1].text
    rewrites.append(_close_gaps(text))
    if not is_normalized("NFC", rewrites[-1].text):
        rewrites.append(_Composition(rewrites[-1].text).finish())
    return rewrites


def _drop_invisible(text: str) -> Rewrite:
    rewrite = Rewrite(text)
    for run in _INVISIBLE_RUN.finditer(text):
        rewrite.replace(*run.span())
    return rewrite.finish()


def _close_gaps(text: str) -> Rewrite:
    for space in _ODD_SPACES:
        text = text.replace(space, " ")
    rewrite = Rewrite(text)
    start = rewrite.replace(0, len(text) - len(text.lstrip(" \n")))
    end = max(start, len(text.rstrip(" \n")))
    for gap in _GAP.finditer(text.replace("\n", " "), start, end):
        first, stop = gap.span()
        rewrite.replace(first, stop, "\n" if "\n" in text[first:stop] else " ")
    rewrite.replace(end, len(text))
    return rewrite.finish()


class _Composition(Rewrite):
    """Composes by the chunk, and works out single characters only when asked for one."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._decomposed = source
        while self.done < len(source):
            end = min(self.done + _CHUNK, len(source))
            limit = min(end + _MOST_MARKS, len(source))
            while end < limit and _continues_letter(source[end]):
                end += 1
            self.replace(self.done, end, normalize("NFC", source[self.done : end]))

    def origin(self, offset: int) -> tuple[int, int]:
        start, end = super().origin(offset)
        within = offset - self._places[bisect_right(self._places, offset) - 1]
        stops = range(start + 1, end + 1)

        def composed_length(stop: int) -> int:
            return len(normalize("NFC", self._decomposed[start:stop]))

        first = min(start + bisect_right(stops, within, key=composed_length), end - 1)
        return first, max(first + 1, start + bisect_right(stops, within + 1, key=composed_length))


def _continues_letter(character: str) -> bool:
    return "\u1160" <= character <= "\u11ff" or category(character)[0] == "M"
