"""Reads a skill's or an agent's file, and audits the hooks in its front matter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..config.settings.document import Document, read_content
from ..config.settings.encoding import decode_settings
from ..config.settings.spans import Node
from ..core import merge_conflict
from ..errors import SpragError
from ..prose.decoding import plain_lines
from ..prose.finding import ADVICE, ERROR, WARNING
from .audited_file import AuditedFile
from .fault import FILE_IGNORED, Fault
from .loading import front_matter, yaml_tree
from .locate import AuditedText
from .sources import SKILL_FILE, Kind

_RULE = "bad-front-matter"
_QUOTE = "Put the value in quotes, or write it as an indented block after `|`."
_SKILL_LOSS = "Claude Code ignores the front matter, with its description and its hooks."
_FALSE_INDENT = "This line is indented with a special space, such as a no-break space"
_REINDENT = "Indent the front matter with normal spaces."
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class _YamlDocument(Document):
    """For finding values. It cannot be edited."""

    tree: Node

    def find(self, path: tuple[str | int, ...]) -> Node | None:
        return self.tree.find(path)

    @property
    def root(self) -> Node:
        return self.tree


class FrontMatterFile(AuditedFile):
    @property
    def name(self) -> str:
        """What it is called by. Of two with one name, the client takes one."""
        if self.source.kind is Kind.AGENT:
            return str(self.document.value.get("name"))
        if self.source.plugin_root:
            return self.source.plugin_root.name
        return self.source.path.with_suffix("").as_posix().rpartition("/commands/")[2]

    def _read(self, live: bool) -> None:
        path, is_agent = self.source.path, self.source.kind is Kind.AGENT
        self.is_json = False
        raw = read_content(path) or b""
        text, encoding = decode_settings(raw)
        span = front_matter.find_block(text) if encoding.codec == "utf-8" else None
        if span is None:
            self._report_misplaced(text, is_utf8=encoding.codec == "utf-8")
            return
        # The rest of the file is never shown.
        text = text[: span[1]]
        self.page = AuditedText(path, front_matter.without_env_values(text))
        if root := self._parse(text, span[0]):
            self.document = _YamlDocument(path, raw, text, encoding, root.value, True, root)
            self.structure.can_be_fixed = False
            self.structure.loss = FILE_IGNORED if is_agent else "No hook in this file runs."
            if root.value.get("hooks") is not None:
                self.structure.add_events(root.value["hooks"], ("hooks",))
            self.add(self.structure.faults)
            self._check_characters(text, root)
            if is_agent:
                self._check_agent()
            elif self.source.is_stray and self.structure.entries:
                message = "Claude Code does not load this file as a skill, so its hooks never run."
                remedy = f"Move it to `skills/NAME/{SKILL_FILE}`."
                fault = Fault(
                    ("hooks",), "unread-file", message, remedy, on_key=True, is_fatal=True
                )
                self.add([fault])

    def _parse(self, text: str, start: int) -> Node | None:
        try:
            root = front_matter.parse_block(text, start, len(text))
        except yaml_tree.YamlLimitError:
            raise SpragError(
                f"The front matter of {self.source.path} is too large or too deep to audit.",
                f"Keep it under {front_matter.LONGEST_FRONT_MATTER // 1024} KiB and "
                f"{yaml_tree.DEEPEST} levels, and use fewer aliases.",
            ) from None
        except yaml_tree.YamlSyntaxError as error:
            self._reject(text, *_explained(error, text))
            return None
        if root and not isinstance(root.value, dict):
            problem = "The front matter is not made of keys and values"
            self._reject(text, root.start, problem, "Write lines such as `name: tidy`.")
            return None
        return root

    def _report_misplaced(self, text: str, *, is_utf8: bool) -> None:
        start = front_matter.misplaced_block(text)
        if start is None:
            return
        if not is_utf8:
            problem, remedy = "The file is saved as UTF-16", "Save it as UTF-8."
        elif start:
            problem = "The front matter does not start on the first line"
            remedy = "Remove everything before the first `---`."
        else:
            problem = "The front matter is not between two lines of `---`"
            remedy = "Start and end it with a line of exactly `---`, with LF or CRLF line ends."
        self.page = AuditedText(self.source.path, text[: start + 3])
        self._reject(text, start, problem, remedy)

    def _reject(self, text: str, offset: int, problem: str, remedy: str) -> None:
        is_agent, lines = self.source.kind is Kind.AGENT, plain_lines(text)
        has_hooks = re.search("(?m)^hooks:", lines)
        if is_agent and not (has_hooks or re.search(r"(?m)^[^\w\n]*+name:", lines)):
            return  # Notes are often kept beside the agents.
        if self.source.is_stray and not has_hooks:
            return
        loss = "Claude Code does not load this agent." if is_agent else _SKILL_LOSS
        level = ERROR if is_agent or has_hooks else WARNING
        fault = Fault((), _RULE, f"{problem}. {loss}", remedy, level)
        self.findings.append(self.page.place_at(fault, offset, offset + 1))
        self.loads = False

    def _check_characters(self, text: str, root: Node) -> None:
        """These leave the YAML valid, so the file loads, but not as it was meant."""
        has_false_key = any(key[:1].isspace() for key in root.value)
        if has_false_key and (at := front_matter.false_indent(text)) is not None:
            message = f"{_FALSE_INDENT}. YAML reads it as a part of the key."
            level = ERROR if "hooks" in root.value and not root.value["hooks"] else WARNING
            fault = Fault((), _RULE, message, _REINDENT, level)
            self.findings.append(self.page.place_at(fault, at, at + 1))
        if stray := _STRAY_BYTE.search(text):
            message = "The file is not saved as UTF-8, so this text is read as other characters."
            fault = Fault((), _RULE, message, "Save it as UTF-8.")
            self.findings.append(self.page.place_at(fault, *stray.span()))

    def _check_agent(self) -> None:
        value = self.document.value
        missing = next((key for key in ("name", "description") if not value.get(key)), None)
        if missing and (value.get("name") or value.get("hooks")):
            message = f"The front matter has no `{missing}`. Claude Code does not load this agent."
            self.add([Fault((), _RULE, message, f"Add `{missing}`.", ERROR, is_fatal=True)])

    def _check_text(self) -> None:
        self._check_repeated_keys("Merge the two keys.")


def _explained(error: yaml_tree.YamlSyntaxError, text: str) -> tuple[int, str, str]:
    """The place, the problem and the remedy. The parser's own words would hide two causes."""
    if line := merge_conflict.conflict_line(text):
        start = sum(len(above) + 1 for above in text.split("\n")[: line - 1])
        return start, "The front matter has a merge conflict", merge_conflict.REMEDY
    if (indent := front_matter.false_indent(text)) is not None:
        return indent, _FALSE_INDENT, _REINDENT
    return error.offset, f"The front matter is not valid YAML ({error.problem})", _QUOTE


def report_overridden(files: Sequence[AuditedFile]) -> None:
    """`files` has the user's first. The user's skill wins, but the project's agent."""
    loaded = [file for file in files if isinstance(file, FrontMatterFile) and file.loads]
    winners: dict[tuple[Kind, str], FrontMatterFile] = {}
    for file in sorted(loaded, key=lambda f: f.source.kind is Kind.AGENT and not f.source.holder):
        winner = winners.setdefault((file.source.kind, file.name), file)
        if bool(winner.source.holder) != bool(file.source.holder) and file.structure.entries:
            message = f"Claude Code uses {winner.source.path} instead, which has the same name."
            remedy = "Rename one of them."
            file.add([Fault(("hooks",), "unread-file", message, remedy, ADVICE, on_key=True)])
            file.loads = False
