"""Recognises a request for the dialect that is made in another language."""

from __future__ import annotations

import re
import unicodedata
from itertools import islice

from ..prompt import without_inline_code
from .packing import unpacked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .spec import RequestSpec

_REACH = 160  # characters on each side of the dialect's name
_MOST_TRIES = 5  # in one sentence
_QUOTED = r'"[^"\n]{1,200}"|“[^”\n]{1,200}”|„[^“\n]{1,200}“|«[^«»\n]{1,200}»|^>.*'
_SENTENCE_END = r"[.!?](?:\s|$)|[\n。！？]"


def requested_as(text: str, spec: RequestSpec) -> str:
    """The words that ask for the dialect, such as "in bernese", or "" if `text` only names it."""
    wording, asks, unless = unpacked(spec["patterns"])
    text = without_inline_code(unicodedata.normalize("NFC", text)).lower().replace("’", "'")
    # Quotation marks around the whole prompt do not make it a quotation.
    readings = (re.sub(_QUOTED, "_", each, flags=re.M) for each in (text, text.strip()[1:-1]))
    unquoted = next((each for each in readings if any(map(str.isalpha, each))), text)
    for sentence in re.split(_SENTENCE_END, unquoted):
        sentence = " ".join(sentence.split())
        for found in islice(re.finditer(wording, sentence), _MOST_TRIES):
            before = sentence[max(0, found.start() - _REACH) : found.start()]
            after = sentence[found.end() : found.end() + _REACH]
            marked = f"{before}@@{after}"
            is_asked = re.search(asks, marked)
            if is_asked and not re.search(unless, f"{marked}\n{found[0]}"):
                return found[0]
    return ""
