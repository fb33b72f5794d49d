"""The table at every size, in both languages, with the longest names."""

import pytest
from playwright.sync_api import expect

from support.clients import play
from support.table_page import (
    NO_PASSING,
    ONE_DEAL,
    ONE_SUIT_EACH,
    Wire,
    assert_fits_every_screen,
    assert_well_laid_out,
    card,
    cards_in,
    go_to,
    open_table,
    resize,
    tap,
)

NAMES = ["María de los Ángeles", "W" * 20, "山田太郎左衛門三郎山田太郎左衛門三郎山田"]


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_phase_fits_every_screen(visit, new_player, language):
    me, *others = players = [new_player(name) for name in NAMES]
    table = me.open(bots=1, hints=True, rules={"target": 27, "jack_of_diamonds": True})
    for other in others:
        other.sit(table)
    page = open_table(visit, me, table, size="small", language=language)
    for code in cards_in(page, "#hand")[6:9]:
        tap(page, card(page, code))
    assert_fits_every_screen(page)

    def catch_up(until):
        page.goto("about:blank")
        state = play(table, *players, until=until)
        go_to(page, table)
        return state

    state = catch_up(lambda state: state["trick"] > 2 and state["barred"] and state["plays"])
    assert_fits_every_screen(page)
    tap(page, page.locator("#hand .darkened").first)
    expect(page.locator("#prompt")).to_have_attribute("data-tone", "notice")
    assert_well_laid_out(page)
    for button in ("last-trick", "passed", "chat", "menu"):
        page.locator(f"#{button}-button").tap()
        assert_fits_every_screen(page)
        page.keyboard.press("Escape")

    play(table, *players, until=lambda later: later["deal"] > state["deal"] or later["result"])
    expect(page.locator("#deal-sheet, #result-sheet")).to_be_visible()
    assert_fits_every_screen(page)
    catch_up(lambda state: state["result"])
    expect(page.locator("#result-sheet")).to_be_visible()
    assert_fits_every_screen(page)


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_widest_name_and_totals_fit_wherever_luck_puts_them(visit, new_player, language):
    me, rival = new_player(NAMES[0]), new_player(NAMES[1])
    table = me.open(bots=2, rules={"target": 1})
    seat = rival.sit(table)
    page = open_table(visit, me, None, size="small", language=language)
    wire = Wire(page)
    extremes = {"totals": [525, -104, 104, -10]}

    def show(**changes):
        wire.on_state = lambda state: state | extremes | changes
        go_to(page, table)

    state = play(table, me, rival, until=lambda state: state["phase"] == "playing")
    received = ["TC", "TD", "TH"]
    first_trick = {"plays": [], "takers": [], "legal": [], "turn": seat, "received": received}
    show(**first_trick, seq=1, direction={1: "right", 2: "across", 3: "left"}[seat])
    expect(page.locator("#prompt")).to_contain_text(NAMES[1])
    assert_fits_every_screen(page)

    scored = {"type": "scored", "moon": seat}
    moon = {"scores": [[26, 0, 26, 26]], "moons": [seat], "events": [scored]}
    wire.tell_page(**state | extremes | moon | {"type": "state", "seq": 2})
    expect(page.locator(".moon-line")).to_contain_text(NAMES[1])
    assert_fits_every_screen(page)

    page.goto("about:blank")
    result = play(table, me, rival)["result"]
    show(result=result | {"places": [(place - seat) % 4 + 1 for place in range(4)]})
    expect(page.locator("#result-sheet h2")).to_contain_text(NAMES[1])
    assert_fits_every_screen(page)


def test_text_at_twice_the_size_loses_nothing(visit, new_player):
    me = new_player(NAMES[0])
    table = me.open(bots=3)
    play(table, me, until=lambda state: state["trick"] == 3 and state["legal"])
    page = open_table(visit, me, None, size="phone", language="es")
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    go_to(page, table)
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    for size in ("phone", "desktop"):
        resize(page, size)
        assert_well_laid_out(page)


def test_a_rival_with_hearts_the_queen_and_the_jack_fits_the_smallest_phone(
    visit, server, new_player
):
    me = new_player()
    server.deal(ONE_SUIT_EACH[::-1])
    play(table := me.open(bots=3, rules=NO_PASSING | ONE_DEAL | {"jack_of_diamonds": True}), me)
    page = open_table(visit, me, table, size="small", language="es")
    tags = page.locator(".taken:has(> :nth-child(3)) > *")
    expect(tags).to_have_count(3)
    expect(tags.first).to_contain_text("×13")
    first, _, last = (tag.bounding_box() for tag in tags.all())
    assert last["y"] < first["y"] + first["height"], "they take two lines"
    assert_well_laid_out(page)
