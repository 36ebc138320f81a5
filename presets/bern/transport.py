"""One HTTP request, bounded in size and in total time."""

import ssl
import threading
from concurrent.futures import Future
from urllib.request import getproxies, proxy_bypass

import httpx

from ... import __version__
from ...errors import SpragError

USER_AGENT = f"sprag/{__version__} (Bernese German writing tool; one request at a time)"
MAX_BYTES = 2 * 1024 * 1024
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class TemporaryError(SpragError):
    """A failure that may be gone at the next attempt."""


def request(url: httpx.URL, timeout: float, contact: str = "") -> httpx.Response:
    """GETs `url`. Every status is returned as it is, and no redirect is followed."""
    outcome: Future[httpx.Response] = Future()

    def work(client: httpx.Client) -> None:
        try:
            outcome.set_result(_get(client, url))
        except Exception as error:
            outcome.set_exception(error)

    try:
        with _client(url, timeout, contact) as client:
            # httpx times each read, which stops neither a slow name look-up nor a trickle.
            threading.Thread(target=work, args=(client,), daemon=True).start()
            return outcome.result(timeout)
    except (TimeoutError, httpx.TimeoutException):
        cause = f"{url.host} did not answer within {timeout:g} seconds."
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
        reason = str(error)[:200].rstrip(".") or "the connection broke"
        cause = f"The request to {url.host} failed: {reason}."
    raise TemporaryError(cause, "Check your connection, or try again later.")


def _client(url: httpx.URL, timeout: float, contact: str) -> httpx.Client:
    agent = USER_AGENT.replace("(", f"({contact}; ") if contact else USER_AGENT
    # Left to itself, httpx trips over SOCKS in ALL_PROXY, and lacks the system's certificates.
    is_direct = url.host in _LOOPBACK or proxy_bypass(url.host)
    proxy = None if is_direct else getproxies().get(url.scheme)
    try:
        return httpx.Client(
            # A packed reply could be of any size once unpacked.
            headers={"User-Agent": agent, "Accept-Encoding": "identity"},
            timeout=timeout,
            proxy=proxy if not proxy or "://" in proxy else f"http://{proxy}",
            verify=ssl.create_default_context(),
            trust_env=False,
        )
    except (httpx.InvalidURL, ImportError, ValueError):
        raise SpragError(  # without the value, which may hold a password
            f"{url.scheme.upper()}_PROXY is not the address of an HTTP or HTTPS proxy.",
            "Set it to something like http://proxy.example:8080, or unset it.",
        ) from None


def _get(client: httpx.Client, url: httpx.URL) -> httpx.Response:
    with client.stream("GET", url) as streamed:
        body = next(streamed.iter_raw(MAX_BYTES + 1), b"") if streamed.is_success else b""
    if len(body) > MAX_BYTES:
        raise SpragError("The site's reply is over 2 MB.", "Open the page in a browser.")
    reply = httpx.Response(streamed.status_code, content=body, request=streamed.request)
    reply.headers, reply.next_request = streamed.headers, streamed.next_request
    return reply
