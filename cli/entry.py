"""The `sprag` and `bdw` programs. Hook calls leave here before typer is imported.

typer is slow to import and exits 2 on a usage error, which the client takes as "refuse the prompt".
"""

from __future__ import annotations

import sys


def main() -> None:
    from .app import run

    run(sys.argv[1:])


def bdw() -> None:
    from .app import run

    run(["bern", "word", *sys.argv[1:]])
