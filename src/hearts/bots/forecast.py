"""What happens after a move, as chances and means over its playouts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hearts.bots.trials import Endings
from hearts.engine.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards
from hearts.engine.view import View
from hearts.kernel.deals import ALL_HEARTS, PENALTIES

BySeat = tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Forecast:
    """Each tuple is by seat, and counts the whole deal: what was taken before the move too."""

    trick: BySeat | None
    """The chance of taking this trick. None for a pass, and once nothing that scores is left."""
    queen: BySeat
    """The chance of taking the Q♠."""
    jack: BySeat | None
    """The chance of taking the J♦, where it scores."""
    hearts: BySeat
    """The hearts that each can expect."""
    moon: BySeat
    """The chance of shooting the moon. This and what follows are the same for two partners."""
    scores: BySeat
    payouts: BySeat
    """The expected final payout, from 3 for a sure first place to -3; a pair's is 2 to -2."""
    game_ends: float
    """The chance that this deal is the game's last."""


def forecast(view: View, move: Cards, endings: Endings) -> Forecast:
    def takers(card: Card) -> BySeat:
        return _means(endings.won >> card.ordinal & 1)

    trick, rules = takers(move[0]), view.rules
    totals = endings.scores + np.array(view.totals, np.float64)
    ends = (totals.max(axis=1) >= rules.target) | (rules.target == 1)
    pooled = endings.won | np.roll(endings.won, 2, axis=1) if rules.partners else endings.won
    if rules.play_off_ties:
        ends &= (totals == totals.min(axis=1, keepdims=True)).sum(axis=1) == 1 + rules.partners
    return Forecast(
        trick=trick if any(trick) and not view.is_passing else None,
        queen=takers(QUEEN_OF_SPADES),
        jack=takers(JACK_OF_DIAMONDS) if rules.jack_of_diamonds else None,
        hearts=_means(np.bitwise_count(endings.won & ALL_HEARTS)),
        moon=_means(pooled & PENALTIES == PENALTIES),
        scores=_means(endings.scores),
        payouts=_means(endings.payouts),
        game_ends=float(ends.mean()),
    )


def _means(by_world: NDArray[np.generic]) -> BySeat:
    return tuple(by_world.mean(axis=0, dtype=np.float64).tolist())
