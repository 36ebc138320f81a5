"""Expected errors."""


class SpragError(Exception):
    """A failure that the user can mend. It is shown without a traceback."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause}\n{self.remedy}" if self.remedy else self.cause


class TemporaryError(SpragError):
    """One that can end by itself, such as a full disk, a busy lock or a file that is held open."""
