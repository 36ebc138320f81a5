"""Questions at the terminal."""

import os
import sys

import typer

from .output import render
from .output.result import Block, Say


def is_attended() -> bool:
    streams = (sys.stdin, sys.stdout)
    return not os.environ.get("CI") and all(stream and stream.isatty() for stream in streams)


def ask(question: str, *background: Block, default: bool) -> bool:
    render.write([Say(), *background])
    return typer.confirm(render.printable(question), default=default)
