import re

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_no_sideways_scroll, flick
from support.clients import Player, play
from support.controlled import ControlledServer
from support.reviews import whole_review
from support.screens import assert_fits
from support.table_page import cards_in, what_next


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for the whole file, as a review is slow to work out."""
    with ControlledServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="module")
def game(server):
    """A reviewed game of two deals or more: its table, record and seat 0's review."""
    player = Player(server.url, "<i>María</i> Ángeles")
    table = player.open(bots=3, level="easy", rules={"target": 27})
    play(table, player)
    record = player.call("GET", f"/api/tables/{table}/record")
    yield table, record, whole_review(player.http, table, 0)
    player.http.close()


def expect_place(page, deal, step, seat=0):
    expect(page).to_have_url(re.compile(rf"\?seat={seat}&deal={deal}&step={step}$"))


def worst_move(review):
    moves = [{"deal": d["deal"], **each} for d in review["deals"] for each in d["decisions"]]
    return max(moves, key=lambda move: move["given_away"])


def swipe(page, across):
    flick(page, page.locator("#board"), across=across)


def test_a_review_fits_every_screen_and_size_of_text(visit, game):
    page = visit(f"/tables/{game[0]}/review", size="phone", language="es")
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#choices tr").first).to_be_visible()
    assert_fits(page, may_scroll=True)


def test_a_review_opens_on_the_worst_move_and_says_why_and_what_was_luck(visit, game):
    table, record, review = game
    worst = worst_move(review)
    page = visit(f"/tables/{table}/review", size="phone")
    expect(page.locator("#moment")).to_contain_text(f"Deal {worst['deal']}")
    expect(page.locator(".explanation")).to_contain_text(
        re.split(r"\w+[♣♦♥♠]", worst["explanation"])[-2]
    )
    expect(page.locator("#choices .best")).to_have_count(1)
    expect(page.locator("#choices caption")).to_contain_text("in this deal alone")
    assert set(cards_in(page, "#board")) >= set(worst["why"]["cards"])
    expect(page.locator("#board .mentioned")).to_have_count(len(worst["why"]["cards"]))
    expect(page.locator("#luck dt")).to_have_count(2)
    expect(page.locator(".chances .seat-line")).to_have_count(4)
    page.locator(".chances .pick").last.tap()
    winner = record["totals"].index(min(record["totals"]))
    expect(page.locator(".chances-key li").nth(winner)).to_contain_text(re.compile("→ (100|50)%"))


def test_a_review_on_a_phone_by_buttons_and_swipes(visit, game):
    table, record, review = game
    deal, passing = record["deals"][0], review["deals"][0]["decisions"][0]
    page = visit(f"/tables/{table}/review?deal=1", size="phone", language="es")

    expect(page.locator("#choices tr")).to_have_count(len(passing["choices"]))
    shown = [
        float(text.replace(",", ".")) for text in page.locator("#choices .points").all_inner_texts()
    ]
    assert shown == pytest.approx([choice["expected"] for choice in passing["choices"]], abs=0.06)
    expect(page.locator("#story")).to_contain_text("<i>María</i> Ángeles pasa")
    for hand, place in zip(deal["hands"], ("south", "west", "north", "east"), strict=True):
        assert sorted(cards_in(page, f"[data-place={place}] .hand")) == sorted(hand)
    expect(page.locator(".chart .mark")).to_have_count(14)
    expect(page.locator("#progress")).to_be_hidden()
    assert_accessible(page)

    swipe(page, -120)
    swipe(page, -120)
    swipe(page, 120)
    page.get_by_label("Carta siguiente").tap()  # At once: Chromium can take it for a fling's end.
    expect_place(page, 1, 2)
    assert sorted(cards_in(page, ".trick")) == sorted(deal["plays"][:2])
    assert len(cards_in(page, ".hand")) == 50

    worst = worst_move(review)
    page.locator(".costliest button").first.tap()
    expect(page.locator("#moment")).to_contain_text(f"Mano {worst['deal']}")
    expect(page.locator(".verdict")).to_have_attribute("data-verdict", "mistake")
    best = [card.get_attribute("data-card") for card in page.locator(".hand .best").all()]
    assert sorted(best) == sorted(worst["advice"])
    page.set_viewport_size({"width": 320, "height": 568})
    assert_no_sideways_scroll(page)

    page.locator("#retry").tap()
    assert what_next(page) == ("playing" if worst["trick"] else "passing")
    assert {*worst["cards"], *worst["advice"]} <= set(cards_in(page, "#hand"))


