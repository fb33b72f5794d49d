"""Word for every running server that a player's name, or right to be here, has changed."""

import time

import sqlalchemy as sa

from hearts.store.database import Connection
from hearts.store.dialects import insert
from hearts.store.schema import metadata

# No foreign key: a player's deletion is news too.
notices = sa.Table(
    "notices",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False, index=True),
)

_SINCE = sa.select(notices.c.player_id).where(notices.c.at > sa.bindparam("since"))


def post(db: Connection, player_id: str) -> None:
    now = time.time()
    statement = insert(db.dialect.name, notices).values(player_id=player_id, at=now)
    db.execute(statement.on_conflict_do_update(index_elements=["player_id"], set_={"at": now}))


def since(db: Connection, moment: float) -> list[str]:
    return list(db.scalars(_SINCE, {"since": moment}))


def clear(db: Connection, before: float) -> None:
    db.execute(sa.delete(notices).where(notices.c.at < before))
