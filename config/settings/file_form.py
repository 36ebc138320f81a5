"""What another agent asks of its hook file, besides our entries."""

import re
from dataclasses import dataclass, field
from typing import Any

from .document import Document, parse_document
from .encoding import Encoding
from .snapshot_record import digest_of

_MARKED = (
    Encoding("utf-8", "\ufeff".encode()),
    Encoding("utf-16-le", "\ufeff".encode("utf-16-le")),
)


@dataclass(frozen=True)
class FileForm:
    keys: dict[str, Any] = field(default_factory=dict)  # that must stand beside `hooks`
    is_ours: bool = False  # the file is named after sprag, so it goes with our entries

    def lacking(self, document: Document) -> dict[str, Any]:
        return {key: value for key, value in self.keys.items() if key not in document.value}

    def prepared(self, document: Document) -> Document:
        """The agents ignore a file with a byte order mark, so ours has none."""
        if is_marked(document):
            document = parse_document(document.text.encode(), document.path)
        return document.extend((), self.lacking(document))


def is_marked(document: Document) -> bool:
    return bool(document.encoding.bom) and is_whole_text(document)


def is_whole_text(document: Document) -> bool:
    """False if a part of the file is not text in its encoding."""
    return not (document.encoding.tail or re.search("[\ud800-\udfff]", document.text))


def marked_again(document: Document, digest: str) -> Document:
    """Only if that gives the original bytes. Hooks that were added since must go on running."""
    if digest and document.exists and is_whole_text(document):
        for raw in (encoding.encode(document.text) for encoding in _MARKED):
            if digest_of(raw) == digest:
                return parse_document(raw, document.path)
    return document
