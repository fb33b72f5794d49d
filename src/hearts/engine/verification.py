"""Checks that a record's deals came from the secret that the server committed to."""

import re
from typing import Final

from hearts.engine.record import Record, RecordError, Shuffle
from hearts.engine.rules import players_in_words
from hearts.engine.shuffle import commitment, shuffled_hands

# A colon would let one list of values pass for another in the shuffle's key.
_RANDOMNESS: Final = re.compile("[A-Za-z0-9]{0,64}")


def verify(
    record: Record, kept_commitment: str | None = None, kept_randomness: str | None = None
) -> Shuffle:
    """The record's shuffle if all is well; otherwise a `RecordError` that says what is not."""
    shuffle, game = record.shuffle, record.game
    if record.set_deals:
        raise RecordError("its deals were set, as in a lesson or a replay, and not shuffled")
    if shuffle is None:
        raise RecordError("it does not say how it was shuffled")
    if shuffle.secret is None:
        raise RecordError("it has no secret, which is revealed only when the game is over")
    if not shuffle.secret.isascii() or commitment(shuffle.secret) != shuffle.commitment:
        raise RecordError("the secret does not match the commitment")
    if kept_commitment is not None and kept_commitment.strip().lower() != shuffle.commitment:
        raise RecordError(f"its commitment is {shuffle.commitment}, not the one that you kept")
    _check_randomness(record, shuffle, kept_randomness)
    for number, deal in enumerate(game.deals, start=1):
        hands = shuffled_hands(shuffle.secret, shuffle.randomness, number, game.rules)
        for seat, (dealt, right) in enumerate(zip(deal.dealt, hands, strict=True)):
            if wrong := [card for card in dealt if card not in right]:
                raise RecordError(
                    f"deal {number}: seat {seat} has {' '.join(wrong)}, which the shuffle gives"
                    " to another seat"
                )
    if any(game.starting_totals) or not game.is_over:
        raise RecordError("it does not hold the whole game")
    return shuffle


def _check_randomness(record: Record, shuffle: Shuffle, kept: str | None) -> None:
    rules, texts = record.game.rules, shuffle.randomness
    if len(texts) != rules.players or not all(map(_RANDOMNESS.fullmatch, texts)):
        raise RecordError(
            f"its randomness is not {players_in_words(rules)} texts of up to 64 letters and digits"
        )
    for seat, player in enumerate(record.players):
        # The server could have picked it after seeing everyone else's.
        if player.bot and shuffle.randomness[seat]:
            raise RecordError(f"the bot in seat {seat} added randomness, which only people may")
    if kept is not None and kept.strip() not in filter(None, shuffle.randomness):
        raise RecordError("the randomness that you kept did not go into the shuffle")
