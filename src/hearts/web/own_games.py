"""The games that the home page shows a player, with enough of each to recognise it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from hearts.accounts import players, unattended
from hearts.accounts.history import GameResult
from hearts.table.table import Table
from hearts.web.context import Site

Status = Literal["rematch", "promised", "stood_in", "playing", "waiting", "watching", "ended"]


class OwnGame(NamedTuple):
    id: str
    status: Status
    at: float
    """When it last moved."""
    company: list[str]
    """The names of the other people."""
    stake: int
    kind: str | None = None
    """Its format's name, marked for translation."""
    deal: int | None = None
    """None where there is only one."""
    trick: int = 0
    totals: Sequence[int] = ()
    """The player's and then the others', once a deal is scored."""
    place: int | None = None
    chips: int = 0
    partners: bool = False


async def own_games(site: Site, player: str, now: float) -> list[OwnGame]:
    """First what will not wait, then the unfinished games, then those that ended unseen."""
    seated = await site.tables.of_player(player)
    other = await site.database.read(unattended.of_player, player, now)
    known = {table.id for table in seated}
    pressing = [each for each in (*other.rematches, *other.staked) if each not in known]
    found = [table for table in await site.tables.peek_many(pressing) if _expects(table, player)]
    # Leaving a quick match's page gives up its seat, maybe a moment after this page is asked for.
    seated = [table for table in seated if not (table.stage == "waiting" and table.format.matched)]
    # A waiting room that nobody else has come to is the least likely to be wanted.
    found += sorted(seated, key=lambda table: table.stage == "waiting" and len(table.people) == 1)
    ids = {each for table in found for each in table.people}
    ids |= {seat.player for result in other.missed for seat in result.seats if seat.player}
    ids.discard(player)
    names = await site.database.read(players.names, ids) if ids else {}
    return [
        *(_unfinished(table, player, names) for table in found if not table.is_finished),
        *(_ended(result, names) for result in other.missed),
    ]


def _expects(table: Table, player: str) -> bool:
    return any(player in (seat.player, seat.held_for) for seat in table.seats)


def _unfinished(table: Table, player: str, names: Mapping[str, str]) -> OwnGame:
    seat = table.seat_of(player)
    status: Status
    if any(each.promised and each.held_for == player for each in table.seats):
        status = "promised"
    elif table.stage == "waiting":
        status = "rematch" if seat is None else "waiting"
    else:
        status = "watching" if seat is None else "stood_in" if table.seats[seat].away else "playing"
    return OwnGame(
        table.id,
        status,
        max(table.opened_at, table.moved_at),
        [names[each] for each in table.people if each in names and each not in table.programs],
        table.options.stake,
        kind=table.format.name,
        deal=None if table.format.deals == 1 else table.deal_number,
        trick=table.trick_number,
        totals=_from(seat, table.own_totals) if seat is not None and table.game.scores else (),
        partners=table.options.rules.partners,
    )


def _ended(result: GameResult, names: Mapping[str, str]) -> OwnGame:
    totals = [seat.total for seat in result.seats]
    people = [seat.player for seat in result.seats if seat.player and not seat.program]
    return OwnGame(
        result.table_id,
        "ended",
        result.ended_at,
        [names[each] for each in people if each in names],
        result.stake,
        totals=_from(result.seat, totals),
        place=result.places[result.seat],
        chips=result.chips[result.seat],
        partners=result.seats[result.seat].has_partner,
    )


def _from(seat: int, totals: Sequence[int]) -> list[int]:
    return [*totals[seat:], *totals[:seat]]
