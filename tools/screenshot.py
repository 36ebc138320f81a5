"""Draws docs/screenshot.svg from sprag's real output in a throwaway home. POSIX only."""

from __future__ import annotations

import html
import io
import os
import pty
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from rich.console import CONSOLE_SVG_FORMAT, Console  # type: ignore[attr-defined]
from rich.text import Text

from sprag.core.terminal_width import width

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "screenshot.svg"
COLUMNS = 80
CELL_PIXELS = 12.2
_TEXT_RUN = re.compile(r'x="([\d.]+)"( y="[\d.]+") textLength="[\d.]+"([^>]*)>([^<]*)<')
SHOWN = ("status", "korean lint notes.md", "statusline chip")


def output_at_terminal(words: str, home: str) -> str:
    env = {"HOME": home, "SPRAG_MANAGED_DIR": home, "COLUMNS": str(COLUMNS), "LANG": "C.UTF-8"}
    command = [sys.executable, "-m", "sprag", *words.split()]
    ours, theirs = pty.openpty()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=theirs, env=env, cwd=home):
        os.close(theirs)
        output = b""
        with suppress(OSError):  # Linux ends a closed terminal's output with an error.
            while chunk := os.read(ours, 4096):
                output += chunk
    os.close(ours)
    return output.decode().replace("\r\n", "\n").rstrip()


def _on_the_grid(run: re.Match[str]) -> str:
    """rich gives every character one cell, but Hangul takes two."""
    left, attributes, text = float(run[1]), run[2] + run[3], html.unescape(run[4])
    places = (left + width(text[:n]) * CELL_PIXELS for n in range(len(text)))
    return f'x="{" ".join(f"{place:.1f}" for place in places)}"{attributes}>{run[4]}<'


def main() -> None:
    console = Console(record=True, width=COLUMNS, file=io.StringIO(), color_system="standard")
    with tempfile.TemporaryDirectory() as home:
        Path(home, "notes.md").write_text("# 배포\n\n결과는 화면에 보여집니다.\n", "utf-8")
        output_at_terminal("install --with korean --with bern", home)
        for words in SHOWN:
            console.print(Text(f"$ sprag {words}", "bold cyan"))
            console.print(Text.from_ansi(output_at_terminal(words, home)))
    # The picture must not load a font from elsewhere.
    start, end = (CONSOLE_SVG_FORMAT.index(mark) for mark in ("@font-face", ".{unique_id}-matrix"))
    template = CONSOLE_SVG_FORMAT[:start] + CONSOLE_SVG_FORMAT[end:]
    picture = console.export_svg(title="sprag", code_format=template, unique_id="sprag")
    PICTURE.write_text(_TEXT_RUN.sub(_on_the_grid, picture), "utf-8")


if __name__ == "__main__":
    main()
