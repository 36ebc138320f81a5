"""Works out a notebook's text before and after a NotebookEdit."""

from __future__ import annotations

from ...core.fast_json import dumps, parse_object, string, table
from ..written import Written, file_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def after_cell_edit(path: str, given: dict[str, Any], response: dict[str, Any]) -> Written:
    """The client reformats the whole file, so both versions are written out afresh.

    The edited cell comes first, which makes line numbers count in that cell.
    """
    mode = given.get("edit_mode") or response.get("edit_mode")
    if mode == "delete" or not (source := string(given.get("new_source"))):
        return Written("", is_part=True)
    name = string(response.get("cell_id")) or string(given.get("cell_id"))
    notebook = parse_object(string(response.get("updated_file")) or file_text(path)) or {}
    cells = _cells(notebook)
    alike = [cell for cell in cells if _source(cell) == source]
    cell = next((cell for cell in alike if cell.get("id") == name), alike[0] if alike else {})
    kind = cell.get("cell_type") or given.get("cell_type") or response.get("cell_type")
    others = [(other.get("cell_type"), _source(other)) for other in cells if other is not cell]
    earlier = "" if mode == "insert" else _old_source(name, response)
    return Written(
        _text([(kind or "markdown", source), *others], notebook),
        _text([(kind or "markdown", earlier), *others], notebook),
        place=f"cell {name[:64]}" if name and mode != "insert" else "the new cell",
        is_part=not cells,
    )


def _old_source(name: str, response: dict[str, Any]) -> str:
    if isinstance(response.get("old_source"), str):
        return string(response["old_source"])
    cells = _cells(parse_object(string(response.get("original_file"))) or {})
    named = (cell for n, cell in enumerate(cells) if name in (cell.get("id"), f"cell-{n}"))
    return _source(next(named, {}))


def _text(cells: list[tuple[object, str]], notebook: dict[str, Any]) -> str:
    written = []
    for kind, source in cells:
        lines = ",\n".join(dumps(f"{line}\n") for line in source.split("\n"))
        written.append(f'{{"cell_type": {dumps(string(kind))}, "source": [{lines}\n]}}')
    metadata = dumps(table(notebook.get("metadata")))
    return '{"cells": [' + ",\n".join(written) + f'],\n"metadata": {metadata}, "nbformat": 4}}'


def _cells(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    cells = notebook.get("cells")
    return [table(cell) for cell in cells] if isinstance(cells, list) else []


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source")
    return "".join(map(string, source)) if isinstance(source, list) else string(source)
