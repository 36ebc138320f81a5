"""A blind trial's folder: the sheets, the replies to them, and the key that links them to arms."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from sprag.config.toml_file import read_table
from sprag.core.text_files import MB, read_plain_text
from sprag.errors import SpragError

VERSION = 1


@dataclass(frozen=True)
class Request:
    id: str
    text: str
    after_context: bool


@dataclass(frozen=True)
class Writer:
    sheet: str
    arm: str
    requests: list[str]


@dataclass(frozen=True)
class Judge:
    """`orders` gives, for each request, the writers' sheets behind answers A, B, C and so on."""

    sheet: str
    orders: dict[str, list[str]]


@dataclass
class Trial:
    folder: Path
    language: str
    pack: str  # whose lint reads the answers
    requests: list[Request]
    arms: dict[str, str] = field(default_factory=dict)  # the rules of each
    writers: list[Writer] = field(default_factory=list)
    judges: list[Judge] = field(default_factory=list)

    def add_sheet(self, text: str, copy: int) -> str:
        """Named by its content: the name tells nothing, and only a changed sheet is asked again."""
        name = hashlib.sha256(f"{copy} {text}".encode()).hexdigest()[:8]
        self.sheet(name).parent.mkdir(parents=True, exist_ok=True)
        self.reply(name).parent.mkdir(exist_ok=True)
        self.sheet(name).write_text(text, "utf-8")
        return name

    def sheet(self, name: str) -> Path:
        return self.folder / "sheets" / f"{name}.md"

    def reply(self, name: str) -> Path:
        return self.folder / "replies" / f"{name}.md"

    def read_reply(self, name: str) -> str:
        if not self.reply(name).exists():
            remedy = f"Give it to a fresh model, and save the reply as {self.reply(name)}."
            raise SpragError(f"{self.sheet(name)} has no reply yet.", remedy)
        return read_file(self.reply(name))

    def save(self) -> None:
        key = {"version": VERSION, **asdict(self)}
        del key["folder"]
        text = json.dumps(key, ensure_ascii=False, indent=1)
        (self.folder / "key.json").write_text(text + "\n", "utf-8")


def load_trial(folder: Path) -> Trial:
    path, remedy = folder / "key.json", "Run `prepare` for this folder. It keeps the replies."
    if not path.exists():
        raise SpragError(f"{folder} holds no trial.", remedy)
    try:
        key = json.loads(read_file(path))
        if key["version"] > VERSION:
            raise SpragError(f"{path} is newer than this tool reads.", "Upgrade sprag.")
        return Trial(
            folder,
            key["language"],
            key["pack"],
            [Request(**request) for request in key["requests"]],
            key["arms"],
            [Writer(**writer) for writer in key["writers"]],
            [Judge(**judge) for judge in key["judges"]],
        )
    except (ValueError, KeyError, TypeError) as error:
        raise SpragError(f"{path} is damaged: {error}.", remedy) from None


def new_trial(folder: Path, requests_file: Path) -> tuple[Trial, str]:
    """The trial, with no arms yet, and the long context that some of its requests follow."""
    top = read_table(requests_file, VERSION, "language", "pack", "context", "requests")
    requests: dict[str, Request] = {}
    for table in top.tables("requests"):
        table.allow_only("id", "genre", "after_context", "text")
        name, text = table.get("id", str), table.get("text", str).strip()
        if name in requests or not name.replace("-", "").isalnum():
            raise table.error("id", "must be unique, and of letters, digits and hyphens")
        requests[name] = Request(name, text, table.get("after_context", bool, False))
    if not requests:
        raise top.error("requests", "is missing", "Add some, each under [[requests]].")
    needs_context = any(request.after_context for request in requests.values())
    context = read_file(requests_file.parent / top.get("context", str)) if needs_context else ""
    pack = top.get("pack", str, "")
    return Trial(folder, top.get("language", str), pack, list(requests.values())), context


def read_file(path: Path) -> str:
    return read_plain_text(str(path), 10 * MB)
