"""The one statement that SQLAlchemy builds apart for each database."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

import sqlalchemy as sa

if TYPE_CHECKING:
    from sqlalchemy.dialects.sqlite import Insert


@cache
def insert(dialect: str, table: sa.Table) -> "Insert":
    """An INSERT that takes `on_conflict_do_nothing` or `on_conflict_do_update`."""
    statement: Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    return statement
