"""What a learner sees. It is built from `Known`, which has no field for a hidden card.

Seats are counted clockwise from the learner's own. Trained policies depend on this layout, so a
change to it needs a new version of the environments.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from hearts.engine.cards import DECK, SUITS, Card
from hearts.engine.view import View

Observation: TypeAlias = dict[str, NDArray[Any]]
Numbers: TypeAlias = NDArray[np.int64]


class Known(NamedTuple):
    """Each field has a row for each table. A set of cards is one integer, a bit for each."""

    hand: Numbers
    passed: Numbers
    received: Numbers
    trick: Numbers
    legal: Numbers
    is_passing: Numbers
    pass_offset: Numbers
    # These have a column for each seat.
    played: Numbers
    led: Numbers
    taken: Numbers
    voids: Numbers
    """The suits that it has failed to follow, a bit for each."""
    totals: Numbers


def encode(known: Known, target: int) -> Observation:
    own = np.stack((known.hand, known.passed, known.received, known.trick), axis=1)
    parts = (
        _bits(np.hstack((own, known.played, known.led, known.taken)), len(DECK)),
        _bits(known.voids, len(SUITS)),
        known.is_passing[:, None],
        known.pass_offset[:, None] == np.arange(known.totals.shape[1]),
        (known.totals / target).clip(-1, 1),
    )
    return {
        "observation": np.concatenate(parts, axis=1, dtype=np.float32),
        "action_mask": _bits(known.legal[:, None], len(DECK)).view(np.int8),
    }


def _bits(sets: Numbers, count: int) -> NDArray[np.uint8]:
    as_bytes = np.ascontiguousarray(sets, "<i8")[..., None].view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=count, bitorder="little").reshape(len(sets), -1)


def observation_space(seats: int) -> spaces.Dict:
    size = len(DECK) * (4 + 3 * seats) + len(SUITS) * seats + 1 + 2 * seats
    return spaces.Dict(
        observation=spaces.Box(-1, 1, (size,), np.float32),
        action_mask=spaces.Box(0, 1, (len(DECK),), np.int8),
    )


def observe(view: View, chosen: Sequence[Card] = (), on_turn: bool = True) -> Observation:
    """`chosen` is the cards picked so far for a pass."""
    seats, picked = len(view.totals), _card_set(chosen)
    played, led, voids = [0] * seats, [0] * seats, [0] * seats
    for index, (seat, card) in enumerate(view.plays):
        lead = view.plays[index - index % seats].card
        played[seat] |= 1 << card.ordinal
        led[seat] |= (card is lead) << card.ordinal
        voids[seat] |= (card.suit != lead.suit) << SUITS.index(lead.suit)
    for_one = (
        _card_set(view.hand) & ~picked,
        _card_set(view.passed) | picked,
        _card_set(view.received),
        _card_set(play.card for play in view.trick),
        _card_set(view.legal) & ~picked if on_turn else 0,
        view.is_passing,
        view.rules.pass_offset(view.direction),
    )
    # A caller's totals may be past what NumPy holds.
    totals = [max(-view.rules.target, min(total, view.rules.target)) for total in view.totals]
    by_seat = np.array([played, led, list(map(_card_set, view.taken)), voids, totals], np.int64)
    known = Known(*np.array(for_one, np.int64)[:, None], *np.roll(by_seat, -view.seat, 1)[:, None])
    return {name: rows[0] for name, rows in encode(known, view.rules.target).items()}


def card_of(action: Any) -> Card:
    """The card that an action names: its place in a sorted deck."""
    if not np.issubdtype(np.asarray(action).dtype, np.integer) or action not in range(len(DECK)):
        raise ValueError(f"an action is a number from 0 to {len(DECK) - 1}, not {action!r:.24}")
    return DECK[int(action)]


def _card_set(cards: Iterable[Card]) -> int:
    return sum(1 << card.ordinal for card in cards)
