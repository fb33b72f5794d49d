"""The one rule that overrides the networks: a moon in sight is stopped, never gambled on.

Self-play understates the hand of somebody who means to shoot. Left alone, both the policy and the
search sometimes save a few points by hoping that the moon will fail.
"""

from hearts.bots.reading import Reading
from hearts.engine.cards import Cards
from hearts.engine.view import View

_IN_SIGHT = 18  # Points, which must include the queen's.


def sure_stops(view: View) -> Cards:
    """The cards that are sure to take a heart from a rival who has every point, and nearly all.

    There are none when a moon could end the game, as it may then be welcome.
    """
    if max(view.totals) + 26 >= view.rules.target or not any(p.card.points for p in view.trick):
        return ()
    reading = Reading(view)
    taker = reading.sole_taker
    if not reading.top or reading.top.seat != taker or max(reading.points) < _IN_SIGHT:
        return ()
    return tuple(
        card
        for card in view.legal
        if reading.goes_ahead(card) and not (reading.to_come and reading.above(card))
    )
