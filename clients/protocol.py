"""What sprag needs to know of a coding agent. Hooks import this for type checking only."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from ..core.rules.recipient import Recipient
from .events import Answer, Event


class Client(Recipient, Protocol):
    @property
    def events(self) -> Mapping[str, str]:
        """The kind of each event that sprag handles, by the client's name for it."""

    def parse(self, name: str, payload: dict[str, Any]) -> Event:
        """Never fails: a field that is missing or of another type stays empty."""

    def render(self, event: Event, answer: Answer) -> dict[str, Any]:
        """What the hook prints. Empty if there is nothing to say."""

    def registrations(self, kinds: Collection[str]) -> dict[str, str | None]:
        """The events to register for `kinds`, in order, each with its matcher."""

    def handler(self, words: list[str], seconds: int) -> dict[str, object]:
        """The entry in a settings file that runs a program with its arguments."""

    def settings_file(self, scope: str, project: str) -> str:
        """Where the entries of a scope go: user, project or local."""
