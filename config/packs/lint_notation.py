"""Expands the shorthand of lint.toml: named word lists, alternatives and letter ranges."""

import itertools
import re
import unicodedata
import warnings
from collections.abc import Iterable

from ...prose.lint.relevance import SIGN_SEPARATOR
from ..toml_file import Table

MAX_FORMS = 2000
MAX_PHRASE = 4096  # characters; a list that uses the one before it twice doubles them

_NAME = re.compile(r"\{([^\W\d][\w-]*)\}")
_TOKEN = re.compile(_NAME.pattern + r"|[^(|){]+|.")
_SIGNS = frozenset("(|){")
_FLAGS = re.compile(r"\(\?[a-zA-Z]+\)")
_BRACKETS = "Write alternatives as (a|b). To find a bracket or a bar, use a regex."


class Notation:
    """Reads the keys of one lint.toml. Errors name the key."""

    def __init__(
        self, lists: Table, outer: "Notation | None" = None, *, is_tested: bool = False
    ) -> None:
        """The regular expressions of a pack that `is_tested` are known to be valid."""
        self._is_tested: bool = outer._is_tested if outer else is_tested
        self._lists: dict[str, list[str]] = dict(outer._lists) if outer else {}
        for name in lists.values:
            self._lists[_composed(name)] = self.words(lists, name)

    def words(self, table: Table, key: str) -> list[str]:
        """A list of phrases, or one string of words separated by spaces, fully expanded."""
        value = table.values.get(key)
        entries = value.split() if isinstance(value, str) else table.strings(key)
        forms = [form for entry in entries for form in self._expand(table, key, entry)]
        if not all(form.strip() for form in forms):
            raise table.error(key, "contains an empty phrase")
        return list(dict.fromkeys(forms))

    def pairs(self, table: Table) -> dict[str, str]:
        """Each key with its value. Where both have alternatives, they pair off in order."""
        pairs: dict[str, str] = {}
        for key in table.values:
            lefts = self._expand(table, key, key)
            rights = self._expand(table, key, table.get(key, str))
            if len(rights) not in (1, len(lefts)) or "" in lefts:
                raise table.error(key, "must have one value, or as many as the key has forms")
            pairs.update(zip(lefts, itertools.cycle(rights)))
        return pairs

    def regex(self, table: Table, key: str) -> str:
        def alternatives(name: re.Match[str]) -> str:
            forms = sorted(self._list(table, key, name[1]), key=len, reverse=True)
            return "(?:" + "|".join(re.escape(form).replace("\\ ", " ") for form in forms) + ")"

        regex = _NAME.sub(alternatives, _composed(table.get(key, str)))
        if self._is_tested:
            return regex
        try:
            with warnings.catch_warnings(action="error"):
                re.compile(regex)
                if _FLAGS.search(regex):
                    # Conditions are wrapped in a group, where a global flag is an error.
                    re.compile(f"(?:{regex})")
        except (re.error, Warning, OverflowError, RecursionError) as error:
            problem = f"is not a valid regular expression: {getattr(error, 'msg', error)}"
            raise table.error(key, problem) from None
        return regex

    def _expand(self, table: Table, key: str, entry: str) -> list[str]:
        """Every phrase that `entry` stands for, in the order written."""
        if _SIGNS.isdisjoint(entry) and len(phrase := _composed(entry)) <= MAX_PHRASE:
            return [phrase]
        outer: list[tuple[list[str], list[str]]] = []
        finished: list[str] = []  # the earlier alternatives of the open bracket
        forms = [""]
        for token in _TOKEN.finditer(_composed(entry)):
            if token[0] == "(":
                outer.append((finished, forms))
                finished, forms = [], [""]
                continue
            if token[0] in "|)" and not outer:
                raise table.error(key, f"has an unmatched {token[0]} in {entry!r}", _BRACKETS)
            if token[0] == "|":
                finished, forms = finished + forms, [""]
                continue
            if token[0] == ")":
                options = finished + forms
                finished, forms = outer.pop()
            else:
                options = self._list(table, key, token[1]) if token[1] else [token[0]]
            if len(forms) * len(options) > MAX_FORMS:
                raise table.error(key, f"has over {MAX_FORMS} forms of {entry!r}", "Use a regex.")
            if len(max(forms, key=len)) + len(max(options, key=len)) > MAX_PHRASE:
                raise table.error(key, f"has a phrase of over {MAX_PHRASE:,} characters")
            forms = [form + option for form in forms for option in options]
        if outer:
            raise table.error(key, f"has an unmatched ( in {entry!r}", _BRACKETS)
        return forms

    def _list(self, table: Table, key: str, name: str) -> list[str]:
        if not self._lists.get(name):
            remedy = "Define it under [lists], above any list that uses it."
            raise table.error(key, f"uses the list {{{name}}}, which is missing or empty", remedy)
        return self._lists[name]


def by_beginning(forms: Iterable[str]) -> dict[str, str]:
    """Groups phrases that begin alike, so that the text is searched once for each group."""
    groups: dict[str, list[str]] = {}
    for form in sorted(forms, key=len, reverse=True):
        # The beginning must be rare in ordinary text, which "에 " and "sch" are not.
        length = 4 if form[0] < "\u1100" else 3 if " " in form[:2] else 2
        groups.setdefault(form[:length], []).append(form)
    begun = ((_common_beginning(group), group) for group in groups.values())
    return {start: "|".join(form[len(start) :] for form in group) for start, group in begun}


def _common_beginning(forms: list[str]) -> str:
    columns = itertools.takewhile(lambda column: len(set(column)) == 1, zip(*forms, strict=False))
    return "".join(column[0] for column in columns)


def signs(table: Table, key: str) -> str:
    """Byte strings of which UTF-8 text has one if it holds any of the literals or ranges."""
    found: set[bytes] = set()
    for entry in table.strings(key):
        if not entry:
            raise table.error(key, "contains an empty string")
        codes = _letter_range(entry)
        if codes is not None and not codes:
            raise table.error(
                key, f"has the range {entry}, whose first letter comes after its last"
            )
        if codes:
            found |= _lead_bytes(codes)
        else:
            found.add(_composed(entry).encode())
    if not found:
        raise table.error(key, "is missing or empty", 'Add it, as a list such as ["a-z"].')
    return SIGN_SEPARATOR.join(sorted(found)).decode("latin-1")


def letters(table: Table, key: str) -> list[str]:
    entries = table.strings(key)
    for entry in entries:
        if len(entry) != 1 and not _letter_range(entry):
            raise table.error(key, f'must contain letters or ranges such as "a-z", not {entry!r}')
    return entries


def escape_beginnings(table: Table, key: str) -> str:
    """How the letters begin as \\uXXXX and as HTML character references."""
    ranges = [_letter_range(entry) or [ord(entry[0])] for entry in table.strings(key)]
    codes = {code for codes in ranges for code in (*codes[::256], codes[-1])}
    spellings = ((f"\\u{code:04x}"[:3], f"&#x{code:x}"[:4], f"&#{code}"[:3]) for code in codes)
    return "|".join(sorted({beginning for spelt in spellings for beginning in spelt}))


def _letter_range(entry: str) -> range | None:
    if len(entry) == 3 and entry[1] == "-":
        return range(ord(entry[0]), ord(entry[2]) + 1)
    return None


def _lead_bytes(codes: range) -> set[bytes]:
    """The first byte stands for 4,096 letters, so a small range needs its second one too."""
    width = 1 if len(codes) > 4096 else 2
    samples = codes if len(codes) <= 4096 else (*codes[::64], codes[-1])
    return {chr(code).encode("utf-8", "replace")[:width] for code in samples}


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
