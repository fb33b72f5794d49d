"""Who hears of a table, on a real broker."""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager
from hashlib import sha256

import orjson
from redis.asyncio import Redis

from hearts.live.cluster.peers import Peers


async def until(check):
    async with asyncio.timeout(30):
        while not check():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


@asynccontextmanager
async def nodes(valkey, site, count):
    made = [Peers(site) for _ in range(count)]
    for node in made:
        node.heard = defaultdict(list)
        for kind in ("moved", "said", "mark"):
            node.listeners[kind] = node.heard[kind].append
        await node.connect(valkey.url)
    try:
        yield made
    finally:
        for node in made:
            await node.close()


async def all_heard(speaker, *others):
    """Whatever the speaker said before this has come, if it ever will."""
    await asyncio.sleep(0)
    marks = [len(node.heard["mark"]) for node in others]
    speaker.tell("mark")
    await until(lambda: all(len(n.heard["mark"]) > m for n, m in zip(others, marks, strict=True)))


def test_a_node_hears_only_of_the_tables_that_it_follows(valkey):
    async def story():
        async with nodes(valkey, "own tables", 3) as (speaker, one, other):
            for node, tables in ((speaker, "abc"), (one, "ab"), (other, "b")):
                for table in tables:
                    node.follow(table)
                await node.settled()
            for seq, table in enumerate("abc"):
                speaker.announce(table, seq)
            speaker.tell_followers("a", "said", ["a", {"text": '"},'}])
            await all_heard(speaker, one, other)
            one.follow_only({"b"})
            await one.settled()
            speaker.announce("a", 9)
            await all_heard(speaker, one, other)
            assert (one.heard["moved"], other.heard["moved"]) == ([{"a": 0, "b": 1}], [{"b": 1}])
            assert (one.heard["said"], other.heard["said"]) == ([["a", {"text": '"},'}]], [])

    asyncio.run(story())


def test_a_node_of_the_first_release_hears_and_is_heard(valkey):
    """It knows one channel, and this is all that it says there."""

    async def story():
        async with (
            nodes(valkey, "side by side", 2) as (new, other),
            Redis.from_url(valkey.url) as old,
            old.pubsub(ignore_subscribe_messages=True) as news,
        ):
            channel = f"hearts:{sha256(b'side by side').hexdigest()[:12]}:news"
            await news.subscribe(channel)
            await news.get_message(timeout=30)  # The broker's word that it is listening.
            other.follow("a")
            await old.publish(channel, b'["old","alive",null]')
            await old.publish(channel, b'["old","moved",{"a":1}]')
            await until(lambda: new.heard["moved"])
            new.announce("a", 2)
            await all_heard(new, other)
            assert other.heard["moved"] == [{"a": 1}, {"a": 2}]
            async with asyncio.timeout(30):
                async for message in news.listen():
                    if orjson.loads(message["data"])[1:] == ["moved", {"a": 2}]:
                        break

    asyncio.run(story())
