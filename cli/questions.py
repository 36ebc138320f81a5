"""Questions at the terminal."""

import io
import os
import sys
import unicodedata
from typing import TextIO

import typer

from .output import render
from .output.console import is_terminal
from .output.result import Block, Say
from .translation import tr

# With a Korean layout on, the keys of y, yes, n and no give ㅛ, ㅛㄷㄴ, ㅜ and ㅜㅐ.
_WORDS = {
    "y": "y yes yeah yep ok okay 네 넵 넹 예 응 어 그래 그래요 좋아 좋아요 ㅇ ㅇㅇ ㅛ ㅛㄷㄴ "
    "j ja jaa jo jä jawohl gärn oui si sì",
    "n": "n no nope 아니 아니요 아니오 아니야 아뇨 싫어 싫어요 ㄴ ㄴㄴ ㅜ ㅜㅐ "
    "nei nein nee nai nä non",
}


def is_attended() -> bool:
    return not os.environ.get("CI") and is_terminal(sys.stdin) and is_terminal(sys.stdout)


def ask(question: str, *background: Block, default: bool) -> bool:
    render.write([Say(), *background])
    keyboard, sys.stdin = sys.stdin, _YesOrNo(sys.stdin)
    try:
        return typer.confirm(render.printable(question), default=default)
    finally:
        sys.stdin = keyboard


class _YesOrNo(io.StringIO):
    """Hands each answer on as y or n, since typer knows only English."""

    def __init__(self, keyboard: TextIO) -> None:
        super().__init__()
        self._keyboard = keyboard

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        while raw := self._keyboard.buffer.readline():
            if not raw.strip():
                return "\n"
            if answer := _meaning(raw, self._keyboard.encoding):
                return f"{answer}\n"
            print(tr("Please answer y for yes or n for no: "), end="", flush=True)
        return ""


def _meaning(raw: bytes, encoding: str) -> str | None:
    """The locale may name another encoding than the terminal sends."""
    typed = {_plain(raw.decode(one, "replace")).strip(" .!~") for one in (encoding, "utf-8")}
    return next((key for key, words in _WORDS.items() if typed & {*_plain(words).split()}), None)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()
