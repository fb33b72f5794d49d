"""Reads what an operator writes to name a database, and names it back without its password."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Final
from urllib.parse import unquote

import sqlalchemy as sa
from platformdirs import user_data_path

from hearts.store.errors import CannotOpen

# No message quotes what was given: wherever it is misread, a password could be.
_MALFORMED: Final = (
    "the database's URL is malformed. Write a file's path, postgresql://USER:PASSWORD@HOST:PORT/NAME"
    ' or "host=HOST user=USER password=PASSWORD dbname=NAME"'
)
_KEYWORDS: Final = re.compile(r"\s*((host|hostaddr|port|dbname|user|service)\s*=|\w+\s*=.*=)", re.I)
_MEANT_AS_A_URL: Final = re.compile(
    r"^['\" ]*postgres(ql)?(:|//)|^[^/\\]*:[^/\\]+@|password\s*=", re.I
)
_HOST: Final = re.compile(r"(?:\[(.+)\]|([^:]*))(?::(\d*))?")


def database_url(given: str | None) -> sa.URL:
    """From a URL, PostgreSQL's keywords, a file's path, or nothing for the user's data folder."""
    if not given:
        return _file(user_data_path("hearts", appauthor=False) / "hearts.db")
    if _KEYWORDS.match(given):
        return _postgresql(given, {})
    scheme, is_url, rest = given.strip().partition("://")
    if not is_url:
        if _MEANT_AS_A_URL.search(given):
            raise CannotOpen(_MALFORMED)
        return _file(Path(given))
    try:
        if scheme.lower().partition("+")[0] in ("postgresql", "postgres"):
            return _postgresql("", _parameters_in(rest))
        url = sa.make_url(f"{scheme.lower()}://{rest}")
    except (sa.exc.ArgumentError, ValueError):
        raise CannotOpen(_MALFORMED) from None
    if (backend := url.get_backend_name()) != "sqlite":
        raise CannotOpen(
            f"the database {backend} is not supported; use sqlite:///FILE or postgresql://…"
        )
    if url.host or url.username:
        raise CannotOpen("an SQLite file's URL has three slashes: sqlite:///FILE")
    if url.database in (None, "", ":memory:"):
        raise CannotOpen("the database's URL names no file, and games in memory would be lost")
    return url.set(drivername="sqlite")


def file_of(url: sa.URL) -> Path | None:
    """Where an SQLite database is; None for PostgreSQL."""
    return Path(url.database or "") if url.drivername == "sqlite" else None


def name_of(url: sa.URL) -> str:
    """What to call a database in a message. It holds no password."""
    if file := file_of(url):
        return f"the database {file}"
    user, host, port = (url.query.get(key, "") for key in ("user", "host", "port"))
    where = f"{user and f'{user}@'}{host}{port and f':{port}'}"
    return f"the database postgresql://{where}/{url.database or ''}"


def _file(path: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(path.expanduser()))


def _postgresql(keywords: str, parameters: dict[str, str]) -> sa.URL:
    """Its query holds libpq's parameters."""
    if not find_spec("psycopg"):
        raise CannotOpen("PostgreSQL needs the extra `cluster`: pip install '.[cluster]'")
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict, make_conninfo

    try:
        read = conninfo_to_dict(make_conninfo(keywords, **parameters))
    except (ProgrammingError, TypeError, UnicodeError):
        raise CannotOpen(f"{_MALFORMED}, with no options but PostgreSQL's own") from None
    found = {key: str(value) for key, value in read.items()}
    secret = {key: found.pop(key) for key in ("password", "sslpassword") if key in found}
    # A wrong separator, or a missing host, leaves the password inside another value.
    is_misread = any(re.search(r"password\s*=|:.*@", value, re.I) for value in found.values())
    if is_misread or not re.fullmatch(r"[\d,]*", found.get("port", "")):
        raise CannotOpen(_MALFORMED)
    password, name = secret.pop("password", None), found.pop("dbname", None)
    return sa.URL.create(
        "postgresql+psycopg", password=password, database=name, query=found | secret
    )


def _parameters_in(url: str) -> dict[str, str]:
    """libpq would cut a password at a `/` or an `@`, and then quote the rest as a host."""
    address, *query = re.split(r"\?(?=\w+=|$)", url, maxsplit=1)
    login, _, place = address.rpartition("@")
    user, _, password = login.partition(":")
    servers, _, name = place.partition("/")
    options = [option.split("=", 1) for option in "".join(query).split("&") if option]
    repeated = [value for key, value in options if key == "host"]
    if len(repeated) > 1 or re.fullmatch(r"[\w.-]+:\d+", "".join(repeated)):  # SQLAlchemy's way.
        servers, options = ",".join(repeated), [each for each in options if each[0] != "host"]
    hosts, ports = zip(*map(_host_and_port, servers.split(",")), strict=True)
    found = {"user": user, "password": password, "host": ",".join(hosts), "dbname": name}
    found |= {"port": ",".join(ports) if any(ports) else "", **dict(options)}
    found["options"] = found.get("options", "").replace("+", " ")
    return {key: unquote(value) for key, value in found.items() if value}


def _host_and_port(server: str) -> tuple[str, str]:
    if not (found := _HOST.fullmatch(server)):
        raise ValueError
    return found[1] or found[2], found[3] or ""
