"""Deleting a player from a running site."""

import time

from hearts.accounts import operators, removal
from hearts.accounts.operators import Operator
from hearts.accounts.players import ANONYMOUS, Identity
from hearts.store import tables
from hearts.store.database import Connection
from hearts.table.commands import Vacate
from hearts.web.context import Site


async def delete_player(site: Site, player: str, by: Operator | None = None) -> None:
    """They leave every table first. Without an operator, it is their own wish."""
    await site.database.read(removal.check_nothing_at_stake, player, time.time())
    for sitting in await site.database.read(tables.sittings_of, player):
        live = await site.tables.get(sitting.table_id)
        for number, seat in enumerate(live.table.seats):
            if player in seat.named:
                await live.submit(Vacate(player, number))
    await site.database.write(_delete, player, by)
    site.tables.rename(Identity(player, ANONYMOUS))


def _delete(db: Connection, player: str, by: Operator | None) -> None:
    removal.delete(db, player, time.time())
    if by:
        operators.record(db, by, "delete", player)
