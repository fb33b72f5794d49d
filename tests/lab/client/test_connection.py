import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from hearts.lab.client.connection import PATIENCE_SECONDS, SiteError, TableConnection

OK = (200, {"type": "state"}, {})
BUSY = (429, {"code": "rate_limited", "message": "Too fast.\x1b[2J"}, {})


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(time, "sleep", taken.append)
    return taken


@contextmanager
def site_that_answers(*answers):
    """The last answer is repeated."""
    left, lines = list(answers), []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, headers = left.pop(0) if left[1:] else left[0]
            self.send_response_only(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield TableConnection(f"127.0.0.1:{server.server_port}/tables/abc", lines.append), lines
        server.shutdown()


def test_it_backs_off_when_refused_and_says_so_once(pauses):
    with site_that_answers(*[BUSY] * 9, OK) as (site, lines):
        assert site.to_table("GET") == {"type": "state"}
    ceilings = [0.25, 0.5, 1, 2, 4, 8, 16, 30, 30]
    assert all(top / 2 <= pause <= top for pause, top in zip(pauses, ceilings, strict=True))
    assert lines == ["Trying again: Too fast.[2J", "Connected."]


def test_it_waits_as_long_as_it_is_asked_to(pauses):
    with site_that_answers((503, "down", {"Retry-After": "45"}), OK) as (site, _):
        site.to_table("GET")
    assert pauses == [45]


def test_it_gives_up_on_a_site_that_stays_down(pauses):
    with site_that_answers(OK, (502, "", {})) as (site, _):
        site.to_table("GET")
        with pytest.raises(SiteError, match="502 Bad Gateway"):
            site.to_table("GET")
    assert max(pauses) <= 4
    assert sum(pauses) == pytest.approx(PATIENCE_SECONDS, abs=4)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((200, "<html>", {}), "not a Hearts site's"),
        ((404, "<html>", {}), "404 Not Found"),
        ((422, {"code": "bad_request", "field": "program"}, {}), "older release"),
    ],
)
def test_what_cannot_pass_is_reported_at_once(pauses, answer, cause):
    with site_that_answers(answer) as (site, _), pytest.raises(SiteError, match=cause):
        site.to_table("GET")
    assert pauses == []


def test_it_moves_to_where_the_first_call_is_redirected(pauses):
    with site_that_answers((301, "", {"Location": "/play/api/tables/abc"}), OK) as (site, _):
        site.to_table("GET")
    assert site.site.endswith("/play")


@pytest.mark.parametrize(
    "link",
    ["https://example.org/tables/abc", " https://example.org/tables/ABC/?lang=es#top\n",
     "https://example.org/api/tables/abc", "https://example.org/tables/abc/review"],
)  # fmt: skip
def test_a_link_is_read_as_people_paste_it(link):
    site = TableConnection(link, print)
    assert (site.site, site.table_path) == ("https://example.org", "/tables/abc")
