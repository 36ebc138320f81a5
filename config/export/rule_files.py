"""Puts a pack's rules where another AI tool reads them, and takes them out again."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ...core.text_files import read_text
from ...errors import SpragError
from ...prose.decoding import Decoded, decode
from ..files import is_read_only, locked, real_path, remove, remove_if_empty, write_atomically
from ..packs.pack import Pack
from .marked_block import created_by_us, find_block, with_block, without_block

_ONLY_FRONT_MATTER = re.compile(r"\s*(---\s(?:(?!^---).)*^---)?\s*", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Tool:
    path: str
    front_matter: str = ""  # a tool with front matter takes a whole file for each pack
    limit: int | None = None  # characters


TOOLS = {
    "agents": Tool("AGENTS.md"),
    "claude-md": Tool("CLAUDE.md"),
    "copilot": Tool(".github/copilot-instructions.md"),
    "cursor": Tool(
        ".cursor/rules/sprag-{name}.mdc",
        "---\ndescription: {description}\nglobs:\nalwaysApply: true\n---\n",
    ),
    "windsurf": Tool(
        ".windsurf/rules/sprag-{name}.md",
        "---\ntrigger: always_on\ndescription: {description}\n---\n",
        limit=12_000,
    ),
}


@dataclass(frozen=True)
class Export:
    """A change to one file, worked out but not yet made. None stands for no file."""

    path: Path
    before: str | None
    after: str | None
    raw: bytes = b""
    encoding: str = "utf-8"
    folders_created: int = 0

    @property
    def changed(self) -> bool:
        return self.before != self.after


def rules_text(pack: Pack, *, compact: bool) -> str:
    """The rules as a text that stands alone, in any tool."""
    if compact and pack.compact:
        is_credited = pack.licence and pack.licence in pack.compact
        parts = [pack.compact, "" if is_credited else _credit(pack)]
    else:
        rules = pack.checklist if compact and pack.checklist else pack.rulebook
        parts = [_condition(pack), rules, _credit(pack)]
    return "\n\n".join(part for part in parts if part)


def plan_export(pack: Pack, tool: Tool, project: Path, *, compact: bool) -> Export:
    path = _locate(pack, tool, project)
    old = _read(path)
    description = json.dumps(f"{pack.title} writing rules", ensure_ascii=False)
    text = old.text if old else tool.front_matter.format(description=description)
    with _naming(path):
        if old and tool.front_matter and not find_block(text, pack.name):
            raise SpragError("sprag did not write it.", "Rename it, then run the command again.")
        created = created_by_us(text) if old else _count_created(path, tool)
        after = with_block(text, pack.name, rules_text(pack, compact=compact), created)
        if tool.limit and len(after) > tool.limit:
            raise SpragError(
                f"it would have {len(after):,} characters, and the tool reads {tool.limit:,}.",
                "Shorten the rules." if compact else "Export them with --compact.",
            )
        return _checked(path, old, after)


def plan_removal(pack: Pack, tool: Tool, project: Path) -> Export:
    path = _locate(pack, tool, project)
    old = _read(path)
    with _naming(path):
        block = old and find_block(old.text, pack.name)
        if not old or not block:
            return Export(path, None, None)
        rest = without_block(old.text, block)
        is_bare = _ONLY_FRONT_MATTER.fullmatch(rest) if tool.front_matter else not rest.strip()
        if block.created and is_bare:
            _require_writable(path)
            return Export(path, old.text, None, folders_created=block.created - 1)
        return _checked(path, old, rest)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keeps two exports to one file from losing a block. A read-only home is no reason to fail."""
    with ExitStack() as held:
        with suppress(SpragError):
            held.enter_context(locked("export"))
        yield


def carry_out(export: Export) -> None:
    if not export.changed:
        return
    if export.after is not None:
        write_atomically(export.path, export.raw, mode=0o666)
        return
    remove(export.path)
    remove_if_empty(export.path.parents[: export.folders_created])


def _condition(pack: Pack) -> str:
    if pack.detector is None:
        return ""
    return (
        f"When the user writes {pack.title}, answer in it and follow these rules. "
        "If the user writes any other language, ignore them."
    )


def _credit(pack: Pack) -> str:
    licence = f"Licence: {pack.licence}" if pack.licence else ""
    return " ".join(f"{part.rstrip('.')}." for part in (pack.credit, licence) if part)


def _locate(pack: Pack, tool: Tool, project: Path) -> Path:
    """CLAUDE.md is often a link to AGENTS.md. The link must outlast both export and removal."""
    return real_path(project / tool.path.format(name=pack.name))


def _read(path: Path) -> Decoded | None:
    return read_text(path) if os.path.lexists(path) else None


def _count_created(path: Path, tool: Tool) -> int:
    """Another pack's file may have brought the folders, and the last to go removes them."""
    created = 1 + sum(not folder.exists() for folder in path.parents)
    if tool.front_matter:
        for sibling in path.parent.glob("sprag-*"):
            with suppress(SpragError):
                created = max(created, created_by_us(read_text(sibling).text))
    return min(created, len(Path(tool.path).parts))


def _checked(path: Path, old: Decoded | None, after: str) -> Export:
    if old is None:
        return Export(path, None, after, after.encode())
    if after != old.text:
        _require_writable(path)
    with suppress(UnicodeEncodeError):
        raw = old.encode(after)
        # A legacy code page is guessed from the bytes, and must be guessed alike next time.
        if (again := decode(raw)) and again.text == after:
            return Export(path, old.text, after, raw, old.encoding)
    raise SpragError(
        f"its encoding, {old.encoding}, cannot hold the rules.",
        "Save it as UTF-8, then run the command again.",
    )


def _require_writable(path: Path) -> None:
    if is_read_only(path):
        raise SpragError("it is read-only.", "Make it writable, then run the command again.")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except SpragError as error:
        raise SpragError(f"Cannot change {path}: {error.cause}", error.remedy) from None
