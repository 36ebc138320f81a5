"""Respells training text, so that old books and German prose stand in for what people type."""

import random
import re

Rule = tuple[re.Pattern[str], str, float]  # pattern, replacement, chance of being applied

UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_MIN_LENT_LETTERS = 5  # shorter words are irregular, and the books have them


def _rules(*rules: tuple[str, str, float]) -> list[Rule]:
    return [(re.compile(pattern), replacement, chance) for pattern, replacement, chance in rules]


# From the spelling of the books to that of chat.
_MODERN = _rules(
    (r"y", "i", 0.5),
    (r"y", "ii", 0.6),
    (r"(?<=\w)st", "scht", 0.6),
    (r"\bs(?=[pt])", "sch", 0.2),
    (r"(?<=\w\w)e\b", "ä", 0.2),
    (r"sch", "sh", 0.1),
    (r"(?<=[iuü])e(?!i)", "ä", 0.1),
    (r"(?<=\w\w\w)e(?=[lrt]\w?\b)", "ä", 0.1),
    (r"\b(d|z|ds) (?=\w)", r"\1", 0.3),
    (r"\b(a|i|bi|vo|zu|uf|us|mit|für) (d|de|ds|em|e|en|es)\b", r"\1\2", 0.3),
    (r"(?<=\w\w[^aeiouäöü\W]) (i|s|es|mer|me)\b", r"\1", 0.2),
)
# The Bernese books keep close to German. Without these, spelling by sound reads as another canton.
_MODERN_BY_CLASS = {
    "bernese": _rules(
        (r"(?<=\w\w[^aeiouäöü\W])el\b", "u", 0.4),
        (r"(?<=[aeiouäöü])ll?(?![aeiouäöüyl])|(?<=[aeiäöü])ll", "u", 0.6),
        (r"(?<=[aiu])nd(?=(e|er|ers|ere|eri)?\b)(?<!\bund)", "ng", 0.3),
        (r"\b([dmv])er", r"\1r", 0.4),
        (r"\b(\w*?[^aeiouäöü\W])([aeouäöü])h(?=[lmnr]|\b)", r"\1\2\2", 0.25),
        (r"\b([^aeiouäöü\W]*)([aouäöü])(?=[bdfglrst](e|i|er)?\b)(?<=\w\w)", r"\1\2\2", 0.15),
        (r"\b(g?s|b|dr|n)i\b", r"\1ii", 0.15),
        (r"\b([bdg])\1", r"\1", 0.5),
        (r"\bviel", "vil", 0.7),
        (r"tz", "z", 0.15),
    ),
}

# From German to a dialect, by the regular sound changes.
_SWISS = _rules(
    (r"ß", "ss", 1),
    (r"(?<=\w\w\w)ung(?=(en)?\b)", "ig", 1),
    (r"(?<=\w\w)en\b", "e", 1),
    (r"(?<=\w\w)ern\b", "ere", 1),
    (r"(?<=\w\w)eln\b", "le", 1),
    (r"\b(an|auf|aus|ab|ein|um|vor)?ge(?=[fhlmnrsw]\w\w\w)", r"\1g", 1),
    (r"\ban(?=[^aeioudt])", "aa", 0.7),
    (r"\bein(?=\w\w\w)", "y", 1),
    (r"\bauf", "uf", 1),
    (r"\baus", "us", 1),
    (r"\bk(?=[aeiäöüln])", "ch", 0.7),
    (r"(?<![hk])ei(?=[bcfs])", "y", 0.6),
    (r"au(?=[cst])", "u", 0.6),
    (r"eu|äu", "ü", 0.5),
    (r"(?<=[^aeiouäöü])e(?=ch|[lr][^aeiou\W])(?<!\bve)(?<!\bze)", "ä", 0.4),
)
_FROM_GERMAN = {
    "bernese": _SWISS
    + _rules((r"lich", "lech", 0.9), (r"eu", "öi", 0.8), (r"(?<=[iu])nd", "ng", 0.3))
    + _rules((r"au", "ou", 0.7)),
    "eastern": _SWISS,
    "western": _SWISS + _rules((r"lich", "lig", 0.4)),
    "bavarian": _rules(
        (r"(?<=\w\w[^aeioun])en\b", "n", 0.8),
        (r"(?<=\w\w)er\b", "a", 0.5),
        (r"\b(an|auf|aus|ab|ein|um|vor)?ge(?=[fhlmnrsw]\w\w\w)", r"\1g", 1),
        (r"(?<=[^aeiouäöü])a(?=[^aeiou\W])", "o", 0.7),
        (r"ü", "i", 0.7),
        (r"ö", "e", 0.7),
        (r"eu|äu", "ei", 0.7),
    ),
}


def respell(text: str, name: str, chance: random.Random) -> str:
    """Dialect text of the class `name` as someone might type it today."""
    return _apply(_MODERN + _MODERN_BY_CLASS.get(name, []), text, chance)


def dialect_forms(german: str, name: str, chance: random.Random) -> str:
    """A guess at the dialect form of each longer word of `german` that has one."""
    words = [word for word in german.split() if len(word) >= _MIN_LENT_LETTERS]
    changed = _apply(_FROM_GERMAN[name], " ".join(words), chance).split()
    pairs = zip(words, changed, strict=True)
    return " ".join(new for old, new in pairs if new != old.replace("ß", "ss"))


def _apply(rules: list[Rule], text: str, chance: random.Random) -> str:
    for pattern, replacement, probability in rules:
        if chance.random() < probability:
            text = pattern.sub(replacement, text)
    return text
