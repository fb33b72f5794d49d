"""Deals derived from a secret and the players' randomness, so that anyone can check them."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count

from hearts.engine.cards import DECK, Cards, in_order


def commitment(secret: str) -> str:
    """What the server shows before the game, to prove later that it kept to its secret."""
    return sha256(secret.encode()).hexdigest()


def shuffled_hands(secret: str, randomness: Sequence[str], deal: int) -> tuple[Cards, ...]:
    """The four hands of a deal, counting from 1, by a Fisher-Yates shuffle."""
    stream = _bytes(":".join([secret, *randomness, str(deal)]))
    deck = list(DECK)
    for last in range(51, 0, -1):
        choices = last + 1
        # Bytes past the last whole multiple would favour the low places.
        limit = 256 - 256 % choices
        chosen = next(byte for byte in stream if byte < limit) % choices
        deck[last], deck[chosen] = deck[chosen], deck[last]
    return tuple(in_order(deck[start : start + 13]) for start in range(0, 52, 13))


def _bytes(key: str) -> Iterator[int]:
    for block in count():
        yield from sha256(f"{key}:{block}".encode()).digest()
