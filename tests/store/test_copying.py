"""Backups, restoring them, and moving between databases."""

import asyncio
import stat
from contextlib import closing

import pytest

from hearts.accounts import players
from hearts.accounts.audit import audit
from hearts.jobs import parts
from hearts.store.copying import copy_database
from hearts.store.database import Database
from hearts.store.errors import CannotOpen
from support.clients import Player, play
from support.forked import ForkedServer
from support.stored import add_people, contents, hearts, simulated, sql, store
from support.swarm import async_http, seat_table

A_TABLE = "(SELECT min(id) FROM tables)"
COACHING_ROWS = (
    f"pending_reviews VALUES ('ana', {A_TABLE}, 0, 1.5, 1, 0, 0)",
    f"hints_taken VALUES ('ana', {A_TABLE}, 1, 0)",
    """counted_deals VALUES ('ana', 1.5, 't', 1, 2.25, 0.5, '{"queen": 2.25}')""",
    "mistakes VALUES ('ana', 't', 1, 2, 1.5, 'PLAY', 'QS', '2S', 'queen', 9.5)",
    "daily_scores VALUES ('ana', '2026-02-28', 't', -10, 3)",
    "puzzle_solvers VALUES ('ana', 25.1, 8.2, 2, 1)",
    "blocks VALUES ('ana', 'ben', 1.5)",
    "clubs VALUES ('c', 'Los Pérez', 'invite', '{}', 1, 1, 1.5)",
    "club_members VALUES ('ana', 'c', 'organiser', 1.5)",
    f"club_tables VALUES ({A_TABLE}, 'c', 0, 1.5)",
    "club_games VALUES ('c', 't', 1, 1.5, NULL, NULL, '[]', 1)",
    "club_results VALUES ('ana', 'c', 't', 1, 2, 0, 62.5)",
    "tournaments VALUES ('e', 'e', 'Copa', 'ana', 'c', 'live', 1, 3, 4, '{}', 'secret', 'UTC', 1.5,"
    " 2.5, NULL, 1, '2026-02-28T20:00:00', NULL, 0, NULL, 'playing', 1, NULL, NULL, 0, 7, 2.5)",
    "tournament_entries VALUES ('ana', 'e', 1.5, 'in', 0, 't', 1, 0)",
    """tournament_games VALUES ('t', 'e', 1, 1, '["ana", null]', 2.5, 'playing', '[]')""",
    "tournament_plays VALUES ('t', 1, '{}')",
    "seekers VALUES ('ana', 1.5, 31.5, 1)",
    "puzzle_ratings VALUES ('p', 24.9, 7.7)",
    "puzzle_answers VALUES ('ana', 'p', 1.5, 'QS', 1, 1510, 2.5)",
    "own_puzzles VALUES ('ana', 'q', 'line', 't', 1.5, NULL)",
    "operators VALUES ('ana', 1.5)",
    "operator_acts VALUES ('a', 1.5, 'ana', 'rename', 'ben', 'Ben → Añá')",
    "mutes VALUES ('ana', NULL)",
    "login_links VALUES ('hash', 'ana', 1.5, 2.5, NULL, 'ben', 2, 'one two')",
    "invitations VALUES ('i', 'secret', 'Family', 1.5, NULL, 3)",
    "invited VALUES ('ana', 'i')",
    "site_notices VALUES ('n', 'Back at nine', 1.5, 2.5)",
    "reports VALUES ('r', 1.5, 'chat', NULL, 'ana', 't', 'words', NULL)",
    "report_notes VALUES ('r', 'ben', 'note')",
    "report_lines VALUES ('r', 0, 'ana', 1.5, 'words', 1)",
)


def test_every_row_of_every_table_survives_a_move_to_postgresql_and_back(tmp_path, postgres):
    old, moved, back = str(tmp_path / "old.db"), postgres.new_database(), str(tmp_path / "back.db")
    with closing(Database(old)) as database:
        asyncio.run(database.write(add_people))
        store(database, simulated(people=4, kind="quick", stake=50).finish())
        store(database, simulated(people=2))
        asyncio.run(database.write(parts.enqueue, "review", ["task"], 1.5, None))
        asyncio.run(database.write(players.post_notice, "ana"))
    sql(old, "INSERT INTO accounts VALUES ('ana', 'Añá 🂡', 'añá', 'hash', 'hash', 0.1)")
    for row in COACHING_ROWS:
        sql(old, f"INSERT INTO {row}")
    original = contents(old)
    assert [name for name, rows in original.items() if not rows] == []

    copy_database(old, moved)
    copy_database(moved, back)
    assert contents(moved) == contents(back) == contents(old) == original
    with closing(Database(moved)) as database:
        assert asyncio.run(database.read(audit)).differences == []
        store(database, simulated(people=4, stake=10))


def test_a_backup_taken_during_play_restores_to_a_site_that_plays_on(
    tmp_path, database_url, postgres
):
    backup, restored = tmp_path / "backups" / "today.db", postgres.new_database()

    async def back_up_during_play(url):
        async with async_http() as http:
            groups = [await seat_table(http, [url], 4, 0.02, n, stake=10) for n in range(3)]
        playing = [asyncio.create_task(person.play()) for group in groups for person in group]
        run = await asyncio.to_thread(hearts, "backup", backup, "--database", database_url)
        for task in playing:
            task.cancel()
        return run

    with ForkedServer(tmp_path, database=database_url) as server:
        ana = Player(server.url)
        table = ana.open(bots=3, rules={"target": 1})
        before = ana.wait_for(table, lambda state: state["choosing"] == [0])
        assert "players: 13; tables: 4" in asyncio.run(back_up_during_play(server.url)).stdout
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert list(backup.parent.iterdir()) == [backup]

    # Each kind of database is restored into the other.
    if "postgresql" in database_url:
        restored = tmp_path / "restored.db"
    assert hearts("restore", backup, "--database", restored).returncode == 0
    with closing(Database(str(restored))) as database:
        report = asyncio.run(database.read(audit))
        assert (report.tables, report.differences) == (3, [])
    with ForkedServer(tmp_path, database=restored, port=server.settings["port"]):
        assert ana.state(table) == before
        assert play(table, ana)["phase"] == "over"


def test_nothing_is_overwritten(database, database_url, tmp_path):
    backup = str(tmp_path / "backup.db")
    copy_database(database_url, backup)
    before = contents(database_url)
    for source, target in [(database_url, backup), (backup, database_url)]:
        with pytest.raises(CannotOpen, match="nothing is ever overwritten"):
            copy_database(source, target)
    assert contents(database_url) == contents(backup) == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: b"", "it is empty"),
        (lambda whole: b"name,chips\r\n" * 100, "not a database"),
        (lambda whole: whole[: len(whole) // 2], "malformed|damaged"),
        (lambda whole: whole[:8192] + bytes(4096) + whole[12288:], "malformed|damaged"),
    ],
)
def test_a_spoilt_backup_is_refused_and_leaves_nothing_behind(tmp_path, spoil, cause):
    backup = tmp_path / "backup.db"
    Database(str(backup)).close()
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(CannotOpen, match=f"cannot read .*backup.db.*({cause})"):
        copy_database(str(backup), str(tmp_path / "new" / "hearts.db"))
    assert not (tmp_path / "new").exists()
