import re

import pytest
from playwright.sync_api import expect

from support.arriving import expect_cards, kept_for, state_of, table_of
from support.browser import assert_accessible, assert_no_sideways_scroll
from support.clients import play


def open_table(page):
    page.click("#start")
    expect(page.locator(".waiting")).to_be_visible()
    return table_of(page)


def seats(page):
    return page.locator(".waiting-list li")


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_friend_follows_the_link_and_the_host_arranges_the_table(visit):
    host = visit("/friends", permissions=["clipboard-read", "clipboard-write"])
    host.get_by_label("Your name").fill("Ana")
    host.get_by_text("More options").click()
    host.get_by_label("60 s").check()
    open_table(host)
    assert host.inner_text(".invite-code").replace(" ", "") == state_of(host)["code"]
    host.get_by_role("img", name="QR code").evaluate("image => image.decode()")
    button(host, "Copy the link").click()
    expect(host.get_by_text("Link copied")).to_be_visible()

    friend = visit(host.evaluate("navigator.clipboard.readText()"), size="phone")
    expect(friend.get_by_text("60 seconds a move")).to_be_visible()
    button(friend, "Sit down").tap()
    expect(seats(friend).nth(1)).to_contain_text(re.compile(r"Guest \d+.*You"))
    assert kept_for(friend)["commitment"] == state_of(host)["commitment"]
    expect(button(friend, "Start")).to_have_count(0)

    button(host, "Swap seat 2").click()
    button(host, "Swap seat 3").click()
    expect(seats(friend).nth(2)).to_contain_text("You")
    button(seats(host).nth(1), "Add a bot").click()
    level = host.get_by_label("Level of the bot in seat 2")
    expect(level).to_be_focused()
    level.select_option("easy")
    expect(seats(friend).nth(1)).to_contain_text("Bot · Easy")

    button(host, "Start with 1 bot").click()
    for page in (host, friend):
        expect_cards(page)
    assert [seat["bot"] for seat in state_of(host)["seats"]] == [None, "easy", None, "casual"]


def test_open_controls_and_quick_changes_survive_updates(visit, new_player):
    host = visit("/friends")
    table = open_table(host)
    host.get_by_text("House rules").click()
    target = host.get_by_label("Points that end the game")
    target.fill("5")
    friend = new_player("Ben")
    friend.sit(table)
    expect(seats(host).nth(1)).to_contain_text("Ben")
    expect(target).to_be_focused()
    host.keyboard.type("0")
    host.keyboard.press("Tab")
    host.get_by_label("Custom").check()
    host.locator(".waiting-terms [type=checkbox]").evaluate_all(
        "all => all.forEach(box => box.click())"
    )

    def all_are_on(state):
        return state["options"]["hints"] and all(state["options"]["rules"].values())

    assert friend.wait_for(table, all_are_on)["options"]["rules"]["target"] == 50


def test_removing_leaving_and_passing_the_host_s_part_on(visit, new_player):
    host = visit("/friends")
    table = open_table(host)
    pest = visit(host.url)
    pest.get_by_label("Your name").fill("Pest")
    button(seats(pest).nth(3), "Sit here").click()
    expect(seats(pest).nth(3)).to_contain_text("You")

    button(host, "Clear seat 4").click()
    assert_accessible(host)
    button(host.get_by_role("dialog"), "Remove").click()
    expect(pest.locator(".waiting-news")).to_have_text("The host removed you from this table.")
    expect(button(pest, "Sit")).to_have_count(0)

    heir = new_player()
    heir.sit(table)
    button(host, "Leave the table").click()
    expect(button(host, "Play now")).to_be_visible()
    assert heir.state(table)["host"] == 1


def test_the_link_is_copied_on_plain_http_too(visit):
    host = visit()
    host.add_init_script(
        """delete Navigator.prototype.clipboard;
        addEventListener("copy", ({target}) => {
          window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
        });"""
    )
    host.goto("/friends")
    open_table(host)
    button(host, "Copy the link").click()
    expect(host.get_by_text("Link copied")).to_be_visible()
    assert host.evaluate("copied") == host.url
    expect(button(host, "Copy the link")).to_be_focused()


