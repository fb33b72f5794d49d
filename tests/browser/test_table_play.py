"""A game against bots at the table page."""

import re

from playwright.sync_api import expect

from support.browser import assert_accessible, flick
from support.clients import first_choice, play
from support.table_page import (
    CARD_STRIP,
    EVEN_HANDS,
    NO_PASSING,
    ONE_DEAL,
    ONE_SUIT_EACH,
    PLAYABLE,
    Wire,
    act_by_keyboard,
    act_by_touch,
    card,
    cards_in,
    change_setting,
    final_figures,
    go_to,
    open_table,
    play_until,
    tap,
    what_next,
)


def four_people(new_player, **options):
    players = [new_player(name) for name in ("Ana", "Bea", "Carl", "Dev")]
    table = players[0].open(**options)
    for player in players[1:]:
        player.sit(table)
    return table, players


def test_a_whole_game_to_100_by_touch_and_a_rematch(visit, new_player):
    me = new_player("Ana")
    table = me.open(bots=3, level="casual")
    page = open_table(visit, me, table, size="phone")
    sheets = 0
    while (step := what_next(page)) != "over":
        sheets += step == "scores"
        act_by_touch(page, step)

    state = me.state(table)
    assert max(state["totals"]) >= 100
    assert sheets == len(state["scores"]) - 1
    expect(page.locator(".places .figures")).to_have_text(final_figures(state))
    expect(page.locator(".places").get_by_text("Bot · Casual")).to_have_count(3)
    review = page.get_by_role("link", name="Review")
    expect(review).to_have_attribute("href", f"/tables/{table}/review")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").tap()
    assert download.value.path().read_text() == me.http.get(f"/api/tables/{table}/record").text

    page.get_by_role("button", name="Rematch").tap()
    page.wait_for_url(lambda url: table not in url)
    assert page.url.endswith(me.state(table)["next"])
    expect(page.locator("#hand .card")).to_have_count(13)


def test_a_deal_by_keyboard_alone(visit, new_player):
    me = new_player("Ana")
    table = me.open(bots=3)
    page = open_table(visit, me, table, sound=True)
    said = page.locator("#announcer p").last
    play_until(page, "playing", act_by_keyboard)
    expect(page).to_have_title(re.compile("Your turn"))
    for key, words in {"h": "Your cards: ", "t": "table|Winning", "s": "Totals. You: 0."}.items():
        page.keyboard.press(key)
        expect(said).to_contain_text(re.compile(words))
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keyboard")).to_contain_text("Read out the trick")
    page.keyboard.press("Escape")

    while (step := what_next(page)) == "playing":
        expect(page.locator("#hand .card:focus-visible")).to_have_count(1)
        act_by_keyboard(page, step)
    scores = me.state(table)["scores"][0]
    expect(page.locator("#deal-sheet tbody td")).to_have_text(
        [re.compile(rf"(^|, ){score}$") for score in scores]
    )
    me.wait_for(table, lambda state: state["deal"] == 2)
    expect(page.locator("#facts")).to_contain_text("Deal 1")
    page.keyboard.press("Enter")
    expect(page.locator("#facts")).to_contain_text("Deal 2")
    expect(page.locator("#hand .card:focus-visible")).to_have_count(1)


def test_a_pass_can_be_changed_and_looked_at_later(visit, new_player):
    table, (me, *others) = four_people(new_player)
    page = open_table(visit, me, table, size="phone")
    expect(page.locator("#pass-partner")).to_have_text("To Bea")
    hand = cards_in(page, "#hand")
    for code in hand[:4]:
        tap(page, card(page, code))
    expect(page.locator("#prompt")).to_contain_text("You have chosen three")
    page.locator("#pass-slots button").first.tap()
    tap(page, card(page, hand[3]))

    for other in others[:2]:
        other.move(table, **first_choice(other.state(table)))
    expect(page.locator("#north")).to_contain_text("Passed")
    expect(page.locator("#east")).to_contain_text("Choosing")
    assert cards_in(page, "#pass-slots") == hand[1:4]
    expect(card(page, hand[3])).to_be_focused()
    page.locator("#action").tap()
    expect(page.locator("#headline")).to_have_text("Waiting for Dev")

    others[2].move(table, **first_choice(others[2].state(table)))
    expect(page.locator("#hand .received")).to_have_count(3)
    expect(page.locator("#detail")).to_contain_text("From Dev")
    page.get_by_role("button", name="Passed cards").tap()
    assert set(cards_in(page, "figure:first-child")) == set(hand[1:4])
    assert set(cards_in(page, "figure:last-child")) == set(me.state(table)["received"])


