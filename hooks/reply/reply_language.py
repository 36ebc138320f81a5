"""Tells the language of a prompt and of a reply by counting letters."""

from __future__ import annotations

import unicodedata

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.plan_types import LanguageRules, Refusals

_CLAUSE_CHARACTERS = 60  # how far from a request its refusal may stand
_CLAUSE_MARKS = str.maketrans(dict.fromkeys(".,;:!?()…~。？！", "\n"))
_DECORATION = '*_"“”「」^'
# Japanese and Chinese have no spaces, so a path would otherwise take its sentence with it.
_WORD_BREAKS = str.maketrans(dict.fromkeys("、。，：；（）「」()", " "))


def acceptable_languages(prompt: str, rules: LanguageRules) -> list[str] | None:
    """The other languages that a prompt asks for; None if it is not in the pack's."""
    prompt = unicodedata.normalize("NFC", prompt)
    own, others = count_letters(prompt, rules)
    if own < rules["prompt_min_letters"]:
        return None
    if _is_under(rules["prompt_min_percent"], own, others):
        return None
    return requested_languages(prompt, rules)


def requested_languages(prompt: str, rules: LanguageRules) -> list[str]:
    text = _clauses(prompt)
    return [
        language["name"]
        for language in rules["others"]
        if any(_asks(text, phrase, rules["refusals"]) for phrase in language["requests"])
    ]


def foreign_languages(reply: str, rules: LanguageRules) -> list[str]:
    """The languages that a reply uses in place of the pack's, the main one first."""
    own, others = count_letters(unicodedata.normalize("NFC", reply), rules)
    if not _is_under(rules["reply_min_percent"], own, others):
        return []
    weights = {
        language["name"]: count / language["min_letters"]
        for language, count in zip(rules["others"], others, strict=True)
        if count >= language["min_letters"]
    }
    return sorted(weights, key=lambda name: -weights[name])


def _is_under(percent: int, own: int, others: list[int]) -> bool:
    return 100 * own < percent * (own + sum(others))


def count_letters(text: str, rules: LanguageRules) -> tuple[int, list[int]]:
    """How many letters belong to the pack's language, and how many to each of the others."""
    counts: dict[str, int] = {}
    for character in "".join(map(_without_address, text.translate(_WORD_BREAKS).split())):
        counts[character] = counts.get(character, 0) + 1

    def total(ranges: list[str]) -> int:
        return sum(n for r in ranges for letter, n in counts.items() if r[0] <= letter <= r[1])

    return total(rules["letters"]), [total(language["letters"]) for language in rules["others"]]


def _without_address(word: str) -> str:
    """Drops a URL, a path or a file name, but keeps the particle in `src/app.py를`."""
    if "/" not in word and "\\" not in word and "." not in word:
        return word
    stem = word.rstrip(".,:;!?*_\"'")
    latin = [n for n, letter in enumerate(stem) if letter.isascii() and letter.isalnum()]
    if not latin:
        return word
    is_file_name = any(stem[n - 1 : n] == "." and stem[n - 2 : n - 1] != "." for n in latin)
    if not is_file_name and "/" not in stem and "\\" not in stem:
        return word
    return "".join(filter(str.isalpha, (stem[: latin[0]], stem[latin[-1] + 1 :])))


def _clauses(prompt: str) -> str:
    """A clause a line, without emphasis or emoji, and with one space before and after each word."""
    plain = "".join(
        " " if character in _DECORATION or unicodedata.category(character) == "So" else character
        for character in prompt.lower().translate(_CLAUSE_MARKS)
    )
    return "\n".join(f" {' '.join(clause.split())} " for clause in plain.split("\n"))


def _asks(text: str, phrase: str, refusals: Refusals) -> bool:
    pieces = text.split(phrase)
    return any(
        not _is_refused_before(pieces[n - 1], refusals)
        and not _is_refused_after(pieces[n], refusals)
        for n in range(1, len(pieces))
    )


def _is_refused_before(text: str, refusals: Refusals) -> bool:
    for word in reversed(text[-_CLAUSE_CHARACTERS:].rpartition("\n")[2].split()):
        if word not in refusals["fillers"]:
            return word in refusals["before"]
    return False


def _is_refused_after(text: str, refusals: Refusals) -> bool:
    clause = " "
    for word in text[:_CLAUSE_CHARACTERS].partition("\n")[0].split():
        clause += word + " "
        if word.endswith(tuple(refusals["clause_endings"])):
            break
    is_description = clause.lstrip().startswith(tuple(refusals["next"]))
    return is_description or any(refusal in clause for refusal in refusals["after"])
