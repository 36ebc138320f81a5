"""A web server on the loopback address, and pages shaped like those of berndeutsch.ch."""

import html
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlsplit


@dataclass
class Asked:
    target: str
    agent: str
    at: float
    headers: object

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


@dataclass
class Sent:
    """`body` is text, bytes, or an iterator of bytes that is sent with no length.

    With no `status`, the body is all that is sent.
    """

    body: object = ""
    status: int | None = 200
    headers: dict = field(default_factory=dict)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = Asked(self.path, self.headers["User-Agent"], time.time(), self.headers)
        self.server.asked.append(asked)
        sent = self.server.answer(asked)
        sent = sent if isinstance(sent, Sent) else Sent(sent)
        body = sent.body.encode() if isinstance(sent.body, str) else sent.body
        headers = {"Content-Type": "text/html; charset=utf-8"}
        if isinstance(body, bytes):
            headers["Content-Length"], body = len(body), [body]
        with suppress(ConnectionError):
            if sent.status:
                self.send_response_only(sent.status)
                for name, value in {**headers, **sent.headers}.items():
                    self.send_header(name, value)
                self.end_headers()
            for piece in body:
                self.wfile.write(piece)

    do_CONNECT = do_GET

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(tls=None):
    """Set `.answer` to a function of an `Asked`. `.asked` lists the requests so far."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        server.asked = []
        server.answer = lambda asked: Sent(status=404)
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def in_turn(*replies):
    """Answers with each reply once, and then with the last."""
    waiting = list(replies)
    return lambda asked: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def hit(headword, grammar="", spellings="", gloss="eine Bedeutung", number=1):
    link = f"https://www.berndeutsch.ch/words/{number}?q={quote(headword)}"
    small = f" <small>[{html.escape(grammar)}]</small>" if grammar else ""
    listed = f"<h5>Schreibweisen: {html.escape(spellings)}</h5>" if spellings else ""
    return (
        f'<h3><a href="{link}">{html.escape(headword)}</a>{small}</h3>\n'
        f'{listed}<p class="hidden-xs">{html.escape(gloss)}</p>\n'
    )


def results(*hits, last_page=1):
    links = (
        f'<li><a href="/search?q=x&amp;page={n}">{n}</a></li>' for n in range(1, last_page + 1)
    )
    pagination = f'<ul class="pagination">{"".join(links)}</ul>' if last_page > 1 else ""
    return (
        "<!DOCTYPE html><html><head><title>berndeutsch.ch</title></head><body>"
        '<nav><a href="/login">Anmelden</a><form><input name="q"></form></nav>'
        f"<div>{''.join(hits)}{pagination}</div><footer>Impressum</footer></body></html>"
    )
