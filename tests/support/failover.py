"""Plays many tables over three nodes while a node dies, one freezes, and each service restarts."""

import asyncio
import json
import signal
import subprocess
import sys
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import pairwise

import psycopg
from websockets.exceptions import WebSocketException

from support.forked import ForkedServer
from support.swarm import Person, async_http, check_record, seat_table

NODES = 3
# As in the browser's connection.js, on a quick network.
QUIET_SECONDS, PATIENCE_SECONDS = 1.5, 2


@dataclass
class Heartbeating(Person):
    """Pings a quiet node, even while thinking, and leaves it only if it does not answer."""

    thoughts: list = field(default_factory=list)
    """When each pause for thought began and ended."""
    sending: asyncio.Task | None = None

    async def _receive(self, socket):
        with suppress(TimeoutError):
            async with asyncio.timeout(QUIET_SECONDS):
                return await socket.recv()
        await socket.send('{"type": "ping"}')
        return await super()._receive(socket)

    async def _answer(self, socket, move, after):
        async def send():
            with suppress(WebSocketException):  # It is sent again on the next socket.
                await Person._answer(self, socket, move, after)

        self.thoughts.append((time.time(), time.time() + after))
        self.sending = asyncio.create_task(send())


def longest_wait(stored_at, thoughts, start, end):
    """The longest that a table went without a new row, less the time that anybody was thinking."""
    longest = 0
    for before, at in pairwise(stored_at):
        if at > start and before < end:
            reached = max(before, start)
            waited = at - reached
            for began, ended in thoughts:
                if began < at and ended > reached:
                    waited -= min(ended, at) - max(began, reached)
                    reached = min(ended, at)
            longest = max(longest, waited)
    return longest


@contextmanager
def cluster(folder, database, broker, count=NODES, kind=ForkedServer, **settings):
    with ExitStack() as running:
        yield [
            running.enter_context(
                kind(folder / f"node{n}", database=database, broker=broker, **settings)
            )
            for n in range(count)
        ]


class Failover:
    def __init__(self, nodes, postgres, valkey, think, freeze, settle):
        """`think` is a person's mean pause; `settle` is the least time that each fault is given."""
        self.nodes, self.postgres, self.valkey = nodes, postgres, valkey
        self.think, self.freeze, self.settle = think, freeze, settle
        self.database = nodes[0].settings["database"]
        self.groups = []
        self.windows = {}

    async def run(self, tables):
        """Each table is given as (people, options). Returns the counts and the longest pauses."""
        urls = [node.url for node in self.nodes]
        async with async_http() as http:
            unseated, patience = enumerate(tables), {"silence": PATIENCE_SECONDS}

            async def seat_some():
                for seed, (count, options) in unseated:
                    seated = await seat_table(http, urls, count, self.think, seed, **options)
                    group = [Heartbeating(**vars(one) | patience) for one in seated]
                    self.groups.append(group)
                    for person in group:
                        playing.create_task(person.play())

            async with asyncio.TaskGroup() as playing:
                await asyncio.gather(*(seat_some() for _ in range(8)))
                people = [person for group in self.groups for person in group]
                await self._faults()
                in_play = sum(group[0].state["phase"] != "over" for group in self.groups)
                for person in people:
                    person.think = 0
            games = [await check_record(http, urls[0], group) for group in self.groups]
        return self._check(games) | {
            "tables in play after the last fault": in_play,
            "moves confirmed to people": sum(len(person.confirmed) for person in people),
            "moves sent again": sum(person.resent for person in people),
        }

    def longest_waits(self):
        """For each stretch of the run, the longest that the site kept any table waiting."""
        stored_at = defaultdict(list)
        with psycopg.connect(self.database) as db:
            for table, at in db.execute("SELECT table_id, at FROM table_log ORDER BY seq"):
                stored_at[table].append(at)
        tables = [
            (stored_at[group[0].table], sorted(span for one in group for span in one.thoughts))
            for group in self.groups
        ]
        return {
            name: max(longest_wait(*table, *window) for table in tables)
            for name, window in self.windows.items()
        }

    async def _faults(self):
        dying, freezing, _ = self.nodes
        await self._every_table_moves("with nothing wrong", self.settle)

        dying.kill()
        await self._every_table_moves("after a node's death", self.settle)
        await asyncio.to_thread(dying.start)

        freezing.process.send_signal(signal.SIGSTOP)
        try:
            await self._every_table_moves("while a node is frozen", self.freeze)
        finally:
            freezing.process.send_signal(signal.SIGCONT)
        await self._every_table_moves("after it goes on", self.settle)

        await asyncio.to_thread(self.valkey.stop)
        await self._every_table_moves("while the broker is down", self.settle)
        await asyncio.to_thread(self.valkey.start)
        await self._every_table_moves("after the broker's return", self.settle)

        await asyncio.to_thread(self.postgres.stop)
        await asyncio.sleep(self.settle)
        await asyncio.to_thread(self.postgres.start)
        await self._every_table_moves("after PostgreSQL's return", self.settle)

    async def _every_table_moves(self, name, at_least):
        """Wait until every seat has had a turn, at every table that is still in play."""
        start = time.time()
        before = [max(person.state["seq"] for person in group) for group in self.groups]
        await asyncio.sleep(at_least)
        for group, seq in zip(self.groups, before, strict=True):
            while group[0].state["seq"] < seq + 4 and group[0].state["phase"] != "over":  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        self.windows[name] = (start, start + at_least)

    def _check(self, games):
        with psycopg.connect(self.database) as db:
            rows = db.execute("SELECT events FROM table_log")
            stored = Counter(event["type"] for (events,) in rows for event in json.loads(events))
        deals = [deal for game in games for deal in game.deals]
        assert stored["played"] == 52 * len(deals)
        assert stored["passed"] == 4 * sum(deal.direction != "none" for deal in deals)
        assert stored["ended"] == len(games)
        command = [sys.executable, "-m", "hearts", "audit", "--database", self.database]
        audit = subprocess.run(command, capture_output=True, text=True)
        assert audit.returncode == 0, audit.stdout + audit.stderr
        return {
            "games ended": len(games),
            "moves stored": stored["played"] + stored["passed"],
            "hearts audit": "; ".join(audit.stdout.splitlines()),
        }
