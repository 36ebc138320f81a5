"""The part of a prompt or a reply that shows its language."""

from ..prose.prompt import ends, split_pastes, without_fences, without_inline_code

FIRST_COMBINING = "\u0300"  # text without such characters is the same in NFC


def readable(text: str) -> str:
    """`text` without pastes, system reminders and code. Of a long one, only both ends."""
    return without_inline_code(ends(without_fences(split_pastes(text)[0]))).strip()


def normalised(text: str) -> str:
    """In NFC. Most prompts are spared the imports."""
    if text.isascii() or max(text) < FIRST_COMBINING:
        return text
    import unicodedata

    if unicodedata.is_normalized("NFC", text):
        return text
    from ..prose.composing import composed

    return composed(text)


def has_letters(text: str, ranges: list[str]) -> bool:
    if not ranges or (text.isascii() and not any(r[0].isascii() for r in ranges)):
        return False
    letters = set(text)
    return any(first <= letter <= last for first, last in map(tuple, ranges) for letter in letters)


def is_mostly(text: str, ranges: list[str], percent: int) -> bool:
    """Whether so many of its characters are these letters that nothing else needs counting."""
    own = {letter for r in ranges for letter in set(text) if r[0] <= letter <= r[1]}
    characters = len(text) - text.count(" ") - text.count("\n")
    return 100 * sum(map(own.__contains__, text)) >= max(percent, 50) * characters