def test_a_review_by_keyboard_and_its_links(visit, game):
    table, record, _ = game
    permissions = ["clipboard-read", "clipboard-write"]
    page = visit(f"/tables/{table}/review?deal=1&step=52", permissions=permissions)
    expect(page.locator("#moment")).to_have_text("Deal 1 · Trick 13")
    expect(page.locator(".chart")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#moment")).to_have_text("Deal 2 · The pass")
    for key in ["Shift+ArrowRight"] * 3 + ["Shift+ArrowLeft"]:
        page.keyboard.press(key)
    expect(page.locator("#moment")).to_have_text("Deal 2 · Trick 2")
    expect(page.locator(".latest[data-place=south]")).to_be_visible()
    expect(page.locator(".verdict")).to_be_visible()
    assert_accessible(page)

    def link_from(button):
        page.locator(button).press("Enter")
        expect(page.locator(".toast")).to_have_text("Link copied.")
        page.locator(".toast").evaluate("toast => toast.remove()")
        return page.evaluate("navigator.clipboard.readText()")

    on_table, shared, challenge = (
        cards_in(page, ".trick"),
        link_from("#share-review"),
        link_from("#share-deal"),
    )
    friend = visit(shared, size="phone")
    expect(friend.locator("#moment")).to_have_text("Deal 2 · Trick 2")
    assert cards_in(friend, ".trick") == on_table

    for language in ("es", "en"):
        friend.goto(f"{challenge}&lang={language}")
        assert_accessible(friend)
    assert not cards_in(friend, "main")
    friend.get_by_role("button", name="Play this deal").tap()
    assert what_next(friend) == "passing"
    assert sorted(cards_in(friend, "#hand")) == sorted(record["deals"][1]["hands"][0])


def test_another_seat_waits_for_a_busy_coach_and_can_be_stepped_through_meanwhile(
    visit, clock, game
):
    table, record, review = game
    visit.allow("503")
    page = visit(size="small")
    busy = {"type": "error", "code": "coach_busy", "message": "The coach is busy."}
    partway = {**review, "done": 1, "deals": review["deals"][:1], "costliest": None}
    page.route("**/review/2?after=0", lambda route: route.fulfill(json=partway))
    page.route("**/review/2?after=1", lambda route: route.fulfill(status=503, json=busy))
    page.goto(f"/tables/{table}/review?seat=9&deal=2&step=x")
    expect(page.locator(".verdict")).to_be_visible()

    page.get_by_label("Player to review").select_option("2")
    expect_place(page, 2, 0, seat=2)
    assert sorted(cards_in(page, "[data-place=south] .hand")) == sorted(
        record["deals"][1]["hands"][2]
    )
    expect(page.locator("#trouble")).to_have_text("The coach is busy.")
    expect(page.locator("#progress")).to_have_attribute("value", "1")
    expect(page.locator(".verdict")).to_have_count(0)
    expect(page.locator("#story")).to_contain_text("has not judged")

    rest = {**review, "deals": review["deals"][1:]}
    page.route("**/review/2?after=1", lambda route: route.fulfill(json=rest))
    clock.advance(5)
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator("#trouble")).to_be_empty()


def test_a_review_that_is_refused_can_be_asked_for_again(visit, game):
    visit.allow("403")
    page = visit()
    refusal = {"type": "error", "code": "turned_off", "message": "Not here."}
    page.route("**/review/0?*", lambda route: route.fulfill(status=403, json=refusal), times=1)
    page.goto(f"/tables/{game[0]}/review")
    expect(page.locator("#trouble")).to_have_text("Not here.")
    page.get_by_role("button", name="Ask the coach again").click()
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator("#ask-again")).to_be_hidden()
