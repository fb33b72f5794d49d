"""`hearts prune`. Simulated tables and their people date from 1970."""

import asyncio
import time
from contextlib import closing

from hearts.accounts import players, pruning
from hearts.accounts.audit import audit
from hearts.store.database import Database
from hearts.table import commands as cmd
from support.clients import Player
from support.forked import ForkedServer
from support.stored import add_people, contents, hearts, simulated, sql, store


def ids(url, table):
    return {row.id for row in sql(url, f"SELECT id FROM {table}")}


def test_only_what_is_idle_and_holds_nothing_is_removed(database_url):
    with closing(Database(database_url)) as database:
        asyncio.run(database.write(add_people))
        fays, resumed = simulated(), simulated(bots=3)
        fays.do(cmd.Sit("fay"))
        resumed.now = time.time()
        resumed.step()
        doomed = {store(database, game) for game in (fays, simulated(bots=3))}
        staked, rated = simulated(people=4, stake=10), simulated(people=4, kind="quick")
        finished = simulated(bots=3, origin="replay").finish()
        kept = {store(database, game) for game in (staked, rated, finished, resumed)}
        revived = store(database, simulated(bots=3))

        plan = asyncio.run(pruning.plan(database, days=90))
        assert (set(plan.tables), set(plan.guests)) == (doomed | {revived}, {"eli", "fay"})
        sql(database_url, "UPDATE table_log SET at = 1e12 WHERE table_id = :id", id=revived)
        asyncio.run(database.write(players.note_seen, "eli", time.time()))

        assert asyncio.run(pruning.carry_out(database, plan)) == (2, 1)
        assert asyncio.run(database.read(audit)).differences == []
    assert ids(database_url, "tables") == kept | {revived}
    assert {row[0] for row in contents(database_url)["table_log"]} == kept | {revived}
    assert ids(database_url, "players") == {"ana", "ben", "cai", "dee", "eli"}


def test_it_says_what_would_go_and_asks_and_a_pruned_table_takes_no_more_moves(tmp_path):
    with ForkedServer(tmp_path) as server:
        url, ana = server.settings["database"], Player(server.url)
        with closing(Database(url)) as database:
            game = simulated(bots=3, pace="instant").play_until(lambda table: table.deciding == [0])
            move = game.move()
            game.log = [(at, row.replace('"ana"', f'"{ana.id}"')) for at, row in game.log]
            table = store(database, game)
        assert ana.state(table)["legal"]

        declined = hearts("prune", "--database", url, answer="n\n").stdout
        assert "no stake or rating: 1" in declined
        assert "Nothing was removed" in declined
        assert "Removed. Tables: 1" in hearts("prune", "--database", url, answer="y\n").stdout

        body = {"deal": move.deal, "trick": move.trick, "cards": move.cards}
        assert ana.refusal("POST", f"/api/tables/{table}/moves", **body) == (404, "unknown_table")
        assert contents(url)["table_log"] == set()
