"""Positions in which a bot, the hint or the review once went plainly wrong."""

import pytest

from hearts import bots
from hearts.coach.hints import hint
from hearts.coach.review import review_decision
from hearts.lab.arena.protocol import read_request

CASES = {
    "JD": "PLAY 2 none 3C,6C,JC,KC,TD,JD,5H,QH,AH,3S,7S,JS,KS - - 3:2C,0:8D,1:9C,2:KC,2:3C,3:5C,"
    "0:6D,1:8C,1:2S,2:JS,3:AS,0:TS,3:5D,0:2D,1:4D rules=jack_of_diamonds:true",
    "QS": "PLAY 2 none 3C,TC,QC,4D,8D,JD,AD,9H,JH,3S,5S,QS,KS - - 1:2C,2:3C,3:6C,0:7C,0:4S,1:TS,"
    "2:5S,3:7S,1:2D,2:4D,3:9D,0:TD,0:6S,1:AC,2:3S,3:2S,0:QD,1:7D,2:JD,3:KC,0:AS,1:KD",
    "AS": "PLAY 2 left 2C,8C,QC,6D,QD,3H,4H,7H,9H,TH,JH,7S,JS QD,TH,JH KH,AH,AS 2:2C,3:JC,0:AC,"
    "1:9C,0:3S,1:KS,2:JS,3:TS,1:5C,2:8C,3:6C,0:KC,0:5S,1:4S",
}


@pytest.mark.parametrize("right", CASES)
def test_strong_master_the_hint_and_the_review_agree_on_the_right_card(right):
    view = read_request(CASES[right])
    # The queen's lead is under a point, as keeping her may make a moon, so a search can miss it.
    cards = [bots.load("master", seed).choose_card(view) for seed in range(1, 6)]
    assert cards.count(right) >= (4 if right == "QS" else 5)
    assert bots.load("strong").choose_card(view) == right
    assert hint(view).cards == (right,)
    decision = review_decision(view, hint(view).cards)
    assert (decision["verdict"], decision["advice"]) == ("best", [right])
