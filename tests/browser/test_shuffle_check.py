import copy

import pytest
from playwright.sync_api import expect

from support.bank import Game

IMPORT = """const base = document.querySelector("link[href$='base.css']").href;
const load = (name) => import(new URL(`../js/${name}.js`, base));"""


@pytest.fixture
def honest():
    game = Game(["ana"], 3, (70,) * 4, seed=1, randomness="mine").play()
    return game.table.record({"ana": "Ana"}).to_dict()


def test_the_check_catches_each_way_of_cheating(visit, honest):
    page = visit("/profile")
    kept = {"id": "t", "commitment": honest["shuffle"]["commitment"], "randomness": ["old", "mine"]}

    def checked(record, kept):
        page.route("**/record", lambda route: route.fulfill(json=record))
        page.evaluate(
            f"""async (kept) => {{ {IMPORT}
              (await load("lib/settings")).setSetting("shuffles", kept ? [kept] : []);
              const {{mountShuffleCheck}} = await load("shuffle/panel");
              await mountShuffleCheck(document.querySelector(".panel"), "t");
            }}""",
            kept,
        )
        return page.locator(".shuffle-check")

    def fails(record, kept, reason):
        panel = checked(record, kept)
        expect(panel.locator("h3")).to_have_text("The shuffle fails the check")
        expect(panel.locator("li[data-outcome=failed]", has_text=reason)).to_have_count(1)

    def shuffled(**change):
        return honest | {"shuffle": honest["shuffle"] | change}

    expect(checked(honest, kept)).to_contain_text("The shuffle was fair")
    expect(checked(honest, None)).to_contain_text("as far as this browser can tell")
    expect(checked(shuffled(secret=None), kept)).to_contain_text("once the game is over")
    fails(honest, kept | {"commitment": "0" * 64}, "not the one that you got")
    fails(honest, kept | {"randomness": ["dropped"]}, "randomness was not used")
    fails(shuffled(secret="another"), kept, "does not match its commitment")
    fails(shuffled(randomness=["mine", "picked", "", ""]), kept, "came from no player")
    fails(honest | {"deals": []}, kept, "Deal 1 does not follow")
    rigged = copy.deepcopy(honest)
    one, other, *_ = rigged["deals"][1]["hands"]
    one[0], other[0] = other[0], one[0]
    fails(rigged, kept, "Deal 2 does not follow")
