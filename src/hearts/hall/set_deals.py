"""Opens single deals against bots, with cards that are set rather than shuffled."""

from hearts.engine.deal import Deal
from hearts.hall import ids
from hearts.hall.hall import Hall
from hearts.hall.room import Room
from hearts.hall.tickets import secret_for
from hearts.table import sequels
from hearts.table.options import Options, Pace
from hearts.table.refusal import Refusal
from hearts.table.table import Table


async def open_deal(
    hall: Hall,
    player: str,
    deal: Deal,
    options: Options,
    *,
    seat: int = 0,
    trick: int = 0,
    table_id: str | None = None,
) -> Room:
    secret = secret_for(hall.database.site_key, None)
    command = sequels.set_deal(deal, options, player, secret, seat, trick)
    return await hall.open(table_id or ids.new_table_id(), command)


async def open_replay(
    hall: Hall, player: str, table: Table, number: int, seat: int, trick: int, pace: Pace
) -> Room:
    """A finished game's deal again, from one of a seat's decisions, against the same bots."""
    deal = finished_deal(table, number)
    level = next((seat.bot for seat in table.seats if seat.bot), "strong")
    options = Options(origin="replay", level=level, pace=pace)
    return await open_deal(hall, player, deal, options, seat=seat, trick=trick)


def finished_deals(table: Table) -> tuple[Deal, ...]:
    if table.stage != "over":
        raise Refusal("table_closed" if table.stage == "closed" else "not_over")
    return table.game.deals


def finished_deal(table: Table, number: int) -> Deal:
    deals = finished_deals(table)
    if not 1 <= number <= len(deals):
        raise Refusal("bad_request", field="deal")
    return deals[number - 1]
