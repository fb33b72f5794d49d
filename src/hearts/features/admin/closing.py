"""Closing a table. The table itself refuses an operator who has a part in it."""

from collections.abc import Sequence
from contextvars import ContextVar
from functools import partial
from typing import Final

from hearts.accounts import operators
from hearts.accounts.operators import Act, Operator
from hearts.live.listeners import Listener
from hearts.store.database import Work
from hearts.store.errors import DamagedLog
from hearts.store.log import Change
from hearts.table.commands import Close
from hearts.table.events import Closed
from hearts.table.refusal import Refusal
from hearts.table.table import Table
from hearts.web.context import Site

# The log's event names nobody, so this tells the listener who is at work.
_closing: Final[ContextVar[Sequence[tuple[Operator, str]]]] = ContextVar("closing", default=())


async def close(site: Site, by: Operator, table_id: str) -> None:
    try:
        live = await site.tables.get(table_id)
    except DamagedLog:
        raise Refusal("damaged_table") from None
    at_work = [(by, table_id)]
    _closing.set(at_work)
    try:
        await live.submit(Close(by.id))
    finally:
        at_work.clear()  # A timer that was started meanwhile has a copy of the context.


class LogsClosings(Listener):
    def store_with(self, change: Change) -> list[Work]:
        return [
            partial(operators.record, by=by, act="close_table", detail=_detail(change.after))
            for by, table_id in _closing.get()
            if table_id == change.after.id and Closed() in change.events
        ]


def _detail(table: Table) -> str:
    """Ids and not names, which must go when a player is deleted."""
    return " ".join([table.id, *(seat.player for seat in table.seats if seat.player)])


def people_in(act: Act) -> list[str]:
    """Who sat at the table, if the act closed one."""
    return (act.detail or "").split()[1:] if act.act == "close_table" else []
