"""How everyone who was dealt the same cards played them."""

import time
from collections.abc import Sequence
from typing import Final, NamedTuple

from hearts.engine.deal import Deal
from hearts.features.tournaments import access, results, scoring, standings, storage
from hearts.features.tournaments.formats import OWN_SEAT, table_options
from hearts.features.tournaments.models import ComparedPlay, DealComparison, TournamentSeat
from hearts.features.tournaments.reading import seats_of
from hearts.features.tournaments.storage import StoredGame
from hearts.store.database import Connection
from hearts.table.refusal import Refusal
from hearts.web.comparison import play_from
from hearts.web.context import Site

MOST_IN_FULL: Final = 12


class PlayedDeal(NamedTuple):
    number: int
    seats: list[TournamentSeat]
    unseen: bool
    own_seat: int | None
    scores: Sequence[int]
    deal: Deal | None
    """None past the first few."""


async def compare(
    site: Site,
    tournament_id: str,
    round: int,
    deal: int,
    viewer: str | None,
    table: int | None = None,
) -> DealComparison:
    seat, found = await played(site, tournament_id, round, deal, viewer, table)
    first = next(each.deal for each in found if each.deal)
    plays = [
        ComparedPlay(
            number=each.number,
            seats=each.seats,
            unseen=each.unseen,
            own_seat=each.own_seat,
            scores=list(each.scores),
            play=play_from(each.deal, seat) if each.deal else None,
        )
        for each in found
    ]
    hands: list[list[str]] = [list(hand) for hand in first.dealt]
    return DealComparison(
        round=round, deal=deal, direction=first.direction, hands=hands, seat=seat, plays=plays
    )


async def played(
    site: Site,
    tournament_id: str,
    round: int,
    deal: int,
    viewer: str | None,
    table: int | None = None,
) -> tuple[int, list[PlayedDeal]]:
    """The seat to compare, and the plays: the viewer's, and then the best for that seat first."""
    await _catch_up(site, tournament_id, deal, viewer)
    return await site.database.read(_played, tournament_id, round, deal, viewer, table)


async def _catch_up(site: Site, tournament_id: str, deal: int, viewer: str | None) -> None:
    """A deal is stored when the next one is dealt, and its player may ask before that."""
    own = await site.database.read(_own_attempt, tournament_id, viewer)
    if own and own.stage == "playing" and len(own.scores) == deal - 1:
        table = await site.tables.peek(own.table_id)
        if len(table.game.scores) >= deal:
            await site.database.write(results.note_table, table, time.time())


def _own_attempt(db: Connection, tournament_id: str, viewer: str | None) -> StoredGame | None:
    tournament = access.visible(db, tournament_id, viewer)
    entry = None if tournament.is_live else storage.entry(db, tournament.id, viewer)
    return storage.game(db, entry.table_id) if entry else None


def _played(
    db: Connection, tournament_id: str, round: int, deal: int, viewer: str | None, table: int | None
) -> tuple[int, list[PlayedDeal]]:
    tournament = access.visible(db, tournament_id, viewer)
    is_dealt = 1 <= round <= tournament.rounds and 1 <= deal <= tournament.deals
    if not (tournament.shares_deals and is_dealt):
        raise Refusal("not_found")
    ranking = standings.ranking(db, tournament)
    games = ranking.rounds[round - 1].games if round <= tournament.round else None
    if games is None or deal > access.deals_known(tournament, games, viewer):
        raise Refusal("not_found" if tournament.phase == "over" else "cards_hidden")
    own = ranking.rounds[round - 1].of(viewer or "")
    seat = OWN_SEAT if own.seat is None else own.seat
    found = [
        game
        for game in scoring.compared(games, deal, tournament.duplicate)
        if tournament.is_live or game.is_unseen or game.seats[seat] in ranking.places
    ]
    if not found:
        raise Refusal("not_found")
    found.sort(key=lambda game: (game is not own.game, game.scores[deal - 1][seat], game.is_unseen))
    in_full = [g.table_id for n, g in enumerate(found) if n < MOST_IN_FULL or g.number == table]
    deals = results.stored_deals(db, in_full, deal, table_options(tournament).rules)
    return seat, [
        PlayedDeal(
            game.number,
            seats_of(tournament, game, ranking.entries),
            game.is_unseen,
            seat if game is own.game else None,
            game.scores[deal - 1],
            deals.get(game.table_id),
        )
        for game in found
    ]
