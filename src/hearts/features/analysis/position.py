"""A deal as one seat knows it, and whether it can be true.

No rule is written again here: what a card shows about its player's hand is asked of `playable`.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

from hearts.engine.cards import Card, Cards, in_order
from hearts.engine.game import Game
from hearts.engine.legality import PASS_SIZE, playable
from hearts.engine.rules import Direction, Rules
from hearts.engine.tricks import Play, Scores, winning_play
from hearts.engine.view import View


class BadPosition(ValueError):
    """`rule` is a key of `wording.PROBLEMS`, and `facts` fill its sentence."""

    def __init__(self, rule: str, **facts: Any) -> None:
        super().__init__(rule)
        self.rule = rule
        self.facts = facts
        self.possible_plays: int | None = None
        """How many plays came before the one at fault, if one is."""


@dataclass(frozen=True, slots=True)
class KnownDeal:
    """What a position says. Unlike a bot's, it may stop at any seat's turn."""

    seat: int
    direction: Direction
    dealt: Cards
    passed: Cards
    received: Cards
    plays: tuple[Play, ...]
    totals: Scores
    rules: Rules

    @property
    def receiver(self) -> int:
        return (self.seat + self.rules.pass_offset(self.direction)) % self.rules.players

    @property
    def giver(self) -> int:
        return (self.seat - self.rules.pass_offset(self.direction)) % self.rules.players

    @property
    def is_passing(self) -> bool:
        return self.direction != "none" and not self.received

    def view(self) -> View:
        cards = self.dealt, self.passed, self.received
        return View.of(self.seat, self.direction, *cards, self.plays, self.totals, self.rules)


class Denial(NamedTuple):
    """A play that the rules allow only to a seat without some other card."""

    rule: str
    card: Card
    trick: int


@dataclass
class Deduction:
    """Who may hold each card, after the plays so far."""

    deal: KnownDeal
    may_hold: dict[int, set[Card]]
    """The seat's own entry is exactly its hand."""
    room: dict[int, int]
    """How many cards each rival still holds."""
    unseen: set[Card]
    plays: list[Play] = field(default_factory=list)
    denials: dict[tuple[int, Card], Denial] = field(default_factory=dict)

    @property
    def players(self) -> int:
        return self.deal.rules.players

    @property
    def trick(self) -> int:
        return len(self.plays) // self.players + 1

    @property
    def first_card(self) -> Card:
        return self.deal.rules.opening_card

    @property
    def turn(self) -> int | None:
        """None while any of the rivals may hold the first card."""
        if not self.plays:
            holders = [seat for seat, cards in self.may_hold.items() if self.first_card in cards]
            return holders[0] if len(holders) == 1 else None
        if len(self.plays) % self.players:
            return (self.plays[-1].seat + 1) % self.players
        return winning_play(self.plays[-self.players :]).seat

    def play(self, play: Play) -> None:
        seat, card = play
        said = {"card": card, "seat": seat, "trick": self.trick}
        _check_in_deck(card, self.deal.rules)
        self._check_turn(play, said)
        if seat == self.deal.seat:
            self._check_own(card, said)
        else:
            self._check_rivals(play, said)
            rule = self._learn_from(play, said)
            self.room[seat] -= 1
            self.unseen.remove(card)
            for rival in self.room:
                self.may_hold[rival].discard(card)
            self._check_some_deal_fits(rule, said)
        self.may_hold[seat].discard(card)
        self.plays.append(play)

    def _check_turn(self, play: Play, said: dict[str, Any]) -> None:
        for index, earlier in enumerate(self.plays):
            if earlier.card is play.card:
                raise BadPosition("played_twice", **said, earlier=index // self.players + 1)
        if not self.plays:
            if play.card is not self.first_card:
                raise BadPosition("must_lead_two_of_clubs", **said, other=self.first_card)
        elif play.seat != self.turn:
            is_own = self.turn == self.deal.seat
            raise BadPosition(
                "skips_you" if is_own else "out_of_turn", **said, other_seat=self.turn
            )

    def _check_own(self, card: Card, said: dict[str, Any]) -> None:
        hand = in_order(self.may_hold[self.deal.seat])
        if card not in hand:
            raise BadPosition(
                "passed_away" if card in self.deal.passed else "card_not_held", **said
            )
        legal, barred_by = playable(hand, self.plays, self.deal.rules)
        if barred_by and card not in legal:
            raise BadPosition(barred_by, **said, other=legal[0])

    def _check_rivals(self, play: Play, said: dict[str, Any]) -> None:
        if play.card in self.may_hold[self.deal.seat]:
            raise BadPosition("card_is_yours", **said)
        if play.card in self.deal.passed and play.seat != self.deal.receiver:
            raise BadPosition("passed_to_another", **said, other_seat=self.deal.receiver)
        if denial := self.denials.get(play):
            rule = f"later_{denial.rule}"
            raise BadPosition(rule, **said, other=denial.card, earlier=denial.trick)

    def _learn_from(self, play: Play, said: dict[str, Any]) -> str | None:
        """Strike out each card beside which the play would be illegal, and give one's rule."""
        seat, card = play
        rules, rule = self.deal.rules, None
        if card in playable(tuple(self.may_hold[seat]), self.plays, rules).legal:
            return None
        for other in in_order(self.may_hold[seat] - {card}):
            legal, barred_by = playable((card, other), self.plays, rules)
            if barred_by and card not in legal:
                if other in self.deal.passed:
                    raise BadPosition(f"passed_{barred_by}", **said, other=other)
                self.may_hold[seat].remove(other)
                self.denials[seat, other] = Denial(barred_by, card, self.trick)
                rule = barred_by
        return rule

    def _check_some_deal_fits(self, rule: str | None, said: dict[str, Any]) -> None:
        short = seats_short_of_cards(self.may_hold, self.room)
        if not short:
            return
        cards = set().union(*(self.may_hold[seat] for seat in short))
        if short == (said["seat"],) and rule in ("hearts_not_broken", "no_points_on_first_trick"):
            raise BadPosition(f"too_few_{rule}", **said)
        if homeless := self.unseen.difference(*(self.may_hold[seat] for seat in self.room)):
            raise BadPosition("nobody_can_hold", **said, other=min(homeless))
        said = {"card": said["card"], "trick": said["trick"]}
        if len(short) == 1:
            (seat,) = short
            raise BadPosition(
                "too_few_cards", **said, seat=seat, room=self.room[seat], n=len(cards)
            )
        seat, *rest = (rival for rival in self.room if rival not in short)
        if rest:
            room = sum(self.room[each] for each in short)
            said |= {"seat": short[0], "other_seat": short[1], "room": room, "n": len(cards)}
            raise BadPosition("too_few_between", **said)
        left = len(self.unseen - cards)
        raise BadPosition("too_many_cards", **said, seat=seat, room=self.room[seat], n=left)


def seats_short_of_cards(may_hold: dict[int, set[Card]], room: dict[int, int]) -> tuple[int, ...]:
    """Seats that hold more cards than may be theirs. By Hall's theorem, with none a deal fits."""
    for size in range(1, len(room) + 1):
        for seats in combinations(room, size):
            cards = set().union(*(may_hold[seat] for seat in seats))
            if len(cards) < sum(room[seat] for seat in seats):
                return seats
    return ()


def deduce(deal: KnownDeal) -> Deduction:
    """Follow the deal, raising `BadPosition` at the first card that cannot be true."""
    _check_cards(deal)
    if Game(deal.rules, totals=deal.totals).is_over:
        raise BadPosition("game_over", n=max(deal.totals), target=deal.rules.target)
    own = {*deal.dealt, *deal.received} - set(deal.passed)
    unseen = set(deal.rules.deck) - own
    room = {seat: deal.rules.tricks for seat in deal.rules.seats if seat != deal.seat}
    may_hold = {seat: unseen - set(() if seat == deal.receiver else deal.passed) for seat in room}
    deduction = Deduction(deal, {**may_hold, deal.seat: own}, room, unseen)
    try:
        for play in deal.plays:
            deduction.play(play)
    except BadPosition as bad:
        bad.possible_plays = len(deduction.plays)
        raise
    return deduction


def decision_in(deal: KnownDeal) -> View:
    """The view of a possible position in which the seat has something to decide."""
    turn = deduce(deal).turn
    view = deal.view()
    if view.legal:
        return view
    if deal.is_passing:
        raise BadPosition("pass_unfinished")
    if not view.hand:
        raise BadPosition("deal_over")
    if turn is None:
        raise BadPosition("nobody_has_led", other=deal.rules.opening_card)
    raise BadPosition("their_turn", seat=turn)


def _check_in_deck(card: Card, rules: Rules) -> None:
    if card not in rules.deck:
        raise BadPosition("not_in_deck", card=card, n=rules.players)


def _check_cards(deal: KnownDeal) -> None:
    for cards in (deal.dealt, deal.passed, deal.received):
        for card, copies in Counter(cards).items():
            _check_in_deck(card, deal.rules)
            if copies > 1:
                raise BadPosition("listed_twice", card=card)
    if len(deal.dealt) != deal.rules.tricks:
        raise BadPosition("hand_size", n=len(deal.dealt), room=deal.rules.tricks)
    if deal.direction == "none" and (deal.passed or deal.received):
        raise BadPosition("nobody_passes", card=(*deal.passed, *deal.received)[0])
    if (deal.passed or deal.received) and len(deal.passed) != PASS_SIZE:
        raise BadPosition("passed_size", n=len(deal.passed))
    if deal.received and len(deal.received) != PASS_SIZE:
        raise BadPosition("received_size", n=len(deal.received))
    for card in deal.passed:
        if card not in deal.dealt:
            raise BadPosition("passed_not_dealt", card=card)
    for card in deal.received:
        if card in deal.dealt:
            raise BadPosition("received_was_dealt", card=card)
    if deal.is_passing and deal.plays:
        raise BadPosition("played_before_pass", card=deal.plays[0].card)
