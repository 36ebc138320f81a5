"""Composes a long text's letters (NFC) in linear time."""

import unicodedata


def composed(text: str) -> str:
    """Python sorts a run of combining marks in quadratic time, so an absurd run is cut up."""
    if unicodedata.is_normalized("NFC", text):
        return text
    import re

    return "".join(
        unicodedata.normalize("NFC", part) for part in re.split(r"([^\w -~\s]{99})", text)
    )
