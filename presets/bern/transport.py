"""One HTTP request, bounded in size and in total time."""

from __future__ import annotations

import http.client
import queue
import threading
import time
import urllib.request
from dataclasses import dataclass
from email.message import Message
from urllib.parse import urlsplit

from ... import __version__
from ...errors import SpragError

USER_AGENT = f"sprag/{__version__} (Bernese German writing tool; one request at a time)"
MAX_BYTES = 2 * 1024 * 1024
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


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


def request(url: str, timeout: float) -> Reply:
    """GETs `url`. Every status is returned as it is, and no redirect is followed."""
    outcome: queue.SimpleQueue[Reply | Exception] = queue.SimpleQueue()

    def work() -> None:
        try:
            outcome.put(_get(url, timeout))
        except Exception as error:
            outcome.put(error)

    # A socket's timeout covers neither the name look-up nor a server that sends a byte a second.
    threading.Thread(target=work, daemon=True).start()
    try:
        answer = outcome.get(timeout=timeout)
    except queue.Empty:
        answer = TimeoutError()
    if isinstance(answer, Reply):
        return answer
    raise _explained(answer, urlsplit(url).hostname, timeout)


def _get(url: str, timeout: float) -> Reply:
    deadline = time.monotonic() + timeout
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler())
    if urlsplit(url).hostname not in _LOOPBACK:
        opener.add_handler(urllib.request.ProxyHandler())
    asked = urllib.request.Request(url, headers={"User-Agent": USER_AGENT})
    with opener.open(asked, timeout=timeout) as response:
        body = _read(response, deadline) if response.status == 200 else b""
        return Reply(url, response.status, response.headers, body)


def _read(response: http.client.HTTPResponse, deadline: float) -> bytes:
    body = bytearray()
    while piece := response.read1(65536):
        body += piece
        if len(body) > MAX_BYTES:
            raise SpragError("The site's reply is over 2 MB.", "Open the page in a browser.")
        if time.monotonic() > deadline:
            raise TimeoutError
    if response.length:
        raise ConnectionError("the reply was cut short")
    return bytes(body)


def _explained(error: Exception, host: str | None, timeout: float) -> Exception:
    if not isinstance(error, OSError | http.client.HTTPException | UnicodeError):
        return error
    reason = getattr(error, "reason", error)
    if isinstance(reason, TimeoutError):
        cause = f"{host} did not answer within {timeout:g} seconds."
    else:
        cause = f"The request to {host} failed: {getattr(reason, 'strerror', None) or reason}."
    return TemporaryError(cause, "Check your connection, or try again later.")
