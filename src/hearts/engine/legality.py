"""Which cards may be played, and the rule that bars the others."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from hearts.engine.cards import Card, Cards
from hearts.engine.rules import Rules
from hearts.engine.tricks import Play, breaks_hearts, open_trick

PASS_SIZE: Final = 3

_REASONS: Final = {
    "not_your_turn": "it is not this seat's turn",
    "card_not_held": "the seat does not hold that card",
    "pass_three_cards": "a pass is three different cards",
    "already_decided": "the seat has already passed",
    "must_lead_two_of_clubs": "the first trick starts with the 2C",
    "must_follow_suit": "the suit led must be followed",
    "no_points_on_first_trick": "no penalty card may be played to the first trick",
    "hearts_not_broken": "hearts may not be led until they are broken",
}


class IllegalMove(ValueError):
    """A move that the rules forbid. `code` names the rule."""

    def __init__(self, code: str, move: str = "", reason: str = "") -> None:
        super().__init__(code, move)
        self.code = code
        self.move = move
        self._reason = reason or _REASONS.get(code, code)

    def __str__(self) -> str:
        return f"{self.move}: {self._reason}" if self.move else self._reason


class Playable(NamedTuple):
    legal: Cards
    barred_by: str | None
    """The code of the rule that bars the rest of the hand, if any is barred."""


def playable(hand: Cards, plays: Sequence[Play], rules: Rules) -> Playable:
    """What the seat on turn may play."""
    if not plays:
        return Playable((rules.opening_card,), "must_lead_two_of_clubs")
    if trick := open_trick(plays, rules):
        led = trick[0].card.suit
        if following := [card for card in hand if card.suit == led]:
            return _limit(hand, following, "must_follow_suit")
        is_first = len(plays) < rules.players
        if is_first and not rules.points_on_first_trick and not _only_penalty_cards(hand):
            harmless = [card for card in hand if not card.points]
            return _limit(hand, harmless, "no_points_on_first_trick")
    elif not hearts_broken(plays, rules) and not _only_penalty_cards(hand):
        return _limit(hand, [card for card in hand if card.suit != "H"], "hearts_not_broken")
    return Playable(hand, None)


def check_pass(seat: int, hand: Cards, cards: Cards) -> None:
    """Raise `IllegalMove` unless a seat that has yet to pass may pass these."""
    if len(cards) != PASS_SIZE or len(set(cards)) != PASS_SIZE:
        raise IllegalMove("pass_three_cards", cannot_pass(seat, cards))
    if not set(cards) <= set(hand):
        raise IllegalMove("card_not_held", cannot_pass(seat, cards))


def cannot_pass(seat: int, cards: Cards) -> str:
    return f"seat {seat} cannot pass {' '.join(cards[:13]) or 'nothing'}"


def check_play(seat: int, hand: Cards, allowed: Playable, card: Card) -> None:
    """Raise `IllegalMove` unless the seat on turn may play this."""
    if card not in allowed.legal:
        code = allowed.barred_by if allowed.barred_by and card in hand else "card_not_held"
        # The code is the same at every size, though five players start with the 3C.
        opens = code == "must_lead_two_of_clubs"
        reason = f"the first trick starts with the {allowed.legal[0]}" if opens else ""
        raise IllegalMove(code, f"seat {seat} cannot play {card}", reason)


def hearts_broken(plays: Sequence[Play], rules: Rules) -> bool:
    return any(breaks_hearts(card, rules) for _, card in reversed(plays) if card.points)


def _only_penalty_cards(hand: Cards) -> bool:
    return all(card.points for card in hand)


def _limit(hand: Cards, legal: list[Card], code: str) -> Playable:
    return Playable(tuple(legal), code if len(legal) < len(hand) else None)
