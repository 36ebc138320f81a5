"""Tells whether a shell's encoding has damaged a file. In doubt it says no."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE

# What the model is told, after the file's name.
LOST = (
    "has question marks in place of your text, because an encoding could not hold it. "
    "Write the text again with your file tool, and check that the file's older text is whole."
)
MIXED = (
    "now holds text in two encodings, so a part of it shows as garbage. Take out what the command "
    "added, and add it again in the encoding that the file had. Check that its older text is whole."
)

WIDE_MARKS = (BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_BE)
_FEWEST_BAD_BYTES = 4  # Fewer are a stray character that was there before.
_SHORTEST_PHRASE = 5  # People do type `???`.
_MOST_PHRASES = 50
_MOST_CHARACTERS = 20_000  # The start of a text shows the fate of the rest.
_MARKS = {code: " . " for code in range(128) if chr(code) != " " and not chr(code).isalnum()}
_ASCII = bytes(range(128))
_FEWEST_SYLLABLES = 4


def is_mixed(raw: bytes, used: list[str], *, appended: bool) -> bool:
    """`used` are the encodings in which `raw` holds the command's words, the last one last."""
    if appended and raw.endswith(b"\n\0") and _starts_narrow(raw):  # Even ASCII shows this.
        return True
    if not used:
        return False
    if used[1:] or raw.startswith(WIDE_MARKS):
        return True
    if used[0].startswith("utf-16"):
        return _starts_narrow(raw)
    if b"\0" in raw:  # A binary file can hold words too.
        return False
    if raw.decode(used[0], "replace").count("\ufffd") >= _FEWEST_BAD_BYTES:
        return True
    return used[0] != "utf-8" and _is_largely_utf8(raw)


def has_lost_letters(text: str, command: str, sought: str) -> bool:
    """Whether most of the command's phrases are in `text` only as `??? ?????`.

    The others may be messages for the console, and the file may have had question marks before.
    """
    if "?" not in text or command.isascii():
        return False
    lost = kept = 0
    for phrase in _phrases(command):
        shape = phrase.encode("ascii", "replace").decode()
        if phrase in text:
            kept += len(phrase)
        elif phrase not in sought and shape not in command and _stands_alone(shape, text):
            lost += len(phrase)
    return lost > kept


def _is_largely_utf8(raw: bytes) -> bool:
    """UTF-8 that was read and saved as a code page is valid in it, and keeps most of its bytes."""
    sample = raw.translate(None, _ASCII)[:_MOST_CHARACTERS]
    syllables = "".join(one for one in sample.decode("utf-8", "ignore") if "가" <= one <= "힣")
    return len(syllables) >= _FEWEST_SYLLABLES and len(syllables.encode()) > len(sample) / 3


def _starts_narrow(raw: bytes) -> bool:
    """Whether the first line is not in UTF-16."""
    first, _, rest = raw.partition(b"\n")
    is_wide = raw.startswith(WIDE_MARKS) or b"\0" in first or rest.startswith(b"\0")
    return bool(rest) and not is_wide


def _phrases(command: str) -> list[str]:
    """The longest runs of words that each have a letter outside ASCII."""
    runs: list[list[str]] = [[]]
    for word in command[:_MOST_CHARACTERS].translate(_MARKS).split():
        if word.isalnum() and not word.isascii():
            runs[-1].append(word)
        elif runs[-1]:
            runs.append([])
    phrases = [one for one in dict.fromkeys(map(" ".join, runs)) if len(one) >= _SHORTEST_PHRASE]
    return sorted(phrases, key=len, reverse=True)[:_MOST_PHRASES]


def _stands_alone(shape: str, text: str) -> bool:
    """Not as a part of a longer row of question marks. One more may close a question."""
    start = text.find(shape)
    end = start + len(shape)
    return start >= 0 and text[max(start - 1, 0) : start] != "?" and text[end : end + 2] != "??"
