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
    theirs = _occurrences(page, check["rivals"], match_case=False)
    ours = _occurrences(page, check["words"], match_case=False) if theirs else []
    yield from ours if len(ours) < len(theirs) else theirs


def right_word(found: str, check: Check) -> str:
    """What the check lists for `found`, capitalised like it."""
    for words in (check.get("words", {}), check.get("rivals", {})):
        if right := words.get(found) or words.get(found.lower(), "").capitalize():
            return right
    return ""


def _occurrences(page: Page, words: dict[str, str], match_case: bool) -> list[Hit]:
    spellings = words if match_case else {*words, *map(str.capitalize, words)}
    vocabulary = page.vocabulary()
    return [
        (start, start + len(word), None)
        for word in spellings
        if word in vocabulary or not word.isalpha()
        for start in page.offsets(word)
        if _stands_alone(page.text, start, start + len(word))
    ]


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Whether a span is a whole word, and no part of a path, an address or an identifier."""
    before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
    if before.isalnum() or after.isalnum() or before in "_/\\@#$" or after in "_/\\@=(":
        return False
    is_member = before == "." and text[start - 2 : start - 1].isalnum()
    return not is_member and not (after == "." and text[end + 1 : end + 2].isalnum())
