"""The verdict on one decision, from the analysis of the seat's view."""

from typing import Final, Literal

from hearts.bots.analysis import Analysis, TriedMove, analyse
from hearts.bots.master import DEFAULT_PLAYOUTS
from hearts.bots.trials import Gap
from hearts.engine.cards import Cards
from hearts.engine.view import View

PLAYOUTS: Final = DEFAULT_PLAYOUTS * 3 // 2
SMALLEST_MISTAKE: Final = 1.0
MARGIN: Final = 0.5
"""How far past its noise a cost must be to count, as the best of many estimates is flattered."""

Verdict = Literal["forced", "best", "fine", "best_for_game", "mistake"]


def judge(view: View, played: Cards) -> Analysis:
    """The hint's own analysis, taken further. The same view and move always get the same one."""
    return analyse(view, PLAYOUTS, played=played)


def counts(gap: Gap) -> bool:
    return gap.size >= max(gap.noise + MARGIN, SMALLEST_MISTAKE)


def verdict(view: View, played: TriedMove) -> Verdict:
    if len(view.legal) == 1:
        return "forced"
    if not played.cost.size:
        return "best"
    if not counts(played.cost):
        return "fine"
    if not played.loss.size:
        return "best_for_game"
    return "mistake" if played.loss.is_clear else "fine"
