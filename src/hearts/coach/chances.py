"""Each seat's chance of winning the game, from the totals alone."""

import math
from typing import Final

from hearts.engine.game import Game
from hearts.engine.rules import Rules
from hearts.engine.tricks import Scores

# The curve by which the bots value a lead over one rival, in `kernel/payout.py`.
_WIDTH_OF_ONE_DEAL: Final = 16.0
_LAST_DEAL: Final = 0.8
# It best predicts the winners of games made of `casual`'s deals and of `strong`'s.
_STEEPNESS: Final = 2.5


def chances(totals: Scores, rules: Rules) -> list[float]:
    """Between equal players, while the game goes on."""
    pace = 7 if rules.jack_of_diamonds else 10
    width = _WIDTH_OF_ONE_DEAL * math.sqrt(_LAST_DEAL + max(rules.target - max(totals), 0) / pace)
    odds = [math.exp(_STEEPNESS * (min(totals) - total) / width) for total in totals]
    return [each / sum(odds) for each in odds]


def chances_by_deal(game: Game) -> list[list[float]]:
    """Of a game that is over: before each deal, and at the end."""
    won = [total == min(game.totals) for total in game.totals]
    before = [chances(deal.view(0).totals, game.rules) for deal in game.deals]
    return [*before, [each / sum(won) for each in won]]
