"""A table's game record."""

from collections.abc import Mapping

from hearts.engine.record import Player, Record, Shuffle
from hearts.table.table import Table


def record_of(table: Table, names: Mapping[str, str]) -> Record:
    players = tuple(Player(names.get(seat.player or ""), seat.bot) for seat in table.seats)
    if table.options.origin != "shuffle":
        return Record(table.game, players, set_deals=True)
    secret = table.secret if table.stage == "over" else None
    return Record(table.game, players, Shuffle(table.commitment, table.randomness, secret))
