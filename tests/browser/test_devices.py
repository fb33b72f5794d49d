"""Networks, browsers and devices that are not as they should be."""

from playwright.sync_api import expect

from support.arriving import expect_cards
from support.browser import assert_accessible, assert_no_sideways_scroll
from support.proxy import Proxy
from support.table_page import (
    NO_PASSING,
    ONE_DEAL,
    act_by_touch,
    final_figures,
    go_to,
    open_table,
    play_until,
    what_next,
)

WAKE_LOCKS = """window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = {released: false, release: async () => { lock.released = true; }};
  locks.push(lock);
  return lock;
};"""
HELD = "count => locks.filter((lock) => !lock.released).length === count"
ACCOUNT = {"username": "ana", "password": "a long password"}


def test_a_deal_is_played_through_a_proxy_that_drops_websockets(visit, server, clock, new_player):
    visit.allow("WebSocket")
    me = new_player()
    table = me.open(bots=3, rules=ONE_DEAL)
    with Proxy(server.url, passes_sockets=False) as proxy:
        page = open_table(visit, me, None, size="phone")
        page.add_init_script(WAKE_LOCKS)
        page.goto(f"{proxy.url}/tables/{table}")
        act_by_touch(page, what_next(page))
        page.wait_for_function(HELD, arg=1)
        page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
        page.wait_for_function(HELD, arg=1)

        play_until(page, "over")
        expect(page.locator(".places .figures")).to_have_text(final_figures(me.state(table)))
        expect(page.locator("#announcer")).not_to_contain_text("Reconnecting")
        page.wait_for_function(HELD, arg=0)
        assert server.metric("hearts_sockets") == 0

        proxy.passes_sockets = True
        clock.advance_until(lambda: server.metric("hearts_sockets") == 1, step=2)


def test_an_old_browser_is_told_why_it_cannot_play(visit):
    page = visit(size="small", language="es")
    page.add_init_script("delete HTMLDialogElement.prototype.showModal")
    page.goto("/")
    expect(page.locator("#old-browser")).to_contain_text("demasiado antiguo")
    expect(page.locator("#play-now")).to_be_hidden()
    assert_no_sideways_scroll(page)
    page.get_by_role("link", name="leer las reglas").tap()
    page.wait_for_url("/rules")
    expect(page.locator("main h1")).to_be_visible()


def test_blocked_cookies_are_named(visit):
    visit.allow("401")
    page = visit("/", size="phone")
    guests = []

    def lose_the_cookie(route):
        guests.append(route.request)
        route.fulfill(json={})

    page.route("**/api/guests", lose_the_cookie)
    page.tap("#play-now")
    expect(page.locator(".toast")).to_contain_text("Allow cookies for this site")
    assert len(guests) == 1
    page.unroute("**/api/guests")
    page.tap("#play-now")
    expect_cards(page)


def test_a_device_that_was_logged_out_elsewhere_says_so(visit, server, clock, new_player):
    visit.allow("401")
    me, elsewhere = new_player("Ana"), new_player()
    me.call("POST", "/api/account", **ACCOUNT)
    table = me.open(bots=3, rules=NO_PASSING)
    page = open_table(visit, me, table, size="phone")
    what_next(page)

    token = elsewhere.call("POST", "/api/login", **ACCOUNT)["token"]
    change = {"password": ACCOUNT["password"], "new_password": "another long one"}
    headers = {"Authorization": f"Bearer {token}"}
    elsewhere.http.post("/api/account/password", json=change, headers=headers).raise_for_status()
    told = page.get_by_role("dialog", name="You were logged out")
    clock.advance_until(told.is_visible)
    expect(page.locator("#hand .card")).to_have_count(0)
    expect(page.locator("body")).not_to_contain_text("token")
    assert_accessible(page)
    go_to(page, table)
    told.get_by_role("button", name="Not now").tap()

    page.goto("/")
    expect(page.locator("#logged-out")).to_contain_text("Otherwise you play as a new guest")
    assert [cookie["value"] for cookie in page.context.cookies()] == [me.token]
    page.context.clear_cookies()
    page.reload()
    page.tap("#play-now")
    told.get_by_role("button", name="Go on as a new guest").tap()
    expect_cards(page)


def test_a_second_device_keeps_no_randomness_that_the_table_never_took(visit, new_player):
    me = new_player()
    table = me.call("POST", "/api/quick-match")["id"]
    page = open_table(visit, me, None)
    page.goto("/")
    sit = """async () => {
      const base = document.querySelector("link[href$='base.css']").href;
      const {takeSeat, keptFor} = await import(new URL("../js/lib/seating.js", base));
      const {id} = await takeSeat("/api/quick-match");
      return [id, Boolean(keptFor(id))];
    }"""
    assert page.evaluate(sit) == [table, False]
    me.call("DELETE", f"/api/tables/{table}/seats/0")
    assert page.evaluate(sit)[1]
