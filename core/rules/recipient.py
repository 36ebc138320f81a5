"""What the rules' texts depend on in a client. Hooks import this for type checking only."""

from typing import Protocol


class Recipient(Protocol):
    @property
    def max_context(self) -> int:
        """How much one answer may add to the model's context."""

    def size(self, text: str) -> int:
        """Length as the client counts it."""

    def memory_folders(self) -> list[str]:
        """The client's own notes, where an overlay may lie."""
