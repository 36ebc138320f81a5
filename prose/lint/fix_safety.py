"""Tells where a fix is safe: in the running prose of a document or a comment, and nowhere else.

First the file and the block must be of a listed kind. Then `running_prose` looks at the line.
"""

from __future__ import annotations

import re
from functools import lru_cache

from ..reading.block_kinds import COMMENT, HEADING, ITEM, PARAGRAPH, WRITING
from ..reading.file_names import extension, file_name, is_document, names
from . import running_prose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..reading.extract import Place, Prose

# A component's text belongs to a program, and no reader knows the blocks of TeX or Org.
_NOT_PLAIN_DOCUMENTS = names("org svelte tex vue")
_HTML = names("htm html xhtml")
_RST = names("rest rst")
_TEXT = names("text txt")
_TEMPLATE_MARKS = ("{%", "<%", "<?php", "data-i18n")  # the text may be a translation's key
# Tests compare these byte for byte.
_FIXTURE_WORDS = names("expected fixture fixtures golden goldens snapshots testdata")
_DATA_WORDS = names("corpus data dataset input labels output stopwords test tests vocab words")
_FOLDERS_UP = 3  # further up, a folder's name is more likely the user's than the project's


def is_safe(
    prose: Prose, place: Place, filename: str, first: int, last: int, replacement: str
) -> bool:
    """Whether nothing can refer to this span of the prose."""
    kind, inset, nature = place
    ending = extension(file_name(filename))
    # A notebook is one JSON value, which Jupyter signs to remember that you trust it.
    if nature != WRITING or prose.is_guess or ending == "ipynb" or _is_data(filename):
        return False
    if kind == COMMENT and inset in (None, ITEM, HEADING):  # `<summary>` in a doc comment
        leaves_ascii = prose.source.isascii() and not replacement.isascii()
        return not leaves_ascii and running_prose.is_in_comment(prose, first, last)
    if kind not in (PARAGRAPH, ITEM) or inset not in (None, ITEM, COMMENT):
        return False
    if not is_document(filename) or ending in _NOT_PLAIN_DOCUMENTS:
        return False
    if inset == COMMENT:
        return running_prose.is_in_comment(prose, first, last)
    if ending in _HTML and any(map(prose.mentions, _TEMPLATE_MARKS)):
        return False
    return running_prose.is_in_document(
        prose, first, last, is_rst=ending in _RST, needs_sentence=ending in _TEXT
    )


@lru_cache(maxsize=1)  # asked for each fix in a file
def _is_data(path: str) -> bool:
    *folders, name = path.lower().replace("\\", "/").split("/")
    folders = [re.sub("[-_]", "", folder) for folder in folders[-_FOLDERS_UP:]]
    if not _FIXTURE_WORDS.isdisjoint(folders):
        return True
    words = re.split(r"[-_.\d]", name)
    if extension(name) not in _TEXT:
        return not {"expected", "golden"}.isdisjoint(words[1:])  # page.expected.md
    # `test.txt` is what people call the file that they try a tool on.
    return not (_FIXTURE_WORDS | _DATA_WORDS).isdisjoint({*words} - {"test"} | {*folders[-1:]})