def test_a_barred_card_says_why_and_a_refused_card_comes_back(visit, server, new_player):
    me = new_player()
    server.deal(EVEN_HANDS[::-1])
    table = me.open(bots=3, rules=NO_PASSING)
    state = me.wait_for_turn(table)
    barred = next(code for code in state["hand"] if code not in state["legal"])
    page = open_table(visit, me, None, size="phone")
    wire = Wire(page)
    go_to(page, table)
    expect(page.locator(PLAYABLE)).to_have_count(len(state["legal"]))
    tap(page, card(page, barred))
    expect(page.locator("#prompt")).to_contain_text("You must follow suit")

    legal = state["legal"][0]
    tap(page, card(page, legal))
    expect(card(page, legal)).to_have_attribute("aria-pressed", "true")
    assert wire.moves == []
    wire.on_move = lambda move: None
    tap(page, card(page, legal))
    expect(page.locator(f'#trick [data-card="{legal}"]')).to_be_visible()

    wire.on_move = lambda move: move | {"cards": [barred]}
    wire.cut()
    expect(card(page, legal)).to_be_visible()
    expect(page.locator("#prompt")).to_contain_text("follow suit")
    assert me.state(table)["seq"] == state["seq"]


def test_a_queued_card_is_played_when_the_turn_comes(visit, server, new_player):
    server.deal(EVEN_HANDS)
    table, (leader, me, *_) = four_people(new_player, rules=NO_PASSING)
    page = open_table(visit, me, table, size="phone")
    tap(page, card(page, "7C"), times=2)
    expect(page.locator("#detail")).to_contain_text("Queued")
    leader.move(table, deal=1, trick=1, cards=["2C"])
    expect(page.locator("#trick .card")).to_have_count(2)
    assert me.wait_for(table, lambda state: state["plays"][1:])["plays"][1]["card"] == "7C"


def test_a_forced_card_is_played_for_you_if_you_ask(visit, server, new_player):
    server.deal(EVEN_HANDS)
    table, (leader, *_) = four_people(new_player, rules=NO_PASSING)
    page = open_table(visit, leader, table, size="phone")
    change_setting(page, "Play forced cards for me")
    assert leader.wait_for(table, lambda state: state["plays"])["plays"][0]["card"] == "2C"


def test_settings_take_effect_and_are_remembered(visit, new_player):
    me = new_player()
    table = me.open(bots=3, rules=NO_PASSING)
    state = me.wait_for_turn(table)
    page = open_table(visit, me, table, size="phone")
    for label in ("Four-colour deck", "Play a card with one tap"):
        change_setting(page, label)

    page.reload()
    expect(page.locator("html")).to_have_attribute("data-deck", "four-colour")
    assert what_next(page) == "playing"
    tap(page, card(page, state["legal"][0]))
    me.wait_for(table, lambda later: later["seq"] > state["seq"])
    page.reload()
    assert what_next(page) == "playing"
    change_setting(page, "Slow")
    me.wait_for(table, lambda later: later["options"]["pace"] == "slow")
    page.locator("#menu-button").tap()
    page.get_by_role("link", name="Español").tap()
    expect(page.locator("#facts")).to_contain_text("Mano")


def test_a_card_can_be_dragged_onto_the_table(visit, new_player):
    me = new_player()
    table = me.open(bots=3, rules=NO_PASSING)
    choice = me.wait_for_turn(table)["legal"][0]
    page = open_table(visit, me, table)
    card(page, choice).hover(position={"x": 25, "y": 60})
    page.mouse.down()
    page.mouse.move(720, 400, steps=3)
    page.mouse.up()
    me.wait_for(table, lambda state: choice not in state["hand"])
    expect(page.locator("#hand .card")).to_have_count(12)


