"""`hearts doctor` passes on a healthy site, and names each fault that is planted in it."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
import redis
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from hearts.server.doctor import software
from hearts.server.doctor.findings import ok
from hearts.store.backups import BackupSettings
from hearts.store.database import Database
from support.bank import Bank
from support.clients import http_client
from support.forked import ForkedServer
from support.manual import command
from support.proxy import Proxy
from support.services import Valkey, free_port
from support.stored import add_people, contents, sql

try_the_bots = software.compiled_bots


@pytest.fixture(autouse=True)
def _spare_the_bots(monkeypatch):
    """They take a second to load, and have tests of their own below."""
    monkeypatch.setattr(software, "compiled_bots", lambda: ok("bots", "not tried"))


@pytest.fixture(scope="module")
def healthy(tmp_path_factory):
    file = tmp_path_factory.mktemp("healthy") / "hearts.db"
    with closing(Database(str(file))) as database:
        asyncio.run(database.write(add_people))
    BackupSettings().backups_of(str(file)).make("daily", 0)
    return file


@pytest.fixture
def file(healthy, tmp_path):
    return shutil.copytree(healthy.parent, tmp_path / "site") / healthy.name


def faults(**settings):
    """Each as one line, with its cure."""
    run = command("doctor", **settings)
    found = re.findall(r"^FAULT +(\w+) +(.+)\n +(.+)$", run.output, re.M)
    assert len(found) == run.output.count("FAULT"), "each has a cure"
    assert run.exit_code == bool(found)
    assert "hunter2" not in run.output
    return "\n".join(f"{subject}: {text} => {cure}" for subject, text, cure in found)


def spoil(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:8192] + bytes(4096) + whole[12288:])


def backup_of(file):
    return next(file.parent.glob("hearts-backups/*.db"))


def play_on_without_backups(file):
    with Bank(file) as bank:
        bank.finish([bank.guest()])
    backup = backup_of(file)
    backup.rename(backup.with_name(f"2020{backup.name[4:]}"))


def test_a_new_site_has_only_warnings_and_is_not_made(tmp_path):
    run = command(
        "doctor", database=tmp_path / "new" / "hearts.db", public_url="http://127.0.0.1:1"
    )
    assert run.exit_code == 0
    assert re.findall(r"^warning (\w+)", run.output, re.M) == ["database", "backups", "proxy"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("plant", "named"),
    [
        (spoil, "database: .*(damaged|malformed).* => .*restore --replace"),
        (lambda file: file.unlink(), "database: .*missing.* => .*restore --replace"),
        (
            lambda file: sql(str(file), "UPDATE alembic_version SET version_num = '9999'"),
            "database: .*newer release.* => Install that release.*",
        ),
        (lambda file: spoil(backup_of(file)), "backups: the newest does not restore.* => Delete.*"),
        (play_on_without_backups, "backups: the newest is from 2020.*played for days since.*"),
    ],
)
def test_it_names_a_fault_in_the_files(file, plant, named):
    plant(file)
    assert re.fullmatch(named + r"[^\n]*", faults(database=file))


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"trusted_proxies": "127.0.0.l"}, "settings: .*HEARTS_TRUSTED_PROXIES.*'127.0.0.l'"),
        ({"timezone": "UTC"}, "settings: .*Did you mean HEARTS_TIME_ZONE"),
        ({"workers": 2}, "settings: several workers need PostgreSQL"),
        ({"database": "host=db;password=hunter2"}, "settings: .*malformed"),
        (
            {"database": "host=127.0.0.1 port={closed} password=hunter2"},
            "database: .* => Start Post",
        ),
        ({"backup_folder": "{file}/backups"}, "backups: .*cannot be written"),
        (
            {"broker": "redis://:hunter2@127.0.0.1:{closed}"},
            "broker: it does not answer.* => Start",
        ),
        ({"public_url": "http://127.0.0.1:{closed}"}, "proxy: .*cannot be reached"),
    ],
)
def test_it_names_a_fault_in_the_settings(file, settings, named):
    given = {
        name: str(value).format(file=file, closed=free_port()) for name, value in settings.items()
    }
    assert re.fullmatch(named + r"[^\n]*", faults(**{"database": file, **given}))


def test_it_names_a_full_disk_an_old_sqlite_and_a_wrong_library(file, monkeypatch):
    usage, version = shutil.disk_usage(file), software.version
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=10**6))
        assert re.match(r"disk: only 1.0 MB.*\ndisk: a backup needs", faults(database=file))
    monkeypatch.setattr(
        software, "version", lambda name: "0.1" if name == "uvicorn" else version(name)
    )
    assert faults(database=file).startswith("versions: uvicorn is 0.1, and Hearts needs")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert re.search(r"versions: .*needs 3.35 or later => Install", faults(database=file))


def test_it_names_a_brokers_refusals_and_a_database_that_takes_no_writes(postgres):
    Database(url := postgres.new_database()).close()
    with Valkey() as valkey, redis.Redis.from_url(valkey.url) as owner:
        assert faults(database=url, broker=valkey.url) == ""
        read_only = f"{url}?options=-c%20default_transaction_read_only%3Don"
        assert re.match("database: .*read-only.* => Name the primary", faults(database=read_only))
        owner.execute_command("ACL SETUSER ana on >hunter2 ~* &* +@all -eval")
        for login, named in (("ana:wrong", "invalid username-password"), ("ana:hunter2", "eval")):
            found = faults(database=url, broker=valkey.url.replace("//", f"//{login}@"))
            assert re.match(f"broker: it refuses.*{named}", found)


def test_bots_not_yet_compiled_are_a_warning_and_no_compiler_is_a_fault(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert try_the_bots()[:3] == ("warning", "bots", "they are not compiled yet")
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert re.match(r"FAULT +bots.*\n +Unset NUMBA_DISABLE_JIT", str(try_the_bots()))


class EditingProxy(Proxy):
    """Sets the forwarded headers as a good proxy does, and then makes the `edits`."""

    edits = ()

    def finish_request(self, request, client_address):
        super().finish_request(_Edited(request, self.edits), client_address)


class _Edited:
    def __init__(self, connection, edits):
        self._connection, self._edits, self.shutdown = connection, edits, connection.shutdown

    def recv(self, size):
        data = re.sub(rb"x-forwarded-for: .*\n", b"", self._connection.recv(size))
        return self._edit(data.replace(b"1.1\r\n", b"1.1\r\nX-Forwarded-For: 198.51.100.7\r\n", 1))

    def sendall(self, data):
        self._connection.sendall(self._edit(data))

    def _edit(self, data):
        for pattern, new in self._edits:
            data = re.sub(pattern, new, data)
        return data


@pytest.fixture(scope="module")
def proxied(healthy, tmp_path_factory):
    folder = shutil.copytree(healthy.parent, tmp_path_factory.mktemp("proxied") / "site")
    port = free_port()
    with EditingProxy(f"http://127.0.0.1:{port}") as proxy:
        settings = {"public_url": f"{proxy.url}/hearts", "trusted_proxies": "127.0.0.1"}
        with ForkedServer(folder, port=port, **settings) as server:
            yield proxy, server, {"database": server.database, **settings}


def test_a_healthy_site_passes_and_is_left_as_it_was(proxied):
    _, server, settings = proxied
    before = contents(str(server.database))
    run = command("doctor", **settings)
    assert (run.exit_code, run.output.splitlines()[-1]) == (0, "Faults: 0. Warnings: 0.")
    assert re.findall(r"^ok +(\w+)", run.output, re.M)[-4:] == [
        "proxy",
        "headers",
        "cookie",
        "sockets",
    ]
    assert contents(str(server.database)) == before


def test_only_the_doctor_is_told_what_the_server_saw(proxied):
    url, guess = proxied[1].url, {"x-hearts-doctor": "guess"}
    with http_client(url) as http:
        answer = http.get("/healthz/proxy", headers=guess)
    assert (answer.status_code, dict(answer.cookies)) == (404, {})
    with pytest.raises(InvalidStatus):
        connect(f"ws{url[4:]}/healthz/proxy", additional_headers=guess, proxy=None)


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ((rb"Upgrade: websocket\r\n", b""), "sockets: WebSockets do not pass"),
        ((rb"X-Forwarded-For: .*\n", b""), "headers: the proxy does not set X-Forwarded-For"),
        ((rb"Host: .*\r", b"Host: upstream\r"), "proxy: .*changes the Host header to upstream"),
        ((rb"set-cookie: .*\n", b""), "cookie: it does not reach the browser"),
        ((rb"\ncookie: .*", b""), "cookie: it does not reach the server"),
        ((rb"Path=/hearts/", b"Path=/other/"), "cookie: it is set for another path"),
        ((rb"GET /hearts", b"GET /blog"), "proxy: .*is not this site"),
    ],
)
def test_it_names_a_fault_in_the_proxy(proxied, monkeypatch, edit, named):
    proxy, _, settings = proxied
    monkeypatch.setattr(proxy, "edits", [edit])
    assert re.fullmatch(named + r"[^\n]*", faults(**settings))


def test_it_names_a_server_that_is_down_distrusts_its_proxy_or_was_not_restarted(file):
    port = free_port()
    with EditingProxy(f"http://127.0.0.1:{port}") as proxy:
        assert "answers 502" in faults(database=file, public_url=proxy.url)
        with ForkedServer(file.parent, port=port):
            unset, distrusted = faults(database=file, public_url=proxy.url).splitlines()
    assert "the running server has HEARTS_PUBLIC_URL unset" in unset
    assert distrusted.endswith("HEARTS_TRUSTED_PROXIES=127.0.0.1")
