"""`hooks test` with a handler of the type http."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hook_trials import install_hooks


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.asked = (self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        self.server.may_answer.wait()
        status, body = self.server.answer
        with suppress(ConnectionError):
            self.send_response_only(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(body.encode())


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        server.answer, server.may_answer = (200, ""), threading.Event()
        server.may_answer.set()
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.may_answer.set()
        server.shutdown()


def tried(sprag, server, env=(), **keys):
    hook = {"type": "http", "url": f"http://127.0.0.1:{server.server_port}/", **keys}
    (name,) = install_hooks({"PreToolUse": [hook]}, env=dict(env))
    return sprag("hooks", "test", name, "--json").json


@pytest.mark.parametrize(
    ("status", "body", "outcome"),
    [
        (200, "", "passes"),
        (200, '{"decision": "block"}', "blocks"),
        (200, "Hello", "fails"),
        (500, '{"decision": "block"}', "fails"),
        (302, "", "fails"),
    ],
)
def test_the_outcome(sprag, server, status, body, outcome):
    server.answer = (status, body)
    found = tried(sprag, server)
    assert (found["outcome"], found["http_status"]) == (outcome, status)
    assert json.loads(server.asked[1])["hook_event_name"] == "PreToolUse"


def test_a_header_gets_only_the_allowed_variables(sprag, server):
    headers = {"X-Test": "$A ${A} [$B]"}
    tried(sprag, server, {"A": "a", "B": "b"}, headers=headers, allowedEnvVars=["A"])
    assert server.asked[0]["X-Test"] == "a a []"


def test_a_silent_server_times_out(sprag, server):
    server.may_answer.clear()
    assert tried(sprag, server, timeout=0.2)["outcome"] == "times-out"


def test_a_server_that_is_down_fails(sprag, server):
    server.shutdown()
    server.server_close()
    assert "Cannot reach" in tried(sprag, server)["explanation"]
