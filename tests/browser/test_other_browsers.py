"""From the home page to the first score sheet, in the engines of Firefox and of Safari."""

from functools import partial

import pytest

from support.clients import eventually
from support.other_browsers import firefox, webkit
from support.table_page import PLAYABLE, WHAT_NEXT

pytestmark = pytest.mark.slow

WATCH_FOR_ERRORS = """const note = (event) => {
  document.documentElement.dataset.error = event.message ?? event.reason;
};
addEventListener("error", note);
addEventListener("unhandledrejection", note);"""
HAND = "return [...document.querySelectorAll('#hand .card')].map((card) => card.dataset.card)"
NO_PAUSES = """fetch(`/api${location.pathname}`, {method: "PATCH", body: '{"pace": "instant"}'});"""


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_newcomer_plays_a_whole_deal(launch, server, tmp_path):
    with launch(tmp_path) as window:

        def next_step():
            return eventually(lambda: window.run(f"return ({WHAT_NEXT})()"))

        def play_a_card():
            held = window.count("#hand .card")
            window.click(PLAYABLE)
            eventually(lambda: window.count("#hand .card") != held)

        window.goto(server.url)
        assert window.count("#old-browser[hidden]")
        window.run("localStorage.setItem('hearts.1.sound', 'false')")
        window.click("#play-now")
        eventually(lambda: window.count("#hand .card") == 13)
        window.run(WATCH_FOR_ERRORS + NO_PAUSES)

        assert next_step() == "passing"
        for code in window.run(HAND)[-3:]:
            window.click(f'#hand [data-card="{code}"]')
            eventually(partial(window.count, f'#pass-slots [data-card="{code}"]'))
        window.click("#action")
        eventually(lambda: window.count('#table[data-phase="playing"]'))
        while next_step() == "playing":
            play_a_card()

        assert window.count("#deal-sheet[open]")
        assert window.run("return document.documentElement.dataset.error") is None
        assert server.metric("hearts_sockets") == 1
