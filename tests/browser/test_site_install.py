"""The service worker, and what a first visit costs."""

from playwright.sync_api import expect

from support.arriving import expect_cards
from support.browser import assert_accessible
from support.proxy import Proxy
from support.server import Server

BUDGET = 150_000
CONTROLLED = """async () => {
  await navigator.serviceWorker.ready;
  while (!navigator.serviceWorker.controller) await new Promise((done) => setTimeout(done, 20));
}"""
KEPT = """async () => {
  const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
  return (await Promise.all(lists)).flat().map((request) => request.url);
}"""


def test_the_home_page_and_a_first_deal_are_light(visit, server):
    with Proxy(server.url) as meter:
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


def test_a_proxy_s_502_gives_the_offline_page_which_comes_back_by_itself(visit, server, clock):
    visit.allow("502")
    with Proxy(server.url) as proxy:
        page = visit(proxy.url, service_workers="allow")
        page.evaluate(CONTROLLED)
        server.kill()
        page.goto(f"{proxy.url}/rules")
        expect(page.get_by_role("heading")).to_have_text("No connection")
        server.start()
        with page.expect_navigation():
            clock.advance(3)
        expect(page.locator(".site-header")).to_be_visible()


def test_a_full_site_says_so_in_place_of_the_offline_page_and_tries_again_by_itself(
    visit, tmp_path
):
    visit.allow("503")
    with Server(tmp_path) as server:
        page = visit(server.url, size="phone", language="es", service_workers="allow")
        page.evaluate(CONTROLLED)
        server.kill()
        server.prelude = "from hearts.web import admission; admission._PATIENCE_SECONDS = -1"
        server.start()
        answer = page.goto(server.url)
        expect(page.get_by_role("heading")).to_have_text("Hay mucha gente")
        assert 10 <= int(answer.headers["refresh"]) <= 20
        assert_accessible(page)
