"""Plays many tables on a real server while killing it at random moments."""

import asyncio
import json
import random
import sqlite3
from collections import Counter
from contextlib import closing

from support.swarm import async_http, check_record, seat_table


async def play_through_kills(server, tables, kills, target, seed=0):
    """Return the run's counts, having checked that no move was lost or doubled."""
    rng = random.Random(seed)
    async with async_http() as http:
        groups = [
            await seat_table(http, [server.url], 4 - n % 3, 0.01, n, rules={"target": target})
            for n in range(tables)
        ]
        people = [person for group in groups for person in group]
        in_play = []
        async with asyncio.TaskGroup() as playing:
            for person in people:
                playing.create_task(person.play())
            # Moments are counted in rows, so that all fall in play on a machine of any speed.
            # The shortest game gives one player 26 points in every deal, of about 56 rows.
            rows = tables * 50 * -(-target // 26)
            for moment in sorted(rng.sample(range(tables * 8, rows), kills)):
                await _until_rows(groups, moment)
                in_play.append(sum(group[0].state["phase"] != "over" for group in groups))
                server.kill()
                await asyncio.to_thread(server.start)
        games = [await check_record(http, server.url, group) for group in groups]

    stored = _events_stored(server.database)
    deals = [deal for game in games for deal in game.deals]
    assert stored["played"] == 52 * len(deals)
    assert stored["passed"] == 4 * sum(deal.direction != "none" for deal in deals)
    assert stored["ended"] == tables
    return {
        "games ended": len(games),
        "kills": len(in_play),
        "fewest tables in play at a kill": min(in_play),
        "moves stored": stored["played"] + stored["passed"],
        "moves confirmed to people": sum(len(person.confirmed) for person in people),
        "moves sent again": sum(person.resent for person in people),
    }


async def _until_rows(groups, rows):
    def seen():
        return sum(group[0].state["seq"] for group in groups)

    rows = max(rows, seen() + 1)
    while seen() < rows:  # noqa: ASYNC110
        await asyncio.sleep(0.005)


def _events_stored(database):
    with closing(sqlite3.connect(database)) as db:
        rows = db.execute("SELECT events FROM table_log")
        return Counter(event["type"] for (events,) in rows for event in json.loads(events))