def test_a_tap_counts_right_after_a_card_is_flicked(visit, new_player):
    me = new_player()
    table = me.open(bots=3, rules=NO_PASSING)
    choice = me.wait_for_turn(table)["legal"][-1]
    page = open_table(visit, me, table, size="phone")
    flick(page, card(page, choice), down=-160, start=CARD_STRIP)
    page.locator("#menu-button").tap()
    expect(page.locator("#menu-sheet")).to_be_visible()
    me.wait_for(table, lambda state: choice not in state["hand"])


WATCH_THE_SCREEN = """() => {
  window.seen = [];
  new MutationObserver(() => {
    const now = JSON.stringify([
      [...document.querySelectorAll("#trick .card")].map((card) => card.dataset.card),
      document.querySelectorAll(".night").length,
      document.querySelectorAll("dialog").length,
      [...document.querySelectorAll(".total b")].some((total) => total.textContent !== "0"),
    ]);
    if (now !== seen.at(-1)) seen.push(now);
  }).observe(document.body, { childList: true, subtree: true });
}"""


def test_a_burst_of_states_is_shown_in_order_and_the_moon_once(visit, server, clock, new_player):
    server.deal(ONE_SUIT_EACH)
    table, players = four_people(new_player, rules=NO_PASSING, pace="fast")
    line = [play for trick in zip(*ONE_SUIT_EACH, strict=True) for play in enumerate(trick)]

    def make(numbers):
        for number in numbers:
            seat, code = line[number]
            players[seat].move(table, deal=1, trick=number // 4 + 1, cards=[code])

    make(range(44))
    page = open_table(visit, players[0], None, reduced_motion="no-preference")
    wire = Wire(page)
    go_to(page, table)
    page.evaluate(WATCH_THE_SCREEN)
    wire.hold()
    make(range(44, 52))
    wire.wait_for_states(8)
    wire.release()
    expect(page.locator(".night")).to_be_visible()
    clock.advance(3)
    expect(page.locator("#deal-sheet")).to_contain_text("shot the moon!")

    cards = [code for _, code in line[44:]]
    tricks = [cards[start : start + size] for start in (0, 4) for size in (1, 2, 3, 4)]
    seen = page.evaluate("seen.map((moment) => JSON.parse(moment))")
    assert [moment for moment in seen if any(moment)] == [
        *([trick, 0, 0, False] for trick in tricks),
        [[], 1, 0, False],
        [[], 0, 1, True],
    ]
    assert_accessible(page)
    page.reload()
    expect(page.locator("#facts")).to_contain_text("Deal 2")
    expect(page.locator(".night, dialog")).to_have_count(0)


def test_the_last_trick_can_be_seen_again(visit, new_player):
    me = new_player()
    table = me.open(bots=3)
    state = play(table, me, until=lambda state: state["trick"] == 2 and state["legal"])
    page = open_table(visit, me, table)
    page.keyboard.press("l")
    assert cards_in(page, "dialog") == [play["card"] for play in state["plays"][:4]]
    winner = next(play["card"] for play in state["plays"] if play["seat"] == state["takers"][0])
    expect(page.locator("dialog .winning")).to_have_attribute("data-card", winner)


def test_leaving_closes_a_table_of_bots_and_an_unknown_table_says_so(visit, new_player):
    me = new_player()
    table = me.open(bots=3, rules=ONE_DEAL)
    page = open_table(visit, me, table)
    page.locator("#menu-button").click()
    page.get_by_role("button", name="Leave the game").click()
    page.locator("#leave-sheet .danger").click()
    page.wait_for_url("/")
    go_to(page, table)
    expect(page.get_by_role("heading", name="This table is closed")).to_be_visible()
    assert_accessible(page)

    visit.allow("404")
    assert page.goto("/tables/nothing").status == 404
    expect(page.get_by_role("link", name="Go to the home page")).to_be_visible()
