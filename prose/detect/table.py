"""The trained table: its file format, and the probability that it gives each class for a word.

A file is the magic, a version byte, a CRC-32 of all that follows, a line of class names, and then
rows of one byte a class. Row 0 is the bias; the others are hash buckets.
"""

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


class TrainedTable:
    def __init__(self, path: str) -> None:
        self._path = path
        self._header, self._names, self._rows = _read(path)
        self.classes = self._names.decode("utf-8", "replace").rstrip("\n").split(" ")
        count, remainder = divmod(len(self._rows), len(self.classes))
        if count < 2 or remainder:
            raise _damaged(path)
        self._buckets = count - 1

    def verify(self) -> None:
        """For loading a pack. Hooks are spared it: a changed table has the plan compiled anew."""
        if crc32(self._rows, crc32(self._names)) != int.from_bytes(self._header[-4:], "big"):
            raise _damaged(self._path)

    def probabilities(self, word: str) -> list[float]:
        whole, grams = features(word, self._buckets)
        rows, width, root = self._rows, len(self.classes), math.sqrt(len(grams))
        of_word = b"".join([rows[n * width : n * width + width] for n in (0, *whole)])
        of_grams = b"".join([rows[n * width : n * width + width] for n in grams])
        zero = ZERO * (1 + len(whole) + root)
        odds = [
            math.exp((sum(of_word[k::width]) + sum(of_grams[k::width]) / root - zero) / STEPS)
            for k in range(width)
        ]
        total = sum(odds)
        return [value / total for value in odds]


def _damaged(path: str) -> SpragError:
    return SpragError(f"The detector table {path} is damaged.", _REMEDY)


def _read(path: str) -> tuple[bytes, bytes, bytes]:
    """The header, the line of class names, and the rows."""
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
    return header, names, rows
