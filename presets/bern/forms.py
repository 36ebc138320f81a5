"""Finds the word forms in a dictionary entry's hand-written fields."""

import itertools
import re
import unicodedata
from collections.abc import Iterator


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Labels of a form that comes next, as in "Pl. Tage".
_INFLECTIONS = _words(
    "pl plur plural mz mehrzahl sg sing singular ez einzahl dim diminutiv verkl pp part partizip "
    "perf perfekt konj konjunktiv imp imperativ präs präsens komp komparativ sup superl superlativ"
)
_GRAMMAR = _INFLECTIONS | _words(
    "m f n w s mask fem neutr maskulin feminin neutrum männlich weiblich sächlich subst substantiv "
    "nomen adj adjektiv adv adverb v vb verb pron pronomen präp präposition konjunktion interj "
    "interjektion art artikel num zahlwort partikel ausruf redensart redewendung refl reflexiv tr "
    "trans transitiv intr intrans intransitiv unpers unpersönlich best bestimmt unbest unbestimmt "
    "unbestimmtes stark schwach nom akk akkusativ dat dativ gen pers person ii nur ohne kein mit"
)
_USAGE = _words(
    "auch oder und od bzw etc usw vgl alt älter veraltet neu neuer selten seltener meist oft derb"
)
_REGIONS = _words(
    "stadt land bern berner stadtbern oberland emmental seeland oberaargau mittelland simmental "
    "saanenland haslital frutigland schwarzenburgerland guggisberg mattenenglisch"
)
_REFLEXIVE = _words("sech sich")
# What comes with a conjugated form, as in "du geisch" and "het gseit".
_SUBJECTS = _words("i du er är si es mir dir dihr het isch ha bi")

_BRACKET = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_REMARK = re.compile(r"(?:\s[-–—]+\s|\bAussprache\s*:)[^;]*", re.IGNORECASE)
_SEPARATOR = re.compile(r"[,/]|\s(?:oder|od\.|bzw\.)\s")
_ETC = re.compile(r"\b(?:etc|usw)\b\.?", re.IGNORECASE)
_MAX_BRACKETS = 4
_MAX_FIELD = 1000
_SENTENCE_WORDS = 4


def fold(text: str) -> str:
    """`text` as it is compared: NFC, no case, single spaces, no punctuation around it."""
    folded = unicodedata.normalize("NFC", text.casefold()).replace("’", "'").replace("\xad", "")
    return " ".join(folded.split()).strip(' .…!?"«»„“”')


def entry_forms(heading: str, spellings: str, grammar: str) -> set[str]:
    """Every form, folded, that makes the entry an exact match."""
    found = [*_headwords(heading), *_spellings(spellings), *_inflections(grammar)]
    return {fold(form) for form in found} - {""}


def _headwords(field: str) -> Iterator[str]:
    yield field
    for reading in _readings(field):
        yield reading
        if _is_sentence(reading):
            continue
        for position, item in enumerate(_items(reading)):
            # The first is a headword even if it looks like a label: "alt", "Bern", "sech".
            if position == 0:
                yield item
            if position == 0 or fold(item) not in _REFLEXIVE:
                yield _unlabelled(item, _REGIONS if position else frozenset())
                yield _without_reflexive(item)


def _spellings(field: str) -> Iterator[str]:
    for reading in _readings(field):
        # After a full stop comes either one more spelling or a sentence about them.
        for clause in re.split(r";|(?<=\w{4}\.)\s", reading):
            for item in _items(clause):
                form = _unlabelled(item, _REGIONS | _USAGE)
                if fold(form) not in _REFLEXIVE:
                    yield form
                    yield _without_reflexive(form)
                if len(form.split()) >= _SENTENCE_WORDS:
                    break


def _inflections(field: str) -> Iterator[str]:
    labels = _GRAMMAR | _USAGE | _REGIONS | _REFLEXIVE
    for reading in _readings(field):
        for item in _items(reading.replace(":", " ")):
            words = re.findall(r"[^\s.]+\.?", item)
            if len(words) > 1 and fold(words[-2]) in _INFLECTIONS:
                words[-1] = words[-1].rstrip(".")  # a stray full stop, not an abbreviation
            runs = itertools.groupby(words, lambda word: word[-1] == "." or fold(word) in labels)
            for run in (list(run) for is_label, run in runs if not is_label):
                yield " ".join(run)
                yield " ".join(itertools.dropwhile(_SUBJECTS.__contains__, run))


def _readings(field: str) -> Iterator[str]:
    """`field` without its remarks, once for each way to take or leave its optional parts."""
    pieces = _BRACKET.split(unicodedata.normalize("NFC", field[:_MAX_FIELD]))
    optional = [n for n in range(1, len(pieces), 2) if _is_optional(*pieces[n - 1 : n + 2])]
    # No one form has more brackets than this, so far-apart ones can share a choice.
    period = min(len(optional), _MAX_BRACKETS)
    for choice in itertools.product((False, True), repeat=period):
        taken = set(itertools.compress(optional, itertools.cycle(choice)))
        text = "".join(piece for n, piece in enumerate(pieces) if n % 2 == 0 or n in taken)
        yield _ETC.sub("", _REMARK.sub("", text))


def _is_optional(before: str, inside: str, after: str) -> bool:
    """True for "Gring(e)" and "uf (d) Socke"; a bracket that stands alone is a remark."""
    has_neighbour = before.rstrip()[-1:].isalpha() or after.lstrip()[:1].isalpha()
    return has_neighbour and inside.strip("-").isalpha() and fold(inside) not in _USAGE | _REGIONS


def _items(text: str) -> list[str]:
    """The entries of a list, each without a label that ends in a colon."""
    items = (item for clause in text.split(";") for item in _SEPARATOR.split(clause))
    return [bare for item in items if (bare := item.rpartition(":")[2].strip())]


def _is_sentence(text: str) -> bool:
    """The commas of "Gäll, du chunsch o?" do not separate headwords."""
    is_punctuated = text[:1].isupper() and text.rstrip()[-1:] in (".", "!", "?")
    return is_punctuated and any(len(item.split()) >= 3 for item in _items(text))


def _unlabelled(item: str, labels: frozenset[str]) -> str:
    """`item` without leading `labels`, and without abbreviations such as "m."."""
    words = [w for w in item.split() if not (w[-1] == "." and fold(w) in _GRAMMAR)]
    return " ".join(itertools.dropwhile(lambda word: fold(word) in labels, words))


def _without_reflexive(item: str) -> str:
    return " ".join(word for word in item.split() if fold(word) not in _REFLEXIVE)
