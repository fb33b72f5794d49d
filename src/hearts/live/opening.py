"""Opens tables: new ones, those that continue another, and set deals."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hearts.engine.deal import Deal
from hearts.engine.shuffle import commitment
from hearts.live import ids
from hearts.live.registry import Registry
from hearts.live.table import LiveTable
from hearts.store import tables
from hearts.store.errors import Conflict
from hearts.table import commands as cmd
from hearts.table import openings, sizing
from hearts.table.options import Options
from hearts.table.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Arrival:
    """Someone who wants a seat, with what they bring to the shuffle."""

    player: str
    randomness: str = ""
    commitment: str | None = None
    ticket: str | None = None
    program: bool = False

    def sit(self, seat: int | None = None) -> cmd.Sit:
        return cmd.Sit(self.player, seat, self.randomness, self.commitment, self.program)


async def open_table(
    registry: Registry,
    arrival: Arrival,
    options: Options,
    bots: int = 0,
    company: Sequence[Arrival] = (),
) -> LiveTable:
    """Seat its maker first, and bots from the last seat down."""
    seats = options.rules.seats
    if bots >= len(seats):
        raise Refusal("bad_request", field="bots")
    levels = dict.fromkeys(seats[len(seats) - bots :], options.level)
    others = [each.sit() for each in company]
    command = cmd.Open(options, _secret(registry, arrival), arrival.sit(), levels, company=others)
    return await _open(registry, ids.new_table_id(), command)


def can_open(registry: Registry, arrival: Arrival) -> bool:
    """Whether any commitment that they bring is their ticket's."""
    try:
        return bool(_secret(registry, arrival))
    except Refusal:
        return False


async def open_set_deal(
    registry: Registry,
    player: str,
    deal: Deal,
    options: Options,
    *,
    seat: int = 0,
    trick: int = 0,
    table_id: str | None = None,
) -> LiveTable:
    """One deal against bots, with cards that are set rather than shuffled."""
    secret = _secret(registry, Arrival(player))
    command = openings.set_deal(deal, options, player, secret, seat, trick)
    return await registry.open(table_id or ids.new_table_id(), command)


async def rematch(registry: Registry, live: LiveTable, arrival: Arrival) -> LiveTable:
    table = live.table
    openings.rematch_seat(table, arrival.player)
    arrival = replace(arrival, program=arrival.player in table.programs)
    following = await registry.get(table.next) if table.next else None
    if following is None or following.table.stage == "closed":
        command = openings.rematch(table, arrival.sit(), _secret(registry, arrival))
        following = await _continue(registry, live, command)
    await following.submit(arrival.sit())
    return following


async def add_seat(registry: Registry, live: LiveTable, host: Arrival, asker: str) -> LiveTable:
    """The table at which `asker` has a seat: this one if it is waiting, and else a new one."""
    table, grant = live.table, cmd.GrantExtra(host.player, asker)
    if table.stage == "waiting":
        await live.submit(grant)
        return live
    if table.next and table.stage == "closed":
        table.own_seat(host.player)
        return await registry.get(table.next)
    sizing.check_grant(table, grant, live.attendance.absence(table, time.time()))
    command = openings.with_extra_seat(table, host.sit(), asker, _secret(registry, host))
    return await _continue(registry, live, command)


async def take_back(registry: Registry, live: LiveTable, player: str) -> LiveTable:
    table = live.table
    table.own_seat(player)
    if table.next and table.stage == "closed":
        return await registry.get(table.next)
    command = openings.take_back(table, player, _secret(registry, Arrival(player)))
    return await _continue(registry, live, command)


async def _continue(registry: Registry, live: LiveTable, command: cmd.Open) -> LiveTable:
    # Everyone who asks at once derives the same id, and so meets at one table.
    previous = live.table.next or live.table.id
    table_id = ids.derived_table_id(registry.database.site_key, f"after {previous}")
    following = await _open(registry, table_id, command, continues=True)
    await live.submit(cmd.Continue(table_id))
    return following


async def _open(
    registry: Registry, table_id: str, command: cmd.Open, continues: bool = False
) -> LiveTable:
    if not command.options.format.public:
        command = replace(command, code=ids.new_code())
    try:
        return await registry.open(table_id, command, continues=continues)
    except Conflict:
        if await registry.database.read(tables.has_commitment, commitment(command.secret)):
            raise Refusal("bad_ticket") from None
        raise


def _secret(registry: Registry, arrival: Arrival) -> str:
    secret = ids.secret_for(registry.database.site_key, arrival.ticket)
    if arrival.commitment not in (None, commitment(secret)):
        raise Refusal("bad_ticket")
    return secret
