"""Puts a pack's rules where another AI tool reads them, and takes them out again."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...clients import registry
from ...core.links import check_inside, is_home
from ...core.project_config import ProjectConfig
from ...core.text_files import read_text
from ...errors import SpragError
from ...prose.decoding import Decoded, decode
from ..files import is_read_only, locked, real_path, remove, remove_if_empty, write_atomically
from ..packs.pack import Pack
from ..paths import client_profile
from .exported_text import rules_text
from .marked_block import created_by_us, find_block, with_block, without_block

_ONLY_FRONT_MATTER = re.compile(r"\s*(---\s(?:(?!^---).)*^---)?\s*", re.DOTALL | re.MULTILINE)
# Where the tools read a user's rules for all projects, besides the home folder itself.
_USER_FOLDERS = (".claude*", ".codex", ".copilot", ".gemini", ".config/amp", ".config/opencode")
_WINDSURF_FRONT_MATTER = "---\ntrigger: always_on\ndescription: {description}\n---\n"


@dataclass(frozen=True)
class Cutoff:
    """Where one reader of a file stops. Others read on, so a longer file is still of use."""

    reader: str
    size: int
    is_bytes: bool = False

    def fits(self, text: str) -> bool:
        return len(text.encode() if self.is_bytes else text) <= self.size


@dataclass(frozen=True)
class Tool:
    path: str
    front_matter: str = ""  # a tool with front matter takes a whole file for each pack
    limit: int | None = None  # characters
    cutoff: Cutoff | None = None
    newer_path: str = ""  # takes the place of `path` in a project that has its folder


TOOLS = {
    "agents": Tool("AGENTS.md", cutoff=Cutoff("Codex", 32 * 1024, is_bytes=True)),
    "claude-md": Tool("CLAUDE.md"),
    "copilot": Tool(
        ".github/copilot-instructions.md", cutoff=Cutoff("Copilot's code review", 4000)
    ),
    "cursor": Tool(
        ".cursor/rules/sprag-{name}.mdc",
        "---\ndescription: {description}\nglobs:\nalwaysApply: true\n---\n",
    ),
    "windsurf": Tool(
        ".windsurf/rules/sprag-{name}.md",
        _WINDSURF_FRONT_MATTER,
        limit=12_000,
        newer_path=".devin/rules/sprag-{name}.md",
    ),
    "gemini": Tool("GEMINI.md"),
    "devin": Tool(".devin/rules/sprag-{name}.md", _WINDSURF_FRONT_MATTER, limit=12_000),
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
    warning: str = ""

    @property
    def changed(self) -> bool:
        return self.before != self.after


def plan_export(
    pack: Pack, tool: Tool, project: Path, config: ProjectConfig, *, compact: bool
) -> Export:
    path = _locate(pack, tool, project)
    old = _read(path)
    description = json.dumps(f"{pack.title} writing rules", ensure_ascii=False)
    text = old.text if old else tool.front_matter.format(description=description)
    with _naming(path):
        if old and tool.front_matter and not find_block(text, pack.name):
            raise SpragError("sprag did not write it.", "Rename it, then run the command again.")
        created = created_by_us(text) if old else _count_created(path, tool)
        after = with_block(text, pack.name, rules_text(pack, config, compact=compact), created)
        if tool.limit and len(after) > tool.limit:
            raise SpragError(
                f"it would have {len(after):,} characters, but the tool reads only {tool.limit:,}.",
                "Shorten the rules." if compact else "Export them with --compact.",
            )
        warning = _cutoff_warning(tool.cutoff, pack, config, after) if tool.cutoff else ""
        return replace(_checked(path, old, after), warning=warning)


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
            created = min(block.created, len(Path(tool.path).parts))
            return Export(path, old.text, None, folders_created=created - 1)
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


def _locate(pack: Pack, tool: Tool, project: Path) -> Path:
    """CLAUDE.md is often a link to AGENTS.md. The link must outlast both export and removal."""
    path = project / tool.path.format(name=pack.name)
    if tool.newer_path and not os.path.lexists(path):
        newer = project / tool.newer_path.format(name=pack.name)
        path = newer if os.path.isdir(newer.parent) else path
    if not _is_users_own(project):
        check_inside(path, project)
    return real_path(path)


def _is_users_own(folder: Path) -> bool:
    """Whether some tool reads the user's rules for all projects from `folder`."""
    home = Path.home()
    own = [client_profile(), *(found for name in _USER_FOLDERS for found in home.glob(name))]
    moved = (os.environ.get(registry.client(name).home_variable) for name in registry.NAMES)
    own += map(Path, filter(None, moved))
    return is_home(folder) or real_path(folder) in map(real_path, own)


def _cutoff_warning(cutoff: Cutoff, pack: Pack, config: ProjectConfig, text: str) -> str:
    """Names only a remedy that is enough."""
    if cutoff.fits(text) or not (block := find_block(text, pack.name)):
        return ""
    unit = "bytes" if cutoff.is_bytes else "characters"
    fact = f"{cutoff.reader} reads only the first {cutoff.size:,} {unit} of this file"
    if cutoff.fits(text[: block.end]):
        return f"{fact}. It reads all the rules, but not all of the text after them."
    short = with_block("", pack.name, rules_text(pack, config, compact=True), block.created)
    if cutoff.fits(text[: block.start] + short):
        remedy = "Export them with --compact."
    elif cutoff.fits(text[block.start : block.end]):
        remedy = "Move the marked block to the top of the file."
    elif cutoff.fits(short):
        remedy = "Export them with --compact, and move the marked block to the top of the file."
    else:
        remedy = "Shorten the rules."
    return f"{fact}, so it misses some or all of the rules. {remedy}"


def _read(path: Path) -> Decoded | None:
    return read_text(path) if os.path.lexists(path) else None


def _count_created(path: Path, tool: Tool) -> int:
    """Another pack's file may have brought the folders, and the last to go removes them."""
    created = 1 + sum(not folder.exists() for folder in path.parents)
    if tool.front_matter:
        for sibling in path.parent.glob("sprag-*"):
            with suppress(SpragError):
                check_inside(sibling, path.parent)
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
        f"its encoding, {old.encoding}, lacks letters that the rules use.",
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
