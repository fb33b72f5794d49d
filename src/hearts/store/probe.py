"""Finds out whether moves can be stored, when no move has just shown it."""

import asyncio
import secrets
import time
from typing import Final

import sqlalchemy as sa

from hearts.store.errors import StoreUnavailable
from hearts.store.schema import table_log
from hearts.store.writer import PATIENCE_SECONDS, Writer

_FRESH_SECONDS: Final = 2
# A nearly full disk may still have room for one row.
_ROWS_AFTER_A_FAILURE: Final = 64
_ROW_BYTES: Final = 400


class WriteProbe:
    """One failed write proves little, as it may have waited for a lock. A failed probe does."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._probing: asyncio.Task[bool] | None = None
        self._cleared = 0
        """How many failed writes there had been when a probe last got through."""

    async def can_store(self) -> bool:
        is_fresh = time.monotonic() - self._writer.stored_at < _FRESH_SECONDS
        if is_fresh and self._writer.failures == self._cleared:
            return True
        if not self._probing or self._probing.done():
            self._probing = asyncio.create_task(self._probe())
        done, _ = await asyncio.wait([self._probing], timeout=PATIENCE_SECONDS)
        return any(probe.result() for probe in done)

    async def _probe(self) -> bool:
        failures = self._writer.failures
        rows = 1 if failures == self._cleared else _ROWS_AFTER_A_FAILURE
        try:
            await self._writer.write_together(_write_and_remove, rows)
        except StoreUnavailable:
            return False
        self._cleared = failures
        return True


def _write_and_remove(db: sa.Connection, sizes: list[int]) -> list[None]:
    """Rows in the log itself, which no reader ever sees."""
    name = f"probe {secrets.token_hex(8)}"
    row = {"table_id": name, "at": 0, "events": "x" * _ROW_BYTES}
    db.execute(sa.insert(table_log).values([{**row, "seq": seq} for seq in range(max(sizes))]))
    db.execute(sa.delete(table_log).where(table_log.c.table_id == name))
    return [None] * len(sizes)
