"""A seat is told nothing that depends on a card it may not see."""

import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts import Rules
from hearts.table.events import Dealt, Sat, Started
from support.deals import SHAPES, shuffled, swap
from support.simulation import NAMES, PEOPLE, Simulation


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=15)
@given(st.integers(0, 2**32), st.sampled_from(["ana", "cai", None]))
def test_twin_games_send_the_same_bytes_until_the_difference_shows(shape, seed, viewer):
    rng, rules = random.Random(seed), Rules(**SHAPES[shape])
    direction, last = rng.choice(rules.directions), rules.seats[-1]
    hands, seat = shuffled(rng, rules), PEOPLE.index(viewer) if viewer else None
    hidden = [
        (n, card)
        for n, hand in enumerate(hands)
        for card in hand
        if n != seat and card != rules.opening_card
    ]
    pairs = [
        (a, b)
        for m, a in hidden
        for n, b in hidden
        if m < n and (a.suit, a.points) == (b.suit, b.points)
    ]
    one, other = rng.choice(pairs)

    def start(cards):
        sim = Simulation(last, clock=30, rules=rules)
        sim.events = [Sat(last, PEOPLE[last]), Started(), Dealt(cards, direction)]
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


@pytest.mark.parametrize("shape", SHAPES)
def test_no_state_or_record_names_a_hidden_card_or_the_secret_early(shape):
    rules = Rules(target=27, **SHAPES[shape])
    sim = Simulation(2, rules.players - 2, secret="f00dfeed", rules=rules)
    while not sim.table.is_finished:
        table, record = sim.table, sim.table.record(NAMES).to_dict()
        assert len(record["deals"]) == len(table.game.scores)
        assert "f00dfeed" not in json.dumps(record)
        for viewer in "ana", "ben", "fay", None:
            may_see, state = {play.card for play in table.deal.plays}, sim.state(viewer)
            if (seat := table.seat_of(viewer)) is not None:
                may_see |= {*table.deal.dealt[seat], *table.deal.view(seat).received}
            assert state.pop("opening_card", "2C") == rules.opening_card  # Not who holds it.
            text = json.dumps(state)
            assert set(re.findall(r'"([2-9TJQKA][CDHS])"', text)) <= may_see
            assert "f00dfeed" not in text
        sim.step()
    assert sim.table.record(NAMES).shuffle.secret == "f00dfeed"
