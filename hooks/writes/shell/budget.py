"""Bounds the work on one shell command, as a few characters can stand for a great deal."""

from time import process_time

from ....errors import SpragError

MAX_SECONDS = 2  # of the processor
PARSING_SECONDS = 1  # This also bounds the memory of the tree.
_MAX_CHARACTERS = 40_000_000
_OVERHEAD = 100  # what a short string takes in memory


class TooInvolvedError(SpragError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"Skipped a shell command: {reason}.")


class SlowParsingError(TooInvolvedError):
    def __init__(self) -> None:
        super().__init__(f"parsing it takes over {PARSING_SECONDS} second")


class Budget:
    def __init__(self) -> None:
        self._deadline = process_time() + MAX_SECONDS
        self._room = _MAX_CHARACTERS

    def check_time(self) -> None:
        if process_time() > self._deadline:
            raise TooInvolvedError(f"finding its files takes over {MAX_SECONDS} seconds")

    def spend(self, text: str) -> str:
        """Counts a word or a path that the command gave rise to, and hands it back."""
        self.check_time()
        self._room -= len(text) + _OVERHEAD
        if self._room < 0:
            raise TooInvolvedError("its words and paths expand to too much text")
        return text