def test_a_rematch_keeps_a_seat_for_its_player_only(visit, new_player, server):
    ana, ben = new_player("Ana"), new_player("Ben")
    table = ana.open(bots=2, rules={"target": 1})
    ben.sit(table)
    play(table, ana, ben)
    url = ana.call("POST", f"/api/tables/{table}/rematch")["url"]

    page = visit(url)
    expect(seats(page).nth(1)).to_contain_text("Has yet to accept")
    expect(page.get_by_text("Every seat is spoken for")).to_be_visible()
    page.context.add_cookies([{"name": "hearts_token", "value": ben.token, "url": server.url}])
    page.reload()
    expect(seats(page).nth(1)).to_contain_text("Kept for you")
    button(page, "Play again").click()
    expect_cards(page)


def test_a_quick_match_counts_down_and_shows_its_payouts(visit, clock):
    page = visit("/lobby#chips", size="phone")
    page.get_by_label("10", exact=True).check()
    page.tap("#start")
    expect(page.locator(".countdown")).to_have_text("Bots fill up in 10 seconds")
    expect(page.locator(".waiting dd:visible")).to_have_text(["+30", "+10", "−10", "−30"])
    clock.advance(2.5)
    expect(page.locator(".countdown")).to_have_text("Bots fill up in 8 seconds")
    clock.advance(7)
    expect(page.locator(".countdown")).to_have_text("Bots fill up in 1 second")
    clock.advance(0.5)
    expect_cards(page)


def test_leaving_a_quick_match_gives_up_the_seat_and_a_reload_does_not(visit, new_player):
    visit.allow("409")  # The waiting table answers with its own commitment.
    other = new_player()
    table = other.call("POST", "/api/quick-match")["id"]
    page = visit("/lobby")
    page.click("#start")
    mine = seats(page).nth(1)
    expect(mine).to_contain_text("You")
    sat = other.state(table)["seq"]
    page.reload()
    other.wait_for(table, lambda state: state["seq"] > sat and state["seats"][1])
    expect(mine).to_contain_text("You")
    page.go_back()
    other.wait_for(table, lambda state: state["seats"][1] is None)

    other.call("DELETE", f"/api/tables/{table}/seats/0")
    page.go_forward()
    expect(seats(page).first).to_contain_text("You")
    assert table_of(page) != table


@pytest.mark.parametrize("withheld", ["the state", "the scripts"])
def test_back_before_a_quick_match_shows_gives_up_the_seat(visit, new_player, withheld):
    visit.allow("409", "403")  # Both pages may give the seat up.
    other = new_player()
    table = other.call("POST", "/api/quick-match")["id"]
    page = visit("/lobby")
    page.route_web_socket("**/socket*", lambda _socket: None)
    page.route("**/messages*" if withheld == "the state" else "**/table/main.js", lambda _: None)
    page.click("#start")
    page.wait_for_url(f"**/tables/{table}", wait_until="commit")
    assert other.state(table)["seats"][1]
    page.go_back(wait_until="commit")
    other.wait_for(table, lambda state: state["seats"][1] is None)
    other.call("DELETE", f"/api/tables/{table}/seats/0")


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_room_is_accessible_and_fits_the_smallest_phone(visit, new_player, language):
    host = visit("/friends?public=1#chips", size="small", language=language)
    host.locator("[name=name]").fill("W" * 20)
    host.get_by_label("100", exact=True).check()
    table = open_table(host)
    new_player("م" * 20).sit(table)
    seats(host).nth(2).get_by_role("button").first.tap()
    expect(host.get_by_role("combobox")).to_have_value("strong")
    visitor = visit(host.url, size="small", language=language)
    for page in (host, visitor):
        expect(page.locator(".waiting dd:visible")).to_have_text(["+300", "+100", "−100", "−300"])
        assert_accessible(page)
        assert_no_sideways_scroll(page)
