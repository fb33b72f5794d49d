"""A seat is told nothing that depends on a card it may not see."""

import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts import Rules
from hearts.engine.rules import DIRECTIONS
from hearts.table.events import Dealt, Sat, Started
from support.deals import shuffled, swap
from support.simulation import NAMES, PEOPLE, Simulation


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.sampled_from(DIRECTIONS), st.sampled_from(["ana", "cai", None]))
def test_twin_games_send_the_same_bytes_until_the_difference_shows(seed, direction, viewer):
    rng = random.Random(seed)
    hands, seat = shuffled(rng), PEOPLE.index(viewer) if viewer else None
    hidden = [
        (n, card) for n, hand in enumerate(hands) for card in hand if n != seat and card != "2C"
    ]
    pairs = [
        (a, b)
        for m, a in hidden
        for n, b in hidden
        if m < n and (a.suit, a.points) == (b.suit, b.points)
    ]
    one, other = rng.choice(pairs)

    def start(cards):
        sim = Simulation(3, clock=30)
        sim.events = [Sat(3, "dee"), Started(), Dealt(cards, direction)]
        sim.table = sim.table.apply(sim.events, sim.now)
        return sim

    game, twin = start(hands), start([swap(hand, one, other) for hand in hands])
    compared = 0
    while True:
        table = game.table
        known = [play.card for play in table.deal.plays]
        if viewer:
            known += table.deal.view(seat).received
        if one in known or other in known or table.is_playing_out:
            break
        assert json.dumps(game.state(viewer)) == json.dumps(twin.state(viewer))
        compared += 1
        mover = rng.choice(table.deciding)
        cards = rng.sample(table.deal.legal_cards(mover), 3 if table.deal.is_passing else 1)
        game.do(game.move(PEOPLE[mover], cards))
        twin.do(twin.move(PEOPLE[mover], swap(cards, one, other)))
    assert compared


@pytest.mark.parametrize("viewer", ["ana", "ben", "fay", None])
def test_no_state_or_record_names_a_hidden_card_or_the_secret_early(viewer):
    sim = Simulation(2, 2, secret="f00dfeed", rules=Rules(target=40))
    while not sim.table.is_finished:
        table, seat = sim.table, sim.table.seat_of(viewer)
        may_see = {play.card for play in table.deal.plays}
        if seat is not None:
            may_see |= {*table.deal.dealt[seat], *table.deal.view(seat).received}
        text, record = json.dumps(sim.state(viewer)), table.record(NAMES)
        assert set(re.findall(r'"([2-9TJQKA][CDHS])"', text)) <= may_see
        assert len(record.to_dict()["deals"]) == len(table.game.scores)
        assert "f00dfeed" not in text + record.to_json()
        sim.step()
    assert sim.table.record(NAMES).shuffle.secret == "f00dfeed"
