"""A pack's rules as the model gets them: framed, fitted to user and project, and within the cap."""

from __future__ import annotations

from ...errors import SpragError
from . import user_rulebooks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..plan_types import PackPlan
    from ..project_config import ProjectConfig
    from .recipient import Recipient

GAP = "\n\n"
_OVERLAY_HEADING = (
    "# The user's personal overlay\n\nIt overrides the other rules where they differ."
)
_SHORT_OVERLAY = 1000  # units; a longer one is not repeated with the checklist
_PART_NOTE = (
    "This is part {} of {} of the rules. Each part applies on its own; all are sent in turn."
)


class RuleTexts:
    """`problems` are for the user. If their own rulebook is one, there is no text at all."""

    def __init__(
        self, pack: PackPlan, recipient: Recipient, config: ProjectConfig | None = None
    ) -> None:
        self.pack = pack
        self._recipient = recipient
        self.problems: list[str] = []
        self.own_rulebook = user_rulebooks.own_rulebook_path(pack)
        self.rulebook, self._checklist = pack["rulebook"], pack["checklist"]
        self.house_style: list[str] = []
        if config and config.path:
            self._fit_to(config)
        if self.own_rulebook:
            self.rulebook = self._read(self.own_rulebook, "rulebook")
            if not self.rulebook and not self.problems:
                self.problems.append(
                    f"Your rulebook {self.own_rulebook} is empty. Write your rules in that file."
                )
        self.overlay_paths = user_rulebooks.overlay_paths(pack, recipient.memory_folders)
        read = ((self._read(path, "overlay"), path) for path in self.overlay_paths)
        self._overlays = {text: path for text, path in read if text}  # copies count once
        self._overlay = GAP.join(self._overlays)

    def parts(self) -> list[str]:
        """The full rules, in as many parts as the cap demands."""
        if not self.rulebook:
            return []
        overlay = [_OVERLAY_HEADING, self._overlay] if self._overlay else []
        body = GAP.join([self.rulebook, *self.house_style, *overlay])
        whole = self._framed(body)
        size, most = self._recipient.size, self._recipient.max_context
        if size(whole) <= most:
            return [whole]
        from .splitting import split

        pieces = split(body, most - size(self._framed(_PART_NOTE.format(999, 999), "")), size)
        return [
            self._framed(_PART_NOTE.format(number, len(pieces)), piece)
            for number, piece in enumerate(pieces, 1)
        ]

    def checklist(self) -> str:
        """The short reminder. Ours could contradict a user's own rulebook, so that gets none."""
        if not self.rulebook:
            return ""
        if self.own_rulebook:
            reminder = (
                f"The user's own rulebook applies. It is in {self.own_rulebook}, "
                "to be read if it is not already in this conversation."
            )
        else:
            reminder = self._checklist or f"The rules of {self.pack['title']} apply."
        reminder = GAP.join([reminder, *self.house_style])
        if not self._overlay:
            return self._framed(reminder)
        if self._recipient.size(self._overlay) <= _SHORT_OVERLAY:
            return self._framed(reminder, _OVERLAY_HEADING, self._overlay)
        places = ", ".join(self._overlays.values())[:_SHORT_OVERLAY]
        return self._framed(reminder, _OVERLAY_HEADING, f"It is in {places}.")

    def briefing(self, room: int) -> str:
        """For a reader that has seen nothing yet: the checklist, or the rules if there is none."""
        if self.own_rulebook or not self.pack["checklist"]:
            parts = self.parts()
            if len(parts) == 1 and self._recipient.size(parts[0]) <= room:
                return parts[0]
        return self.checklist()

    def _fit_to(self, config: ProjectConfig) -> None:
        from .project_rules import house_style_section, without_rules_off

        self.rulebook = without_rules_off(self.rulebook, self.pack["passages"], config)
        self._checklist = without_rules_off(self._checklist, self.pack["passages"], config)
        if lint := self.pack["lint"]:
            section = house_style_section(self.pack["name"], lint["rules"], config)
            self.house_style = [section] if section else []

    def _framed(self, *paragraphs: str) -> str:
        tag = f"{self.pack['name']}-rules"
        return f"<{tag}>\n{GAP.join([self.pack['framing'], *paragraphs])}\n</{tag}>"

    def _read(self, path: str, what: str) -> str:
        from ..text_files import read_plain_text

        try:
            return read_plain_text(path, user_rulebooks.MAX_RULEBOOK_BYTES).strip()
        except SpragError as error:
            self.problems.append(f"Your {what} is not used. {error.cause} {error.remedy}")
            return ""
