"""A dry run is the same code with its writes withheld. files.py and the store withhold them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IS_ON = ContextVar("dry run", default=False)


@contextmanager
def withholding_writes() -> Iterator[None]:
    token = _IS_ON.set(True)
    try:
        yield
    finally:
        _IS_ON.reset(token)


def is_dry_run() -> bool:
    """For wording a result, and for effects other than files, such as stopping a process."""
    return _IS_ON.get()
