"""One invocation of a hook: the event, the packs in force, and the answer so far."""

from __future__ import annotations

from ..clients.events import Answer
from ..core import failures
from ..core.ledger import Ledger, fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..clients.events import Event
    from ..clients.protocol import Client
    from ..core.counts import Counts
    from ..core.plan_types import PackPlan
    from ..core.project_config import ProjectConfig


class Call:
    """`handler` tells this hook from others that the client starts for the same event."""

    def __init__(
        self, client: Client, event: Event, packs: list[PackPlan], state: str, handler: str
    ) -> None:
        self.client = client
        self.event = event
        self.packs = packs
        self.state = state
        self.ledger = Ledger(state, event.session)
        self.answer = Answer()
        self._handler = handler
        self._counts: Counts | None = None
        self._configs: dict[str, ProjectConfig] = {}  # by path, as one may serve many files

    @property
    def counts(self) -> Counts:
        """What this hook did. Most do nothing, and are spared the import."""
        if self._counts is None:
            from ..core.counts import Counts

            self._counts = Counts()
        return self._counts

    def room(self) -> int:
        """How long the next piece of context may be. Some clients get blocks as context too."""
        pieces = self.answer.blocks + self.answer.context
        used = sum(self.client.size(f"{piece}\n\n") for piece in pieces)
        return self.client.max_context - self.event.context_used - used

    def fits(self, text: str) -> bool:
        return self.client.size(text) <= self.room()

    def is_turn_of(self, pack: PackPlan) -> bool:
        """A dialect's pack applies only while the latest prompt is in that dialect."""
        return not pack["detector"] or self.ledger.is_dialect_turn(pack["name"])

    def is_follow_up(self, pack: PackPlan) -> bool:
        """Whether the prompt only carries the conversation on, as "ok" does."""
        if not pack["follow_ups"]:
            return False
        from .follow_ups import is_follow_up

        return is_follow_up(self.event.prompt, pack["follow_ups"])

    def speaks_for(self, pack: PackPlan) -> bool:
        """Whether this handler deals with the event for `pack`.

        Settings in several scopes and the plugin can each start a hook for one event. The first
        to ask wins. Asking creates a file, so ask only when there is something to say.
        """
        occasion = fingerprint(f"{self.event.name}\0{self.event.occasion}")
        name, handler = f"event.{pack['name']}.{occasion}", self._handler
        try:
            return self.ledger.claim(name, handler) or self.ledger.holder(name) == handler
        except OSError:
            return True

    def is_first_time(self, claim: str) -> bool:
        """In this session. Without a ledger, every time is the first."""
        try:
            return self.ledger.claim(claim)
        except OSError:
            return True

    def note_run(self) -> None:
        if self._counts is not None:
            self._counts.save(self.state, self.ledger)
        try:
            self.ledger.note_run()
        except OSError:
            pass  # `status` reports a state folder that cannot be written.

    def project_config(self, folder: str) -> ProjectConfig:
        """A faulty file is reported to the user once a session, and its sound parts still count."""
        from ..core.project_config import ProjectConfig, find_config

        if (path := find_config(folder, self.event.project)) in self._configs:
            return self._configs[path]
        config = self._configs[path] = ProjectConfig(path, self.event.project)
        problems = " ".join(config.problems[:3])
        if problems and self.is_first_time(f"config.{fingerprint(problems)}"):
            failures.log(self.state, self.event.name, problems)
            notice = f"sprag: {problems} That part is ignored until you correct it."
            self.answer.notices.append(notice)
        return config
