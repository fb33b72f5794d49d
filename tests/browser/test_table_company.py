"""Other people at the table page: chat, spectators and latecomers."""

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible
from support.clients import play
from support.table_page import assert_fits_every_screen, assert_well_laid_out, go_to, open_table

MARKUP = '<img src=x onerror="document.title=1"> & <b>'


def test_chat_stays_text_speaks_each_readers_language_and_can_be_muted(visit, new_player):
    ana, bea = new_player("<i>Ana</i>"), new_player("Bea")
    table = ana.open(bots=2)
    bea.sit(table)
    speaker = open_table(visit, ana, table)
    reader = open_table(visit, bea, table, size="phone", language="es")

    def say(text):
        speaker.get_by_label("Your message").fill(text)
        speaker.keyboard.press("Enter")
        expect(speaker.locator(".chat-log p").last).to_contain_text(text)

    speaker.locator("#chat-button").click()
    speaker.get_by_role("button", name="Good luck!").click()
    expect(reader.locator("#east .bubble")).to_have_text("¡Buena suerte!")
    speaker.locator("#chat-button").click()
    say(MARKUP)
    reader.locator("#chat-button").tap()
    lines = reader.locator(".chat-log p")
    expect(lines).to_have_text(["<i>Ana</i> ¡Buena suerte!", f"<i>Ana</i> {MARKUP}"])
    expect(reader.locator("body img[src=x], .chat-log i, .name i")).to_have_count(0)

    reader.locator("#chat-sheet summary").first.tap()
    reader.get_by_label("Silenciar a <i>Ana</i>").check()
    say("unheard")
    reader.get_by_label("Tu mensaje").fill("mine")
    reader.keyboard.press("Enter")
    expect(lines.last).to_contain_text("mine")
    expect(lines).to_have_count(3)


def test_a_public_table_has_phrases_only(visit, new_player):
    ana, bea = new_player(), new_player()
    table = ana.open(bots=2, public=True)
    bea.sit(table)
    page = open_table(visit, ana, table)
    page.locator("#chat-button").click()
    expect(page.get_by_role("button", name="Hello!")).to_be_visible()
    expect(page.get_by_label("Your message")).to_have_count(0)


@pytest.mark.settings(chat=False)
def test_a_site_without_chat_shows_none(visit, new_player):
    ana, bea = new_player(), new_player()
    table = ana.open(bots=2)
    bea.sit(table)
    page = open_table(visit, ana, table)
    expect(page.locator("#menu-button")).to_be_visible()
    expect(page.locator("#chat-button")).to_be_hidden()


def test_a_stranger_with_a_players_name_only_watches(visit, new_player):
    table = new_player("Ana").open(bots=3, public=True)
    page = open_table(visit, new_player("Ana"), table, size="small")
    expect(page.locator("#prompt")).to_contain_text("You are watching.")
    expect(page.locator("[data-card]")).to_have_count(0)
    assert_well_laid_out(page)
    assert_accessible(page)


def test_a_late_friend_follows_the_invitation_and_takes_a_bots_seat(visit, new_player):
    host = new_player("Ana")
    table = host.open(bots=3)
    page = open_table(visit, host, table, size="small")
    page.locator("#menu-button").tap()
    page.get_by_role("button", name="Invite a friend").tap()
    expect(page.locator("#invite-sheet")).to_contain_text(host.state(table)["code"])
    assert_well_laid_out(page)
    assert_accessible(page)

    friend = visit(page.get_by_label("Link to this table").input_value(), size="phone")
    friend.get_by_role("button", name="Join in").tap()
    friend.get_by_label("Your name").fill("Bea")
    assert_accessible(friend)
    friend.get_by_role("button", name="Replace Pixel").tap()
    expect(friend.locator("#prompt")).to_contain_text("You join at the next deal.")
    play(table, host, until=lambda state: state["deal"] == 2)
    expect(friend.locator("#hand .card")).to_have_count(13)
    expect(friend.locator("#south .name")).to_have_text("Bea")
    expect(friend.locator("#north .name")).to_have_text("Ana")


def test_a_stake_table_shows_its_payouts_the_new_balance_and_a_fair_shuffle(visit, new_player):
    me, *others = players = [new_player() for _ in range(4)]
    table = me.open(stake=50, clock=60)
    for other in others:
        other.sit(table)
    page = open_table(visit, me, table)
    expect(page.locator("#facts")).to_contain_text("Stake 50")
    expect(page.locator("#payouts")).to_have_text("1st +150 · 2nd +50 · 3rd −50 · 4th −150")
    expect(page.locator("#hint-button")).to_be_hidden()
    assert_fits_every_screen(page)

    page.goto("about:blank")
    won = play(table, *players)["result"]["chips"][0]
    go_to(page, table)
    expect(page.locator("#result-sheet")).to_contain_text(f"You now have {1000 + won:,} chips.")
    expect(page.locator("#result-sheet")).to_contain_text("A rematch stakes 50 chips again.")
    expect(page.get_by_role("button", name="Rematch for 50 chips")).to_be_visible()
    page.get_by_role("button", name="Check the shuffle").click()
    expect(page.locator(".shuffle-check h3")).to_contain_text("The shuffle passes")
    assert_fits_every_screen(page)


@pytest.mark.settings(rate_limits=True, chat_rate="2/minute")
def test_chat_and_typed_text_last_from_the_waiting_room_to_the_result(visit, clock, new_player):
    visit.allow("429")
    ana, bea = new_player("Ana"), new_player("Bea")
    table = ana.open(bots=1, rules={"target": 1})
    bea.sit(table)
    page = open_table(visit, ana, table, size="phone")
    field, lines = page.get_by_label("Your message"), page.locator(".waiting .chat-log p")
    for text in ("one", "two", "three"):
        expect(field).to_be_empty()
        field.fill(text)
        field.press("Enter")
    expect(page.locator(".waiting-chat")).to_contain_text("That was too fast.")
    expect(field).to_have_value("three")
    page.reload()
    expect(lines).to_have_text(["You one", "You two"])
    expect(field).to_have_value("three")

    page.goto("about:blank")
    ana.call("POST", f"/api/tables/{table}/start")
    assert bea.http.post(f"/api/tables/{table}/chat", json={"text": "missed"}).is_success
    go_to(page, table)
    expect(page.locator("#chat-button.unread")).to_be_visible()
    expect(page.locator("#west .bubble")).to_be_empty()

    play(table, ana, bea)
    assert bea.http.post(f"/api/tables/{table}/chat", json={"phrase": "good_game"}).is_success
    expect(page.locator("#result-sheet .chat-log p")).to_have_text(["Bea Good game!"])
    clock.advance(120)
    page.locator("#result-sheet").get_by_role("button", name="Chat").tap()
    field.press("Enter")
    said = ["You one", "You two", "Bea missed", "Bea Good game!", "You three"]
    expect(page.locator("#chat-sheet .chat-log p")).to_have_text(said)
