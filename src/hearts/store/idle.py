"""Finding the guests who have not come back."""

import sqlalchemy as sa

from hearts.store.abandoned import is_abandoned
from hearts.store.credentials import accounts
from hearts.store.database import Connection
from hearts.store.ledger import wallets
from hearts.store.players import not_banned, seen_at
from hearts.store.schema import players, sittings, tables


def guests(db: Connection, since: float, seen_before: float, only: str | None = None) -> list[str]:
    """Those with no account, ban or chips at stake, and no table that is still in use."""
    query = sa.select(players.c.id).where(
        seen_at < seen_before,
        not_banned,
        ~sa.exists().where(accounts.c.player_id == players.c.id),
        ~sa.exists().where(
            sittings.c.player_id == players.c.id,
            sittings.c.table_id == tables.c.id,
            ~is_abandoned(since),
        ),
        ~sa.exists().where(wallets.c.player_id == players.c.id, wallets.c.reserved > 0),
    )
    return list(db.scalars(query if only is None else query.where(players.c.id == only)))
