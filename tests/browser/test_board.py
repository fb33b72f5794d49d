"""The board alone, on a page with no table and no review."""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hearts
from hearts.engine.cards import DECK
from support.browser import assert_accessible, assert_no_sideways_scroll
from support.table_page import cards_in, resize, tap

MOUNT = """async (names) => {
  const styles = document.querySelector("link[href$='/css/cards.css']").href;
  const { loadStyles } = await import(new URL("../js/lib/dom.js", styles));
  const { createBoard } = await import(new URL("../js/board/board.js", styles));
  await loadStyles(new URL("board-open.css", styles));
  const main = document.querySelector("main");
  main.replaceChildren(main.querySelector("h1"));
  Object.assign(window, { boards: {}, taps: [] });
  for (const id of names) {
    const element = Object.assign(document.createElement("div"), { id });
    boards[id] = createBoard(main.appendChild(element), {
      marks: { best: "the best", darkened: "", selected: "" },
      onTap: (card, { touch }) => taps.push([id, card, touch]),
      tempo: () => 0.01,
    });
  }
}"""
OVERLAPS = """() => {
  const boxes = [...document.querySelectorAll(".place, .trick .card")].map(
    (part) => part.getBoundingClientRect());
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.filter((a, index) => boxes.slice(index + 1).some((b) => meet(a, b))).length;
}"""


def mount(visit, *names, **options):
    page = visit("/", **options)
    page.evaluate(MOUNT, names)
    return page


def draw(page, name, *hands, tappable=(), **value):
    seats = [
        {"name": f"<b>{seat}</b>", "hand": hand, "tappable": seat in tappable, "taken": seat}
        for seat, hand in enumerate(hands)
    ]
    page.evaluate("([name, value]) => boards[name].set(value)", [name, {"seats": seats, **value}])


def test_importing_the_board_needs_no_page():
    module = Path(hearts.__file__).parent / "web/static/js/board/board.js"
    script = f"console.log(Object.keys(await import({module.as_uri()!r})).join())"
    names = subprocess.check_output(["node", "--input-type=module", "-e", script], text=True)
    assert names.strip() == "createBoard"


def test_two_boards_keep_their_own_cards_marks_and_taps(visit):
    page = mount(visit, "one", "two", size="phone")
    hands = ["2C", "QS", "AH"], 3, ["4D", "5D"], 0
    draw(page, "one", *hands, tappable=[0], marks={"best": ["QS"]})
    draw(page, "two", *hands, tappable=[2], bottom=2, trick=[{"seat": 3, "card": "9D"}], winning=3)

    assert cards_in(page, "#one [data-place=south]") == hands[0]
    assert cards_in(page, "#two [data-place=north]") == hands[0]
    expect(page.locator("#one [data-place=west] .backs i:visible")).to_have_count(3)
    expect(page.locator(".best")).to_have_accessible_name("queen of spades, the best")
    winner = page.locator("#two .trick [data-place=west]")
    expect(winner).to_have_accessible_name("<b>3</b>: 9 of diamonds, winning")
    assert_accessible(page)

    tap(page, page.locator("#one [data-card='4D']"))
    tap(page, page.locator("#one [data-card='AH']"))
    page.wait_for_function("() => taps.length > 0")
    page.locator("#two [data-card='5D']").press("Enter")
    assert page.evaluate("taps") == [["one", "AH", True], ["two", "5D", False]]


def test_the_keyboard_moves_along_any_tappable_hand_and_the_focus_survives(visit):
    page = mount(visit, "board")
    hand = ["2C", "3C", "4C", "5C"]
    draw(page, "board", 4, hand, 4, 4, tappable=[1], marks={"darkened": ["3C"]})
    focused = page.locator(":focus")
    page.locator("[data-card='2C']").focus()
    for key, card in [("End", "5C"), ("ArrowRight", "2C"), ("ArrowDown", "4C")]:
        page.keyboard.press(key)
        expect(focused).to_have_attribute("data-card", card)

    draw(page, "board", 4, hand[1:], 4, 4, tappable=[1], marks={"selected": ["4C"]})
    expect(focused).to_have_attribute("aria-pressed", "true")
    draw(page, "board", 4, ["3C", "5C"], 4, 4, tappable=[1], trick=[{"seat": 1, "card": "4C"}])
    expect(focused).to_have_attribute("data-card", "5C")


def test_a_swept_card_is_seen_again_back_in_its_hand(visit):
    page = mount(visit, "board", reduced_motion="no-preference")
    draw(page, "board", [], 0, 0, 0, trick=[{"seat": 0, "card": "QS"}], winning=0)
    page.evaluate("boards.board.sweep(0)")
    expect(page.locator(".trick .card")).to_have_css("opacity", "0")
    draw(page, "board", ["QS"], 1, 1, 1)
    expect(page.locator(".hand .card")).to_have_css("opacity", "1")
    expect(page.locator(".winning, .crown")).to_have_count(0)


@pytest.mark.parametrize("size", ["small", "desktop"])
def test_the_number_of_seats_comes_from_the_value(visit, size):
    page = mount(visit, "board")
    resize(page, size)
    for seats in (3, 5, 4):
        hands = [list(DECK)[seat::seats][: len(DECK) // seats] for seat in range(seats)]
        trick = [{"seat": seat, "card": hand.pop()} for seat, hand in enumerate(hands)]
        draw(page, "board", *hands, trick=trick, bottom=1)
        assert [cards_in(page, f".hand[aria-label*='{seat}']") for seat in range(seats)] == hands
        assert cards_in(page, "[data-place=south] .hand") == hands[1]
        assert cards_in(page, ".trick") == [play["card"] for play in trick]
        assert page.evaluate(OVERLAPS) == 0
        assert_no_sideways_scroll(page)
