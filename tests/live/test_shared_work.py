"""What a node's tables do on one address's behalf is that address's to pay for, or is cheap."""

import asyncio
from contextlib import asynccontextmanager, closing
from types import SimpleNamespace

from hearts import fair_share
from hearts.accounts import players
from hearts.live.capacity import Limits
from hearts.live.cluster.peers import Peers
from hearts.live.opening import Arrival, open_table
from hearts.live.registry import Registry
from hearts.store.database import Database
from hearts.table.options import Options
from support.stored import add_people


@asynccontextmanager
async def node(tmp_path):
    """Its registry, and a table of Ana's."""
    with closing(Database(str(tmp_path / "hearts.db"))) as database:
        await database.write(add_people)
        registry = Registry(database, Limits(), Peers("site"))
        try:
            async with asyncio.timeout(30):
                yield registry, await open_table(registry, Arrival("ana"), Options())
        finally:
            await registry.close()


def asked_by(share, work):
    async def request():
        fair_share.CALL.set(fair_share.Call(share))
        return await work

    return asyncio.create_task(request())


def test_a_replay_waits_for_its_addresss_turn_and_holds_up_no_other_who_wants_the_table(tmp_path):
    async def story():
        async with node(tmp_path) as (first, live):
            registry, table_id = Registry(first.database, Limits(), Peers("site")), live.table.id
            busy, other = fair_share.Share("busy", 1), fair_share.Share("other", 1)
            async with busy.in_turn():
                waiting = [asked_by(busy, ask(table_id)) for ask in (registry.peek, registry.get)]
                woken = await asked_by(other, registry.get(table_id))
                assert not any(task.done() for task in waiting)
            peeked, got = await asyncio.gather(*waiting)
            assert (peeked.seq, got) == (1, woken)
            await registry.close()

    asyncio.run(story())


def test_writes_are_charged(tmp_path):
    async def story():
        async with node(tmp_path) as (registry, _):
            share, charges = fair_share.Share("one", 1), []
            share.charge = charges.append
            await asked_by(share, registry.database.write(players.rename, "ana", "Anna"))
            assert len(charges) == 1
            assert charges[0] > 0

    asyncio.run(story())


def test_a_spectator_leaves_nothing_in_memory(tmp_path):
    async def story():
        async with node(tmp_path) as (registry, live):
            before = set(registry.last_seen._seen)
            with live.attendance.connected("ben"):
                live.note_there("ben")
            assert set(registry.last_seen._seen) == before

    asyncio.run(story())


def test_only_a_socket_whose_token_has_gone_is_checked_after_a_change(tmp_path):
    async def story():
        checked = asyncio.Queue()

        def socket(token):
            return SimpleNamespace(
                player="ana", token_hash=token, send=len, check_login=lambda: checked.put(token)
            )

        async with node(tmp_path) as (registry, live):
            write = registry.database.write
            await write(players.add_token, "ana", "kept", 0)
            await write(players.rename, "ana", "Anna")
            live.subscribers.here = (socket("kept"), socket("revoked"))
            registry.start([])
            assert await checked.get() == "revoked"

    asyncio.run(story())
