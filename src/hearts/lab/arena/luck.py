"""The luck of a pass: how it fared against the real hands, less how it would fare on average.

A pass is chosen on one hand alone, so the other three are a fair shuffle whatever the bot's policy.
The real hands and freshly shuffled ones are therefore interchangeable, and the luck averages
exactly zero, however badly our networks judge a deal.

That is not so for a card played later. By then the others' moves have told something about their
hands, and how much depends on policies that the arena does not know.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np

from hearts.bots.network import activations
from hearts.bots.policy import POINTS_A_UNIT, best_cards, play_out
from hearts.bots.threads import one_blas_thread
from hearts.bots.weights import SHIPPED, loaded, network
from hearts.engine.cards import DECK, TWO_OF_CLUBS, Cards
from hearts.engine.deal import Deal
from hearts.kernel.critic_features import critic_inputs
from hearts.kernel.deals import Deals, Floats, Ints, by_seat, dealt, step
from hearts.kernel.features import observe
from hearts.kernel.scoring import scores
from hearts.kernel.views import card_set

SHUFFLES: Final = 15
# How much of each judgement shows up in real scores, by least squares.
_CRITIC_SHARE, _PLAYOUT_SHARE = 0.7, 0.17


def luck_of_passes(tables: Sequence[Deal], seed: Sequence[int]) -> list[list[float]]:
    """Each seat's points that are luck, at tables that were all dealt the same cards."""
    deal = tables[0]
    made = sorted({each for table in tables for each in enumerate(table.passes) if each[1]})
    if not made:
        return [[0.0] * len(deal.dealt) for _ in tables]
    with one_blas_thread:
        effects = effects_of(made, deal, np.random.default_rng(seed))
    luck = dict(zip(made, effects[:, 0] - effects[:, 1:].mean(axis=1), strict=True))
    return [np.sum([luck[each] for each in enumerate(t.passes)], axis=0).tolist() for t in tables]


def effects_of(made: Sequence[tuple[int, Cards]], deal: Deal, rng: np.random.Generator) -> Floats:
    """What each pass adds to the scores, set against the policy's own pass.

    By pass, world and seat. World 0 has the real hands, and the rest only the passer's.
    """
    hands = np.stack([_worlds(deal, seat, rng) for seat in range(len(deal.dealt))])
    usual = _policy_passes(deal, hands.reshape(-1, hands.shape[-1])).reshape(hands.shape)
    seats = np.array([seat for seat, _ in made])
    theirs = usual[seats]
    theirs[np.arange(len(made)), :, seats] = [[card_set(cards)] for _, cards in made]
    effects = np.zeros(theirs.shape, np.float32)
    if len(unusual := np.flatnonzero((theirs != usual[seats]).any(axis=(1, 2)))):
        both = np.stack((theirs[unusual], usual[seats[unusual]]))
        judged = _expected_scores(_after_passing(deal, hands[seats[unusual]], both))
        effects[unusual] = np.subtract(*judged.reshape(both.shape))
    return effects


def _worlds(deal: Deal, seat: int, rng: np.random.Generator) -> Ints:
    hands = np.tile([card_set(hand) for hand in deal.dealt], (1 + SHUFFLES, 1))
    others = [other for other in range(len(deal.dealt)) if other != seat]
    hidden = [1 << card.ordinal for other in others for card in deal.dealt[other]]
    shuffled = rng.permuted(np.tile(hidden, (SHUFFLES, 1)), axis=1)
    hands[1:, others] = shuffled.reshape(SHUFFLES, len(others), -1).sum(axis=2)
    return hands


def _dealt(deal: Deal, hands: Ints) -> Deals:
    return dealt(hands, np.full(len(hands), deal.rules.pass_offset(deal.direction)), deal.rules)


def _policy_passes(deal: Deal, hands: Ints) -> Ints:
    deals, every = _dealt(deal, hands), np.arange(len(hands))
    while deals["passing"][0]:
        step(deals, every, best_cards(network("policy"), deals, every))
    return by_seat(deals, "passed").copy()


def _after_passing(deal: Deal, hands: Ints, passes: Ints) -> Deals:
    """The deals, in one batch, with the first card led."""
    seats = passes.shape[-1]
    deals = _dealt(deal, np.broadcast_to(hands, passes.shape).reshape(-1, seats))
    every, left = np.arange(len(deals)), passes.reshape(-1, seats)
    while deals["passing"][0]:
        unpassed = (left & by_seat(deals, "hand"))[every, deals["turn"]]
        step(deals, every, (unpassed[:, None] >> np.arange(len(DECK)) & 1).argmax(axis=1))
    step(deals, every, np.full(len(deals), TWO_OF_CLUBS.ordinal))
    return deals


def _expected_scores(deals: Deals) -> Floats:
    """Up to a constant. The critic sees the trend, and a playout some of the detail."""
    every = np.arange(len(deals))
    rows = critic_inputs(deals, every, observe(deals, every)[0])
    gains = activations(loaded(SHIPPED)["critic"], rows)[-1] * POINTS_A_UNIT
    seats = gains.shape[1]
    gains = np.take_along_axis(gains, (np.arange(seats) - deals["turn"][:, None]) % seats, axis=1)
    play_out(network("policy"), deals)
    return np.asarray(_PLAYOUT_SHARE * scores(deals) - _CRITIC_SHARE * gains, np.float32)
