"""A game: deals until a total reaches the target."""

import secrets
from collections.abc import Iterable, Sequence

from hearts.engine.deal import Deal
from hearts.engine.rules import STANDARD, Rules
from hearts.engine.shuffle import shuffled_hands
from hearts.engine.tricks import Scores, ends_game
from hearts.engine.view import check_totals


class Game:
    """A series of deals. A `seed` makes the shuffles repeatable, for tests and matches."""

    def __init__(
        self, rules: Rules = STANDARD, seed: int | None = None, totals: Sequence[int] | None = None
    ) -> None:
        self.rules = rules
        self.starting_totals = check_totals(totals, rules)
        self._secret = secrets.token_hex(32) if seed is None else str(seed)
        self._deals: tuple[Deal, ...] = ()
        self._earlier_scores: tuple[Scores, ...] = ()

    def __copy__(self) -> "Game":
        twin = object.__new__(Game)
        twin.__dict__ = self.__dict__.copy()
        if self._deals:
            twin._deals = (*self._deals[:-1], self._deals[-1].__copy__())
        return twin

    @property
    def deals(self) -> tuple[Deal, ...]:
        """Every deal so far, the one in play included."""
        return self._deals

    @property
    def scores(self) -> tuple[Scores, ...]:
        """One row for each finished deal."""
        if self._deals and self._deals[-1].is_over:
            return (*self._earlier_scores, self._deals[-1].scores)
        return self._earlier_scores

    @property
    def totals(self) -> Scores:
        return tuple(map(sum, zip(self.starting_totals, *self.scores, strict=True)))

    @property
    def is_over(self) -> bool:
        if self._deals and not self._deals[-1].is_over:
            return False
        totals = self.totals
        could_be = bool(self._deals) or max(totals) >= self.rules.target
        return could_be and ends_game(totals, self.rules)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the lowest total; none until the game is over."""
        totals = self.totals
        return (
            tuple(seat for seat in self.rules.seats if totals[seat] == min(totals))
            if self.is_over
            else ()
        )

    def next_deal(
        self, hands: Iterable[Iterable[str]] | None = None, direction: str | None = None
    ) -> Deal:
        """Start a deal: shuffled unless given hands, passing as the rules say unless told."""
        if self.is_over:
            raise ValueError("the game is over")
        if self._deals and not self._deals[-1].is_over:
            raise ValueError(f"deal {len(self._deals)} is not finished")
        number = len(self._deals) + 1
        deal = Deal(
            shuffled_hands(self._secret, (), number, self.rules) if hands is None else hands,
            direction or self.rules.direction(number),
            self.rules,
            self.totals,
        )
        self._earlier_scores = self.scores
        self._deals += (deal,)
        return deal
