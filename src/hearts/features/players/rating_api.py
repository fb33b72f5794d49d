"""What a finished game did to the caller's rating, and why."""

from collections.abc import Mapping
from typing import Final

from fastapi import APIRouter, Request
from pydantic import BaseModel

from hearts.accounts import history, ratings
from hearts.accounts.rating_formula import RatingNote
from hearts.store.database import Connection
from hearts.table.messages import millis
from hearts.web.context import Caller, Services, TableInPath
from hearts.web.i18n import N_, language_of, translate

router = APIRouter(prefix="/api/tables/{id}", tags=["players"])

_WORDS: Final[Mapping[RatingNote, str]] = {
    "left": N_("A bot made most of your moves, so this counts as a loss to everyone."),
    "only_stand_ins": N_("A bot made most of the moves of each other person, so nobody counts."),
    "stand_ins": N_("A seat that a bot mostly played does not count."),
    "newcomers": N_("Games against newcomers count for little."),
    "repeated": N_("Games against the same people in a short time count for less."),
    "limit": N_(
        "One opponent can move your rating only so far. Play more people to move it further."
    ),
}
_ALONE: Final = N_("Not rated: no other person came.")
_NOT_MATCHED: Final = N_("Not rated: only quick matches are.")


class RatingResult(BaseModel):
    rating: int | None
    """After this game. None if it was not rated."""
    change: int | None
    notes: list[RatingNote]
    explanation: str


@router.get("/rating")
async def rating_result(
    request: Request, caller: Caller, site: Services, live: TableInPath
) -> RatingResult:
    """How a finished game changed the caller's rating, or why it did not."""
    table = live.table
    table.own_seat(caller.id)
    table.finished_deals()
    rating, change, notes = await site.database.read(history.rating_moved, caller.id, table.id)
    known = [note for note in notes if note in _WORDS]  # A newer node may have stored others.
    reasons = [_WORDS[note] for note in known]
    if not table.rated:
        reasons = [_ALONE if table.format.rated else _NOT_MATCHED]
    words = [translate(language_of(request), each) for each in reasons]
    return RatingResult(rating=rating, change=change, notes=known, explanation=" ".join(words))


def exported_rivalries(db: Connection, player: str) -> list[dict[str, object]]:
    return [
        {"rival": rival or None, "won": won, "games": games, "at": millis(at)}
        for rival, (won, games, at) in ratings.rivalries_of(db, player).items()
    ]
