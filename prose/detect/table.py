"""The trained table: its file format, and the probability that it gives each class for a word.

A file is the magic, a version byte, a CRC-32 of all that follows, a line of class names, and then
rows of one byte a class. Row 0 is the bias; the others are hash buckets.
"""

from __future__ import annotations

import math
from zlib import crc32

from ...errors import SpragError

MAGIC = b"SPRAGDET"
VERSION = 1
MAX_BYTES = 500_000
STEPS = 16  # a weight is stored in sixteenths
ZERO = 128  # the byte that stands for a weight of 0

_CHECKED_FROM = len(MAGIC) + 1 + 4
_WORD_SEEDS = (1, 2)  # two buckets, so that one collision does not decide a word
_GRAM_SIZES = (2, 3, 4)
_REMEDY = "Reinstall sprag, or train the table again if the pack is your own."


def features(word: str, buckets: int) -> tuple[list[int], list[int]]:
    """The rows of the whole word, and those of its letter sequences."""
    # One byte a letter, so that slices are letters. Rarer alphabets all look alike.
    raw = f"<{word}>".encode("latin-1", "replace")
    whole = [crc32(word.encode(), seed) % buckets + 1 for seed in _WORD_SEEDS]
    grams = [
        crc32(raw[start : start + size]) % buckets + 1
        for size in _GRAM_SIZES
        for start in range(len(raw) - size + 1)
    ]
    return whole, grams


def pack_table(classes: list[str], rows: bytes) -> bytes:
    checked = " ".join(classes).encode() + b"\n" + rows
    return MAGIC + bytes([VERSION]) + crc32(checked).to_bytes(4, "big") + checked


class Table:
    def __init__(self, path: str) -> None:
        names, self._rows = _read_checked(path)
        self.classes = names.decode("utf-8", "replace").rstrip("\n").split(" ")
        count, remainder = divmod(len(self._rows), len(self.classes))
        if count < 2 or remainder:
            raise SpragError(f"The detector table {path} is damaged.", _REMEDY)
        self._buckets = count - 1

    def probabilities(self, word: str) -> list[float]:
        whole, grams = features(word, self._buckets)
        root = math.sqrt(len(grams))
        odds = [
            math.exp((of_word + of_grams / root) / STEPS)
            for of_word, of_grams in zip(self._sums([0, *whole]), self._sums(grams), strict=True)
        ]
        total = sum(odds)
        return [value / total for value in odds]

    def _sums(self, numbers: list[int]) -> list[int]:
        rows, width, zero = self._rows, len(self.classes), ZERO * len(numbers)
        picked = b"".join([rows[n * width : (n + 1) * width] for n in numbers])
        return [sum(picked[column::width]) - zero for column in range(width)]


def _read_checked(path: str) -> tuple[bytes, bytes]:
    """The line of class names, and the rows."""
    try:
        with open(path, "rb") as file:
            header, names = file.read(_CHECKED_FROM), file.readline(MAX_BYTES)
            rows = file.read(MAX_BYTES)
    except OSError as error:
        cause = f"Cannot read the detector table {path}: {error.strerror}."
        raise SpragError(cause, _REMEDY) from None
    if len(header) < _CHECKED_FROM or not header.startswith(MAGIC):
        raise SpragError(f"{path} is not a detector table.", _REMEDY)
    if header[len(MAGIC)] > VERSION:
        cause = f"The detector table {path} is newer than this sprag reads."
        raise SpragError(cause, "Upgrade sprag.")
    if len(header) + len(names) + len(rows) > MAX_BYTES:
        cause = f"The detector table {path} is over {MAX_BYTES:,} bytes."
        raise SpragError(cause, "Train it with fewer buckets.")
    if crc32(rows, crc32(names)) != int.from_bytes(header[-4:], "big"):
        raise SpragError(f"The detector table {path} is damaged.", _REMEDY)
    return names, rows
