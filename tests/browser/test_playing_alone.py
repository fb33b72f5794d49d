"""Results, leaving and waiting, for someone who plays alone."""

from playwright.sync_api import expect

from support.browser import assert_accessible
from support.clients import play
from support.table_page import (
    NO_PASSING,
    ONE_DEAL,
    ONE_SUIT_EACH,
    assert_fits_every_screen,
    final_figures,
    go_to,
    open_table,
)

BUSY = {"type": "error", "code": "unavailable", "message": "Not just now."}


def ask_to_leave(page):
    page.locator("#menu-button").click()
    page.get_by_role("button", name="Leave the game").click()
    return page.locator("#leave-sheet")


def test_a_deal_played_again_is_set_beside_its_first_score(visit, server, new_player):
    me, friend = new_player(), new_player()
    server.deal(ONE_SUIT_EACH, ONE_SUIT_EACH)
    table = me.open(bots=3, level="easy", rules=NO_PASSING | {"target": 27})
    play(table, me)
    for player, label, title in [
        (me, "First attempt", "The same as the first time"),
        (friend, "To beat", "You matched the score"),
    ]:
        again = player.call("POST", f"/api/tables/{table}/replays", deal=2, seat=0, pace="instant")
        assert play(again["id"], player)["totals"] == [0, 52, 52, 52]
        page = open_table(visit, player, again["id"], size="phone")
        expect(page.locator("#result-sheet h2")).to_have_text(title)
        expect(page.locator("#headline")).to_have_text(title)
        expect(page.locator(".comparison div")).to_have_text(["You0", f"{label}0"])
        expect(page.locator(".moon-line")).to_have_text("You shot the moon!")
        figures = final_figures({"totals": [0, 26, 26, 26]})
        expect(page.locator(".places .figures")).to_have_text(figures)
    assert_fits_every_screen(page)


def test_the_daily_deal_is_won_or_lost_against_par_however_late_that_comes(visit, new_player):
    me = new_player()
    visit.allow("503")
    table = me.call("POST", "/api/daily", pace="instant")["id"]
    page = open_table(visit, me, table)
    expect(page.locator("#facts")).to_have_text("Daily deal")
    expect(page.locator("#hint-button")).to_be_hidden()
    expect(ask_to_leave(page)).to_contain_text("uses up your attempt")
    page.goto("about:blank")
    score = play(table, me)["totals"][0]

    page.route("**/api/tables/*/daily", lambda route: route.fulfill(status=503, json=BUSY))
    go_to(page, table)
    sheet = page.locator("#result-sheet")
    expect(sheet).to_contain_text("Par is not ready yet.")
    expect(sheet.locator("a[href='/daily']")).to_be_visible()
    known = {"date": "2040-03-01", "par": score - 1}
    page.route("**/api/tables/*/daily", lambda route: route.fulfill(json=known))
    expect(sheet.locator("h2")).to_have_text("The master bot did better")
    expect(page.locator("#headline")).to_have_text("The master bot did better")
    expect(sheet.locator("dd").first).to_have_text(str(score))
    expect(sheet).not_to_contain_text("not ready")
    expect(sheet.locator("a[href='/daily?date=2040-03-01']")).to_have_text("Compare and share")
    assert_accessible(page)


def test_leaving_says_what_it_does_and_a_game_can_be_kept_for_later(visit, new_player):
    me, friend = new_player(), new_player()
    visit.allow("503")
    table = me.open(bots=2, clock=60, rules=ONE_DEAL)
    friend.sit(table)
    page = open_table(visit, me, table, size="phone")
    page.locator("#menu-button").click()
    page.locator("dialog").get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Back to the game").click()

    sheet = ask_to_leave(page)
    later = sheet.get_by_role("button", name="Finish later")
    expect(sheet).to_contain_text("the others will play on")
    expect(later).to_be_hidden()
    friend.call("DELETE", f"/api/tables/{table}/seats/1")
    expect(sheet).to_contain_text("ends this game for good")

    page.route("**/seats/0", lambda route: route.fulfill(status=503, json=BUSY))
    for _ in range(2):
        with page.expect_response("**/seats/0"):
            sheet.locator(".danger").click()
        expect(sheet.locator(".toast")).to_have_text(BUSY["message"])

    later.click()
    expect(page.locator(".own-game")).to_have_attribute("href", f"/tables/{table}")
    assert_accessible(page)
    state = me.state(table)
    assert (state["phase"], state["clock"], state["seats"][0]["away"]) == ("passing", None, False)


def test_the_guide_speaks_again_after_a_reload_that_failed_to_reach_it(visit, clock, new_player):
    me = new_player()
    visit.allow("503")
    table = me.call("POST", "/api/lesson", pace="instant")["id"]
    play(table, me, until=lambda state: state["trick"] == 2 and state["legal"])
    page = open_table(visit, me, None)
    page.route("**/lesson", lambda route: route.fulfill(status=503, json=BUSY), times=1)
    with page.expect_response("**/lesson"):
        go_to(page, table)
    text = me.call("GET", f"/api/tables/{table}/lesson")["text"]
    clock.advance_until(lambda: page.locator("#detail").text_content() == text)
    expect(ask_to_leave(page)).to_contain_text("Leaving ends the lesson")
