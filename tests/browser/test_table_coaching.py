"""Help at the table page: the lesson, hints, taking back and the card counter."""

import re

import pytest
from playwright.sync_api import expect

from hearts.coach.lesson import lesson_deal
from support.browser import assert_accessible
from support.clients import play
from support.screens import LARGE_PHONES, TIGHTEST, assert_fits
from support.table_page import (
    NO_PASSING,
    ONE_SUIT_EACH,
    assert_fits_every_screen,
    assert_well_laid_out,
    card,
    cards_in,
    change_setting,
    open_table,
    tap,
    what_next,
)


def follow_by_touch(page, step, cards):
    for code in cards:
        tap(page, card(page, code), times=1 if step == "passing" else 2)
    if step == "passing":
        page.locator("#action").tap()


def follow_by_keyboard(page, step, cards):
    for code in cards:
        page.keyboard.press("Home")
        for _ in range(cards_in(page, "#hand").index(code)):
            page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    if step == "passing":
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("language", "follow"), [("es", follow_by_touch), ("en", follow_by_keyboard)]
)
def test_the_lesson_from_start_to_end(visit, new_player, language, follow):
    me = new_player("María de los Ángeles")
    me.http.headers["Accept-Language"] = language
    table = me.call("POST", "/api/lesson", pace="instant")["id"]
    page = open_table(visit, me, table, size="small", language=language)
    taught = []
    while (step := what_next(page)) != "over":
        lesson = me.call("GET", f"/api/tables/{table}/lesson")
        expect(page.locator("#detail")).to_have_text(lesson["text"])
        expect(page.locator("#hand .advised")).to_have_count(len(lesson["cards"]))
        if lesson["step"] == "first_trick":
            assert_fits(page, LARGE_PHONES[1::2] + TIGHTEST)
            assert_fits_every_screen(page)
        else:
            assert_well_laid_out(page)
        taught.append(lesson["step"])
        follow(page, step, lesson["cards"])

    assert {"pass", "first_trick", "give_queen", "break_hearts", "stop_moon"} <= set(taught)
    farewell = me.call("GET", f"/api/tables/{table}/lesson")["text"]
    expect(page.locator("#result-sheet")).to_contain_text(farewell)
    assert_accessible(page)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: table not in url)
    expect(page.locator("#hand .card")).to_have_count(13)


def test_a_hint_by_touch_and_by_keyboard_and_a_move_taken_back(visit, new_player):
    me = new_player()
    table = me.open(bots=3)
    page = open_table(visit, me, table, size="phone")

    def hinted(ask):
        hint = me.call("GET", f"/api/tables/{table}/hint")
        ask()
        expect(page.locator("#detail")).to_have_text(hint["reason"], ignore_case=True)
        assert_well_laid_out(page)
        return set(hint["cards"])

    advice = hinted(page.get_by_role("button", name="Hint").tap)
    assert advice == set(cards_in(page, "#pass-slots"))
    assert_accessible(page)
    page.get_by_role("button", name="Why?").tap()
    expect(page.locator(".explanation")).to_contain_text("if you pass")
    page.get_by_role("button", name="Got it").tap()
    page.locator("#action").tap()
    me.wait_for(table, lambda state: state["phase"] == "playing")
    # A forced card is no move to take back.
    state = play(table, me, until=lambda state: len(state["legal"]) > 1)
    expect(page.locator("#hand .card")).to_have_count(len(state["hand"]))
    expect(page.locator('#table[data-phase="playing"] #south.deciding')).to_be_visible()
    (choice,) = hinted(lambda: page.keyboard.press("i"))
    page.keyboard.press("Enter")
    me.wait_for(table, lambda state: choice not in state["hand"] and state["legal"])

    page.get_by_role("button", name="Take back").tap()
    expect(page.locator("#take-back-sheet")).to_contain_text("will not count")
    assert me.state(table)["next"] is None
    page.locator("#take-back-sheet .primary").tap()
    expect(page.locator("#facts")).to_contain_text("Move taken back")
    expect(card(page, choice)).to_be_visible()
    taken_back = me.state(table)["next"]
    assert page.url.endswith(taken_back)
    page.wait_for_load_state()
    page.get_by_role("button", name="Take back").tap()
    page.wait_for_url(lambda url: taken_back not in url)


def test_the_guide_says_why_and_why_not_another_card(visit, new_player):
    me = new_player()
    table = me.call("POST", "/api/lesson", pace="instant")["id"]
    state = play(table, me, until=lambda state: state["plays"] and len(state["legal"]) > 2)
    page = open_table(visit, me, table, size="small", language="es")
    expect(page.locator("#hint-button")).to_have_text("¿Por qué?")
    page.keyboard.press("i")
    others = page.locator(".coach-others button")
    expect(others).to_have_count(len(state["legal"]) - 1)
    for other in (others.first, others.last):
        other.press("Enter")
        expect(other).to_have_attribute("aria-pressed", "true")
        expect(card(page, other.get_attribute("value"))).to_have_class(re.compile("mentioned"))
    assert_fits(page, TIGHTEST)
    assert_accessible(page)
    play(table, me, until=lambda now: now["trick"] > state["trick"])
    expect(page.locator("#coach-sheet")).to_have_count(0)


@pytest.mark.settings(compile_at_start=True)
def test_the_score_sheet_offers_the_deal_s_costliest_decision(visit, server, new_player):
    me = new_player()
    server.deal(lesson_deal().dealt)
    table = me.open(bots=3)
    page = open_table(visit, me, table, size="phone")
    expect(page.locator("#hint-button")).to_be_visible()
    play(table, me, until=lambda state: state["deal"] == 2)
    told = me.call("GET", f"/api/tables/{table}/coaching/1")["costliest"]
    offer = page.locator(".coaching button")
    # A node that the other tests keep busy waits to be asked.
    if offer.inner_text() == "Ask the coach":
        offer.tap()
    expect(page.locator(".coaching")).to_contain_text("pts on average")
    assert_fits(page, TIGHTEST)
    offer.tap()
    expect(page.locator("#coach-sheet-title")).to_contain_text(told["theme"])
    expect(page.locator("#coach-sheet .explanation .card-tag").first).to_be_visible()
    assert_fits(page, TIGHTEST)
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator("#deal-sheet")).to_be_visible()


def test_the_counter_shows_what_is_played_and_who_is_out_of_a_suit(visit, server, new_player):
    me = new_player()
    server.deal(ONE_SUIT_EACH)
    table = me.open(bots=3, rules=NO_PASSING)
    state = play(table, me, until=lambda state: state["trick"] == 3 and state["legal"])
    page = open_table(visit, me, table, size="small")
    expect(page.locator("#counter-button")).to_be_hidden()
    change_setting(page, "Card counter")
    page.locator("#counter-button").tap()
    expect(page.locator(".ranks .gone")).to_have_count(len(state["plays"]))
    expect(page.locator(".ranks .held")).to_have_count(len(state["hand"]))
    expect(page.locator(".counter")).to_contain_text(re.compile("this suit: (Bolt|Pixel|Sparky)"))
    assert_fits(page, TIGHTEST)
    assert_accessible(page)
