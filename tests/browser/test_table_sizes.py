"""A table shrinks when a friend never comes, and grows when another turns up."""

import re

from playwright.sync_api import expect

from support.clients import play
from support.table_page import open_table


def test_three_start_without_the_fourth_who_then_gets_a_seat_and_so_does_a_fifth(visit, new_player):
    ana, ben, cai, eli = (new_player(name) for name in ("Ana", "Ben", "Cai", "Eli"))
    table = ana.open(rules={"partners": True})
    host = open_table(visit, ana, table, size="phone")
    expect(host.locator(".waiting-rules")).to_have_text("Partners: Opposite seats are partners")
    for friend in ben, cai:
        friend.sit(table)
    expect(host.locator(".waiting-list li").nth(3)).to_contain_text(re.compile("Ben.'s partner"))
    expect(host.locator(".waiting-list li").nth(2)).to_contain_text("Your partner")
    host.get_by_role("button", name="Play with just 3, without partners").click()
    expect(host.locator("#hand .card")).to_have_count(17)

    # A newcomer, who is nobody until they ask.
    dee = visit(f"/tables/{table}", size="small")
    expect(dee.locator("#headline")).to_have_text("3 players have yet to pass")
    for answer in "Say no", "Start again":
        dee.get_by_role("button", name="Join in").click()
        dee.get_by_label("Your name").fill("Dee")
        dee.get_by_role("button", name="Ask for a seat").click()
        expect(dee.locator("#prompt")).to_contain_text("Waiting for the host's answer.")
        expect(host.locator("#headline")).to_have_text("Someone asks for a seat.")
        host.get_by_role("button", name="Answer").click()
        expect(host.locator("dialog")).to_contain_text("Dee would like to play too.")
        host.get_by_role("button", name=answer).click()
    expect(dee.locator(".waiting-list li").nth(3)).to_contain_text("You")
    larger = ana.state(table)["next"]

    fifth = open_table(visit, eli, larger, size="small")
    fifth.get_by_role("button", name="Ask for a seat").click()
    expect(host.get_by_role("button", name="Add a seat")).to_be_in_viewport()
    host.get_by_role("button", name="Add a seat").click()
    expect(fifth.locator(".waiting-list li").nth(4)).to_contain_text("You")
    ben.sit(larger)
    heading = host.locator(".waiting-heading")
    expect(heading).to_contain_text(re.compile("Your table.*Waiting for .Cai.*A seat was added"))
    cai.sit(larger)
    for page in host, dee, fifth:
        expect(page.locator("#hand .card")).to_have_count(10)
    expect(fifth.locator("#pass-partner")).to_have_text("To Ana")


def test_a_page_left_on_the_score_sheet_follows_to_the_larger_table(visit, new_player):
    ana, ben, cai = (new_player() for _ in range(3))
    table = ana.open(bots=1, level="random", rules={"players": 3})
    ben.sit(table)
    page = open_table(visit, ben, table, size="landscape")
    expect(page.locator("#headline")).to_contain_text("Pass three cards")
    play(table, ana, ben, until=lambda state: state["deal"] == 2)
    expect(page.locator("#deal-sheet")).to_be_visible()

    cai.call("POST", f"/api/tables/{table}/extra-seat")
    cai.sit(ana.call("PUT", f"/api/tables/{table}/extra-seat", asker=cai.id)["id"])
    expect(page.locator(".plate")).to_have_count(4)
    expect(page.locator("#announcer")).to_contain_text("A seat was added, so this is a new game.")
