"""Real PostgreSQL and Valkey (or Redis) servers of the tests' own, on loopback."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import pytest
import redis

from support.clients import eventually

_USUAL_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/local/pgsql/bin",
    "opt/homebrew/opt/postgresql*/bin",
)


def program(*names):
    """The first of these that is on PATH, beside Python, or where packages put PostgreSQL."""
    usual = sorted((path for glob in _USUAL_FOLDERS for path in Path("/").glob(glob)), reverse=True)
    folders = [*os.get_exec_path(), Path(sys.executable).parent, *usual]
    for name in names:
        if found := shutil.which(name, path=os.pathsep.join(map(str, folders))):
            return Path(found).resolve() if name == "initdb" else Path(found)
    raise AssertionError(f"these tests need {' or '.join(names)}; scripts/test installs it")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _memory_folder():
    """Each database is hundreds of files, which a disk is slow to make and remove."""
    folder = Path("/dev/shm")
    return folder if folder.is_dir() and shutil.disk_usage(folder).free > 2**31 else None


class _Service:
    stop_signal = signal.SIGTERM

    def __init__(self, parent=None):
        # Not under pytest's folder, which only its owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="hearts-service-", dir=parent))
        self.port = free_port()
        self.run_as = {}

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        """Start, or start again on the same port. It answers by the time this returns."""
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command(), stdout=output, stderr=output, cwd=self.folder, **self.run_as
            )
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, log.read_text()
        return self

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Postgres(_Service):
    """`stop` is a crash as far as the data goes: the next start recovers from the journal."""

    stop_signal = signal.SIGQUIT

    def __init__(self, durable=False):
        super().__init__(None if durable else _memory_folder())
        self.durable = durable
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.run_as = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")
        self.initdb = program("initdb")
        options = ["-D", "data", "-U", "hearts", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(
            [self.initdb, *options], check=True, capture_output=True, cwd=self.folder, **self.run_as
        )

    def command(self):
        where = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.initdb.with_name("postgres"), *where, *([] if self.durable else ["-F"])]

    def url(self, database):
        return f"postgresql://hearts@127.0.0.1:{self.port}/{database}"

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True

    def new_database(self):
        name = f"hearts_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Valkey(_Service):
    """It saves nothing, so a restart forgets everything."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        where = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [program("valkey-server", "redis-server"), *where, "--save", ""]

    def answers(self):
        with suppress(redis.RedisError), redis.Redis("127.0.0.1", self.port, retry=None) as client:
            return client.ping()


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def valkey():
    with Valkey() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'hearts.db'}"
    return request.getfixturevalue("postgres").new_database()
