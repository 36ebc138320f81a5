"""What happens in a session and what sprag answers, in words that suit every client."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Protocol

    from ..core.ledger import Ledger
    from .written import Written

    class Memory(Protocol):
        """Makes up, from earlier events of the session, for what a client's payloads leave out."""

        def recall(self, event: Event, ledger: Ledger, handler: str) -> None:
            """Completes the event. `handler` tells this hook from our others for the event."""

        def note(self, event: Event, answer: Answer, ledger: Ledger, handler: str) -> None:
            """Comes just before the answer is sent."""


# The kinds of event.
START = "start"
PROMPT = "prompt"
SUBAGENT = "subagent"
WRITE = "write"  # a file tool or a shell command has run
REPLY = "reply"
CARD = "card"  # a question or a plan is about to be shown to the user
COMPACTING = "compacting"  # from a client that sends no START after a compaction

# How a session starts.
FRESH = "fresh"
NEW = "new"  # under a new id, so whatever the ledger holds came with the first prompt
RESUMED = "resumed"  # the model still has what it was given
REOPENED = "reopened"  # it still has all but what it was given at the start
COMPACTED = "compacted"

# The language of a shell command.
BASH = "bash"
POWERSHELL = "powershell"


def event_kinds(*, checks_files: bool, checks_replies: bool) -> list[str]:
    """Those that a pack needs a hook for."""
    checks = {WRITE: checks_files, REPLY: checks_replies}
    return [START, PROMPT, SUBAGENT, *filter(checks.get, checks)]


class Event:
    """A client fills in the fields of its `kind`, as far as it knows them."""

    def __init__(self, kind: str, name: str, session: str, project: str) -> None:
        self.kind = kind
        self.name = name  # the client's own, for logs and messages
        self.session = session
        self.project = project  # where the session started
        self.turn = ""  # the same from a prompt to its reply
        self.occasion = ""  # tells this event from others of its name in the session
        self.plugin = ""  # the one that started this hook, if any
        self.is_ignored = False  # of no concern, as a subagent's prompt or a tool that only reads
        self.compaction = ""  # names one that has cost the rules, if this hook is yet to react
        self.context_used = 0  # by our other hooks, where they share `Client.max_context`
        self.shows_notices = True
        self.memory: Memory | None = None
        # START
        self.start = FRESH
        # PROMPT
        self.prompt = ""
        self.is_automatic = False  # the client sent it, not a person
        # WRITE, by a file tool: each path, with the way to read it
        self.files: dict[str, Callable[[], Written]] = {}
        # WRITE, by a shell
        self.command = ""
        self.shell = BASH
        self.ended_in = project
        self.started_in = ""  # from a client that does not follow a `cd`; `ended_in` repeats it
        self.most_seconds = 0.0  # that the command can have run for
        # CARD
        self.card = ""  # what the user would call it
        # REPLY and CARD. The transcript is read only if these are used.
        self.is_retry = False  # a hook has sent this turn's reply back already
        self.read_reply: Callable[[], str] = str
        self.typed_prompts: Iterable[str] = ()  # latest first
        # Prompts and tool results, latest first, each with whether the user typed it.
        self.given_texts: Iterable[tuple[str, bool]] = ()


class Answer:
    def __init__(self) -> None:
        self.context: list[str] = []  # for the model; together within `Client.max_context`
        self.blocks: list[str] = []  # feedback that the model has to act on
        self.notices: list[str] = []  # for the user only
