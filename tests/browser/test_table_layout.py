"""The table at every size of screen and of text, in both languages, with the longest names."""

import pytest
from playwright.sync_api import expect

from support.browser import SIZES, assert_accessible, flick
from support.clients import play
from support.screens import EVERY_SCREEN, LARGE_PHONES, TIGHTEST, Screen, assert_fits, show_on
from support.table_page import (
    EVEN_HANDS,
    NO_PASSING,
    ONE_DEAL,
    ONE_SUIT_EACH,
    PLAYABLE,
    Wire,
    assert_fits_every_screen,
    assert_well_laid_out,
    card,
    cards_in,
    go_to,
    open_table,
    settle,
    tap,
    what_next,
)

NAMES = ["María de los Ángeles", "W" * 20, "山田太郎左衛門三郎山田太郎左衛門三郎山田"]
SPANISH_NAMES = ["Maximiliano Castaños", "María Fernanda Ruiz"]
IN_SIGHT = """() => [...document.querySelectorAll("#centre, #prompt, #hand")].every((part) => {
  const { top, bottom } = part.getBoundingClientRect();
  return top >= -1 && bottom <= innerHeight + 1;
})"""


def assert_sheet_fits(page, button=None):
    """Opens a sheet, unless one is open, and closes it again."""
    if button:
        button.click()
    expect(page.locator("dialog")).to_be_visible()
    assert_fits(page, TIGHTEST)
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize(("language", "screens"), [("es", EVERY_SCREEN), ("en", TIGHTEST)])
def test_every_phase_and_sheet_fits_a_players_screen(visit, new_player, language, screens):
    me, *others = players = [new_player(name) for name in NAMES]
    table = me.open(bots=1, hints=True, rules={"target": 27, "jack_of_diamonds": True})
    for other in others:
        other.sit(table)
    page = open_table(visit, me, table, size="small", language=language)
    for code in cards_in(page, "#hand")[6:9]:
        tap(page, card(page, code))
    expect(page.locator("#pass-slots .card")).to_have_count(3)
    assert_fits(page, screens)
    assert_accessible(page)

    def catch_up(until):
        page.goto("about:blank")
        state = play(table, *players, until=until)
        go_to(page, table)
        return state

    state = catch_up(lambda state: state["trick"] > 2 and state["barred"] and state["plays"])
    assert_fits(page, screens)
    assert_accessible(page)
    tap(page, page.locator("#hand .darkened").first)
    expect(page.locator("#prompt")).to_have_attribute("data-tone", "notice")
    assert_fits(page, TIGHTEST)
    for name in ("last-trick", "passed", "chat", "menu"):
        assert_sheet_fits(page, page.locator(f"#{name}-button"))

    play(table, *players, until=lambda later: later["deal"] > state["deal"] or later["result"])
    assert_sheet_fits(page)
    catch_up(lambda state: state["result"])
    assert_sheet_fits(page)
    assert_fits(page, screens)


@pytest.mark.parametrize("rules", [{"players": 3}, {"players": 5}, {"partners": True}], ids=str)
def test_three_five_and_partners_fit_as_four_do(visit, new_player, rules):
    seats = rules.get("players", 4)
    me, *others = players = [new_player(name) for name in (*SPANISH_NAMES, *NAMES)[: seats - 1]]
    table = me.open(bots=1, level="random", rules=ONE_DEAL | {"jack_of_diamonds": True} | rules)
    for other in others:
        other.sit(table)
    page = open_table(visit, me, table, size="small", language="es")
    expect(page.locator(".plate")).to_have_count(seats)
    expect(page.locator(".partner")).to_have_count(int("partners" in rules))
    assert_fits(page, [Screen(*SIZES["desktop"]), Screen(*SIZES["tablet"]), *TIGHTEST])

    page.goto("about:blank")
    play(table, *players, until=lambda state: state["trick"] == 2 and state["legal"])
    go_to(page, table)
    assert_fits(page, TIGHTEST[-3:])
    page.locator("#last-trick-button").click()
    expect(page.locator(".spread .card")).to_have_count(seats)
    assert_well_laid_out(page)

    page.goto("about:blank")
    play(table, *players)
    go_to(page, table)
    sides = 2 if "partners" in rules else seats
    expect(page.locator(".places li")).to_have_count(sides)
    assert_fits(page, TIGHTEST[-3:])
    page.keyboard.press("Escape")
    page.locator("#scores-button").click()
    expect(page.locator("tfoot td")).to_have_count(sides)
    assert_fits(page, TIGHTEST[-3:])
    assert_accessible(page)


