"""Shows people to their seats: new tables, quick match, rematches and take-backs."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Final

from hearts.engine.shuffle import commitment
from hearts.hall import ids
from hearts.hall.hall import Hall
from hearts.hall.room import Room
from hearts.hall.tickets import secret_for
from hearts.store import tables
from hearts.store.errors import Conflict, StoreUnavailable
from hearts.table import commands as cmd
from hearts.table import sequels
from hearts.table.options import Options
from hearts.table.refusal import Refusal

LOBBY_SIZE: Final = 50
_ATTEMPTS: Final = 20


@dataclass(frozen=True, slots=True)
class Arrival:
    """Someone who wants a seat, with what they bring to the shuffle."""

    player: str
    randomness: str = ""
    commitment: str | None = None
    ticket: str | None = None

    def sit(self, seat: int | None = None) -> cmd.Sit:
        return cmd.Sit(self.player, seat, self.randomness, self.commitment)


class Usher:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._database = hall.database
        self._matching: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def open(self, arrival: Arrival, options: Options, bots: int = 0) -> Room:
        levels = dict.fromkeys(range(4 - bots, 4), options.level)
        command = cmd.Open(options, self._secret(arrival), arrival.sit(), levels)
        return await self._open(ids.new_table_id(), command)

    async def quick_match(self, arrival: Arrival, stake: int) -> Room:
        options = Options(kind="quick", stake=stake).settled()
        # One at a time, so that people who arrive together sit together. Between nodes, the store
        # allows one waiting table a stake, and whoever loses that race sits at the winner's.
        async with self._matching[stake]:
            for _ in range(_ATTEMPTS):
                try:
                    return await self._match(arrival, options)
                except Conflict:
                    continue
                except Refusal as refusal:
                    if refusal.code not in ("table_full", "table_closed"):
                        raise
        raise StoreUnavailable("every table filled up first")

    async def rematch(self, room: Room, arrival: Arrival) -> Room:
        table = room.table
        table.own_seat(arrival.player)
        following = await self._hall.room(table.next) if table.next else None
        if table.stage != "over":
            raise Refusal("not_over")
        if following is None or following.table.stage == "closed":
            command = sequels.rematch(table, arrival.sit(), self._secret(arrival))
            following = await self._continue(room, command)
        await following.submit(arrival.sit())
        return following

    async def take_back(self, room: Room, player: str) -> Room:
        table = room.table
        table.own_seat(player)
        if table.next and table.stage == "closed":
            return await self._hall.room(table.next)
        secret = secret_for(self._database.site_key, None)
        return await self._continue(room, sequels.take_back(table, player, secret))

    async def find(self, code: str) -> str:
        table_id = await self._database.read(tables.with_code, ids.tidy_code(code))
        if table_id is None:
            raise Refusal("unknown_code")
        return table_id

    async def lobby(self) -> list[Room]:
        rooms = await self._hall.rooms(await self._database.read(tables.listed, LOBBY_SIZE))
        return [room for room in rooms if room.table.stage == "waiting"]

    async def _match(self, arrival: Arrival, options: Options) -> Room:
        for sitting in await self._database.read(tables.sittings_of, arrival.player):
            if sitting.matching:
                room = await self._hall.room(sitting.table_id)
                if room.table.options.stake == options.stake or room.table.stage == "started":
                    return room
                await room.submit(cmd.Vacate(arrival.player, room.table.own_seat(arrival.player)))
        waiting = await self._database.read(tables.oldest_quick, options.stake)
        if waiting is None:
            return await self.open(arrival, options)
        room = await self._hall.room(waiting)
        await room.submit(arrival.sit())
        return room

    async def _continue(self, room: Room, command: cmd.Open) -> Room:
        # Everyone who asks at once derives the same id, and so meets at one table.
        previous = room.table.next or room.table.id
        table_id = ids.derived_table_id(self._database.site_key, f"after {previous}")
        following = await self._open(table_id, command)
        await room.submit(cmd.Continue(table_id))
        return following

    async def _open(self, table_id: str, command: cmd.Open) -> Room:
        if command.options.kind == "private":
            command = replace(command, code=ids.new_code())
        try:
            return await self._hall.open(table_id, command)
        except Conflict:
            if await self._database.read(tables.has_commitment, commitment(command.secret)):
                raise Refusal("bad_ticket") from None
            raise

    def _secret(self, arrival: Arrival) -> str:
        secret = secret_for(self._database.site_key, arrival.ticket)
        if arrival.commitment not in (None, commitment(secret)):
            raise Refusal("bad_ticket")
        return secret
