"""Has a real server finish and settle stake games, while it is killed again and again.

To save time each game is played nearly to its end beforehand, with random legal cards, through
the real table, books and store code. The server plays the rest, with strong bots and stand-ins.
"""

import asyncio
import contextlib
import random
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from itertools import zip_longest

from hearts import settle
from hearts.accounts import chips
from hearts.store import log
from hearts.table.options import STAKES
from hearts.table.refusal import Refusal
from support.bank import Bank, Game
from support.swarm import Person

MOST_ROWS_LEFT = 12
_ENDED = "SELECT count(*) FROM tables WHERE stage = 'over'"


async def settle_through_kills(server, games, kills, seed=0):
    """Return the run's counts, having checked every balance against the final totals."""
    rng, counts, tables, people = random.Random(seed), Counter(), [], []
    server.kill()
    with Bank(server.database) as bank:
        pool = bank.guests(games // kills * 4)
        for wave in range(1, kills + 1):
            wanted = games * wave // kills - len(tables)
            fresh = [_nearly_over(bank, pool, rng, counts) for _ in range(wanted)]
            bank.write(_store_moves, fresh)
            tables += [game.id for game in fresh]
            people += [
                Person([server.url], bank.tokens[seat.player], game.id)
                for game in fresh
                for seat in game.table.seats
                if seat.player and not seat.left
            ]
            # Killed as one game settles, while the others are a few rows from doing so.
            ended = _ended(server)
            moment = ended + rng.randint(1, (len(tables) - ended) * 3 // 4)
            await _serve(server, people, moment, then=server.kill)
            counts["kills"] += 1
            counts["games cut off by a kill"] += len(tables) - _ended(server)
        await _serve(server, people, games)
        _check_balances(bank, server, pool, tables, counts)
    command = [sys.executable, "-m", "hearts", "audit", "--database", str(server.database)]
    audit = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
    assert audit.returncode == 0, audit.stdout + audit.stderr
    return counts


def _nearly_over(bank, pool, rng, counts):
    people = rng.sample(pool, rng.randint(1, 4))
    for player in people:
        with contextlib.suppress(Refusal):
            bank.write(chips.top_up, player, time.time())
            counts["top-ups"] += 1
    poorest = min(bank.balance(player)[0] for player in people)
    affordable = [stake for stake in STAKES if 3 * stake <= poorest]
    if not affordable:
        return _nearly_over(bank, pool, rng, counts)
    game = Game(people, 4 - len(people), seed=rng.getrandbits(64), stake=rng.choice(affordable))
    bank.store(game)
    leavers = [player for player in people if rng.random() < 0.4]
    for player in leavers:
        moment = game.table.seq + rng.randrange(50)
        game.play(lambda table, moment=moment: table.seq >= moment).leave(player)
    counts["leavers"] += len(leavers)
    counts["games that everyone left"] += leavers == people
    return game.play().rewind(rng.randint(1, MOST_ROWS_LEFT))


def _store_moves(db, games):
    """One row of each game at a time, as the server's group commit does. None moves chips."""
    for changes in zip_longest(*(game.changes for game in games)):
        assert all(log.append(db, [change for change in changes if change]))


def _query(server, query):
    with contextlib.closing(sqlite3.connect(server.database)) as db:
        return db.execute(query).fetchall()


def _ended(server):
    return _query(server, _ENDED)[0][0]


async def _serve(server, people, until_ended, then=lambda: None):
    """Start the server, and have the people play until this many games have ended."""
    await asyncio.to_thread(server.start)
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(person.play()) for person in people]
        with contextlib.closing(sqlite3.connect(server.database)) as db:
            while db.execute(_ENDED).fetchall()[0][0] < until_ended:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        then()
        for task in playing:
            task.cancel()


def _check_balances(bank, server, pool, tables, counts):
    expected = Counter(dict.fromkeys(pool, 1000))
    expected.update(
        dict(
            _query(
                server, "SELECT player_id, sum(amount) FROM ledger WHERE kind = 'top_up' GROUP BY 1"
            )
        )
    )
    parties = Counter()
    for table_id in tables:
        table = bank.read(log.replay, table_id)
        assert table.stage == "over"
        payouts = settle(table.game.totals, table.options.stake)
        for seat, payout in zip(table.seats, payouts, strict=True):
            expected[seat.player] += payout
        parties.update({(table_id, seat.player) for seat in table.seats})
    results = _query(server, "SELECT table_id, player_id FROM ledger WHERE kind = 'result'")
    assert Counter(results) == parties
    assert {player: bank.balance(player) for player in pool} == {
        player: (expected[player], 0) for player in pool
    }
    counts["games settled exactly once"] = len(tables)
    counts["lowest balance ever"] = _query(server, "SELECT min(balance) FROM ledger")[0][0]
    assert counts["lowest balance ever"] >= 0