@pytest.mark.parametrize("rules", [{}, {"players": 3}, {"players": 5}, {"partners": True}], ids=str)
def test_a_table_that_waits_for_absent_friends_fits_every_screen(visit, server, new_player, rules):
    names = (*SPANISH_NAMES, NAMES[0], "Guadalupe", "Bartholomew Anderson")
    me, *others = players = [new_player(name) for name in names[: rules.get("players", 4)]]
    table = me.open(rules=NO_PASSING | rules)
    for other in others:
        other.sit(table)
    play(table, *players, until=lambda state: len(state["plays"]) > 1 and state["turn"] != 0)
    page = open_table(visit, me, table, size="small", language="es")
    server.clock.advance(65)
    expect(page.locator(".absence:visible")).to_have_count(len(others))
    expect(page.locator("#action")).to_contain_text("bot")
    assert_fits(page, TIGHTEST[-3:] if rules else EVERY_SCREEN)


def test_every_phase_and_sheet_fits_a_spectators_screen(visit, new_player):
    players = [new_player(name) for name in SPANISH_NAMES]
    table = players[0].open(bots=2, rules=ONE_DEAL)
    players[1].sit(table)
    page = open_table(visit, new_player(), table, size="small", language="es")
    expect(page.locator("#action")).to_be_visible()
    assert_fits(page)
    assert_sheet_fits(page, page.locator("#action"))

    page.goto("about:blank")
    play(table, *players, until=lambda state: state["trick"] > 9 and len(state["plays"]) % 4 > 1)
    go_to(page, table)
    assert_fits(page)
    for name in ("last-trick", "scores"):
        assert_sheet_fits(page, page.locator(f"#{name}-button"))

    page.goto("about:blank")
    play(table, *players)
    go_to(page, table)
    assert_sheet_fits(page)
    expect(page.locator("#action")).to_have_text("Resultados")
    assert_fits(page)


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


@pytest.mark.parametrize("screen", LARGE_PHONES[1::2], ids=str)
def test_with_large_text_the_hand_stays_in_sight_and_scrolling_plays_nothing(
    visit, server, new_player, screen
):
    me = new_player(NAMES[0])
    server.deal(EVEN_HANDS)
    table = me.open(bots=3, level="easy", rules=ONE_DEAL)
    page = open_table(visit, me, table, size="phone", language="es")
    show_on(page, screen)
    for code in cards_in(page, "#hand")[-3:]:
        card(page, code).press("Space")
    assert page.locator("#pass-slots > *").first.bounding_box()["width"] * screen.zoom >= 60
    assert page.evaluate(IN_SIGHT)
    page.locator("#action").tap()
    assert what_next(page) == "playing"
    settle(page)
    assert page.evaluate(IN_SIGHT)

    # The longest words that the prompt has: why a card cannot be played.
    page.locator("#hand .darkened").first.press("Enter")
    expect(page.locator("#prompt")).to_have_attribute("data-tone", "notice")
    settle(page)
    assert page.evaluate(IN_SIGHT)

    hand, top = cards_in(page, "#hand"), page.evaluate("scrollY")
    flick(page, page.locator(PLAYABLE).first, down=-150, start=(8, 12))
    page.wait_for_function("top => scrollY > top", arg=top)
    assert cards_in(page, "#hand") == hand
    expect(page.locator("#hand :is(.selected, .queued, .dragged)")).to_have_count(0)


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
