"""What sprag needs to know of a coding agent. Hooks import this for type checking only."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from ..core.rules.recipient import Recipient
from .events import Answer, Event
from .hook_file import Fault


class Client(Recipient, Protocol):
    name: str  # as in --agent
    title: str
    home_variable: str  # moves the folder of its user files
    is_flat: bool  # an event lists its handlers directly, not in groups with a matcher
    approves_by_position: bool  # the user's approval is lost when an entry changes or moves
    reads_only_root: bool  # of the project files in a repository, wherever it is started

    @property
    def events(self) -> Mapping[str, str]:
        """The kind of each event that sprag handles, by the client's name for it."""

    @property
    def file_keys(self) -> Mapping[str, object]:
        """What its hook file needs beside the hooks."""

    @property
    def borrows_from(self) -> Mapping[str, str]:
        """The other agents whose project entries it runs too, each with the scope of that file."""

    def parse(self, name: str, payload: dict[str, Any]) -> Event:
        """Never fails: a field that is missing or of another type stays empty."""

    def render(self, event: Event, answer: Answer) -> dict[str, Any]:
        """What the hook prints. Empty if there is nothing to say."""

    def registrations(self, kinds: Collection[str]) -> dict[str, str | None]:
        """The events to register for `kinds`, in order, each with its matcher."""

    def handler(self, words: list[str], seconds: int) -> dict[str, object]:
        """The entry in a settings file that runs a program with its arguments."""

    def settings_file(self, scope: str, project: str) -> str:
        """Where the entries of a scope go: user, project or, for Claude Code only, local."""

    def file_fault(self, text: str) -> Fault | None:
        """The first thing for which it ignores a whole hook file. `text` is good JSON, or blank."""

    def approval_step(self, scope: str) -> str:
        """What the user has to do before the entries of a scope run. Empty if nothing."""

    def sample_payload(self, event: Event, text: str, path: str) -> dict[str, object]:
        """`text` is the prompt, the reply, a question, or what was written to `path`.

        `path` lies in a throwaway folder, where the sample may put other files.
        """

    def read_output(self, output: dict[str, Any]) -> tuple[bool, str]:
        """Whether a hook has told the model anything, and its notice to the user."""
