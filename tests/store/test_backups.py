import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from hearts.store import backups, connections, urls
from hearts.store.backups import Backups, BackupSettings, backups_in
from hearts.store.database import Database
from hearts.store.errors import CannotOpen
from hearts.store.migrations import REVISIONS, migrate
from support.manual import command
from support.stored import add_people, contents, sql

MONDAY = datetime(2040, 3, 5, tzinfo=UTC)


def site_at(file):
    with closing(Database(str(file))) as database:
        asyncio.run(database.write(add_people))
    return str(file)


def back_up(kept, day=0):
    with time_machine.travel(at := MONDAY + timedelta(days=day), tick=False):
        return kept.make("daily", unless_since=at.timestamp())


def schema_of(url):
    return sql(str(url), "SELECT version_num FROM alembic_version")[0][0]


@pytest.fixture
def kept(tmp_path):
    return BackupSettings(backups_kept=2).backups_of(site_at(tmp_path / "hearts.db"))


def test_a_file_has_backups_unasked_and_postgresql_once_given_a_folder(tmp_path):
    assert BackupSettings().backups_of("/srv/club.db").folder.as_posix() == "/srv/club-backups"
    assert BackupSettings(backups_kept=0).backups_of("/srv/club.db") is None
    assert BackupSettings().backups_of("host=db") is None
    assert BackupSettings(backup_folder=tmp_path).backups_of("host=db").folder == tmp_path


def test_only_this_sites_oldest_backups_are_removed(kept, tmp_path):
    others = back_up(Backups(site_at(tmp_path / "other.db"), kept.folder, 1)).path
    own = kept.folder / "before-the-party.db"
    own.write_text("mine")
    made = [back_up(kept, day).path for day in range(3)]
    assert set(kept.folder.glob("*.db")) == {others, own, *made[1:]}
    assert contents(str(made[-1])) == contents(kept.database)
    assert made[-1].stat().st_mode & 0o077 == (tmp_path / "hearts.db").stat().st_mode & 0o077 == 0
    assert "several sites" in command("restore", "--replace", database=kept.database).output


def test_a_backup_asked_for_is_the_one_restored_and_is_never_removed(kept, tmp_path):
    assert "no such file" in command("backup", database=tmp_path / "typo.db").output
    assert not list(tmp_path.glob("typo*"))
    (usb := tmp_path / "usb").mkdir()
    for hour in range(3):
        with time_machine.travel(MONDAY + timedelta(hours=hour), tick=False):
            kept.make("hourly", unless_since=MONDAY.timestamp() + 3600 * hour)
            sql(kept.database, f"UPDATE players SET name = 'At {hour}'")
            for folder in ([], [usb]):
                assert "restores" in command("backup", *folder, database=kept.database).output
    reasons = sorted(each.reason for each in backups_in(kept.folder))
    assert (reasons, len(backups_in(usb))) == (2 * ["hourly"] + 3 * ["manual"], 3)
    latest = contents(kept.database)
    with time_machine.travel(MONDAY + timedelta(hours=5)):
        assert "3 hours old" in command("restore", "--replace", database=kept.database).output
    assert contents(kept.database) == latest


def test_a_clock_that_was_ahead_does_not_stop_backups(kept):
    back_up(kept, day=900)
    assert back_up(kept).at == MONDAY.timestamp()


def test_nodes_that_share_a_folder_make_one_backup_and_clear_up_after_a_kill(kept):
    (kept.folder / ".unfinished").mkdir(parents=True)
    (kept.folder / ".unfinished" / "restored.db").write_text("half")
    with ThreadPoolExecutor(3) as nodes:
        made = set(nodes.map(lambda _: kept.make("daily", unless_since=0).path, range(3)))
    assert set(kept.folder.iterdir()) == {*made, kept.folder / ".unfinished.lock"}
    assert len(made) == 1


def test_a_backup_that_does_not_restore_or_fit_pushes_out_no_good_one(kept, monkeypatch):
    good, copy = [back_up(kept, day) for day in range(2)], backups.copy_database

    def onto_a_bad_disk(source, target):
        copy(source, target)
        with open(target, "r+b") as file:  # noqa: PTH123
            file.seek(8192)
            file.write(bytes(4096))

    monkeypatch.setattr(backups, "copy_database", onto_a_bad_disk)
    with pytest.raises(CannotOpen, match=r"damaged|malformed"):
        back_up(kept, day=2)
    monkeypatch.setattr(backups, "free_bytes", lambda _: 10**6)
    with pytest.raises(CannotOpen, match=r"has 1\.0 MB free, and needs 2\d\.\d MB"):
        back_up(kept, day=2)
    assert backups_in(kept.folder) == good


def test_any_command_backs_up_before_it_migrates_or_else_does_not_migrate(database_url, tmp_path):
    with connections.transaction(urls.database_url(database_url), "upkeep") as db:
        migrate(db, REVISIONS[-2])
    (blocked := tmp_path / "a file").touch()
    refused = command("audit", database=database_url, backup_folder=blocked)
    assert "upgraded only after a backup" in refused.output
    assert schema_of(database_url) == REVISIONS[-2]

    for _ in range(2):
        assert command("audit", database=database_url, backup_folder=tmp_path / "b").exit_code == 0
    [backup] = backups_in(tmp_path / "b")
    assert (backup.reason, schema_of(backup.path)) == ("upgrade", REVISIONS[-2])
    assert schema_of(database_url) == REVISIONS[-1]


def test_replacing_needs_a_sound_backup_and_no_server_and_keeps_what_was_there(kept, tmp_path):
    backup, before = back_up(kept).path, contents(kept.database)
    sql(kept.database, "UPDATE players SET name = 'Later'")
    later = contents(kept.database)
    (spoilt := tmp_path / "spoilt.db").write_bytes(backup.read_bytes()[:9000])
    assert "cannot read" in command("restore", spoilt, "--replace", database=kept.database).output
    assert "--replace" in command("restore", database=kept.database).output
    with closing(Database(kept.database, serving=True)):
        assert (
            "another Hearts server"
            in command("restore", "--replace", database=kept.database).output
        )
    assert contents(kept.database) == later

    carried = shutil.move(kept.folder, tmp_path / "from the old machine")
    said = command("restore", carried, "--replace", database=kept.database).output
    [aside] = tmp_path.glob("hearts-replaced-*")
    assert str(aside) in said
    assert (contents(kept.database), contents(str(aside / "hearts.db"))) == (before, later)


def test_an_operator_sees_the_disk_and_the_last_backup(database, database_url, tmp_path):
    assert asyncio.run(database.storage()).backup_folder is None
    database.backups = Backups(database_url, tmp_path / "backups", 7)
    assert asyncio.run(database.storage()).last_backup is None
    made, storage = back_up(database.backups), asyncio.run(database.storage())
    assert (storage.last_backup, storage.is_low) == (made, False)
    assert storage.size > 100_000
    assert (storage.free is None) == database.is_shared
