"""Each seat's chance of winning the game, from the totals alone."""

import math
from collections.abc import Sequence
from typing import Final

from hearts.engine.game import Game
from hearts.engine.rules import Rules
from hearts.engine.tricks import Scores

# For each number of sides, the curve by which the bots value a lead over one rival, in
# `kernel/payout.py`: the width of one deal, and the points a deal of whoever is last.
_CURVES: Final = {2: (27.0, 17), 3: (20.0, 12), 4: (16.0, 10), 5: (13.0, 7)}
_JACK_PACE: Final = 3
_LAST_DEAL: Final = 0.8
# It best predicts the winners of games made of `casual`'s deals and of `strong`'s.
_STEEPNESS: Final = {2: 2.0, 3: 2.3, 4: 2.5, 5: 2.6}


def chances(totals: Scores, rules: Rules) -> list[float]:
    """Between equal players, while the game goes on. Partners both have their pair's."""
    one_deal, pace = _CURVES[len(rules.sides)]
    pace -= _JACK_PACE * rules.jack_of_diamonds
    width = one_deal * math.sqrt(_LAST_DEAL + max(rules.target - max(totals), 0) / pace)
    steepness = _STEEPNESS[len(rules.sides)]
    return _shares([math.exp(steepness * (min(totals) - each) / width) for each in totals], rules)


def chances_by_deal(game: Game) -> list[list[float]]:
    """Of a game that is over: before each deal, and at the end."""
    won = [total == min(game.totals) for total in game.totals]
    before = [chances(deal.view(0).totals, game.rules) for deal in game.deals]
    return [*before, _shares(won, game.rules)]


def _shares(odds: Sequence[float], rules: Rules) -> list[float]:
    whole = sum(odds[side[0]] for side in rules.sides)
    return [each / whole for each in odds]
