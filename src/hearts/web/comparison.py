"""Two plays of one deal from the same seat, trick by trick, as `tricks.html` shows them."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from hearts.engine.deal import Deal
from hearts.engine.tricks import moon_shooter, points_taken, winning_play


class SeatTrick(BaseModel):
    leader: int
    cards: list[str] = Field(description="In the order played")
    card: str = Field(description="The seat's own")
    taker: int
    points: int = Field(description="What the seat, or its partner, took with this trick")
    total: int = Field(description="What it has taken so far")


class SeatPlay(BaseModel):
    passed: list[str]
    tricks: list[SeatTrick]
    moon: int | None = Field(description="The seat that shot the moon; this one, if its pair did")
    score: int


def play_from(deal: Deal, seat: int) -> SeatPlay:
    shooter = moon_shooter(deal.taken, deal.rules)
    return SeatPlay(
        passed=list(deal.passes[seat]),
        tricks=list(_tricks(deal, seat)),
        moon=seat if shooter in deal.rules.side(seat) else shooter,
        score=deal.scores[seat],
    )


def first_difference(one: SeatPlay, other: SeatPlay) -> int | None:
    """The first trick that went differently; 0 is the pass."""
    same = [set(one.passed) == set(other.passed)]
    same += [own == theirs for own, theirs in zip(one.tricks, other.tricks, strict=True)]
    return None if all(same) else same.index(False)


def _tricks(deal: Deal, seat: int) -> Iterator[SeatTrick]:
    seats, total = len(deal.dealt), 0
    for start in range(0, len(deal.plays), seats):
        trick = deal.plays[start : start + seats]
        cards, taker = [play.card for play in trick], winning_play(trick).seat
        points = points_taken(cards, deal.rules) if taker in deal.rules.side(seat) else 0
        total += points
        yield SeatTrick(
            leader=trick[0].seat,
            cards=list(cards),
            card=dict(trick)[seat],
            taker=taker,
            points=points,
            total=total,
        )
