"""Looks through bots' games for positions that may be puzzles, as cheaply as it can."""

from collections.abc import Iterator
from random import Random
from typing import Final

from hearts import bots
from hearts.bots.analysis import analyse
from hearts.bots.moves import equal_cards, preferences
from hearts.engine.cards import Card
from hearts.engine.game import Game
from hearts.engine.view import View

SCREENING_WORLDS: Final = 12
_PROMISING: Final = 1.5
"""Points by which the best move must seem to lead."""
# Most puzzles lie late in a deal, or where the policy has no doubt. Other positions take ten times
# as long for each puzzle, but hold the hardest ones, so a share of them is screened too.
_LATE: Final = 5
"""Cards left in the hand."""
_NO_DOUBT: Final = 0.9995
_SHARE_OF_OTHERS: Final = 0.05


def bots_cards(view: View) -> dict[str, Card]:
    """What each level that does not search would play, the most like a person first."""
    return {level: bots.load(level, 0).choose_card(view) for level in ("casual", "easy", "strong")}


def promising_positions(seed: int) -> Iterator[View]:
    """Without end. The same seed and bots give the same ones."""
    dice = Random(seed)
    while True:
        game = Game(seed=dice.getrandbits(63))
        levels = dice.choices(("strong", "strong", "casual"), k=len(game.totals))
        players = [bots.load(level, 0) for level in levels]
        while not game.is_over:
            deal = game.next_deal()
            for seat, player in enumerate(players if deal.is_passing else ()):
                deal.pass_cards(seat, player.choose_pass(deal.view(seat)))
            while deal.turn is not None:
                view = deal.view(deal.turn)
                if _is_promising(view, dice):
                    yield view
                deal.play(view.seat, players[view.seat].choose_card(view))


def _is_promising(view: View, dice: Random) -> bool:
    equals = equal_cards(view)
    moves = len(set(equals.values()))
    if moves == 1:
        return False
    is_likely = len(view.hand) <= _LATE or max(preferences(view).values()) >= _NO_DOUBT
    if not is_likely and dice.random() >= _SHARE_OF_OTHERS:
        return False
    # Where all the bots agree, no other card tempts.
    if len({equals[card] for card in bots_cards(view).values()}) == 1:
        return False
    return analyse(view, SCREENING_WORLDS * moves).choices[1].loss.size >= _PROMISING
