"""What the rules page draws is what the engine does."""

from dataclasses import fields
from itertools import islice

import pytest

from hearts import Card, Rules, settle
from hearts.engine.cards import DECK
from hearts.engine.legality import playable
from hearts.engine.tricks import Play, penalty_points, score, winning_play
from support.clients import http_client
from support.markup import links_of, parse, text_of


@pytest.fixture(scope="module")
def page(server):
    with http_client(server.url) as http:
        return parse(http.get("/rules").text)


def examples(page, kind):
    found = page.findall(f".//*[@data-example='{kind}']")
    assert found
    return found


def cards(example, part, path=""):
    return example.findall(f".//*[@data-part='{part}']{path}//*[@data-card]")


def codes(elements):
    return tuple(Card.parse(element.get("data-card")) for element in elements)


def lifted(example, part):
    return codes(cards(example, part, "//*[@class='lifted']"))


def as_plays(played):
    return [Play(at % 4, card) for at, card in enumerate(played)]


def numbers(cells):
    return tuple(int(text_of(cell).split()[0].replace("−", "-")) for cell in cells)


def test_the_cards_left_bright_are_the_legal_ones(page):
    rules_shown = set()
    for example in examples(page, "turn"):
        earlier = tuple(map(Card.parse, example.get("data-earlier").split()))
        played, hand = earlier + codes(cards(example, "trick")), cards(example, "hand")
        assert len({*played, *codes(hand)}) == len(played) + len(hand)
        legal, barred_by = playable(codes(hand), as_plays(played), Rules())
        assert codes(card for card in hand if "darkened" not in card.get("class")) == legal
        assert set(lifted(example, "hand")) <= set(legal)
        rules_shown.add(barred_by)
    assert rules_shown == {
        "must_follow_suit",
        "no_points_on_first_trick",
        "hearts_not_broken",
        None,
    }


def test_the_card_lifted_takes_the_trick(page):
    for example in examples(page, "trick"):
        trick = codes(cards(example, "trick"))
        assert lifted(example, "trick") == (winning_play(as_plays(trick)).card,)
        assert int(example.get("data-points")) == penalty_points(trick)


def test_a_pass_is_three_of_thirteen_cards(page):
    for example in examples(page, "pass"):
        assert len(set(codes(cards(example, "hand")))) == 13
        assert len(lifted(example, "hand")) == 3


def test_the_passes_go_in_the_engine_s_order(page):
    shown = [item.get("data-direction") for item in page.findall(".//*[@data-direction]")]
    assert shown == [Rules().direction(deal) for deal in (1, 2, 3, 4)]


def test_the_score_sheets(page):
    for example in examples(page, "scores"):
        hearts = (card for card in DECK if card.suit == "H")
        taken = []
        for cell in example.findall("tbody/tr/td[1]"):
            queen = [Card.parse("QS")] if cell.find("*[@data-suit='S']") is not None else []
            taken.append([*islice(hearts, *numbers([cell])), *queen])
        assert sum(map(penalty_points, taken)) == 26
        assert numbers(example.findall("tbody/tr/td[2]")) == score(taken, Rules())


def test_the_payouts(page):
    for example in examples(page, "stake"):
        totals, chips = (numbers(example.findall(f"tbody/tr/td[{column}]")) for column in (1, 2))
        assert chips == settle(totals, int(example.get("data-stake")))


def test_every_house_rule_is_explained(page):
    explained = [item.get("data-rule") for item in page.findall(".//*[@data-rule]")]
    assert explained == [field.name for field in fields(Rules)]


def test_the_contents_lead_to_every_chapter(page):
    chapters = [f"#{section.get('id')}" for section in page.iter("section")]
    assert chapters == [link for link in links_of(page.find(".//main//nav")) if link[0] == "#"]
    assert links_of(page.find(".//main//header")) == ["#house-rules"]
