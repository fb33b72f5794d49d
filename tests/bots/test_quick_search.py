from itertools import islice

import numpy as np
import pytest

from hearts import bots
from hearts.bots import weights as files
from hearts.bots.belief import Guesser, holder_odds
from hearts.bots.corrector import by_policy, outlook
from hearts.bots.moves import equal_cards, preferences
from hearts.bots.network import activations
from hearts.bots.playouts import copies, play_on, players
from hearts.bots.policy import POINTS_A_UNIT
from hearts.bots.quick_search import networks
from hearts.engine.cards import QUEEN_OF_SPADES
from hearts.kernel.critic_features import critic_inputs
from hearts.kernel.deals import step, suit_cards
from hearts.kernel.features import observe, table_features
from hearts.kernel.jit import interpreted
from hearts.kernel.lookahead import gains_ahead
from hearts.kernel.payout import outcomes
from hearts.kernel.views import from_view
from hearts.kernel.worlds import draw
from support.bot_cases import ordinary_decisions
from support.kernel_deals import any_positions

NETS, WEIGHTS = networks(), files.loaded(files.SHIPPED)


def plays(deals):
    return ((view, whole) for view, whole in any_positions(deals) if not view.is_passing)


def seen_in(deals):
    return outlook(NETS.belief, deals, *by_policy(NETS.policy, deals))


def test_the_corrector_sees_the_same_with_the_hidden_cards_as_with_the_view_alone():
    for view, whole in plays(20):
        seen = seen_in(from_view(view))
        assert all(map(np.array_equal, seen, seen_in(whole))), view
        assert max(np.abs(seen.tables).max(), np.abs(seen.options).max()) < 40


def test_the_chances_of_voids_and_of_the_queen_are_near_those_of_drawn_worlds():
    misses, rng = [], np.random.default_rng(0)
    for _, view in islice(ordinary_decisions(1), 5, 300, 7):
        if view.is_passing:
            continue
        seen = seen_in(deal := from_view(view))
        worlds = draw(deal, seen.hidden, holder_odds(seen.beliefs, seen.hidden_rows), 1000, rng)
        hands = worlds["hand"][:, (view.seat + np.arange(1, 4)) % 4]
        queens = (hands >> QUEEN_OF_SPADES.ordinal & 1).mean(axis=0)
        voids = (hands[..., None] & suit_cards(np.arange(4)) == 0).mean(axis=0)
        row = seen.tables[0, table_features(4) :]
        misses += [*(row[:18:6] - queens), *(row[18:66:4] - voids.ravel())]
    assert np.abs(misses).mean() < 0.02


@pytest.mark.parametrize("choices", [0, 1, 13])
def test_one_compiled_call_gives_what_the_search_of_master_does(choices):
    for view, _ in islice(plays(3), 0, None, 9):
        worlds = Guesser(WEIGHTS, from_view(view), np.random.default_rng(0)).draw(3)
        worlds["style"] = 0
        cards = np.array([card.ordinal for card in view.legal[:2]])
        deals = copies(worlds, np.tile(np.arange(3), len(cards)))
        step(deals, np.arange(len(deals)), cards.repeat(3))
        going = play_on(players(), deals, view.seat, choices)
        expected = outcomes(deals)[1][:, view.seat]
        rows = critic_inputs(deals, going, observe(deals, going)[0])
        expected[going] = activations(WEIGHTS["critic"], rows)[-1][:, 0] * POINTS_A_UNIT
        found = gains_ahead(worlds, cards, choices, *NETS.policy, *NETS.critic, POINTS_A_UNIT)
        np.testing.assert_allclose(found.ravel(), expected, atol=1e-3)


def test_the_policy_plays_alone_without_a_corrector_and_until_the_kernel_is_compiled(tmp_path):
    files.save(tmp_path / "policy.npz", {"policy": WEIGHTS["policy"]})
    alone, whole, changed = (
        bots.load("strong", weights=tmp_path / "policy.npz"),
        bots.load("strong"),
        0,
    )
    for view, _ in plays(3):
        card = alone.choose_card(view)
        assert next(iter(preferences(view)))[0] in equal_cards(view)[card]
        if whole.choose_card(view) != card:
            changed += 1
            with interpreted():
                assert whole.choose_card(view) == card
    assert changed
