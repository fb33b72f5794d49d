"""The service worker, and what a first visit costs."""

import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import expect

from support.arriving import expect_cards
from support.browser import assert_accessible

BUDGET = 150_000
CONTROLLED = """async () => {
  await navigator.serviceWorker.ready;
  while (!navigator.serviceWorker.controller) await new Promise((done) => setTimeout(done, 20));
}"""
KEPT = """async () => {
  const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
  return (await Promise.all(lists)).flat().map((request) => request.url);
}"""


class Meter(socketserver.ThreadingTCPServer):
    """A relay that counts every byte that the site sends: headers, sockets and workers too."""

    daemon_threads = True

    def __init__(self, site_url):
        super().__init__(("127.0.0.1", 0), None)
        self.site = urlsplit(site_url)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.sizes = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def finish_request(self, request, client_address):
        with socket.create_connection((self.site.hostname, self.site.port)) as site:
            threading.Thread(target=self.relay, args=(request, site, []), daemon=True).start()
            self.relay(site, request, self.sizes)

    @staticmethod
    def relay(source, sink, sizes):
        with suppress(OSError):
            while chunk := source.recv(65536):
                sizes.append(len(chunk))
                sink.sendall(chunk)
            sink.shutdown(socket.SHUT_WR)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def test_the_home_page_and_a_first_deal_are_light(visit, server):
    with Meter(server.url) as meter:
        page = visit(meter.url, size="phone", language="es", service_workers="allow")
        page.evaluate(CONTROLLED)
        page.tap("#play-now")
        expect_cards(page)
        page.wait_for_load_state("networkidle")
        sent = sum(meter.sizes)
    print(f"The home page and a first deal: {sent:,} bytes")
    assert 20_000 < sent < BUDGET


def test_the_offline_page_stands_in_and_no_game_code_is_kept(visit, server):
    visit.allow("ERR_CONNECTION_REFUSED")
    page = visit("/", size="phone", language="es", service_workers="allow")
    page.evaluate(CONTROLLED)
    page.tap("#play-now")
    expect_cards(page)
    table = page.url
    assert not [url for url in page.evaluate(KEPT) if "table" in url or "/api/" in url]
    assert "lang" not in [cookie["name"] for cookie in page.context.cookies()]

    server.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(table)
    expect(page.get_by_role("heading")).to_have_text("Sin conexión")
    expect(page.locator("main")).to_have_css("text-align", "center")
    assert_accessible(page)

    server.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect_cards(page)
