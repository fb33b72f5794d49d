"""The one analysis of a position. `master`, hints and reviews differ only in its budget."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

import numpy as np

from hearts.bots.casual import Casual
from hearts.bots.facts import Facts
from hearts.bots.forecast import Forecast, forecast
from hearts.bots.moves import equal_cards, legal_move, preferences
from hearts.bots.race import FEWEST_WORLDS, race
from hearts.bots.strong import moon_stoppers
from hearts.bots.threads import one_blas_thread
from hearts.bots.trials import Gap, Trials
from hearts.engine.cards import Cards, in_order
from hearts.engine.view import View
from hearts.kernel.worlds import Doubles

FEWEST_PLAYOUTS = 2 * FEWEST_WORLDS

_PASSES_TRIED = 6
# A move's doubt is the log of how many times likelier the policy's choice is. Before any playout
# its gain in points has this mean and spread, which long searches gave.
_GAIN_A_DOUBT, _SPREAD, _SPREAD_A_DOUBT, _MOST_DOUBT = -0.1, 0.35, 0.1, 14.0
_SUN_SPREAD = 5.0
_PASS_SPREAD = 0.5  # A share of that: the policy judges passes better than cards.
_WORLDS_FOR_A_MOVE_MADE = (32, 64, 128, 192)
_NEVER_MISS = 2.5  # While a move that was made may cost this many points, it gets more worlds.


@dataclass(frozen=True, slots=True)
class TriedMove:
    cards: Cards
    equals: tuple[Cards, ...]
    """The moves that have the same effect, this one among them."""
    loss: Gap
    """How far it is behind the best choice by the game's final places, scaled to points."""
    cost: Gap
    """How many more points it leaves the side in this deal than the choice that leaves fewest."""
    forecast: Forecast
    worlds: int
    """How many it was tried in: few, if it was soon seen to be worse."""


@dataclass(frozen=True, slots=True)
class Analysis:
    choices: tuple[TriedMove, ...]
    """The best by the game's final places first."""
    fewest_points: TriedMove
    playouts: int

    def of(self, move: Cards) -> TriedMove:
        return next(choice for choice in self.choices if move in choice.equals)


def analyse(
    view: View, playouts: int, seed: int = 0, played: Iterable[str] | None = None, worlds: int = 0
) -> Analysis:
    """Value every distinct legal card, or the likelier passes, from the view alone.

    Finding the best takes at most `playouts`, and far fewer in a clear position. A budget too small
    for every move tries the likeliest. If a move was `played`, more are then spent on its cost.
    Last, each move that has met fewer than `worlds` is tried in that many, however bad it is.
    """
    made = None if played is None else legal_move(view, played)
    with one_blas_thread:
        trials, best = _search(view, playouts, seed, made)
        tried = range(len(trials.moves))
        equals = [_equals(view, move) for move in trials.moves]
        if made:
            _examine(trials, best, next(move for move in tried if made in equals[move]))
        trials.run(tried, worlds)
        fewest = _fewest_points(trials, best)
        choices = [
            TriedMove(
                trials.moves[move],
                equals[move],
                trials.loss(move, best),
                trials.cost(move, fewest),
                forecast(view, trials.moves[move], trials.endings[move]),
                trials.worlds_met(move),
            )
            for move in tried
        ]
    ranked = sorted(choices, key=lambda choice: (choice is not choices[best], choice.loss.size))
    return Analysis(tuple(ranked), choices[fewest], trials.playouts)


def best_move(view: View, playouts: int, seed: int = 0) -> Cards:
    """The first choice of `analyse`, without the work of reporting on the others."""
    with one_blas_thread:
        trials, best = _search(view, playouts, seed)
    return trials.moves[best]


def _search(view: View, playouts: int, seed: int, made: Cards | None = None) -> tuple[Trials, int]:
    if playouts < FEWEST_PLAYOUTS:
        raise ValueError(f"an analysis takes at least {FEWEST_PLAYOUTS} playouts, not {playouts}")
    moves, means, spreads = _expected(view)
    room = playouts // FEWEST_WORLDS
    moves, means, spreads = moves[:room], means[:room], spreads[:room]
    if made and not any(made in _equals(view, move) for move in moves):
        moves, means = [*moves, made], np.append(means, _GAIN_A_DOUBT * _MOST_DOUBT)
        spreads = np.append(spreads, _SPREAD + _SPREAD_A_DOUBT * _MOST_DOUBT)
    cards = "".join((*view.hand, *(play.card for play in view.plays)))
    rng = np.random.default_rng(Random(f"{seed}:{view.seat}:{cards}").getrandbits(63))
    trials = Trials(view, moves, rng)
    best = race(trials, means, spreads, playouts)
    stops = [index for index, move in enumerate(moves) if move[0] in moon_stoppers(view)]
    if stops and best not in stops:
        best = min(stops, key=lambda move: trials.loss(move, best).size)
    return trials, best


def _expected(view: View) -> tuple[list[Cards], Doubles, Doubles]:
    """The moves to try, likeliest first, and the mean and spread of each one's gain."""
    chances = preferences(view)
    top = max(chances.values())
    doubts = {
        move: min(np.log(top / max(chance, 1e-99)), _MOST_DOUBT) for move, chance in chances.items()
    }
    moves = list(doubts)
    if view.rules.shoot_the_sun and Facts(view).sun_is_at_stake:  # The policy only guesses here.
        return moves, np.zeros(len(moves)), np.full(len(moves), _SUN_SPREAD)
    if view.is_passing:
        moves = list(dict.fromkeys([*moves[:_PASSES_TRIED], in_order(Casual().choose_pass(view))]))
    elif stops := moon_stoppers(view):
        moves.sort(key=lambda move: move[0] not in stops)
    doubt = np.array([doubts.get(move, _MOST_DOUBT / 2) for move in moves])
    share = _PASS_SPREAD if view.is_passing else 1.0
    return moves, _GAIN_A_DOUBT * doubt, share * (_SPREAD + _SPREAD_A_DOUBT * doubt)


def _equals(view: View, move: Cards) -> tuple[Cards, ...]:
    return (move,) if view.is_passing else tuple((card,) for card in equal_cards(view)[move[0]])


def _fewest_points(trials: Trials, best: int) -> int:
    """The move that leaves the seat fewest points, of those that met enough worlds to say."""
    enough = min(trials.worlds_met(best), _WORLDS_FOR_A_MOVE_MADE[1])
    known = [move for move in range(len(trials.moves)) if trials.worlds_met(move) >= enough]
    return max([best, *known], key=lambda move: trials.cost(best, move).size)


def _examine(trials: Trials, best: int, made: int) -> None:
    """Add worlds until it is plain whether the move made cost much, and against which move."""
    moves = list(range(len(trials.moves)))
    for index, worlds in enumerate(_WORLDS_FOR_A_MOVE_MADE):
        trials.run(moves, worlds)
        fewest = max([best, *moves], key=lambda move: trials.cost(best, move).size)
        moves = [m for m in moves if m in (best, made) or not trials.cost(m, fewest).is_clear]
        gaps = trials.cost(made, fewest), trials.loss(made, best)
        if index and all(g.size + g.noise < _NEVER_MISS or g.size > 2 * g.noise for g in gaps):
            return
