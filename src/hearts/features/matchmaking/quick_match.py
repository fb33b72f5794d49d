"""Seats people with whoever else is waiting at their stake.

A seeker's randomness counts only under the commitment of the table that deals. So one who is
placed at somebody else's table has a seat held there, is told its commitment, and sits down with
a second call. Nobody can take the seat in between.

Seekers are served in rounds. All who called during one round are in the next, which takes two
reads, and one commit for each table.

Only one table at a stake may have an open seat. One whom a block keeps from it goes with any
others of their round who fill a table, and otherwise plays with bots at once.
"""

import asyncio
import contextlib
import time
from collections import defaultdict
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from typing import Final

from hearts import fair_share
from hearts.accounts import chips, entries
from hearts.engine.rules import SEATS
from hearts.live import background
from hearts.live.opening import Arrival, can_open, open_table
from hearts.live.registry import Registry
from hearts.live.table import LiveTable
from hearts.store import tables
from hearts.store.database import Connection
from hearts.store.errors import Conflict, StoreUnavailable
from hearts.table import commands as cmd
from hearts.table.options import Options
from hearts.table.refusal import Refusal

_ATTEMPTS: Final = 20


@dataclass(frozen=True, slots=True)
class _Seeker:
    arrival: Arrival
    context: Context
    """That of their request, so that a table which they make counts as their address's."""
    outcome: asyncio.Future[LiveTable | None]
    """Their table, or None to try again in the next round."""

    def tell(self, outcome: LiveTable | Exception | None) -> None:
        if self.outcome.done():
            return
        if isinstance(outcome, Exception):
            self.outcome.set_exception(outcome)
        else:
            self.outcome.set_result(outcome)


_queues: Final[dict[int, list[_Seeker]]] = {}
"""By stake, while this node is serving anyone."""


async def find_seat(registry: Registry, arrival: Arrival, options: Options) -> LiveTable:
    fair_share.step_aside()
    for _ in range(_ATTEMPTS):
        if options.stake not in _queues:
            _queues[options.stake] = []
            Context().run(background.spawn, _serve(registry, options))
        seeker = _Seeker(arrival, copy_context(), asyncio.get_running_loop().create_future())
        _queues[options.stake].append(seeker)
        if live := await seeker.outcome:
            return live
    raise StoreUnavailable("every table filled up first")


async def _serve(registry: Registry, options: Options) -> None:
    try:
        while seekers := _queues[options.stake]:
            _queues[options.stake], failure = [], None
            try:
                once_each = {seeker.arrival.player: seeker for seeker in seekers}
                await _Round(registry, options).run(list(once_each.values()))
            except Exception as error:
                failure = error
            for seeker in seekers:
                seeker.tell(failure)
    finally:
        del _queues[options.stake]


