"""Runs SQL off the event loop. It is handed functions that take a connection."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from hearts.fair_share import charged
from hearts.store import schema
from hearts.store.connections import (
    Purpose,
    claim,
    connect,
    database_url,
    file_of,
    name_of,
    opening,
)
from hearts.store.errors import CannotOpen, store_errors
from hearts.store.migrations import REVISIONS, migrate, revision_of
from hearts.store.probe import WriteProbe
from hearts.store.writer import Writer

P = ParamSpec("P")
T = TypeVar("T")

Connection = sa.Connection
Work = Callable[[Connection], object]
"""Something to do inside another's transaction. Raising undoes the whole of it."""


class Database:
    def __init__(self, given: str | None, *, create: bool = True, serving: bool = False) -> None:
        """Open the database and migrate it, or raise `CannotOpen`."""
        self._url = database_url(given)
        self.name = name_of(self._url)
        file = file_of(self._url)
        self.is_shared = file is None
        """Whether other nodes may be writing to the same tables."""
        with ExitStack() as self._resources, opening(self._url):
            if file and not (create or file.exists()):
                raise CannotOpen("there is no such file")
            if file:
                file.parent.mkdir(parents=True, exist_ok=True)
            if file and serving:
                self._resources.callback(claim(file).close)
            self._reading = self._engine("read")
            self._bring_up_to_date(create)
            with (writing := self._engine("write")).connect():
                self.writer = Writer(writing)
            self.write = self.writer.write
            self.can_store = WriteProbe(self.writer).can_store
            self._resources.callback(self.writer.close)
            self._readers = self._resources.enter_context(ThreadPoolExecutor(4, "reader"))
            with self._reading.begin() as db:
                self.site_key: str = db.execute(sa.select(schema.site_keys.c.value)).scalar_one()
            opened = self._resources.pop_all()
        self._resources = opened

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query, which sees the database as it was at one moment."""

        def attempt() -> T:
            with self._reading.begin() as db:
                return query(db, *args, **kwargs)

        def run() -> T:
            with store_errors():
                try:
                    return attempt()
                except sa.exc.DBAPIError as error:
                    if not error.connection_invalidated:
                        raise
                    return attempt()  # The database has restarted since this connection was made.

        return await asyncio.get_running_loop().run_in_executor(self._readers, charged(run))

    def close(self) -> None:
        self._resources.close()

    def _engine(self, purpose: Purpose) -> sa.Engine:
        engine = connect(self._url, purpose)
        self._resources.callback(engine.dispose)
        return engine

    def _bring_up_to_date(self, create: bool) -> None:
        with self._reading.begin() as db:
            revision = revision_of(db)
        if revision is None and not create:
            raise CannotOpen("it is empty")
        if revision != REVISIONS[-1]:
            with (upkeep := self._engine("upkeep")).begin() as db:
                migrate(db)
            upkeep.dispose()
