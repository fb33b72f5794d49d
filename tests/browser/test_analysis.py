import random
import re
from urllib.parse import unquote_plus

import pytest
from playwright.sync_api import expect

from hearts import Game
from hearts.engine.record import Player, Record
from support.browser import assert_accessible, assert_no_sideways_scroll
from support.controlled import ControlledServer
from support.deals import play_out
from support.screens import Screen, show_on
from support.table_page import cards_in

DEALT = "2C,5C,KC,4D,QD,2H,6H,9H,KH,4S,5S,KS,AS"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for the whole file, so that the analysis process starts once."""
    with ControlledServer(tmp_path_factory.mktemp("server")) as running:
        yield running


def settled(page):
    page.wait_for_selector("#analysis:not([data-busy])")
    return unquote_plus(page.url).partition("position=")[2]


def advice(page):
    settled(page)
    expect(page.locator("#thinking")).to_be_hidden()
    return page.locator("#advice")


def enter(page, cards):
    """With the arrows and Enter alone, among the cards that have the focus."""
    for card in cards.split(","):
        settled(page)
        here, there = page.evaluate(
            """card => {
              const here = document.activeElement;
              const all = [...here.closest("[role=toolbar]").querySelectorAll("button")];
              return [all.indexOf(here), all.findIndex((each) => each.dataset.card === card)];
            }""",
            card,
        )
        for _ in range(abs(there - here)):
            page.keyboard.press("ArrowRight" if there > here else "ArrowLeft")
        page.keyboard.press("Enter")


def tab_to(page, selector):
    for _ in range(12):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"Tab does not reach {selector}")


def test_a_position_entered_by_hand_on_a_phone_by_keyboard(visit):
    visit.allow("422")
    page = visit("/analysis", size="phone", language="es")
    expect(page.locator("#dealt")).to_be_visible()
    tab_to(page, "#dealt button")
    enter(page, "2C,5C,KC,4D,QD,4S,5S,KS,AS,2H,6H")
    page.reload()
    expect(page.locator("#dealt-count")).to_have_text("11 de 13")
    tab_to(page, "#dealt button")
    enter(page, "9H,KH")
    expect(page.locator("#dealt-count")).to_have_text("13 de 13")
    assert_accessible(page)
    tab_to(page, "#begin")
    page.keyboard.press("Enter")
    enter(page, "KC,QD,KH")
    tab_to(page, "#pass")
    page.keyboard.press("Enter")
    enter(page, "6C,7C,8C,2C,AC,3C,KC")
    expect(page.locator("#problem")).to_contain_text("el K♣ en la baza 1: le pasaste esa carta")
    assert_accessible(page)
    enter(page, "4C,2S,QS,3S")
    played = "0:2C,1:AC,2:3C,3:4C,1:2S,2:QS,3:3S"
    assert settled(page) == f"PLAY 0 left {DEALT} KC,QD,KH 6C,7C,8C {played} totals=0,0,0,0"
    expect(advice(page)).to_contain_text("♠")
    expect(page.locator("#moves li")).to_have_count(4)
    assert cards_in(page, "#board .hand:has(button)")[-3:] == ["2H", "6H", "9H"]
    expect(page.locator("#board .best")).to_have_attribute("data-card", re.compile("[45]S"))
    page.locator("#moves [data-cards=AS] summary").press("Enter")
    expect(page.locator("#moves [data-cards=AS] p").first).to_contain_text("A♠")
    assert_accessible(page)

    page.get_by_role("button", name="Jugar esta carta").press("Enter")
    expect(page.locator("#prompt")).to_have_text("Baza 3: sales tú.")
    expect(page.locator("#board .south .taken")).to_have_text("13 puntos")
    page.locator("#previous-card").press("ArrowLeft")
    assert settled(page).endswith("3:3S totals=0,0,0,0")
    page.reload()
    page.locator("#board [data-card='4S']").tap()
    page.locator("#play-on").tap()
    expect(page.locator("#prompt")).to_have_text("Baza 3: te toca.")
    page.go_back()
    page.locator("#next-card").tap()
    assert "3:3S,0:AS " in settled(page), "Back restores the line that another card replaced"

    page.get_by_text("Totales previos").tap()
    page.get_by_label("A tu derecha", exact=True).and_(page.locator("input")).fill("95")
    page.get_by_text("Reglas de la casa").tap()
    page.get_by_label("Ómnibus").check()
    assert settled(page).endswith("totals=0,0,0,95 rules=jack_of_diamonds:true")
    for screen in (Screen(320, 568), Screen(390, 844, "font")):
        show_on(page, screen)
        assert_no_sideways_scroll(page)


def test_a_link_a_pasted_line_and_a_record_file(visit, tmp_path):
    visit.allow("422")
    line = f"PLAY 2 none {DEALT} - - 2:2C,3:AC,0:2D,1:4C,3:6C,0:7C"
    page = visit(f"/analysis?position={line}")
    expect(page.locator("#problem")).to_contain_text("The player across cannot have the 7♣")
    expect(page.locator("#prompt")).to_have_text("Trick 2: what does the player across play?")
    expect(page.locator("#line")).to_have_value(line)
    page.locator("#line").fill(line.replace("0:7C", "0:q♠, 1:7c"))
    page.locator("#line").press("Enter")
    expect(advice(page).get_by_role("img")).to_have_accessible_name("5 of clubs")

    game, rng = Game(seed=5), random.Random(5)
    deals = [play_out(game.next_deal(), rng) for _ in range(2)]
    players = (Player(None, "easy"), Player("<i>Ana</i>"), Player(None, "easy"), Player("Bea"))
    (file := tmp_path / "game.json").write_text("{}")
    page.set_input_files("#file", file)
    expect(page.locator("#problem")).to_contain_text("not a game record")
    file.write_text(Record(game, players).to_json())
    page.set_input_files("#file", file)
    expect(page.locator("#board .south .name")).to_have_text("<i>Ana</i>")
    page.select_option("#record-deal", index=1)
    page.select_option("#record-seat", label="Bea")
    assert settled(page).startswith(f"PASS 3 right {','.join(deals[1].dealt[3])}")
    page.locator("#next-move").click()
    page.locator("#next-move").click()
    settled(page)
    first = next(card for seat, card in deals[1].plays if seat == 3)
    assert {*cards_in(page, "#board .hand"), first} == {c for s, c in deals[1].plays if s == 3}
    advice(page)
    assert_accessible(page)
    page.locator("#tricks button[data-step='51']").click()
    page.locator("#next-card").click()
    expect(page.locator("#prompt")).to_have_text("The deal is over.")


def test_changing_a_card_keeps_what_still_fits(visit):
    visit.allow("422")
    plays = "0:2C,1:AC,2:3C,3:4C,1:2S,2:QS,3:3S,0:AS"
    page = visit(f"/analysis?position=PLAY 0 none {DEALT} - - {plays}", size="phone")

    def shown(mark=""):
        settled(page)
        cells = page.locator(f"#tricks button{mark}").all()
        return sorted(int(cell.get_attribute("data-step")) for cell in cells)

    def change(step, card):
        page.locator(f"#tricks [data-step='{step}']").tap()
        settled(page)
        page.locator(f"#deck [data-card='{card}']").tap()
        return len(shown())

    assert (shown(".led"), shown(".took")) == ([0, 4], [1, 7])
    expect(page.locator("#tricks-key")).to_have_text("led took the trick")
    assert change(2, "6C") == 8
    assert change(4, "3S") == 8, "a card that was played later changes places"
    assert shown(".took") == [1, 7]
    assert change(1, "7D") == 4, "another player takes the trick, so the next lead does not fit"
    assert shown(".took") == [2]
    page.go_back()
    page.locator("#tricks [data-step='7']").tap()
    assert " 0:2C,1:AC,2:6C,3:4C,1:3S,2:QS,3:2S " in settled(page)


def test_who_leads_is_asked_and_a_hand_in_play_is_not_valued(visit):
    visit.allow("403")
    page = visit(f"/analysis?position=PLAY 0 none {DEALT.replace('2C', '3C')} - - -", size="phone")
    page.locator("#leaders").get_by_role("button", name="On your right").tap()
    assert " 3:2C " in settled(page)
    expect(advice(page)).to_contain_text("Best move")

    page.request.post("/api/guests", data={})
    table = page.request.post("/api/daily", data={}).json()["id"]
    hand = page.request.get(f"/api/tables/{table}").json()["hand"]
    page.goto(f"/analysis?position=PASS 0 left {','.join(hand)}")
    expect(advice(page)).to_contain_text("at a table without hints")
    expect(page.locator("#moves li")).to_have_count(0)
