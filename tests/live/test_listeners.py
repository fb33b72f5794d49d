import asyncio
from contextlib import closing

import pytest

from hearts.accounts import players
from hearts.live.capacity import Limits
from hearts.live.cluster.peers import Peers
from hearts.live.listeners import Listener
from hearts.live.opening import Arrival, open_table
from hearts.live.registry import Registry
from hearts.store import log
from hearts.store.database import Database
from hearts.table import commands as cmd
from hearts.table.options import Options
from hearts.table.refusal import Refusal
from support.stored import add_people


class Renames(Listener):
    """Writes something with each row, and turns Ben away only after that."""

    def __init__(self):
        self.told = []

    def store_with(self, change):
        def write(db):
            players.rename(db, "fay", f"Row {change.after.seq}")
            if "ben" in change.newcomers:
                raise Refusal("removed")

        return [write]

    def after_commit(self, change):
        self.told.append(change.after.seq)


class Fails(Listener):
    def after_commit(self, change):
        raise ZeroDivisionError


def test_a_listener_writes_with_the_row_and_hears_only_what_was_stored(database_url, caplog):
    async def story(database):
        async def stored():
            table = await database.read(log.replay, live.table.id)
            return table.seq, (await database.read(players.names, ["fay"]))["fay"], renames.told

        await database.write(add_people)
        registry, renames = Registry(database, Limits(), Peers("site")), Renames()
        registry.start([Fails(), renames])
        live = await open_table(registry, Arrival("ana"), Options())
        with pytest.raises(Refusal, match="removed"):
            await live.submit(cmd.Sit("ben"))
        assert await stored() == (1, "Row 1", [1])

        for person in ("cai", "dee", "eli"):
            await live.submit(cmd.Sit(person))
        await live.move("ana", 1, 0, live.table.deal.hands[0][:3])
        assert await stored() == (5, "Row 4", [1, 2, 3, 4])
        await registry.close()

    with closing(Database(database_url)) as database:
        asyncio.run(story(database))
    assert caplog.text.count("Fails failed after a change was stored") == 4
