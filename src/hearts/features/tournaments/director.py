"""Runs tournaments: takes their steps when due, and opens and closes their tables.

It keeps nothing that matters in memory. Every node runs one, and the store decides between them.
"""

import asyncio
import contextvars
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Final
from weakref import WeakValueDictionary

from hearts.features.tournaments import formats, results, steps, storage, unseen
from hearts.features.tournaments.steps import Outstanding
from hearts.features.tournaments.storage import StoredEntry, StoredGame, StoredTournament
from hearts.live import background
from hearts.live.listeners import Listener
from hearts.store.database import Connection, Work
from hearts.store.errors import Conflict, DamagedLog, StoreUnavailable
from hearts.store.log import Change
from hearts.table import commands as cmd
from hearts.table.refusal import Refusal
from hearts.web.context import Site

logger = logging.getLogger(__name__)

_BUSY_SECONDS: Final = 0.5
_QUIET_SECONDS: Final = 10
_MOST_STEPS: Final = 4
"""Enough to draw a round and open it. Whatever is left after that is tried again when due."""

_news: Final = asyncio.Event()
"""Set when this node has changed what is due."""
# These only save a node from doing the same work twice at once.
_turns: Final[WeakValueDictionary[str, asyncio.Lock]] = WeakValueDictionary()
_running: Final[dict[str, asyncio.Task[None]]] = {}


class TournamentTables(Listener):
    def store_with(self, change: Change) -> list[Work]:
        return results.writes_for(change) if change.after.format in formats.FORMATS else []

    def after_commit(self, change: Change) -> None:
        if change.after.is_finished and change.after.format in formats.FORMATS:
            _news.set()


async def run(site: Site) -> None:
    try:
        while True:
            _news.clear()
            seconds = await _start_what_is_due(site)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await _news.wait()
    finally:
        await background.stop(*_running.values())


async def advance(site: Site, tournament_id: str) -> None:
    """Do what is due now. The tables are everyone's, so none is charged to the caller's address."""
    work = contextvars.Context().run(background.spawn, _logging(_advance(site, tournament_id)))
    work.add_done_callback(lambda _: _news.set())
    await asyncio.shield(work)


async def _start_what_is_due(site: Site) -> float:
    """Gives how long to wait if there is no news. Other nodes send none."""
    now = time.time()
    try:
        soon = await site.database.read(storage.due, now + _QUIET_SECONDS)
    except StoreUnavailable:
        return _BUSY_SECONDS
    for tournament_id, due_at in soon.items():
        if due_at <= now:
            _in_background(tournament_id, partial(_advance, site, tournament_id))
    waits = [due_at - now if due_at > now else _BUSY_SECONDS for due_at in soon.values()]
    return min([*waits, _BUSY_SECONDS if site.database.is_shared else _QUIET_SECONDS])


async def _advance(site: Site, tournament_id: str) -> None:
    database = site.database
    async with _turns.setdefault(tournament_id, asyncio.Lock()):
        for _ in range(_MOST_STEPS):
            left = await database.write(steps.go_on, tournament_id, time.time())
            if left is None:
                return
            if left.draw:
                tables, number = (
                    await database.read(steps.draw, tournament_id),
                    left.tournament.round + 1,
                )
                await database.write(steps.begin_round, tournament_id, number, tables, time.time())
            elif not await _see_to_tables(site, left):
                return


async def _see_to_tables(site: Site, left: Outstanding) -> bool:
    """Says whether it got anything done. One table's trouble holds up no other."""
    tournament = left.tournament
    entries = await site.database.read(_entries, tournament.id) if left.to_open else {}
    for game in left.to_open:
        if game.is_unseen:
            _in_background(game.table_id, partial(_play_unseen, site, tournament, game))
    opening = [
        _open(site, tournament, game, entries) for game in left.to_open if not game.is_unseen
    ]
    done = await asyncio.gather(*map(_logging, opening))
    closing = [_close(site, game.table_id) for game in left.to_close]
    leaving = [_unseat(site, tournament, entry) for entry in left.leavers]
    return any(done + await asyncio.gather(*map(_logging, closing + leaving)))


def _entries(db: Connection, tournament_id: str) -> dict[str, StoredEntry]:
    return {each.entry.player_id: each.entry for each in storage.entries_of(db, tournament_id)}


async def _open(
    site: Site, tournament: StoredTournament, game: StoredGame, entries: Mapping[str, StoredEntry]
) -> None:
    """A bot takes the seat of anyone who has been deleted since the draw."""
    people = [
        cmd.Sit(player, seat, program=entries[player].program)
        for seat, player in enumerate(game.seats)
        if player and player in entries
    ]
    if people:
        await site.tables.open(
            game.table_id, formats.opening(tournament, game, people), continues=tournament.is_live
        )
    else:
        await _close(site, game.table_id)


async def _play_unseen(site: Site, tournament: StoredTournament, game: StoredGame) -> None:
    deals = await unseen.play(site.tables.bots, tournament, game)
    await site.database.write(results.note_deals, game.table_id, deals, "over", time.time())


async def _close(site: Site, table_id: str) -> None:
    """The game ends even if its table was never opened, has been pruned or cannot be read."""
    with suppress(Refusal, DamagedLog):
        await (await site.tables.get(table_id)).submit(cmd.Close())
        return
    await site.database.write(results.note_deals, table_id, (), "closed", time.time())


async def _unseat(site: Site, tournament: StoredTournament, entry: StoredEntry) -> None:
    player, game = entry.player_id, await site.database.read(storage.game, entry.table_id)
    if game and not game.is_finished and not tournament.is_live:
        await _close(site, game.table_id)
    elif game and not game.is_finished:
        live = await site.tables.get(game.table_id)
        if entry.status == "removed":
            await live.submit(cmd.Dismiss(player))
        else:
            await live.submit(cmd.Vacate(player, game.seats.index(player)))
    unchanged = storage.entries.c.status == entry.status
    await site.database.write(
        storage.update_entries, tournament.id, [player], unchanged, must_leave=False
    )


def _in_background(key: str, work: Callable[[], Awaitable[None]]) -> None:
    async def run_once() -> None:
        try:
            # More may have come due meanwhile. After a failure, the loop's own pause is wanted.
            if await _logging(work()):
                _news.set()
        finally:
            del _running[key]

    if key not in _running:
        _running[key] = background.spawn(run_once())


async def _logging(work: Awaitable[None]) -> bool:
    """Says whether it succeeded. The tournament stays due until it does."""
    try:
        await work
    except (StoreUnavailable, Conflict, Refusal):
        return False
    except Exception:
        logger.exception("A tournament could not go on, and will try again")
        return False
    return True
