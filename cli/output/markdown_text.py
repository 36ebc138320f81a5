"""Writes a result's blocks as Markdown, for an editor to show."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import dedent

from .result import Block, Fields, Say, Verbatim

_CODE_OR_MARKUP = re.compile(r"(`[^`]*`)|[\\*<\[~]|\b_|_\b")


def as_markdown(blocks: Iterable[Block]) -> str:
    parts: list[str] = []
    for is_example, some in groupby(blocks, _is_example):
        if is_example:
            parts.append(_fenced([block for block in some if isinstance(block, Say | Verbatim)]))
        else:
            parts += (paragraph for block in some for paragraph in _paragraphs(block))
    return "\n\n".join(parts)


def _is_example(block: Block) -> bool:
    return isinstance(block, Verbatim) or (isinstance(block, Say) and block.indent > 0)


def _fenced(examples: list[Say | Verbatim]) -> str:
    texts = [dedent(example.text) for example in examples]
    body = ("\n\n" if any("\n" in text for text in texts) else "\n").join(texts)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"{fence}\n{body}\n{fence}"


def _paragraphs(block: Block) -> Iterator[str]:
    if isinstance(block, Say) and block.text:
        yield f"**{_escaped(block.text)}**" if block.tone == "heading" else _escaped(block.text)
    elif isinstance(block, Fields):
        for label, value in block.rows:
            yield f"**{label}:** {_escaped(value if isinstance(value, str) else value.text)}"


def _escaped(text: str) -> str:
    """Our texts have backticks for code, and no other markup."""
    return _CODE_OR_MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", " ".join(text.split()))
