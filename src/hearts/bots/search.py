"""Tries moves in guessed worlds, with a network in every seat that sees only its own view."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hearts.bots.belief import guess_styles, likely_worlds
from hearts.bots.policy import look_ahead, play_out
from hearts.bots.threads import one_blas_thread
from hearts.bots.weights import SHIPPED, loaded, network
from hearts.engine.cards import DECK, Cards, in_order, parse_cards
from hearts.engine.view import View
from hearts.kernel.deals import Deals, Floats, Ints, scores, step
from hearts.kernel.features import observe
from hearts.kernel.payout import outcomes
from hearts.kernel.views import from_view

_PASS_BEAM = 24
# Early in a deal the critic, a few tricks on, judges a move as well as a whole playout does.
_EARLY_PLAYS, _EARLY_CHOICES = 20, 2


@dataclass(frozen=True)
class Outcomes:
    """Each array is indexed by candidate, world and seat. All candidates meet the same worlds."""

    scores: Ints
    """The deal's scores."""
    payouts: Floats
    """The expected final payout, from -3 to 3, with those scores added to the totals."""
    gains: Floats
    """The rise in payout, scaled so that at level totals it is the mean score less the seat's."""


def preferences(view: View) -> dict[Cards, float]:
    """The policy's chance of each move, likeliest first. A move is one card, or a pass of three.

    Of cards that are equal in effect only one is listed, and of passes only the likelier ones.
    """
    deal = from_view(view)
    beam: dict[Cards, float] = {(): 1.0}
    for _ in range(3 if view.is_passing else 1):
        deals = _after_moves(deal, list(beam))
        tables, options, cards, starts = observe(deals, np.arange(len(deals)))
        logits = network("policy").run(tables, options, starts).output[:, 0].astype(np.float64)
        longer: dict[Cards, float] = {}
        for (move, chance), start, end in zip(beam.items(), starts, starts[1:], strict=False):
            odds = np.exp(logits[start:end] - logits[start:end].max())
            for card, share in zip(cards[start:end].tolist(), odds / odds.sum(), strict=True):
                key = in_order((*move, DECK[card]))
                longer[key] = longer.get(key, 0.0) + chance * float(share)
        beam = dict(sorted(longer.items(), key=lambda item: -item[1])[:_PASS_BEAM])
    return beam


def _after_moves(worlds: Deals, moves: Sequence[Cards]) -> Deals:
    """A copy of all the worlds for each move, with that move made."""
    deals = np.tile(worlds, len(moves))
    cards = np.array([[card.ordinal for card in move] for move in moves], np.int64)
    which = np.arange(len(deals)).repeat(cards.shape[1])
    step(deals, which, cards.repeat(len(worlds), axis=0).ravel())
    return deals


def evaluate(
    view: View, candidates: Sequence[str | Sequence[str]], worlds: int, seed: int | None = None
) -> Outcomes:
    """Play each candidate (a card, or three to pass) to the end of the deal in `worlds` worlds."""
    moves = [parse_cards(candidate) for candidate in candidates]
    size = 3 if view.is_passing else 1
    for move in moves:
        if len(move) != size or len(set(move).intersection(view.legal)) != size:
            raise ValueError(f"{' '.join(move)!r:.40} is not a legal move of seat {view.seat}")
    if worlds < 1 or not moves:
        raise ValueError("a search needs at least one candidate and one world")
    with one_blas_thread:
        rng = np.random.default_rng(None if seed is None else abs(seed))
        deals = _after_moves(likely_worlds(network("belief"), from_view(view), worlds, rng), moves)
        play_out(network("policy"), deals)
    shape = (len(moves), worlds, 4)
    payouts, gains = outcomes(deals)
    return Outcomes(scores(deals).reshape(shape), payouts.reshape(shape), gains.reshape(shape))


def estimate(view: View, moves: Sequence[Cards], worlds: int, seed: int) -> Floats:
    """The seat's gain by legal move and world, against rivals of their likely styles."""
    choices = _EARLY_CHOICES if len(view.plays) < _EARLY_PLAYS else len(view.hand)
    weights, rng = loaded(SHIPPED), np.random.default_rng(seed)
    with one_blas_thread:
        guesses = likely_worlds(network("belief"), from_view(view), worlds, rng)
        guess_styles(weights["styles"], guesses, rng)
        gains = look_ahead(weights, _after_moves(guesses, moves), view.seat, choices)
    return gains.reshape(len(moves), worlds)
