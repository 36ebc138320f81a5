"""Loads a pack's teaching.toml: where its texts teach each lint rule."""

import os
from pathlib import Path

from ...core.plan_types import Passage
from ..toml_file import Table, read_table

VERSION = 1


def load_passages(folder: Path) -> list[Passage]:
    """A passage need not occur, so that a copy of a pack still loads once its rules are edited."""
    path = folder / "teaching.toml"
    if not os.path.lexists(path):
        return []
    return [_passage(table) for table in read_table(path, VERSION, "passages").tables("passages")]


def _passage(table: Table) -> Passage:
    table.allow_only("rules", "cut", "reword")
    if not (rules := table.strings("rules")):
        raise table.error("rules", "is missing or empty", "List the lint rules that it teaches.")
    reworded = table.table("reword")
    reword = dict.fromkeys(table.strings("cut"), "")
    reword |= {old: reworded.get(old, str) for old in reworded.values}
    if not reword or not all(reword):
        raise table.error("cut", "is missing or empty", "Quote the text, under `cut` or `reword`.")
    return Passage(rules=rules, reword=reword)
