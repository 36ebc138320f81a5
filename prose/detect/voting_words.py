"""Finds the words that may vote, sentence by sentence. Code, paths and identifiers may not."""

from __future__ import annotations

from ..prompt import ends, without_inline_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

_SEGMENT_MIN, _SEGMENT_MAX = 6, 30  # words
_MAX_WORD = 40
_MAX_CHUNK = 100
_LAST_LATIN = "\u024f"
_APOSTROPHES = "'’‘´ʼ`"
_VOWELS = frozenset("aeiouyäöü")
_SENTENCE_ENDS = frozenset(".!?:…")
_CODE_INSIDE = frozenset('0123456789_/\\+=.:@#$%&|<>()[]{}~^*"')
_CODE_BEFORE = tuple("-/\\_.@$%&=~#<{")
_CODE_AFTER = (*"/\\_=([{>", '":')
_OPERATORS = frozenset(("=", "==", "===", "!=", "!==", ":=", "+=", "-=", "&&", "||", "|"))


class VotingWord:
    __slots__ = ("ends_sentence", "is_name", "text")

    def __init__(self, text: str, is_name: bool) -> None:
        self.text = text  # in lower case, without apostrophes
        self.is_name = is_name  # capitalised inside a sentence, or part of a compound
        self.ends_sentence = False


Segment = list[VotingWord]


def read_segments(text: str, clitics: Container[str]) -> list[Segment]:
    """Sentences, with short ones joined to the next. None crosses a line."""
    segments = []
    for line in without_inline_code(text).splitlines():
        segment: Segment = []
        for word in read_words(line, clitics):
            segment.append(word)
            if len(segment) >= (_SEGMENT_MIN if word.ends_sentence else _SEGMENT_MAX):
                segments.append(segment)
                segment = []
        if segment:
            segments.append(segment)
    return segments


def read_words(line: str, clitics: Container[str] = ()) -> list[VotingWord]:
    """The words of one line of prose. A line of code has none."""
    chunks = _chunks(line)
    if not chunks:
        return []
    peeled = [_peel(chunk) for chunk in chunks]
    is_shouted = _is_shouted([core for _, core, _ in peeled if core.isalpha()])
    operators = [number for number, chunk in enumerate(chunks) if chunk in _OPERATORS]
    operands = {number + offset for number in operators for offset in (-1, 0, 1)}
    words: list[VotingWord] = []
    prose = code = 0
    starts_sentence = True
    for number, (before, core, after) in enumerate(peeled):
        if number in operands:
            code += 1
        elif not (before or after) and core.isalpha() and core.isascii() and core.islower():
            prose += 1  # Most words are this plain, and need none of the tests below.
            words += [VotingWord(core, False)] if len(core) <= _MAX_WORD else []
        elif _is_code(before, core, after):
            code += 1
        elif _is_abbreviation(core, after):
            continue
        elif core and not core[0].isdigit():
            prose += 1
            words += _split(core.lower() if is_shouted else core, starts_sentence, clitics)
        if not _SENTENCE_ENDS.isdisjoint(after):
            starts_sentence = True
            if words:
                words[-1].ends_sentence = True
        elif starts_sentence and any(map(str.isalpha, core)):
            starts_sentence = False
    return [] if _is_code_line(line, prose, code) else words


def has_words(text: str, count: int) -> bool:
    """Whether `text` has that many words outside code, in any script."""
    chunks = map(_peel, without_inline_code(ends(text)).split(None, 100)[:100])
    words = (c for c in chunks if any(map(str.isalpha, c[1])) and not _is_code(*c))
    return all(next(words, None) for _ in range(count))


def _chunks(line: str) -> list[str]:
    if not line.isascii() and max(line) > _LAST_LATIN:  # Latin letters alone are in NFC already.
        import unicodedata

        line = unicodedata.normalize("NFC", line)
    chunks = line.replace("\u00ad", "").replace("...", "… ").split()
    return [chunk for chunk in chunks if len(chunk) <= _MAX_CHUNK]


def _is_shouted(plain: list[str]) -> bool:
    """Whether capitals are this line's way of writing. Among other words they are acronyms."""
    capitals = sum(len(core) for core in plain if core.replace("ß", "").isupper())
    return capitals > 4 and capitals >= 0.7 * sum(map(len, plain))


def _peel(chunk: str) -> tuple[str, str, str]:
    """The punctuation before, what lies between, and the punctuation after."""
    if chunk.isalpha():
        return "", chunk, ""
    start, end = 0, len(chunk)
    while end and not chunk[end - 1].isalnum():
        end -= 1
    while start < end and not chunk[start].isalnum():
        start += 1
    return chunk[:start], chunk[start:end], chunk[end:]


def _is_code(before: str, core: str, after: str) -> bool:
    if not any(map(str.isalpha, core)):
        return False
    if before.endswith("_") and after.startswith("_") and not before.endswith("__"):
        before = after = ""  # emphasis
    if before.endswith(_CODE_BEFORE) or after.startswith(_CODE_AFTER):
        return True
    if not _CODE_INSIDE.isdisjoint(core):
        return True
    # In prose, lower-case parts are joined only to link sounds: wo-n-i.
    is_kebab_case = "-" in core and core.isascii() and core.islower()
    return is_kebab_case and min(map(len, core.split("-"))) != 1


def _is_abbreviation(core: str, after: str) -> bool:
    return after.startswith(".") and core.istitle() and _VOWELS.isdisjoint(core.lower())


def _is_code_line(line: str, prose: int, code: int) -> bool:
    bare = line.encode("ascii", "ignore").decode().strip(' \t"')  # without emoji and quotes
    if bare.startswith(("$ ", ">>> ")) or code > max(prose, 2):
        return True
    if bare.endswith(("{", "}", ";", "):")) and 2 * code >= prose:
        return True
    looks_written = bare[:2] in ("- ", "* ") or bare[-1:] in ".?!"
    is_indented = line.startswith(("    ", "\t"))
    return is_indented and not looks_written and "".join(filter(str.isalpha, line)).isascii()


def _split(core: str, starts_sentence: bool, clitics: Container[str]) -> list[VotingWord]:
    """The words in a chunk of prose, which may be joined by hyphens, commas or emoji."""
    is_compound = "-" in core
    if not core.isalpha():
        core = "".join(c if c.isalpha() else " " for c in core if c not in _APOSTROPHES)
    words = []
    for part in core.split():
        if len(part) > _MAX_WORD or (not part.isascii() and max(part) > _LAST_LATIN):
            continue
        if len(part) == 1 or part[1:].islower():
            is_name = is_compound or (part[0].isupper() and not starts_sentence)
            words.append(VotingWord(part.lower(), is_name))
        elif clitic := _clitic(part, clitics):
            words += [VotingWord(clitic, False), VotingWord(part[len(clitic) :].lower(), True)]
        starts_sentence = False
    return words


def _clitic(part: str, clitics: Container[str]) -> str:
    """The `d` of `dFrou`. Any other capital inside a word marks an acronym or an identifier."""
    for size in (1, 2):
        if part[:size].lower() in clitics and part[size:].istitle() and len(part) > size + 2:
            return part[:size].lower()
    return ""
