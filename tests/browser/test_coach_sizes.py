"""The review, the analysis board and puzzles, for three, for five and for partners."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_no_sideways_scroll
from support.clients import Player, play
from support.controlled import ControlledServer
from support.deals import SHAPES
from support.reviews import whole_review
from support.screens import Screen, show_on


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ControlledServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.mark.parametrize(
    ("shape", "seats", "sides", "cards"),
    [("three", 3, 3, 51), ("five", 5, 5, 50), ("partners", 4, 2, 52)],
)
def test_a_game_is_reviewed_analysed_and_replayed(server, visit, shape, seats, sides, cards):
    player = Player(server.url, "Ana")
    rules = {"target": 27, "passing": "no_hold", "shoot_the_sun": True, **SHAPES[shape]}
    table = player.open(bots=seats - 1, level="easy", rules=rules)
    play(table, player)
    review = whole_review(player.http, table, seats - 1)
    assert [each["trick"] for each in review["deals"][0]["decisions"]] == list(
        range(cards // seats + 1)
    )
    refused = player.http.get(f"/api/tables/{table}/review/{seats}")
    assert (refused.status_code, refused.json()["field"]) == (422, "seat")
    body = {"deal": 1, "seat": seats - 1, "trick": 3}
    again = player.call("POST", f"/api/tables/{table}/replays", **body)["id"]
    assert len(player.call("GET", f"/api/tables/{again}")["hand"]) == cards // seats - 2
    player.http.close()

    page = visit(f"/tables/{table}/review?seat={seats - 1}&deal=1&step={cards}", size="phone")
    expect(page.locator("#moment")).to_have_text(f"Deal 1 · Trick {cards // seats}")
    expect(page.locator("#story")).to_contain_text(re.compile("The deal ends|shot the"))
    expect(page.locator("#board .name")).to_have_count(seats)
    expect(page.locator(".chances .seat-line")).to_have_count(sides if review["total"] > 1 else 0)
    page.goto(f"/tables/{table}/review?seat={seats - 1}&deal=1&step=0")
    page.locator("#analyse").tap()
    expect(page.locator("#advice")).to_contain_text("Best move", timeout=60_000)
    expect(page.locator("#board .partner")).to_have_count(int(seats > sides))
    expect(page.locator("#totals input")).to_have_count(sides)


def test_a_position_for_five_is_set_up_by_tapping(visit):
    page = visit("/analysis", size="phone", language="es")
    page.locator("#dealt [data-card='2C']").tap()
    page.locator("#players").get_by_label("5").check()
    expect(page.locator("#dealt-count")).to_have_text("0 de 10")
    for card in ["2D", "4C", "KC", "4D", "QD", "2H", "6H", "KH", "4S", "5S", "AS"]:
        page.locator(f"#dealt [data-card='{card}']").tap()
    page.locator("#directions").get_by_label("2.º der.").check()
    page.reload()
    expect(page.locator("#dealt-count")).to_have_text("10 de 10")
    expect(page.locator("#directions label:visible")).to_have_count(5)
    assert_accessible(page)
    page.locator("#begin").tap()
    for card in ("KC", "KH", "AS"):
        page.locator(f"#board [data-card='{card}']").tap()
    page.locator("#pass").tap()
    expect(page.locator("#prompt")).to_contain_text("tu segundo rival por la izquierda")
    page.locator("#play-on").tap()
    expect(page.locator("#prompt")).to_contain_text("Baza 1")
    expect(page.locator("#line")).to_have_value(
        re.compile("^PLAY 0 second_right .* totals=0,0,0,0,0 rules=players:5$")
    )
    show_on(page, Screen(320, 568))
    assert_no_sideways_scroll(page)

    page.get_by_text("Reglas de la casa").tap()
    page.locator("#conditions").get_by_label("3", exact=True).check()
    expect(page.locator("#dealt-count")).to_have_text("10 de 17")
