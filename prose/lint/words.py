"""The kinds of check that look up whole words: `word` and `mix`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .page import Page
    from .spec import Check, Hit


def find_words(page: Page, check: Check) -> Iterator[Hit]:
    """Listed words. With `replace`, the word to use instead is a fix."""
    for start, end, _ in _occurrences(page, check["words"], check.get("match_case", False)):
        yield start, end, right_word(page.text[start:end], check) if "replace" in check else None


def find_mixture(page: Page, check: Check) -> Iterator[Hit]:
    """Where a text uses both of two spellings, the words in the rarer one."""
    ours = _occurrences(page, check["words"], match_case=False)
    theirs = _occurrences(page, check["rivals"], match_case=False)
    return iter(min(theirs, ours, key=len))


def right_word(found: str, check: Check) -> str:
    """What the check lists for `found`, capitalised like it."""
    words = check.get("words", {}) | check.get("rivals", {})
    return words.get(found) or words.get(found.lower(), "").capitalize()


def _occurrences(page: Page, words: dict[str, str], match_case: bool) -> list[Hit]:
    return [
        (start, start + len(word), None)
        for word in words
        for spelling in ({word} if match_case else {word, word.capitalize()})
        for start in page.word_offsets(spelling)
    ]
