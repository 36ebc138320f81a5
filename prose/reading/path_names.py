"""Hides the paths and file names whose letters a rule could take for words."""

from .block_kinds import OBJECT
from .file_names import names
from .lazy_patterns import lazy
from .rewriting import Rewrite

# Lists, because a slash also joins two words, and a full stop can lack its space.
_EXTENSIONS = names(
    "7z adoc avi bak bat bmp c cfg conf cpp cs css csv dart db doc docx epub exe gif go gz h htm "
    "html hwp hwpx ico ini ipynb jar java jpeg jpg js json jsonl jsx kt log markdown md mdx mov "
    "mp3 mp4 odp ods odt pdf php png po ppt pptx properties ps1 psd py rb rs rst rtf scss sh sql "
    "srt svelte svg swift tar tex toml ts tsv tsx txt vue wav webp xls xlsx xml yaml yml zip lua"
)
_FOLDERS = names(
    "_posts assets bin components doc docs examples images img lib packages pages posts public "
    "content scripts src static templates tests tmp"
)
_LONGEST = 260
_SIGN = lazy(r"(?:/|\\|\.[A-Za-z7])[-\w./\\~@+%$]*+")
_BEFORE_SIGN = lazy(r"(?::(?=[A-Za-z]\b))?[-\w.~@+%$]*+")  # matched backwards
_ROOT = lazy(r"(?:\.\.?|~|[A-Za-z]:|\$\w++|%\w++%)[/\\]|\.[a-z][-\w]*+/|(?:/|\\\\)[^/\\]++[/\\].")
# A Korean particle follows a name without a space.
_PARTICLE = lazy(
    r"(?<=[A-Za-z0-9])[^\x00-\u024f]++$|(?<=/)[은는이가을를에서의와과으로만도다부터까지]++$"
)
_NAME_SIGN = lazy(r"_|/$|\.[a-z]{2}")
_SENTENCE_END = lazy(r"다\.|[^\x00-\x7f]\.[A-Z]")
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
    for ending in reversed(list(_EXTENSION.finditer(word))):
        if ending[1].lower() in _EXTENSIONS and not ending[1].istitle():
            return "" if _SENTENCE_END.search(word, 0, ending.start()) else word[: ending.end()]
    word = _PARTICLE.sub("", word)
    first, slash, _ = word.partition("/")
    is_rooted = _ROOT.match(word) and preceding not in (OBJECT, ")", "]")
    is_named = first.isascii() and first.islower() and bool(_NAME_SIGN.search(word))
    return word if is_rooted or (slash and (first in _FOLDERS or is_named)) else ""
