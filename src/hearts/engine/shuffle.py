"""Deals derived from a secret and the players' randomness, so that anyone can check them."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count

from hearts.engine.cards import Cards, in_order
from hearts.engine.rules import STANDARD, Rules


def commitment(secret: str) -> str:
    """What the server shows before the game, to prove later that it kept to its secret."""
    return sha256(secret.encode()).hexdigest()


def shuffled_hands(
    secret: str, randomness: Sequence[str], deal: int, rules: Rules = STANDARD
) -> tuple[Cards, ...]:
    """The hands of a deal, counting from 1, by a Fisher-Yates shuffle."""
    stream = _bytes(":".join([secret, *randomness, str(deal)]))
    deck = list(rules.deck)
    for last in range(len(deck) - 1, 0, -1):
        choices = last + 1
        # Bytes past the last whole multiple would favour the low places.
        limit = 256 - 256 % choices
        chosen = next(byte for byte in stream if byte < limit) % choices
        deck[last], deck[chosen] = deck[chosen], deck[last]
    size = rules.tricks
    return tuple(in_order(deck[start : start + size]) for start in range(0, len(deck), size))


def _bytes(key: str) -> Iterator[int]:
    for block in count():
        yield from sha256(f"{key}:{block}".encode()).digest()
