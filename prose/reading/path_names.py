"""Hides the paths and file names whose letters a rule could take for words."""

from .block_kinds import OBJECT
from .file_names import names
from .lazy_patterns import lazy
from .rewriting import Rewrite

# A full stop can lack its space, so only these count in capitals or where a sentence may end.
_COMMON_EXTENSIONS = names(
    "7z csv docx gif html hwp hwpx java jpeg jpg js json md pdf png pptx toml txt xlsx yaml zip"
)
# A list, because a slash also joins two words.
_FOLDERS = names(
    "_posts assets bin components content doc docs examples images img lib packages pages posts "
    "public scripts src static templates tests tmp"
)
_LONGEST = 260
# Brackets belong to a name only as a pair, and only if the name goes on after them.
_SIGN = lazy(r"(?:/|\\|\.[A-Za-z7])(?>[-\w./\\~@+%$]++|[(\[][-\w.,]++[])](?=[-_/\\]|\.\w))*+")
_BEFORE_SIGN = lazy(r"(?::(?=[A-Za-z]\b))?(?>[-\w.~@+%$]++|[])][-\w.,]++[(\[])*+")  # backwards
_ROOT = lazy(r"(?:\.\.?|~|[A-Za-z]:|\$\w++|%\w++%)[/\\]|\.[a-z][-\w]*+/|(?:/|\\\\)[^/\\]++[/\\].")
# A Korean particle follows a name without a space.
_PARTICLE = lazy(
    r"(?<=[A-Za-z0-9])[^\x00-\u024f]++$|(?<=/)[은는이가을를에서의와과으로만도다부터까지]++$"
)
_NAME_SIGN = lazy(r"_|/$|\.[a-z]{2}|(?:-|/[a-z]{2}/)[^\x00-\u024f]|[^\x00-\u024f]-\w")
_SENTENCE_END = lazy(r"다\.|[^\x00-\x7f]\.[A-Z]")
_NEXT_SENTENCE = lazy(
    r"(?:[니한된했었았있없이]다|[세어아해에]요)\.[a-z]++[^ -~]|^[A-Za-zÀ-ɏ]++\.[a-z]{4}"
)
_EXTENSION = lazy(r"[^./\\]\.([A-Za-z0-9]{1,10}+)(?![-_/\\\xc0-\u024f]|\.[A-Za-z0-9])")


def without_paths(text: str) -> list[Rewrite]:
    rewrite = Rewrite(text)
    for sign in _SIGN.finditer(text):
        at = sign.start()
        before = text[max(0, at - _LONGEST) : at].rpartition(" ")[2]
        if before.isascii() and sign[0].isascii():
            continue
        lead = _BEFORE_SIGN.match(before[::-1])
        start = max(at - (lead.end() if lead else 0), rewrite.done)
        path = _path(text[start : sign.end()].rstrip("."), text[start - 1 : start])
        if not path.isascii():
            rewrite.replace(start, start + len(path), OBJECT)
    return [rewrite.finish()] if rewrite.done else []


def _path(word: str, preceding: str) -> str:
    """The part of `word` that is a path, from its start. Empty if it is none."""
    may_be_prose = _NEXT_SENTENCE.search(word)
    for ending in reversed(list(_EXTENSION.finditer(word))):
        is_common = ending[1].lower() in _COMMON_EXTENSIONS and not ending[1].istitle()
        if is_common or (ending[1].islower() and ending[1][0].isalpha() and not may_be_prose):
            return "" if _SENTENCE_END.search(word, 0, ending.start()) else word[: ending.end()]
    word = _PARTICLE.sub("", word)
    first, slash, _ = word.partition("/")
    is_rooted = _ROOT.match(word) and preceding not in (OBJECT, ")", "]")
    is_named = first.isascii() and first.islower() and bool(_NAME_SIGN.search(word))
    return word if is_rooted or (slash and (first in _FOLDERS or is_named)) else ""
