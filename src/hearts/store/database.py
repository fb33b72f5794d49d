"""Runs SQL off the event loop. Other layers hand it the store's own query functions."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from hearts.store import schema
from hearts.store.connections import connect, database_url
from hearts.store.errors import CannotOpen
from hearts.store.migrations import migrate
from hearts.store.writer import Writer, store_errors

P = ParamSpec("P")
T = TypeVar("T")
Item = TypeVar("Item")

Connection = sa.Connection
Work = Callable[[Connection], object]
"""Something to do inside another's transaction. Raising undoes the whole of it."""


class Database:
    def __init__(self, given: str | None) -> None:
        """Open the database and migrate it, or raise `CannotOpen`."""
        self.name = "the database"
        try:
            url = database_url(given)
            self.name = f"the database {url.database}"
            self._writing, self._reading = connect(url, writing=True), connect(url, writing=False)
            with self._writing.begin() as connection:
                migrate(connection)
                self.site_key: str = connection.execute(
                    sa.select(schema.site_keys.c.value)
                ).scalar_one()
        except (CannotOpen, OSError, sa.exc.DBAPIError) as error:
            raise CannotOpen(f"cannot open {self.name}: {getattr(error, 'orig', error)}") from error
        self._writer = Writer(self._writing)
        self._readers = ThreadPoolExecutor(4, thread_name_prefix="reader")

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run() -> T:
            with store_errors(), self._reading.connect() as connection:
                return query(connection, *args, **kwargs)

        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    async def write(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Commit a change in a transaction of its own."""
        return await self.write_together(lambda db, _: [change(db, *args, **kwargs)], None)

    async def write_together(
        self, change: Callable[[Connection, list[Item]], Sequence[T]], item: Item
    ) -> T:
        """Commit an item along with any others that are waiting for the same change."""
        result: T = await self._writer.submit(change, item)
        return result

    def close(self) -> None:
        self._writer.close()
        self._readers.shutdown()
        self._reading.dispose()
        self._writing.dispose()
