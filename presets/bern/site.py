"""A considerate visitor to one web site: it waits its turn, backs off and follows redirects."""

import hashlib
import os
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from typing import TypeVar
from urllib.parse import quote, urlencode, urlsplit

import httpx

from ...config.paths import cache_folder
from ...errors import SpragError
from .transport import TemporaryError, request
from .turns import Turns

T = TypeVar("T")

# It is part of the path, so that no release ever reads another's format.
CACHE_VERSION = 1
_MAX_REDIRECTS = 5


class BusyError(TemporaryError):
    """The site says that it has too much to do."""


@dataclass(frozen=True)
class Manners:
    """How hard a site may be pressed. Times are in seconds."""

    spacing: float
    timeout: float
    backoff: tuple[float, ...]  # the least wait before each further attempt
    retry_on: type[TemporaryError]
    patience: float  # the longest Retry-After that we sit out


def is_web_address(url: str) -> bool:
    """Stricter than httpx, which makes a host name of `http://[`."""
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def base_address(variable: str, default: str) -> str:
    """The site's address, which the environment may replace."""
    base = os.environ.get(variable, "").strip().rstrip("/") or default
    if not is_web_address(base) or not base.isprintable() or set(base) & set(" ?#"):
        raise SpragError(
            f"{variable} is not a site's address: {base!r}.",
            f"Set it to something like {default}, or unset it.",
        )
    return base


def digest(text: str) -> str:
    """A short name for `text` that every file system accepts."""
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:16]


class Site:
    def __init__(self, base: str, manners: Manners, contact: str = "") -> None:
        self.base = base
        self.cache = cache_folder() / f"sites-v{CACHE_VERSION}" / digest(base)
        self._manners = manners
        self._contact = contact
        self._turns = Turns(self.cache, manners.spacing)

    def fetch(
        self, path: str, query: Mapping[str, object], read: Callable[[httpx.Response], T]
    ) -> T:
        """What `read` makes of the page. It may raise BusyError to have the page fetched again."""
        url = httpx.URL(f"{self.base}{path}?{urlencode(query, quote_via=quote)}")
        for wait in self._manners.backoff:
            try:
                return read(self._follow(url))
            except self._manners.retry_on:
                time.sleep(wait)
        return read(self._follow(url))

    def _follow(self, url: httpx.URL) -> httpx.Response:
        """httpx could follow redirects itself, but each has to wait its turn."""
        for _ in range(_MAX_REDIRECTS + 1):
            reply = self._request(url)
            if reply.status_code == 200:
                return reply
            if reply.next_request is None:
                raise _refusal(reply.status_code)
            url, location = reply.next_request.url, reply.headers["Location"]
            if not is_web_address(str(url)) or "%" in url.host:
                cause = f"The site redirects to {location!r}, which is not a web address."
                raise SpragError(cause, "Try again later.")
        raise SpragError("The site redirects too often.", "Try again later.")

    def _request(self, url: httpx.URL) -> httpx.Response:
        with self._turns.take() as wait:
            if wait > self._manners.patience:
                raise SpragError(
                    f"The site asked sprag to wait for another {wait:.0f} seconds.",
                    "Try again after that.",
                )
            time.sleep(wait)
            reply = request(url, self._manners.timeout, self._contact)
            self._turns.rest(_retry_after(reply))
        return reply


def _refusal(status: int) -> SpragError:
    if status in (429, 503):
        return BusyError(f"The site is busy (HTTP {status}).", "Try again later.")
    kind = TemporaryError if status >= 500 else SpragError
    return kind(f"The site answered with HTTP {status}.", "Try again later.")


def _retry_after(reply: httpx.Response) -> float:
    """The wait that the site asks for, as seconds or as a date; 0 if it asks for none."""
    asked = reply.headers.get("Retry-After", "").strip()
    try:
        return float(asked)
    except ValueError:
        moment = _moment(asked)
    if moment is None:
        return 0.0
    # The site's own clock counts, since ours may differ.
    return moment - (_moment(reply.headers.get("Date", "")) or time.time())


def _moment(date: str) -> float | None:
    try:
        parsed = parsedate_tz(date)
        return mktime_tz(parsed) if parsed else None
    except (ValueError, OverflowError):
        return None
