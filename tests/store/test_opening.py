"""Opening a database: its URL, its migrations, and who else has it."""

import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from hearts.server import features
from hearts.store import connections, schema, urls
from hearts.store.database import Database
from hearts.store.errors import CannotOpen
from hearts.store.migrations import REVISIONS, migrate
from support.services import free_port
from support.stored import contents, sql

# Each waits on its input, so that all start at one moment.
OPEN_ON_CUE = """
import sys, alembic.command, psycopg
from hearts.store.database import Database
print(flush=True), input(), print(Database(sys.argv[1]).site_key)
"""


def engine_for(url):
    return connections.connect(urls.database_url(url), "upkeep")


@pytest.mark.parametrize("revision", REVISIONS)
def test_every_earlier_schema_is_brought_to_the_one_in_the_code(database_url, revision):
    features.load()  # With them comes every module that declares an SQL table.
    engine = engine_for(database_url)
    with engine.begin() as db:
        migrate(db, revision)
    Database(database_url).close()
    with engine.begin() as db:
        assert compare_metadata(MigrationContext.configure(db), schema.metadata) == []
    engine.dispose()


def test_nodes_that_start_together_migrate_once(postgres):
    command = [sys.executable, "-c", OPEN_ON_CUE, postgres.new_database()]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    nodes = [subprocess.Popen(command, **pipes) for _ in range(3)]
    for node in nodes:
        node.stdout.readline()
    for node in nodes:
        node.stdin.write("\n")
    keys = {node.communicate(timeout=120)[0] for node in nodes}
    assert [node.returncode for node in nodes] == [0, 0, 0]
    assert len(keys) == 1


def test_a_database_from_a_newer_release_is_refused_untouched(database_url, tmp_path):
    engine = engine_for(database_url)
    with engine.begin() as db:
        migrate(db)
    engine.dispose()
    sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    before = contents(database_url), [file.read_bytes() for file in tmp_path.glob("*.db")]
    with pytest.raises(CannotOpen, match=r"newer release \(schema 9999\)"):
        Database(database_url, serving=True)
    assert (contents(database_url), [file.read_bytes() for file in tmp_path.glob("*.db")]) == before


def test_another_programs_database_is_refused(database_url):
    sql(database_url, "CREATE TABLE recipes (name TEXT)")
    with pytest.raises(CannotOpen, match="another program"):
        Database(database_url)
    assert contents(database_url) == {"recipes": set()}


def test_a_file_takes_one_server_by_any_path_but_commands_work_beside_it(tmp_path):
    file, alias = tmp_path / "hearts.db", tmp_path / "alias.db"
    with closing(Database(str(file), serving=True)):
        alias.symlink_to(file)
        for path in (file, alias):
            with pytest.raises(CannotOpen, match="another Hearts server is already using it"):
                Database(str(path), serving=True)
        Database(str(file), create=False).close()
    Database(str(file), serving=True).close()


def test_a_command_makes_no_database(database_url, tmp_path):
    with pytest.raises(CannotOpen, match=r"no such file|it is empty"):
        Database(database_url, create=False)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("scheme", ["postgres", "PostgreSQL", " postgresql+psycopg2"])
def test_postgresql_is_known_by_its_usual_names(scheme):
    url = urls.database_url(f"{scheme}://hearts@127.0.0.1/site ")
    assert (url.drivername, url.database) == ("postgresql+psycopg", "site")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://ana:hunter2@127.0.0.1/site", "mysql is not supported"),
        ("postgresql://ana:hunter2@127.0.0.1:port/site", "malformed"),
        ("postgresql://ana:hunter2@127.0.0.1:{closed}/site", "cannot open .*127.0.0.1"),
        ("sqlite://", "names no file"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, cause):
    with pytest.raises(CannotOpen, match=cause) as refused:
        Database(url.format(closed=free_port()))
    assert "hunter2" not in str(refused.value)
