import sqlite3
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts.store.database import Database
from hearts.store.errors import CannotOpen
from hearts.store.urls import database_url, file_of, name_of
from support.services import free_port


@pytest.mark.parametrize(
    "form",
    [
        "host=127.0.0.1 port={port} user=hearts password='hunter2 b' dbname={name}",
        " dbname = {name} host=127.0.0.1,127.0.0.1 port={closed},{port} user=hearts",
        "postgresql://hearts:hun/ter@2?#@127.0.0.1:{closed},127.0.0.1:{port}/{name}",
        "postgres:///{name}?host=127.0.0.1&port={port}&user=hearts&password=hunter2@b",
        "postgresql+psycopg://hearts@/{name}?host=127.0.0.1:{closed}&host=127.0.0.1:{port}",
    ],
)
def test_postgresqls_own_forms_reach_the_database(postgres, form):
    first = Database(url := postgres.new_database())
    name = url.rpartition("/")[2]
    second = Database(form.format(port=postgres.port, closed=free_port(), name=name))
    assert first.site_key == second.site_key
    assert "hun" not in second.name
    first.close()
    second.close()


@pytest.mark.parametrize(
    ("text", "parameters"),
    [
        ("postgresql://[::1]:5433,db/a", {"host": "::1,db", "port": "5433,"}),
        ("postgresql://%2Frun%2Fpostgresql/a", {"host": "/run/postgresql"}),
        (
            "postgresql://db/a?user=ana@club&options=-c+x%3D1",
            {"user": "ana@club", "options": "-c x=1"},
        ),
        ("service=hearts", {"service": "hearts"}),
    ],
)
def test_other_forms_are_read_as_libpq_reads_them(text, parameters):
    assert parameters.items() <= database_url(text).query.items()


@pytest.mark.parametrize(
    "text",
    [
        "host=db;password=hunter2",
        "Server=db;User Id=ana;Password=hunter2",
        "host=db user= password=hunter2",
        "host=db password=my hunter2",
        "host=db passwrod=hunter2",
        '"host=db password=hunter2"',
        '"postgresql://ana:hunter2@db/site"',
        "jdbc:postgresql://db/site?password=hunter2",
        "postgresql:/ana:hunter2@db/site",
        "postgres//ana:hunter2@db/site",
        "ana:hunter2@db/site",
        "postgresql://ana:hunter2/site",
        "postgresql://ana:x?hunter2=1@db/site",
        "postgresql://db/site&password=hunter2",
        "sqlite://ana:hunter2@db/site",
    ],
)
def test_what_is_mistyped_is_refused_unquoted_and_is_no_file(text):
    with pytest.raises(CannotOpen) as refused:
        database_url(text)
    assert "hunter2" not in str(refused.value)


@given(st.text("ab1/@:?#&=%+ [],'\\ñ", max_size=8), st.booleans())
def test_a_password_of_any_characters_is_never_shown(middle, is_encoded):
    password = f"hun{middle}ter"
    try:
        url = database_url(
            f"postgresql://ana:{quote(password, '') if is_encoded else password}@db/a"
        )
    except CannotOpen:
        assert not is_encoded
    else:
        assert name_of(url) == "the database postgresql://ana@db/a"
        assert url.password == password or "%" in middle


@pytest.mark.parametrize(
    "path", ["year=2030.db", "postgres.db", "C:\\ana@home\\a.db", "/a:b@c/d=1.db"]
)
def test_an_odd_path_is_still_a_file(path):
    assert file_of(database_url(path)) == Path(path)


def test_an_old_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CannotOpen, match=r"needs 3\.35 or later"):
        Database(str(tmp_path / "hearts.db"), serving=True)
    assert not (tmp_path / "hearts.db").exists()
