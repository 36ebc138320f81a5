import base64
import gzip
import itertools
import os
import shutil
import ssl
import subprocess
import threading
import time
import tracemalloc

import httpx
import pytest
from loopback import Sent, in_turn, serving

from sprag.errors import SpragError
from sprag.presets.bern import transport
from sprag.presets.bern.transport import MAX_BYTES, TemporaryError

GZIP = {"Content-Encoding": "gzip"}


@pytest.fixture(autouse=True)
def no_inherited_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def server():
    with serving() as running:
        running.answer = in_turn("direct")
        yield running


@pytest.fixture
def proxy(monkeypatch):
    """With it, the loopback server counts as a remote site."""
    monkeypatch.setattr(transport, "_LOOPBACK", ())
    with serving() as running:
        running.answer = in_turn("proxied")
        yield running


def request(url, timeout):
    return transport.request(httpx.URL(url), timeout)


def get(server):
    return request(server.url + "/", 10).content


def test_the_size_limit_is_exact(server):
    server.answer = in_turn(*(b"x" * size for size in (0, MAX_BYTES, MAX_BYTES + 1)))
    assert [len(get(server)), len(get(server))] == [0, MAX_BYTES]
    with pytest.raises(SpragError, match="over 2 MB"):
        get(server)


@pytest.mark.parametrize("status", [200, 302, 500])
def test_a_gzip_bomb_stays_small(server, status):
    bomb = gzip.compress(bytes(20_000_000)) * 50
    server.answer = in_turn(Sent(bomb, status, {**GZIP, "Location": "/"}))
    tracemalloc.start()
    try:
        body, peak = get(server), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert body == (bomb if status == 200 else b"")
    assert peak < 8 * MAX_BYTES


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nSlow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_trickle_of_headers_or_body_is_cut_off(server, start):
    hung_up = threading.Event()

    def trickle():
        try:
            yield start
            yield from (time.sleep(0.01) or b"x" for _ in itertools.count())
        finally:
            hung_up.set()

    server.answer = lambda asked: Sent(trickle(), None)
    with pytest.raises(TemporaryError, match=r"did not answer within 0\.5 seconds"):
        request(server.url, 0.5)
    assert hung_up.wait(10)


@pytest.mark.parametrize(
    "sent",
    [
        Sent("", None),
        Sent("nonsense\r\n\r\n", None),
        Sent(itertools.chain([b"HTTP/1.1 200 OK\r\n"], itertools.repeat(b"A: b\r\n" * 999)), None),
    ],
)
def test_a_garbled_reply_is_explained(server, sent):
    server.answer = in_turn(sent)
    with pytest.raises(TemporaryError, match=r"The request to 127\.0\.0\.1 failed: \w"):
        get(server)


def test_netrc_is_not_used(server, home, monkeypatch):
    (home / ".netrc").write_text("default login me password secret\n")
    (home / ".netrc").chmod(0o600)
    monkeypatch.setenv("NETRC", str(home / ".netrc"))
    get(server)
    assert "Authorization" not in server.asked[0].headers


@pytest.mark.parametrize("scheme", ["http://", ""])
def test_the_proxy_is_used_with_its_password(server, proxy, monkeypatch, scheme):
    monkeypatch.setenv("http_proxy", f"{scheme}me:p%23%2Fs@s@127.0.0.1:{proxy.server_port}")
    assert (get(server), proxy.asked[0].target) == (b"proxied", server.url + "/")
    login = proxy.asked[0].headers["Proxy-Authorization"].removeprefix("Basic ")
    assert base64.b64decode(login) == b"me:p#/s@s"


def test_a_refused_tunnel_is_explained(server, proxy, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)
    proxy.answer = in_turn(Sent(status=407))
    with pytest.raises(TemporaryError, match="407 Proxy Authentication Required"):
        request(server.url.replace("http", "https"), 10)


def test_no_proxy_and_unrelated_variables_are_no_obstacle(server, proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks4://127.0.0.1")
    monkeypatch.setenv("HTTPS_PROXY", "http://[")
    assert get(server) == b"direct"
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    monkeypatch.setenv("NO_PROXY", "[::1],fd00::/8, 127.0.0.1")
    assert get(server) == b"direct"


def test_this_machine_is_reached_without_a_proxy(server, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "http://[")
    assert get(server) == b"direct"


@pytest.mark.parametrize(
    "value",
    ["socks5://me:secret@{}", "ftp://{}", "{}x", "\1{}"],
)
def test_an_unusable_proxy_is_named(server, proxy, monkeypatch, value):
    monkeypatch.setenv("HTTP_PROXY", value.format(f"127.0.0.1:{proxy.server_port}"))
    with pytest.raises(SpragError, match="HTTP_PROXY is not") as caught:
        get(server)
    assert ("secret" in str(caught.value), server.asked) == (False, [])


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_certificates_come_from_the_systems_store(monkeypatch, project):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=company"
    address = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*make.split(), *address], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert", "key")
    with serving(tls) as server:
        server.answer = in_turn("trusted")
        with pytest.raises(TemporaryError, match="certificate verify failed"):
            get(server)
        with monkeypatch.context() as patch:
            patch.setenv("SSL_CERT_FILE", str(project / "cert"))
            assert get(server) == b"trusted"
        monkeypatch.setattr(
            ssl.SSLContext, "load_default_certs", lambda self, _: self.load_verify_locations("cert")
        )
        assert get(server) == b"trusted"
