"""One deal: the pass and the tricks."""

from collections import Counter
from collections.abc import Iterable, Sequence

from hearts.engine.cards import Card, Cards, in_order, parse_cards
from hearts.engine.legality import (
    IllegalMove,
    Playable,
    cannot_pass,
    check_pass,
    check_play,
    playable,
)
from hearts.engine.rules import (
    STANDARD,
    Rules,
    check_in_deck,
    check_seat,
    parse_direction,
    players_in_words,
)
from hearts.engine.tricks import Play, Scores, score, scores_points, winning_play
from hearts.engine.view import View, check_totals


class Deal:
    """A deal with every hand in it. Give a bot `view(seat)`, never the deal."""

    def __init__(
        self,
        hands: Iterable[Iterable[str]],
        direction: str = "left",
        rules: Rules = STANDARD,
        totals: Sequence[int] | None = None,
    ) -> None:
        self.dealt = _check_hands(hands, rules)
        self.direction = parse_direction(direction, rules)
        self.rules = rules
        self._totals = check_totals(totals, rules)
        self._offset = rules.pass_offset(self.direction)
        self._length = len(rules.deck)
        self._hands = list(self.dealt)
        self._passed: list[Cards] = [()] * rules.players
        self._taken: list[Cards] = [()] * rules.players
        self._scoring: tuple[Cards, ...] = ((),) * rules.players
        self._plays: tuple[Play, ...] = ()
        self._give_turn(self._first_leader() if self.direction == "none" else None)

    def __copy__(self) -> "Deal":
        twin = object.__new__(Deal)
        twin.__dict__ = self.__dict__.copy()
        twin._hands, twin._passed, twin._taken = self._hands[:], self._passed[:], self._taken[:]
        return twin

    @property
    def turn(self) -> int | None:
        """The seat to play; None while passing and when the deal is over."""
        return self._turn

    @property
    def is_passing(self) -> bool:
        return self._turn is None and not self._plays

    @property
    def is_over(self) -> bool:
        return len(self._plays) == self._length

    @property
    def totals(self) -> Scores:
        """The game's totals before this deal."""
        return self._totals

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(self._hands)

    @property
    def passes(self) -> tuple[Cards, ...]:
        return tuple(self._passed)

    @property
    def plays(self) -> tuple[Play, ...]:
        return self._plays

    @property
    def taken(self) -> tuple[Cards, ...]:
        return tuple(self._taken)

    @property
    def scoring_cards(self) -> tuple[Cards, ...]:
        """Of the cards that each seat has taken, those that score."""
        return self._scoring

    @property
    def barred_by(self) -> str | None:
        """The code of the rule that bars some cards of the seat on turn, if any is barred."""
        return self._playable.barred_by

    @property
    def scores(self) -> Scores:
        """The points of the finished tricks, with a moon applied."""
        # Only a sun depends on the cards that score nothing.
        taken = self._taken if self.rules.shoot_the_sun else self._scoring
        return score(taken, self.rules, self._totals)

    def legal_cards(self, seat: int) -> Cards:
        check_seat(seat, self.rules)
        if seat == self._turn:
            return self._playable.legal
        return self._hands[seat] if self.is_passing and not self._passed[seat] else ()

    def received(self, seat: int) -> Cards:
        """The cards passed to a seat; none until all have passed."""
        return () if self.is_passing else self._passed[(seat - self._offset) % self.rules.players]

    def view(self, seat: int) -> View:
        legal = self.legal_cards(seat)
        return View(
            seat=seat,
            rules=self.rules,
            direction=self.direction,
            hand=self._hands[seat],
            legal=legal,
            passed=self._passed[seat],
            received=self.received(seat),
            plays=self._plays,
            totals=self._totals,
        )

    def check_pass(self, seat: int, cards: Iterable[str]) -> Cards:
        """Raise what `pass_cards` would, changing nothing."""
        check_seat(seat, self.rules)
        chosen = parse_cards(cards)
        if self._passed[seat] or not self.is_passing:
            code = "already_decided" if self._passed[seat] else "not_your_turn"
            raise IllegalMove(code, cannot_pass(seat, chosen))
        check_pass(seat, self._hands[seat], chosen)
        return chosen

    def pass_cards(self, seat: int, cards: Iterable[str]) -> None:
        self._passed[seat] = self.check_pass(seat, cards)
        for card in self._passed[seat]:
            self._remove(seat, card)
        if all(self._passed):
            for giver in self.rules.seats:
                taker = (giver + self._offset) % self.rules.players
                self._hands[taker] = in_order(self._hands[taker] + self._passed[giver])
            self._give_turn(self._first_leader())

    def check_play(self, seat: int, card: str) -> Card:
        """Raise what `play` would, changing nothing."""
        check_seat(seat, self.rules)
        chosen = Card.parse(card)
        if seat != self._turn:
            raise IllegalMove("not_your_turn", f"seat {seat} cannot play {chosen}")
        check_play(seat, self._hands[seat], self._playable, chosen)
        return chosen

    def play(self, seat: int, card: str) -> None:
        chosen = self.check_play(seat, card)
        self._remove(seat, chosen)
        self._plays += (Play(seat, chosen),)
        players = self.rules.players
        if len(self._plays) % players:
            self._give_turn((seat + 1) % players)
            return
        trick = self._plays[-players:]
        taker = winning_play(trick).seat
        cards = tuple([play.card for play in trick])
        self._taken[taker] += cards
        if scoring := tuple([card for card in cards if scores_points(card, self.rules)]):
            piles = self._scoring
            self._scoring = (*piles[:taker], piles[taker] + scoring, *piles[taker + 1 :])
        self._give_turn(None if self.is_over else taker)

    def _give_turn(self, seat: int | None) -> None:
        self._turn = seat
        if seat is None:
            self._playable = Playable((), None)
        else:
            self._playable = playable(self._hands[seat], self._plays, self.rules)

    def _remove(self, seat: int, gone: Card) -> None:
        self._hands[seat] = tuple([card for card in self._hands[seat] if card is not gone])

    def _first_leader(self) -> int:
        card = self.rules.opening_card
        return next(seat for seat, hand in enumerate(self._hands) if card in hand)


def _check_hands(hands: Iterable[Iterable[str]], rules: Rules) -> tuple[Cards, ...]:
    dealt = tuple(map(parse_cards, hands))
    if len(dealt) != rules.players:
        raise ValueError(f"a deal needs {players_in_words(rules)} hands, not {len(dealt)}")
    for seat, hand in enumerate(dealt):
        if len(hand) != rules.tricks:
            raise ValueError(f"seat {seat} has {len(hand)} cards, not {rules.tricks}")
    counts = Counter(card for hand in dealt for card in hand)
    check_in_deck(counts, rules)
    card, copies = counts.most_common(1)[0]
    if copies > 1:
        raise ValueError(f"{card} is dealt more than once")
    return dealt
