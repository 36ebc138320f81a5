"""One HTTP request, bounded in size and in total time."""

from __future__ import annotations

import gzip
import io
import re
import ssl
import threading
import zlib
from concurrent.futures import Future
from contextlib import closing, suppress
from email.message import Message
from urllib.parse import quote, urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx

from ... import __version__
from ...errors import SpragError
from .web import Reply, TemporaryError, is_web_address

USER_AGENT = f"sprag/{__version__} (Bernese German writing tool; one request at a time)"
MAX_BYTES = 2 * 1024 * 1024
_HEADERS = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_FAILURES = (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, EOFError, zlib.error)


def request(url: str, timeout: float) -> Reply:
    """GETs `url`. Every status is returned as it is, and no redirect is followed."""
    outcome: Future[Reply] = Future()

    def work(transport: httpx.HTTPTransport) -> None:
        try:
            outcome.set_result(_get(transport, url, timeout))
        except Exception as error:
            outcome.set_exception(error)

    host = urlsplit(url).hostname
    try:
        # The default context has the system's certificates, which httpx's own list lacks.
        with httpx.HTTPTransport(ssl.create_default_context(), proxy=_proxy(url)) as transport:
            # httpx times each read, which stops neither a slow name look-up nor a trickle.
            threading.Thread(target=work, args=(transport,), daemon=True).start()
            return outcome.result(timeout)
    except (TimeoutError, httpx.TimeoutException):
        cause = f"{host} did not answer within {timeout:g} seconds."
    except _FAILURES as error:
        reason = re.sub(r"^\[.*?\] ", "", str(error))[:200].rstrip(".") or "the connection broke"
        cause = f"The request to {host} failed: {reason}."
    raise TemporaryError(cause, "Check your connection, or try again later.")


def _proxy(url: str) -> httpx.Proxy | None:
    """httpx's own choice fails on an odd NO_PROXY or on a proxy that this request never uses."""
    site = urlsplit(url)
    named = getproxies().get(site.scheme)
    if not named or site.hostname in _LOOPBACK or proxy_bypass(site.netloc):
        return None
    scheme, _, rest = named.strip().rpartition("://")
    login, at, host = rest.rpartition("@")
    with suppress(httpx.InvalidURL, ValueError):
        if is_web_address(address := f"{scheme or 'http'}://{quote(login, '%:')}{at}{host}"):
            return httpx.Proxy(address)
    # The value is not shown, since it may hold a password.
    raise SpragError(
        f"{site.scheme.upper()}_PROXY is not the address of an HTTP or HTTPS proxy.",
        "Set it to something like http://proxy.example:8080, or unset it.",
    )


def _get(transport: httpx.HTTPTransport, url: str, timeout: float) -> Reply:
    """No httpx.Client, which would make an address of any Location, however malformed."""
    limits = {"timeout": httpx.Timeout(timeout).as_dict()}
    asked = httpx.Request("GET", url, headers=_HEADERS, extensions=limits)
    with closing(transport.handle_request(asked)) as response:
        body = _read(response) if response.status_code == 200 else b""
    headers = Message()
    for name, value in response.headers.raw:
        headers[name.decode("latin-1")] = value.decode("latin-1")
    return Reply(url, response.status_code, headers, body)


def _read(response: httpx.Response) -> bytes:
    """httpx would unpack a compressed piece whole, however large it becomes."""
    try:
        body = next(response.iter_raw(MAX_BYTES + 1), b"")
    except httpx.RemoteProtocolError:
        raise ConnectionError("the reply was cut short") from None
    if len(body) <= MAX_BYTES and "gzip" in response.headers.get("Content-Encoding", "").lower():
        body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_BYTES + 1)
    if len(body) > MAX_BYTES:
        raise SpragError("The site's reply is over 2 MB.", "Open the page in a browser.")
    return body
