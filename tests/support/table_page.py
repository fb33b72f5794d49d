"""Playing at the table page as a person would, and looking at what it shows."""

import json
from pathlib import Path

from playwright.sync_api import expect

from hearts.engine.cards import DECK
from hearts.web.rendering import PLAYER_COOKIE
from support.browser import SIZES, assert_accessible, wait_until
from support.deals import hands_with

NO_PASSING = {"passing": "none"}
ONE_DEAL = {"target": 1}
EVEN_HANDS = [DECK[seat::4] for seat in range(4)]
"""For `server.deal`: everyone has three or four of each suit, and seat 0 has the two of clubs."""
ONE_SUIT_EACH = hands_with()
"""Seat 0 has the clubs, and so takes every trick unless cards are passed."""
PLAYABLE = "#hand .card:not(.darkened)"
CARD_STRIP = (18, 26)
"""A point of a card that its neighbours leave showing."""

_LAYOUT_FAULTS = Path(__file__).with_name("table_layout.js").read_text(encoding="utf-8")
_MUTE = "if (location.host) localStorage.setItem('hearts.1.sound', 'false')"
_SETTLE = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
"""The board takes a frame to notice a new size, and another to fit it."""
_LAST_CARD = "selector => [...document.querySelectorAll(selector)].at(-1).dataset.card"
WHAT_NEXT = """() => {
  if (document.querySelector("#result-sheet")) return "over";
  if (document.querySelector("#deal-sheet")) return "scores";
  const table = document.querySelector("#table");
  if (!document.querySelector("#south.deciding") || table.matches(".offline")) return null;
  return table.dataset.phase;
}"""


def open_table(visit, player, table, *, sound=False, **options):
    """The table's page in a browser of `player`'s own. Sound is costly, so few tests have it."""
    page = visit(**options)
    if not sound:
        page.context.add_init_script(_MUTE)
    page.context.add_cookies([{"name": PLAYER_COOKIE, "value": player.token, "url": player.url}])
    if table:
        go_to(page, table)
    return page


def go_to(page, table):
    page.goto(f"/tables/{table}")
    expect(page.locator("#loading")).to_be_hidden()


def cards_in(page, selector):
    return page.eval_on_selector_all(
        f"{selector} [data-card]", "cards => cards.map(card => card.dataset.card)"
    )


def card(page, code):
    return page.locator(f'#hand [data-card="{code}"]')


def what_next(page, wait=True):
    """What the page wants of its player: `passing`, `playing`, `scores` or `over`."""
    return page.wait_for_function(WHAT_NEXT).json_value() if wait else page.evaluate(WHAT_NEXT)


def tap(page, locator, times=1):
    box = locator.evaluate("card => card.getBoundingClientRect().toJSON()")
    for _ in range(times):
        page.touchscreen.tap(box["x"] + CARD_STRIP[0], box["y"] + CARD_STRIP[1])


def act_by_touch(page, step):
    """Answers `what_next`, with the last cards that will do.

    A touch becomes a click a moment later, so this waits until the page has acted on it.
    """
    if step == "scores":
        page.locator("#deal-sheet .primary").tap()
        gone = "#deal-sheet"
    elif step == "passing":
        for code in cards_in(page, "#hand")[-3:]:
            tap(page, card(page, code))
        page.locator("#action").tap()
        gone = '#table[data-phase="passing"] #south.deciding'
    else:
        code = page.evaluate(_LAST_CARD, PLAYABLE)
        tap(page, card(page, code), times=2)
        gone = f'#table[data-phase="playing"] #hand [data-card="{code}"]'
    page.wait_for_function("selector => !document.querySelector(selector)", arg=gone)


def act_by_keyboard(page, step):
    keys = {
        "scores": ["Enter"],
        "passing": ["Home", "Space", "ArrowRight", "Space", "ArrowRight", "Space", "p"],
        "playing": ["ArrowDown", "Enter"],
    }
    for key in keys[step]:
        page.keyboard.press(key)


def play_until(page, goal, act=act_by_touch):
    while (step := what_next(page)) != goal:
        assert step != "over", f"the game ended before {goal}"
        act(page, step)


def final_figures(state):
    """What the list of places should say, in English."""
    return [f"{total} pt{'' if total == 1 else 's'}" for total in sorted(state["totals"])]


def change_setting(page, label):
    page.locator("#menu-button").click()
    page.locator("dialog").get_by_label(label, exact=True).click()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def resize(page, size):
    width, height = SIZES[size]
    page.set_viewport_size({"width": width, "height": height})
    settle(page)


def settle(page):
    page.evaluate(_SETTLE)


def assert_fits_every_screen(page):
    """Ends on the smallest, which it also checks with axe."""
    # The table behind a sheet is checked without it, and a sheet that fits these fits all.
    sizes = ("landscape", "small") if page.locator("dialog").count() else reversed(SIZES)
    for size in sizes:
        resize(page, size)
        assert_well_laid_out(page)
    assert_accessible(page)


def layout_faults(page, may_scroll=False, zoom=1):
    settle(page)
    return page.evaluate(_LAYOUT_FAULTS, {"mayScroll": may_scroll, "zoom": zoom})


def assert_well_laid_out(page):
    """Nothing scrolls, is clipped or is covered, and every card is big enough to touch."""
    faults = layout_faults(page)
    assert not faults, f"at {page.viewport_size}:\n" + "\n".join(faults)


class Wire:
    """Stands between a page and its table's socket, as a bad network would."""

    def __init__(self, page):
        self.moves = []
        """Every move that the page has sent."""
        self.on_move = lambda move: move
        """Gives the move to pass on, or None to lose it."""
        self.on_state = lambda state: state
        """Gives the state to show the page."""
        self._page = page
        self._held = None
        self._ends = None
        page.route_web_socket("**/socket?*", self._connect)
        # Polls bring nothing, or after a cut they would race the new socket to carry a move.
        page.route("**/messages?*", lambda route: route.fulfill(json={}))

    def hold(self):
        """Keeps back the server's states."""
        self._held = []

    def release(self):
        held, self._held = self._held, None
        for message in held:
            self._ends[0].send(message)

    def wait_for_states(self, count):
        wait_until(self._page, lambda: len(self._held) >= count)

    def tell_page(self, **message):
        self._ends[0].send(json.dumps(message))

    def cut(self):
        """Drops the connection, and with it whatever was held back."""
        self._held = None
        for end in self._ends:
            end.close()

    def _connect(self, page_end):
        server_end = page_end.connect_to_server()
        self._ends = page_end, server_end

        def from_page(text):
            message = json.loads(text)
            if message["type"] == "move":
                self.moves.append(message)
                message = self.on_move(message)
            if message:
                server_end.send(json.dumps(message))

        def from_server(text):
            message = json.loads(text)
            if message["type"] != "state":
                page_end.send(text)
            elif self._held is None:
                page_end.send(json.dumps(self.on_state(message)))
            else:
                self._held.append(text)

        page_end.on_message(from_page)
        server_end.on_message(from_server)
