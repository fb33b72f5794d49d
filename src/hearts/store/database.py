"""Runs SQL off the event loop. It is handed functions that take a connection."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from hearts.fair_share import charged
from hearts.store import schema
from hearts.store.backups import Backups, Storage, backups_in, free_bytes
from hearts.store.connections import Purpose, claim, connect, opening, size_of
from hearts.store.errors import CannotOpen, store_errors
from hearts.store.migrations import REVISIONS, migrate, revision_of
from hearts.store.probe import WriteProbe
from hearts.store.urls import database_url, file_of, name_of
from hearts.store.writer import Writer

P = ParamSpec("P")
T = TypeVar("T")

Connection = sa.Connection
Work = Callable[[Connection], object]
"""Something to do inside another's transaction. Raising undoes the whole of it."""


class Database:
    def __init__(
        self,
        given: str | None,
        *,
        create: bool = True,
        serving: bool = False,
        backups: Backups | None = None,
    ) -> None:
        """Open the database and migrate it, or raise `CannotOpen`."""
        self._url = database_url(given)
        self.name = name_of(self._url)
        self.backups = backups
        file = file_of(self._url)
        self.is_shared = file is None
        """Whether other nodes may be writing to the same tables."""
        with ExitStack() as self._resources, opening(self._url):
            if file and not file.exists():
                self._check_may_be_new(create, "there is no such file")
                file.parent.mkdir(parents=True, exist_ok=True)
            if file and serving:
                self._resources.callback(claim(file).close)
            self._reading = self._engine("read")
            if file and not file.exists():
                file.touch(0o600)  # It will hold the cards in play.
            self._bring_up_to_date(create)
            with (writing := self._engine("write")).connect():
                self.writer = Writer(writing)
            self.write = self.writer.write
            self.can_store = WriteProbe(self.writer).can_store
            self._resources.callback(self.writer.close)
            self._readers = self._resources.enter_context(ThreadPoolExecutor(4, "reader"))
            with self._reading.begin() as db:
                self.site_key = schema.site_key(db)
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

    async def storage(self) -> Storage:
        """The disk and the backups, for an operator to see."""

        def look(db: Connection) -> Storage:
            file, backups = file_of(self._url), self.backups
            size, free = size_of(db), free_bytes(file) if file else None
            if not backups:
                return Storage(size, free, None, None, None)
            last = max(backups.of_site(self.site_key), default=None)
            return Storage(size, free, backups.folder, last, backups.failure)

        return await self.read(look)

    def close(self) -> None:
        self._resources.close()

    def _engine(self, purpose: Purpose) -> sa.Engine:
        engine = connect(self._url, purpose)
        self._resources.callback(engine.dispose)
        return engine

    def _bring_up_to_date(self, create: bool) -> None:
        with self._reading.begin() as db:
            revision = revision_of(db)
        if revision is None:
            self._check_may_be_new(create, "it is empty")
        elif revision != REVISIONS[-1] and self.backups:
            _back_up_first(self.backups)
        if revision != REVISIONS[-1]:
            with (upkeep := self._engine("upkeep")).begin() as db:
                migrate(db)
            upkeep.dispose()

    def _check_may_be_new(self, create: bool, finding: str) -> None:
        """An empty site in place of a lost one would make a stranger of every guest who came."""
        if self.backups and backups_in(folder := self.backups.folder):
            raise CannotOpen(
                f"{finding}, but {folder} has backups of a site. To bring it back, run "
                "`hearts restore --replace` with the same settings. To begin a new site, move "
                "that folder away"
            )
        if not create:
            raise CannotOpen(finding)


def _back_up_first(backups: Backups) -> None:
    try:
        backups.make("upgrade", unless_since=int(time.time()))
    except CannotOpen as error:
        raise CannotOpen(
            f"it is upgraded only after a backup, which failed ({error}). Cure that, or set "
            "HEARTS_BACKUPS_KEPT=0 to go without"
        ) from None
