"""Nobody holds a table up: stand-ins, clocks, acting hosts and seats that change hands."""

from playwright.sync_api import expect

from support.arriving import expect_cards
from support.browser import assert_accessible
from support.clients import first_choice, play
from support.table_page import (
    EVEN_HANDS,
    NO_PASSING,
    assert_fits_every_screen,
    assert_well_laid_out,
    go_to,
    open_table,
)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def waiting_for_seat_1(server, host, friend, **rules):
    server.deal(EVEN_HANDS)
    table = host.open(bots=2, rules=NO_PASSING | rules)
    friend.sit(table)
    host.move(table, **first_choice(host.state(table)))
    return table


def test_a_bot_plays_for_whoever_is_gone_or_idle_until_they_are_back(
    visit, server, clock, new_player
):
    ana, other = new_player("Ana"), new_player("ana")
    table = waiting_for_seat_1(server, ana, other, target=1)
    page = open_table(visit, ana, table, size="small")
    clock.advance(9)
    expect(page.locator("#headline")).to_have_text("ana (2)'s turn")
    expect(page.locator("#west .absence")).to_be_empty()
    clock.advance(16)
    expect(page.locator("#detail")).to_have_text("Gone for 20 sec")
    expect(page.locator("#west .absence")).to_have_text("Gone for 20 sec")
    assert_fits_every_screen(page)
    button(page, "Let a bot play").tap()
    expect(page.locator("#west .absence")).to_have_text("Away · bot plays")
    ana.wait_for_turn(table)

    returned = open_table(visit, other, table)
    expect(returned.locator("#detail")).to_contain_text("It is yours again.")
    play(table, ana, until=lambda state: state["turn"] == 1)
    clock.advance(35)
    expect(page.locator("#detail")).to_have_text("No move for 30 sec")
    expect(page.locator("#west .absence")).to_have_text("A bot played")
    expect(button(page, "Add a clock")).to_be_visible()
    clock.advance(30)
    button(page, "Let a bot play").tap()
    expect(button(returned, "I'm back")).to_be_visible()
    clock.advance(10)
    assert ana.state(table)["seats"][1]["away"]
    returned.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ana.wait_for(table, lambda state: not state["seats"][1]["away"])

    page.locator("#menu-button").tap()
    page.locator("dialog").get_by_role("button", name="Add a clock").tap()
    button(page, "60 seconds a move").tap()
    expect(returned.locator("#detail")).to_have_text("From now on: 60 seconds a move.")
    play(table, ana, other)
    theirs = page.locator(".places li", has_text="ana (2)")
    expect(theirs).to_contain_text("A bot played in 1 deal")
    page.goto(f"/tables/{table}/review")
    expect(page.locator("#board .name", has_text="ana (2)")).to_be_visible()


def test_a_friend_on_another_browser_asks_for_the_seat(visit, server, clock, new_player):
    ana, bea = new_player("Ana"), new_player("Bea")
    table = waiting_for_seat_1(server, ana, bea)
    host = open_table(visit, ana, table)
    friend = visit(size="small")
    go_to(friend, table)
    clock.advance(25)

    def ask():
        button(friend, "Join in").tap()
        friend.get_by_label("Your name").fill("Beatriz")
        friend.get_by_role("button", name="Ask the host for Bea's seat").tap()
        expect(button(host, "Answer")).to_be_visible()

    ask()
    expect(friend.locator("#detail")).to_have_text("Waiting for the host's answer.")
    assert_well_laid_out(friend)
    button(host, "Answer").click()
    button(friend, "Cancel").tap()
    expect(host.locator("dialog")).to_have_count(0)
    clock.advance(5)
    ask()
    button(host, "Answer").click()
    assert_accessible(host)
    button(host, "Say no").click()
    expect(friend.locator("#detail")).to_have_text("The seat stays with Bea.")
    clock.advance(7)
    ask()
    button(host, "Answer").click()
    button(host, "Give the seat").click()
    expect(friend.locator("#detail")).to_have_text("You join at the next deal.")
    expect(friend.locator("#hand [data-card]")).to_have_count(0)

    play(table, ana, until=lambda state: state["deal"] == 2)
    expect_cards(friend)
    expect(host.locator("#deal-sheet tbody .footnote")).to_have_count(1)
    former = open_table(visit, bea, table)
    expect(former.locator("#detail")).to_have_text("Beatriz has your seat.")
    button(former, "Take it back").click()
    expect(friend.locator("#detail")).to_have_text("Bea takes your seat at the next deal.")


def test_the_next_person_starts_the_game_when_the_host_is_gone(visit, clock, new_player):
    ana, bea = new_player("Ana"), new_player("Bea")
    table = ana.open()
    bea.sit(table)
    page = open_table(visit, bea, table, size="small")
    clock.advance(45)
    expect(page.locator(".waiting-list li").first).to_contain_text("Host · Gone for 40 sec")
    expect(page.locator(".waiting-news")).to_contain_text("gone for two minutes")
    clock.advance(80)
    expect(page.locator(".waiting-news")).to_have_text("You act as host until Ana is back.")
    expect(button(page, "Clear seat 1")).to_be_hidden()
    assert_accessible(page)
    button(page, "Start with 2 bots").tap()
    expect_cards(page)
