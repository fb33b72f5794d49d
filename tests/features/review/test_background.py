"""Games are reviewed while nobody asks: by real servers, and by reviewers that share a database."""

import asyncio
import json
import sys
from contextlib import AsyncExitStack, closing

import pytest

from hearts.engine.rules import Rules
from hearts.features.review import background, counting, pending
from hearts.features.review.job import review_subject
from hearts.jobs import parts
from hearts.jobs.process import WorkerProcess
from hearts.jobs.queue import JobQueue
from hearts.store.database import Database
from support.clients import Player, play
from support.reviews import worked_out
from support.server import Server
from support.stored import add_people, simulated, sql, store

# It stands in for the search, and notes each deal that it is given. Every second trick cost 2.
WORKER = """
import json, sys
for task in map(json.loads, sys.stdin):
    print(task["deal"], file=open(sys.argv[1], "a"), flush=True)
    second = {"trick": 2, "verdict": "fine", "given_away": 2, "why": {"theme": "exit"}}
    print(json.dumps({"deal": task["deal"], "given_away": 2, "decisions": [second]}), flush=True)
"""


class Nodes:
    def __init__(self, url, database, folder):
        self.url, self.database, self._done = url, database, folder / "done"
        self._done.touch()
        game = simulated(bots=3, rules=Rules(target=40)).finish()
        self.table = store(database, game, pending.EndedGames())
        self.deals = list(range(1, game.table.deal_number + 1))
        self.subject = review_subject(self.table, 0)

    def run(self, scenario, *idle, worker=WORKER):
        """With a reviewer for each test of whether its node is idle."""

        async def with_reviewers():
            async with AsyncExitStack() as running, asyncio.timeout(60):
                reviewers = []
                for is_idle in idle:
                    process = WorkerProcess((sys.executable, "-Sc", worker, str(self._done)))
                    jobs = JobQueue(self.database, process)
                    await running.enter_async_context(jobs.working())
                    reviewers.append(background.Reviewer(self.database, jobs, is_idle))
                return await scenario(*reviewers)

        return asyncio.run(with_reviewers())

    def done(self):
        return list(map(int, self._done.read_text().split()))

    def counted(self):
        deals = asyncio.run(self.database.read(counting.latest_deals, "ana"))
        return [(deal.deal, deal.given_away) for deal in reversed(deals)]

    def waiting(self):
        return asyncio.run(self.database.read(pending.count, "ana"))


@pytest.fixture
def nodes(database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(background, "LOOK_EVERY_SECONDS", 0.01)
    with closing(Database(database_url)) as database:
        asyncio.run(database.write(add_people))
        yield Nodes(database_url, database, tmp_path)


def always():
    return True


def test_of_many_nodes_one_reviews_a_game_and_keeps_the_review_ready(nodes):
    async def all_at_once(*reviewers):
        await asyncio.gather(*(each.review_next() for each in reviewers))
        assert not await reviewers[0].review_next()
        return await nodes.database.read(parts.of_subject, nodes.subject)

    kept = nodes.run(all_at_once, always, always, always)
    assert nodes.done() == [json.loads(part.result)["deal"] for part in kept] == nodes.deals
    assert (nodes.counted(), nodes.waiting()) == ([(deal, 2) for deal in nodes.deals], 0)


def test_a_node_that_gets_busy_stops_and_another_takes_over_once_its_lease_lapses(nodes):
    stopped, busy = asyncio.Event(), [True]

    def idle_for_one_deal():
        if nodes.done() and busy:
            stopped.set()
        return not (nodes.done() and busy)

    async def take_over(first, second):
        slow = asyncio.create_task(first.review_next())
        await stopped.wait()
        assert (await second.review_next(), nodes.done()) == (False, [1])
        sql(nodes.url, "UPDATE pending_reviews SET free_at = 1")
        assert await second.review_next()
        busy.clear()
        await slow

    nodes.run(take_over, idle_for_one_deal, always)
    assert nodes.done() == [1, *nodes.deals]
    assert nodes.counted() == [(deal, 2) for deal in nodes.deals]


def test_a_stored_review_is_used_unless_it_is_the_first_releases(nodes):
    second = {"trick": 2, "verdict": "fine", "given_away": 7, "why": {"theme": "exit"}}
    stored = [{"deal": 1, "given_away": 7, "decisions": [second]}, {"deal": 2, "decisions": []}]
    asyncio.run(
        nodes.database.write(parts.keep, nodes.subject, list(map(json.dumps, stored)), 0, 9e9)
    )
    nodes.run(lambda reviewer: reviewer.review_next(), always)
    assert nodes.done() == nodes.deals[1:]
    assert nodes.counted()[:2] == [(1, 7), (2, 2)]


def test_a_game_that_keeps_failing_is_given_up(nodes, monkeypatch, caplog):
    async def until_none_is_left(reviewer):
        while await reviewer.review_next():
            pass

    monkeypatch.setattr(background, "RETRY_SECONDS", -1)
    nodes.run(until_none_is_left, always, worker="input()")
    assert caplog.text.count("could not be reviewed") == pending.MOST_FAILURES
    assert (nodes.counted(), nodes.waiting()) == ([], 0)


def test_a_game_waits_through_a_restart_for_a_server_that_may_compile(tmp_path):
    server = Server(tmp_path)
    server.prelude = (
        "from hearts.features.review import background as b; b.LOOK_EVERY_SECONDS = 0.05"
    )
    with server:
        ana = Player(server.url)
        table = ana.open(bots=3, level="easy", rules={"target": 1, "jack_of_diamonds": True})
        play(table, ana)
        assert ana.call("GET", "/api/me/progress")["waiting"] == 1
        assert "1 game is waiting for the coach" in ana.http.get("/profile").text
        assert sql(server.settings["database"], "SELECT free_at FROM pending_reviews") == [(0,)]
        server.kill()
        server.settings["compile_at_start"] = True
        server.start()
        worked_out(lambda: ana.call("GET", "/api/me/progress")["deals"] or None)

        review = ana.call("GET", f"/api/tables/{table}/review/0")
        progress = ana.call("GET", "/api/me/progress")
        assert (review["done"], progress["waiting"], progress["grade"]) == (1, 0, None)
        assert progress["given_away"] == pytest.approx(review["given_away"], abs=0.011)
        assert progress["given_away"] > 0
        exported = ana.call("GET", "/api/me/export")["progress"]
        assert [(deal["table"], deal["share"]) for deal in exported["deals"]] == [(table, 1)]
        assert "Too few deals to compare" in ana.http.get("/profile").text
        assert "given away" not in ana.http.get(f"/players/{ana.id}").text
