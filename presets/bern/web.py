"""A site's reply and its address, for code that must not load httpx."""

from __future__ import annotations

from dataclasses import dataclass
from email.message import Message
from urllib.parse import urlsplit

from ...errors import SpragError


class TemporaryError(SpragError):
    """A failure that may be gone at the next attempt."""


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    headers: Message
    body: bytes


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
