"""The moves that a seat has, and what the policy thinks of them. A move is a card or a pass."""

from collections.abc import Iterable, Sequence

import numpy as np

from hearts.bots.facts import Facts
from hearts.bots.weights import network
from hearts.engine.cards import DECK, Card, Cards, in_order, parse_cards
from hearts.engine.tricks import card_points
from hearts.engine.view import View
from hearts.kernel.deals import Deals, step
from hearts.kernel.features import observe
from hearts.kernel.views import from_view

_PASS_BEAM = 24


def legal_move(view: View, cards: Iterable[str]) -> Cards:
    move, size = in_order(parse_cards(cards)), 3 if view.is_passing else 1
    if len(move) != size or len(set(move).intersection(view.legal)) != size:
        raise ValueError(f"{' '.join(move)!r:.40} is not a legal move of seat {view.seat}")
    return move


def preferences(view: View) -> dict[Cards, float]:
    """The policy's chance of each move, likeliest first.

    Of cards that are equal in effect only one is listed, and of passes only the likelier ones.
    """
    deal = from_view(view)
    beam: dict[Cards, float] = {(): 1.0}
    for _ in range(3 if view.is_passing else 1):
        deals = after_moves(deal, list(beam))
        tables, options, cards, starts = observe(deals, np.arange(len(deals)))
        logits = (
            network("policy", view.rules)
            .run(tables, options, starts)
            .output[:, 0]
            .astype(np.float64)
        )
        longer: dict[Cards, float] = {}
        for (move, chance), start, end in zip(beam.items(), starts, starts[1:], strict=False):
            odds = np.exp(logits[start:end] - logits[start:end].max())
            for card, share in zip(cards[start:end].tolist(), odds / odds.sum(), strict=True):
                key = in_order((*move, DECK[card]))
                longer[key] = longer.get(key, 0.0) + chance * float(share)
        beam = dict(sorted(longer.items(), key=lambda item: -item[1])[:_PASS_BEAM])
    return beam


def equal_cards(view: View) -> dict[Card, Cards]:
    """Each legal card's equals, itself among them: nothing still in play can tell them apart."""
    facts = Facts(view)
    runs: list[list[Card]] = []
    for card in view.legal:
        if runs and _are_equal(facts, runs[-1][-1], card):
            runs[-1].append(card)
        else:
            runs.append([card])
    return {card: tuple(run) for run in runs for card in run}


def _are_equal(facts: Facts, low: Card, high: Card) -> bool:
    rules = facts.view.rules
    if low.suit != high.suit or card_points(low, rules) != card_points(high, rules):
        return False
    top = (facts.top.card,) if facts.top else ()
    return not any(low < card < high for card in (*facts.out[low.suit], *facts.view.hand, *top))


def after_moves(worlds: Deals, moves: Sequence[Cards]) -> Deals:
    """A copy of all the worlds for each move, with that move made."""
    # As bytes, because NumPy would copy the records field by field.
    deals = np.tile(worlds.view(np.uint8), len(moves)).view(worlds.dtype)
    cards = np.array([[card.ordinal for card in move] for move in moves], np.int64)
    which = np.arange(len(deals)).repeat(cards.shape[1])
    step(deals, which, cards.repeat(len(worlds), axis=0).ravel())
    return deals
