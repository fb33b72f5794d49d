"""A real server backs itself up, and the manual's own commands bring it back or move it."""

import os
import shlex
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg
import pytest
import time_machine

from hearts.store.backups import BackupSettings, backups_in
from support.bank import Bank
from support.clients import Player, eventually, play
from support.forked import ForkedServer
from support.manual import block, command
from support.stored import sql


def follow(lines, **settings):
    """Runs the manual's lines before the last, which starts the server. Gives what they said."""
    *before, last = map(shlex.split, lines.splitlines())
    assert last == ["hearts", "serve"]
    said = ""
    for program, *arguments in before:
        if program == "export":
            name, _, value = arguments[0].removeprefix("HEARTS_").partition("=")
            settings[name.lower()] = value
        else:
            run = command(*arguments, **settings)
            assert (program, run.exit_code) == ("hearts", 0), run.output
            said += run.output
    return said, settings


@pytest.mark.settings(backups_kept=7, time_zone="Asia/Tokyo", log_level="info")
def test_a_killed_server_whose_database_is_deleted_comes_back_by_the_manual(controlled_server):
    server, folder = controlled_server, controlled_server.database.parent / "hearts-backups"
    assert str(folder) in server.output
    assert not folder.exists()  # There is nothing to lose yet.
    ana = Player(server.url, "Ana")
    with Bank(server.database) as bank:
        bank.lose(ana.id, stake=10)
    server.clock.advance(60)
    eventually(lambda: "Backed up" in server.output)
    table = ana.open(bots=3, level="easy", rules={"target": 1})
    state = play(table, ana, until=lambda state: state["trick"] == 5 and state["legal"])

    server.stop()
    server.clock.advance(3 * 3600)  # Past midnight in Tokyo, though not in UTC.
    server.start()
    eventually(lambda: len(backups_in(folder)) == 2)
    ana.call("PATCH", "/api/me", name="Too late")
    server.kill()
    server.database.unlink()
    assert Path(f"{server.database}-wal").stat().st_size

    with pytest.raises(AssertionError, match="hearts restore --replace"):
        server.start()
    assert not server.database.exists()
    said, _ = follow(block("backups.md", "Bring a site back", "sh"), database=server.database)
    assert "Stake tables: 1 (1 settled)" in said
    assert "The books match the game logs." in said
    server.start()
    me = ana.call("GET", "/api/me")
    assert (me["name"], me["chips"]) == ("Ana", 970)
    assert ana.state(table)["hand"] == state["hand"]
    assert play(table, ana)["phase"] == "over"


def test_whoever_joined_since_the_daily_backup_is_in_the_hourly_one(tmp_path):
    database, now = tmp_path / "hearts.db", datetime.now(UTC)
    with Bank(database) as bank:
        bank.guest()
        with time_machine.travel(now - timedelta(minutes=61)):
            daily = BackupSettings().backups_of(str(database)).make("daily", unless_since=0)
        bank.guest()
    where_it_is_noon = f"Etc/GMT{now.hour - 12:+}"
    with ForkedServer(tmp_path, backups_kept=7, time_zone=where_it_is_noon):
        [hourly] = eventually(lambda: backups_in(daily.path.parent)[1:])
    assert hourly.reason == "hourly"
    assert sql(str(hourly.path), "SELECT count(*) FROM players") == [(2,)]


def test_a_failed_backup_is_logged_and_the_site_plays_on(tmp_path):
    with Bank(tmp_path / "hearts.db") as bank:
        bank.guest()
    with ForkedServer(tmp_path, backups_kept=1, backup_folder=os.devnull) as server:
        eventually(lambda: "The backup failed" in server.output)
        assert os.devnull in server.output.partition("The backup failed")[2]
        assert Player(server.url).open(bots=3)


def test_a_site_moves_to_postgresql_by_the_manual(postgres, tmp_path):
    with Bank(tmp_path / "hearts.db") as bank:
        bank.lose(ana := bank.guest(), stake=10)
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as db:
        for line in block("backups.md", "Move to PostgreSQL", "sql").splitlines():
            db.execute(line.replace("hearts", "moved"))
    here = f"moved:choose-one@127.0.0.1:{postgres.port}"

    not_its_own = postgres.new_database().replace(f"hearts@127.0.0.1:{postgres.port}", here)
    for arguments in (["restore", tmp_path / "hearts.db"], ["doctor"]):
        assert "ALTER SCHEMA public OWNER TO" in command(*arguments, database=not_its_own).output

    lines = block("backups.md", "Move to PostgreSQL", "sh").replace(
        "/var/lib/hearts", str(tmp_path)
    )
    said, settings = follow(lines.replace("hearts:choose-one@localhost/hearts", f"{here}/moved"))
    assert "The books match the game logs." in said
    with ForkedServer(tmp_path / "server", **settings, backups_kept=7):
        [backup] = eventually(lambda: backups_in(tmp_path / "hearts-backups"))
    assert sql(str(backup.path), "SELECT player_id, chips FROM wallets") == [(ana, 970)]
