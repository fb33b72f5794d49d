"""Two plays of one deal from the same seat, trick by trick."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from hearts.coach.daily import SEAT
from hearts.engine.deal import Deal
from hearts.engine.tricks import moon_shooter, points_taken, winning_play


class DailyTrick(BaseModel):
    leader: int
    cards: list[str] = Field(description="In the order played")
    card: str = Field(description="The seat's own")
    taker: int
    points: int = Field(description="What the seat took with this trick")
    total: int = Field(description="What it has taken so far")


class DailyPlay(BaseModel):
    passed: list[str]
    tricks: list[DailyTrick]
    moon: int | None = Field(description="The seat that shot the moon")
    score: int


class DailyComparison(BaseModel):
    you: DailyPlay
    master: DailyPlay
    first_difference: int | None = Field(
        description="The first trick that went differently; 0 is the pass"
    )


def compare(own: Deal, masters: Deal) -> DailyComparison:
    you, master = _play(own), _play(masters)
    same = [set(you.passed) == set(master.passed)]
    same += [one == other for one, other in zip(you.tricks, master.tricks, strict=True)]
    return DailyComparison(
        you=you, master=master, first_difference=None if all(same) else same.index(False)
    )


def _play(deal: Deal) -> DailyPlay:
    return DailyPlay(
        passed=list(deal.passes[SEAT]),
        tricks=list(_tricks(deal)),
        moon=moon_shooter(deal.taken),
        score=deal.scores[SEAT],
    )


def _tricks(deal: Deal) -> Iterator[DailyTrick]:
    seats, total = len(deal.dealt), 0
    for start in range(0, len(deal.plays), seats):
        trick = deal.plays[start : start + seats]
        cards, taker = [play.card for play in trick], winning_play(trick).seat
        points = points_taken(cards, deal.rules) if taker == SEAT else 0
        total += points
        yield DailyTrick(
            leader=trick[0].seat,
            cards=list(cards),
            card=dict(trick)[SEAT],
            taker=taker,
            points=points,
            total=total,
        )
