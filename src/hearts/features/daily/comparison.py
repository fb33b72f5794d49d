"""A player's attempt beside `master`'s."""

from pydantic import BaseModel, Field

from hearts.coach.daily import SEAT
from hearts.engine.deal import Deal
from hearts.web.comparison import SeatPlay, first_difference, play_from


class DailyComparison(BaseModel):
    you: SeatPlay
    master: SeatPlay
    first_difference: int | None = Field(
        description="The first trick that went differently; 0 is the pass"
    )


def compare(own: Deal, masters: Deal) -> DailyComparison:
    you, master = play_from(own, SEAT), play_from(masters, SEAT)
    return DailyComparison(you=you, master=master, first_difference=first_difference(you, master))
