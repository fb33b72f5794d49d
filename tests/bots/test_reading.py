from itertools import islice

import numpy as np

from hearts import Game, bots
from hearts.bots.belief import Guesser
from hearts.bots.reading import Reader
from hearts.bots.weights import SHIPPED, loaded
from hearts.engine.cards import DECK
from hearts.kernel.jit import interpreted
from hearts.kernel.views import card_set, from_view
from support.bot_cases import decisions
from support.kernel_deals import any_positions


def midway(level, deals):
    for seed in range(deals):
        deal = Game(seed=seed).next_deal()
        yield deal, next(islice(decisions(deal, [bots.load(level, seed)] * 4), 32, None))


def test_reading_players_like_the_policy_puts_more_cards_in_their_true_hands():
    rng, gains = np.random.default_rng(0), []
    for deal, view in midway("strong", 40):
        true = np.array([card_set(hand) for hand in deal.hands])
        read, plain = (
            np.bitwise_count(source.draw(64)["hand"][:, :4] & true).sum(axis=1).mean()
            for source in (Reader(view, rng), Guesser(loaded(SHIPPED), from_view(view), rng))
        )
        gains.append(read - plain)
    assert np.mean(gains) > 3 * np.std(gains) / len(gains) ** 0.5


def test_a_rival_who_plays_unlike_the_policy_is_hardly_read():
    rng = np.random.default_rng(0)
    trust = {
        level: np.mean([Reader(view, rng).trust.sum() / 3 for _, view in midway(level, 20)])
        for level in ("strong", "easy")
    }
    assert trust["easy"] < 0.1 < 0.5 < trust["strong"]


def test_every_world_fits_the_view_under_any_rules():
    rng = np.random.default_rng(0)
    views = [view for view, _ in any_positions(3)][::4]
    for view in views + [view for _, view in midway("strong", 4)]:
        worlds, known = Reader(view, rng).draw(7), from_view(view)[0]
        hands = worlds["hand"]
        assert len(worlds) == 7
        assert (hands[:, view.seat] == card_set(view.hand)).all()
        assert (hands.sum(axis=1) + known["gone"] == card_set(DECK)).all()
        assert (np.bitwise_count(hands | known["played"])[:, :4] == 13).all()
        assert not (hands & known["barred"]).any()


def test_reading_is_the_same_while_the_kernel_is_interpreted():
    ((_, view),) = midway("strong", 1)
    with interpreted(unless=lambda name: "reading" not in name):
        slow = Reader(view, np.random.default_rng(0)).draw(4)
    assert (slow["hand"] == Reader(view, np.random.default_rng(0)).draw(4)["hand"]).all()
