"""Shows what the prose extractor found, in forms that are easy to compare."""

from sprag.prose.reading.extract import extract


def blocks(text, filename):
    """Each block as (kind, text), with `_` for an object."""
    prose = extract(text, filename)
    found, offset = [], 0
    for line in prose.text.split("\n") if prose.text else []:
        found.append((prose.kind_at(offset), line.replace("\ufffc", "_")))
        offset += len(line) + 1
    return found


def texts(text, filename):
    return [line for _, line in blocks(text, filename)]


def origin(text, filename, phrase):
    """The part of the file that `phrase` in its prose came from."""
    prose = extract(text, filename)
    start = prose.text.index(phrase)
    return text[slice(*prose.source_span(start, start + len(phrase)))]
