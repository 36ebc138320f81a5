"""Path patterns in the notation of .gitignore, matched without going back.

pathspec makes a regular expression of a pattern, and `*a*a*a*a*a*[b]` then takes minutes on one
long name. Here, every place in the path that a pattern can have reached is one bit of a number.
So a piece of the pattern is one step, however many ways there are to match.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate
from operator import or_

MAX_STARS = 6  # in one pattern. Colleagues share .sprag.toml, and their sprag may refuse more.
MAX_LENGTH = 4096  # composing a pattern's letters takes quadratic time

_PIECE = re.compile(
    r"(?P<folders>(?<![^/])(?>\*{2,}+/)++)|(?P<star>\*++)|(?P<any>\?)"
    r"|\[(?P<set>[!^]?+\]?+(?>\[:[a-z]++:\]|\\.|[^\]])*+)\]"
    r"|\\?+(?P<letter>(?<=\\).|[^\[])|(?P<malformed>.+)",
    re.DOTALL,
)
_MEMBER = re.compile(r"\[:([a-z]+):\]|\\?(.)(?:-\\?(.))?", re.DOTALL)
_CLASSES = {"digit": "09", "lower": "az", "upper": "AZ", "alpha": "azAZ", "alnum": "azAZ09"}


class Places:
    """Sets of places in a path with `/` between its names. Bit n stands for `path[n]`."""

    def __init__(self, path: str) -> None:
        self.path = unicodedata.normalize("NFC", path)
        self.of: dict[str, int] = {}
        for at, letter in enumerate(self.path):
            self.of[letter] = self.of.get(letter, 0) | 1 << at
        self.end = 1 << len(self.path)
        self.slashes = self.of.get("/", 0)
        self.in_names = self.end - 1 - self.slashes
        self.name_starts = self.slashes << 1 | 1
        self._letters = sorted(self.of)
        self._below = [0, *accumulate(map(self.of.__getitem__, self._letters), or_)]

    def between(self, low: str, high: str) -> int:
        """Those of the letters in a range."""
        first, last = bisect_left(self._letters, low), bisect_right(self._letters, high)
        return self._below[last] & ~self._below[first]


class Pattern:
    """One line. As in git, a malformed one matches nothing."""

    def __init__(self, line: str) -> None:
        line = unicodedata.normalize("NFC", line if line.endswith("\\ ") else line.rstrip())
        self.ignores = not line.startswith("!")
        self._only_folders = line.endswith("/")
        glob = line.removeprefix("!").removesuffix("/")
        self._is_anchored = "/" in glob
        self._glob = glob.removeprefix("/") + ("/*" if glob.endswith("/**") else "")
        self.wildcards = count_wildcards(glob)
        # Most paths fail this cheap test.
        before, _, rest = glob.partition("[")
        outside_sets = f"{before}/{rest.rpartition(']')[2]}"
        self._literal = max(re.split(r"[*?/\\]", outside_sets), key=len)

    def ends(self, places: Places) -> int:
        """Where a match can end: at the `/` behind a folder, or at the end of the path."""
        if self._literal not in places.path:
            return 0
        reached, in_names = 1 if self._is_anchored else places.name_starts, places.in_names
        for kind, text in self._pieces:
            if kind == "letter":
                reached = (reached & places.of.get(text, 0)) << 1
            elif kind == "star":  # The carry of the sum runs to the end of each name.
                reached |= ((reached & in_names) + in_names) ^ in_names
            elif kind == "folders":  # `-reached` has a bit for each later place.
                reached |= -reached & places.name_starts
            elif kind == "malformed":
                return 0
            else:
                wanted = _in_set(text, places) if kind == "set" else in_names
                reached = (reached & in_names & wanted) << 1
            if not reached:
                return 0
        name_ends = places.slashes | (0 if self._only_folders else places.end)
        return reached & name_ends & ~places.name_starts

    @cached_property
    def _pieces(self) -> list[tuple[str, str]]:
        return [(kind := p.lastgroup or "", p[kind]) for p in _PIECE.finditer(self._glob)]


def count_wildcards(line: str) -> int:
    return line.replace("**", "*").count("*")


def pattern_fault(line: str) -> str:
    """Why .sprag.toml may not hold this pattern, or ""."""
    if len(line) > MAX_LENGTH:
        return f"has over {MAX_LENGTH:,} characters"
    return f"has over {MAX_STARS} wildcards" if count_wildcards(line) > MAX_STARS else ""


def read_patterns(lines: list[str]) -> list[Pattern]:
    """Of equal lines only the last counts."""
    distinct = reversed(dict.fromkeys(reversed(lines)))
    return [Pattern(line) for line in distinct if line.strip() and not line.startswith("#")]


def is_listed(path: str, patterns: list[Pattern]) -> bool:
    """The last match decides, but freeing a folder does not free a file that is listed by name.

    Unlike in git, `!` can free a file inside a listed folder.
    """
    places = Places(path)
    is_ignored = is_by_name = False
    for pattern in patterns:
        if ends := pattern.ends(places):
            names_file = bool(ends & places.end)
            if pattern.ignores or names_file or not is_by_name:
                is_ignored, is_by_name = pattern.ignores, names_file
    return is_ignored


def _in_set(members: str, places: Places) -> int:
    """`members` is what stands between `[` and `]`."""
    is_negated = members.startswith(("!", "^"))
    found = 0
    for name, low, high in _MEMBER.findall(members, is_negated):
        bounds = _CLASSES.get(name, "") if name else low + (high or low)
        for at in range(0, len(bounds), 2):
            found |= places.between(bounds[at], bounds[at + 1])
    return ~found if is_negated else found
