"""What makes Copilot ignore a hook file that is good JSON, as far as it was tried."""

from collections.abc import Iterator

from ..hook_file import Fault, read_hook_file


def faults(text: str) -> Iterator[Fault]:
    file = read_hook_file(text)
    if file.get("version", 1) != 1:
        yield ("version",), "`version` is not 1"
    if file.get("disableAllHooks") is True:
        yield ("disableAllHooks",), "`disableAllHooks` is set"