@dataclass(frozen=True, slots=True)
class _Round:
    registry: Registry
    options: Options
    kept_apart: set[str] = field(default_factory=set)

    async def run(self, seekers: list[_Seeker]) -> None:
        arrivals = [seeker.arrival for seeker in seekers]
        waiting_at, named, poor = await self.registry.database.read(self._look_up, arrivals)
        staying = [each for each in seekers if each.arrival.player in waiting_at]
        seekers = [each for each in seekers if each.arrival.player not in waiting_at]
        returning = defaultdict(list)
        for seeker in seekers:
            if table_id := named.get(seeker.arrival.commitment or ""):
                returning[table_id].append(seeker)
        await asyncio.gather(
            *(self._stay_or_leave(each, waiting_at[each.arrival.player]) for each in staying),
            *(self._join(table_id, party) for table_id, party in returning.items()),
        )
        for seeker in seekers:
            if refusal := poor.get(seeker.arrival.player):  # Before a seat is held in vain.
                seeker.tell(refusal)
        await self._place(_unanswered(seekers))

    def _look_up(
        self, db: Connection, arrivals: list[Arrival]
    ) -> tuple[dict[str, str], dict[str, str], dict[str, Refusal]]:
        """Who is waiting already, the tables that their commitments name, and who cannot pay."""
        stake, players = self.options.stake, [arrival.player for arrival in arrivals]
        needed, now = entries.reserve_for(stake), time.time()
        poor = {
            player: Refusal("not_enough_chips", needed=needed, chips=has)
            for player in players
            if stake and (has := chips.balance(db, player, now).chips) < needed
        }
        # A caller may send any text, and PostgreSQL takes no NUL.
        named = [text for each in arrivals if (text := each.commitment) and text.isalnum()]
        return tables.matching_at(db, players), tables.with_commitments(db, named, stake), poor

    async def _stay_or_leave(self, seeker: _Seeker, table_id: str) -> None:
        live, player = await self.registry.get(table_id), seeker.arrival.player
        if live.table.options.stake == self.options.stake or live.table.stage == "started":
            seeker.tell(live)
        else:
            await _give_up(live, player, live.table.seat_of(player))

    async def _place(self, seekers: list[_Seeker]) -> None:
        """Fill the waiting table, and open others for the rest.

        The store allows one table with an open seat for each stake, so that people on different
        nodes sit together. Only the last party here can lose that race.
        """
        read = self.registry.database.read
        if seekers and (waiting := await read(tables.oldest_quick, self.options.stake)):
            await self._join(waiting, seekers[: len(SEATS)])
        left, size = _unanswered(seekers), len(SEATS)
        await asyncio.gather(*(self._open(left[n : n + size]) for n in range(0, len(left), size)))

    async def _join(self, table_id: str, party: list[_Seeker]) -> None:
        live = await self.registry.get(table_id)
        if not live.table.format.matched:
            return
        try:
            await live.submit(cmd.Gather([seeker.arrival.sit() for seeker in party]))
        except (Refusal, Conflict) as error:
            if len(party) > 1:  # One by one, so that it falls only on whoever caused it.
                for seeker in party:
                    await self._join(table_id, [seeker])
                return
            player = party[0].arrival.player
            await _give_up(live, player, live.table.seat_held(player))
            if isinstance(error, Refusal) and error.code == "kept_apart":
                self.kept_apart.add(player)
            else:
                party[0].tell(error if isinstance(error, Refusal) else None)
        else:
            _answer_those_placed(live, party)

    async def _open(self, party: list[_Seeker], bots: int = 0) -> None:
        """The first who has a good ticket, or needs none, makes the table."""
        party = sorted(party, key=lambda seeker: not can_open(self.registry, seeker.arrival))
        maker, *others = (seeker.arrival for seeker in party)
        opening = open_table(self.registry, maker, self.options, bots, company=others)
        try:
            live = await asyncio.create_task(opening, context=party[0].context)
        except Refusal as refusal:
            if refusal.code == "server_full":
                for seeker in party:
                    seeker.tell(refusal)
            elif others and refusal.code != "bad_ticket":
                await self._open(party[:1])  # It may be another's fault. The rest try again.
            else:
                party[0].tell(refusal)
        except Conflict:
            for seeker in () if bots else party:
                if seeker.arrival.player in self.kept_apart:
                    await self._open([seeker], bots=self.options.rules.players - 1)
        else:
            _answer_those_placed(live, party)


def _unanswered(seekers: list[_Seeker]) -> list[_Seeker]:
    return [seeker for seeker in seekers if not seeker.outcome.done()]


def _answer_those_placed(live: LiveTable, party: list[_Seeker]) -> None:
    table = live.table
    for seeker in () if table.is_finished else party:
        if seeker.arrival.player in table.staying:
            seeker.tell(live)
        elif table.seat_held(seeker.arrival.player) is not None:
            seeker.tell(Refusal("stale_commitment", commitment=table.commitment))


async def _give_up(live: LiveTable, player: str, seat: int | None) -> None:
    if seat is not None:
        with contextlib.suppress(Refusal, Conflict):  # It is theirs no longer.
            await live.submit(cmd.Vacate(player, seat))
