"""Reads labelled sentences, and counts how often each class of the detector uses each word."""

import random
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from detector_spelling import UMLAUTS, dialect_forms, respell

from sprag.errors import SpragError
from sprag.prose.detect.voting_words import read_words

LABELS = ("be", "gsw", "other")
CLASSES = (
    "bernese",
    "eastern",
    "western",
    "german",
    "english",
    "bavarian",
    "northern",
    "dutch",
    "other",
)
SWISS = CLASSES[:3]
CLASS_OF_GROUP = {"code": "english", "luxembourgish": "northern", "low-german": "northern"}
WESTERN_SOURCES = ("-bs", "-bl", "-so", "-lu", "-ow", "-nw", "-vs", "-mixed")

# Prompts are nearer to modern and informal text than to old books or shell commands.
WEIGHTS = {
    "be-news": 4.0,
    "gsw-news": 4.0,
    "gsw-wiki": 2.0,
    "germeval18": 2.0,
    "maibaam": 2.0,
    "low-german": 2.0,
    "code": 0.3,
}
LENDING_SOURCES = {"german/tldr-de": 1.0, "german/germeval18": 0.3, "german/ntrex-deu": 0.3}
NAME_WEIGHT = 0.4
RESPELT_SHARE = 0.6
UMLAUT_FREE_SHARE = 0.15
UMLAUT_FREE_CLASSES = (*SWISS, "german", "bavarian")
CLITICS = ("d", "ds", "s", "z")
CHAT_WORDS = Path(__file__).with_name("detector_chat_words.toml")
CHAT_COPIES = 12  # Each is respelt anew, and counts as one use of the word.


class Sentence(NamedTuple):
    label: str
    source: str  # group/name
    text: str

    @property
    def group(self) -> str:
        return self.source.partition("/")[0]


def read_sentences(path: Path) -> list[Sentence]:
    """The lines of a file of `label<TAB>group/source<TAB>text`."""
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except OSError as error:
        raise SpragError(f"Cannot read {path}: {error.strerror}.", "Check the path.") from None
    except UnicodeDecodeError:
        raise SpragError(f"{path} is not UTF-8.", "Save it as UTF-8.") from None
    sentences = []
    for number, line in enumerate(lines, 1):
        fields = line.split("\t", 2)
        if len(fields) == 3 and fields[0] in LABELS:
            sentences.append(Sentence(*fields))
        elif line.strip():
            remedy = f"Write label<TAB>group/source<TAB>text. Labels: {', '.join(LABELS)}."
            raise SpragError(f"{path}, line {number}, is not a labelled sentence.", remedy)
    return sentences


def count_words(sentences: Iterable[Sentence]) -> dict[str, list[float]]:
    """Each word's weighted count in each of CLASSES."""
    counts: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(CLASSES))
    chance = random.Random(0)
    for sentence in sentences:
        weight = WEIGHTS.get(sentence.group) or WEIGHTS.get(sentence.source.partition("/")[2], 1.0)
        words = read_words(sentence.text, CLITICS)
        for is_name, word_weight in ((False, weight), (True, weight * NAME_WEIGHT)):
            text = " ".join(word.text for word in words if word.is_name == is_name)
            for name, version, weight_of_version in _versions(text, sentence, chance):
                column = CLASSES.index(name)
                for spelling, share in _spellings(version, name, chance):
                    for word in spelling.split():
                        counts[word][column] += word_weight * weight_of_version * share
    return counts


def add_chat_words(counts: dict[str, list[float]]) -> None:
    """Counts the listed words that the training text is too old or too formal to have."""
    chance = random.Random(0)
    for entry in tomllib.loads(CHAT_WORDS.read_text("utf-8"))["words"]:
        for name, word in product(entry["classes"], entry["text"].split() * CHAT_COPIES):
            for spelling, share in _spellings(word, name, chance):
                counts.setdefault(spelling, [0.0] * len(CLASSES))[CLASSES.index(name)] += share


def class_of(sentence: Sentence) -> str:
    if sentence.label == "be":
        return "bernese"
    if sentence.label == "gsw":
        return "western" if sentence.source.endswith(WESTERN_SOURCES) else "eastern"
    name = CLASS_OF_GROUP.get(sentence.group, sentence.group)
    return name if name in CLASSES and name not in SWISS else "other"


def _versions(
    text: str, sentence: Sentence, chance: random.Random
) -> Iterator[tuple[str, str, float]]:
    """`text` in its own class. Modern German also lends the dialects the words that books lack."""
    yield class_of(sentence), text, 1.0
    if weight := LENDING_SOURCES.get(sentence.source):
        for name in (*SWISS, "bavarian"):
            yield name, dialect_forms(text, name, chance), weight


def _spellings(text: str, name: str, chance: random.Random) -> Iterator[tuple[str, float]]:
    """The ways in which someone might type `text`, each with its share of the weight."""
    swiss_typed = text.replace("ß", "ss")
    if name in SWISS:
        respelt = respell(swiss_typed, name, chance)
        copies = [(swiss_typed, 1 - RESPELT_SHARE), (respelt, RESPELT_SHARE)]
    else:
        copies = [(text, 0.5), (swiss_typed, 0.5)]
    umlaut_free = UMLAUT_FREE_SHARE if name in UMLAUT_FREE_CLASSES else 0.0
    for copy, share in copies:
        yield copy, share * (1 - umlaut_free)
        if umlaut_free:
            yield copy.translate(UMLAUTS), share * umlaut_free
