import itertools
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
from loopback import Sent, in_turn, serving
from systems import block_folder

from sprag.config import paths
from sprag.errors import SpragError
from sprag.presets.bern import site, turns
from sprag.presets.bern.site import BusyError, Manners, Site

MANNERS = Manners(spacing=0.5, timeout=10, backoff=(1, 3), retry_on=BusyError, patience=30)


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stands still, except when a visitor sleeps."""
    state = SimpleNamespace(now=0.0, time=lambda: 1e9 + state.now)
    state.sleep = lambda seconds: setattr(state, "now", state.now + seconds)
    monkeypatch.setattr(site, "time", state)
    monkeypatch.setattr(turns, "time", state)
    return state


def fetch(server, manners=MANNERS):
    return Site(server.url, manners).fetch("/search", {"q": "ä b&c"}, lambda reply: reply.content)


def test_requests_name_sprag_and_encode_the_query(server):
    server.answer = in_turn("fine")
    assert fetch(server) == b"fine"
    assert server.asked[0].target == "/search?q=%C3%A4%20b%26c"
    assert server.asked[0].agent.startswith("sprag/")


def test_separate_visitors_keep_their_distance(server, clock):
    server.answer = in_turn("fine")
    for _ in range(3):
        fetch(server)
    assert clock.now == 1.0


def test_requests_are_spaced_without_a_cache_folder(server, clock, home):
    block_folder(paths.cache_folder())
    server.answer = in_turn("fine")
    visitor = Site(server.url, MANNERS)
    assert [visitor.fetch("", {}, lambda reply: reply.status_code) for _ in range(2)] == [200, 200]
    assert clock.now == 0.5


@pytest.mark.parametrize(
    ("headers", "waited"),
    [
        ({"Retry-After": "7"}, 7),
        ({"Retry-After": "Sun, 09 Sep 2001 01:46:49 GMT"}, 9),
        (
            {
                "Retry-After": "Thu, 01 Jan 2015 00:00:20 GMT",
                "Date": "Thu, 01 Jan 2015 00:00:00 GMT",
            },
            20,
        ),
        ({"Retry-After": "soon"}, 1),
        ({"Retry-After": "nan"}, 1),
        ({"Retry-After": "-5"}, 1),
        ({}, 1),
    ],
)
def test_a_busy_site_is_given_time(server, clock, headers, waited):
    server.answer = in_turn(Sent(status=429, headers=headers), "fine")
    assert (fetch(server), clock.now) == (b"fine", waited)


def test_a_long_retry_after_keeps_later_visitors_away_for_an_hour_at_most(server, clock):
    server.answer = in_turn(Sent(status=503, headers={"Retry-After": "999999"}), "fine")
    for _ in range(2):
        with pytest.raises(SpragError, match="asked sprag to wait"):
            fetch(server)
    assert len(server.asked) == 1
    clock.sleep(3600)
    assert fetch(server) == b"fine"


@pytest.mark.parametrize(("status", "requests"), [(429, 3), (500, 1), (404, 1), (204, 1)])
def test_attempts_are_limited(server, status, requests):
    server.answer = in_turn(Sent(status=status))
    with pytest.raises(SpragError, match=str(status)):
        fetch(server)
    assert len(server.asked) == requests


def test_redirects_are_followed_and_spaced(server, clock):
    server.answer = in_turn(Sent(status=302, headers={"Location": "/new place?q=%C3%A4"}), "fine")
    assert (fetch(server), clock.now) == (b"fine", 0.5)
    assert server.asked[1].target == "/new%20place?q=%C3%A4"


def test_a_redirect_to_a_file_is_refused(server, project):
    (project / "page.html").write_text("local")
    location = (project / "page.html").as_uri()
    server.answer = in_turn(Sent(status=301, headers={"Location": location}))
    with pytest.raises(SpragError, match="not a web address"):
        fetch(server)


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        (Sent(status=302, headers={"Location": "/search"}), "too often"),
        (Sent(status=302), "HTTP 302"),
        (Sent(itertools.repeat(b"x" * 65536)), "over 2 MB"),
        (Sent("half", headers={"Content-Length": "100"}), "without sending complete"),
    ],
)
def test_broken_replies_are_errors(server, sent, message):
    server.answer = in_turn(sent)
    with pytest.raises(SpragError, match=message):
        fetch(server)


def test_a_reply_that_trickles_for_ever_times_out(server):
    server.answer = in_turn(Sent(time.sleep(0.01) or b"x" for _ in itertools.count()))
    with pytest.raises(SpragError, match="did not answer"):
        fetch(server, replace(MANNERS, timeout=0.1))


@pytest.mark.parametrize(
    "location", ["mailto:a@b", "data:,x", "http://[", "ftp://127.0.0.1/", "//127.0.0.1:99999/"]
)
def test_a_redirect_that_leads_nowhere_is_an_error(server, location):
    server.answer = in_turn(Sent(status=302, headers={"Location": location}), "fine")
    with pytest.raises(SpragError, match=r"redirects to|failed: .*(URL|path)"):
        fetch(server)
