"""What the browser tests rely on: pages that keep the server's time and repeat their chance."""

from playwright.sync_api import expect

from support.table_page import go_to, open_table


def test_a_long_timer_waits_for_the_clock_which_new_pages_keep_too(visit, clock):
    page = visit("/rules")
    page.evaluate("rung = []; [20, 60].map((s) => setTimeout(() => rung.push(s), s * 1000))")
    for seconds, rung in [(19.9, []), (0.1, [20]), (120, [20, 60])]:
        clock.advance(seconds)
        assert page.evaluate("rung") == rung
    page.reload()
    for each in (page, visit("/rules")):
        assert each.evaluate("[Date.now(), +new Date()]") == [clock.now] * 2


def test_a_page_keeps_its_socket_through_any_wait(visit, clock, new_player):
    me = new_player()
    table = me.open(bots=3, clock=60)
    page, sockets = open_table(visit, me, None), []
    page.on("websocket", lambda socket: sockets.append(socket))
    go_to(page, table)
    for seconds in (20, 40, 60):
        expect(page.locator("#table")).to_have_attribute("data-phase", "passing")
        clock.advance(seconds)
    expect(page.locator("#table")).to_have_attribute("data-phase", "playing")
    assert [socket.is_closed() for socket in sockets] == [False]


def test_each_visitor_draws_numbers_of_its_own_and_the_same_on_each_page(visit):
    draw = "[Math.random(), ...crypto.getRandomValues(new Uint8Array(4))]"
    page = visit("/rules")
    drawn = page.evaluate(draw)
    page.reload()
    assert page.evaluate(draw) == drawn != visit("/rules").evaluate(draw)
