"""Invitations to a private site. One is needed to become a player; being one is then enough."""

import secrets
import time
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts import operators, players
from hearts.accounts.operators import Operator
from hearts.accounts.players import Identity
from hearts.accounts.text import clean_name
from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column
from hearts.table.refusal import Refusal

PAGE: Final = "/invitation"
USUAL_DAYS: Final = 30
MOST_DAYS: Final = 3650
MOST_USES: Final = 100_000

_DAY: Final = 24 * 3600

# The secret is kept as it is, so that an operator can copy the link again.
invitations = sa.Table(
    "invitations",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("secret", sa.Text, nullable=False, unique=True),
    sa.Column("note", sa.Text),
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("expires_at", sa.Double),
    sa.Column("uses_left", sa.Integer),
)

_invitation = sa.ForeignKey("invitations.id", ondelete="CASCADE")
invited = sa.Table(
    "invited",
    metadata,
    player_column(),
    sa.Column("invitation_id", sa.Text, _invitation, nullable=False, index=True),
)

_came = sa.select(sa.func.count()).where(invited.c.invitation_id == invitations.c.id)


class Invitation(NamedTuple):
    id: str
    secret: str
    note: str | None
    made_at: float
    expires_at: float | None
    uses_left: int | None

    @property
    def path(self) -> str:
        return f"{PAGE}#{self.secret}"


def make(
    db: Connection, by: Operator | None, note: str | None, days: int | None, uses: int | None
) -> Invitation:
    now = time.time()
    expires_at = now + days * _DAY if days else None
    made = Invitation(secrets.token_hex(8), players.new_link_secret(), note, now, expires_at, uses)
    db.execute(sa.insert(invitations), made._asdict())
    operators.record(db, by, "invite", detail=note)
    return made


def revoke(db: Connection, by: Operator, invitation_id: str) -> None:
    """Those who came by it stay."""
    working = sa.update(invitations).where(invitations.c.id == invitation_id, _works())
    for note in db.scalars(working.values(uses_left=0).returning(invitations.c.note)).all():
        operators.record(db, by, "revoke_invitation", detail=note)


def accept(db: Connection, pasted: str, name: str) -> tuple[Identity, str]:
    """Make a guest, and their token."""
    used = (
        sa.update(invitations)
        .where(invitations.c.secret == players.link_secret_in(pasted), _works())
        .values(uses_left=invitations.c.uses_left - 1)
    )
    invitation_id = db.scalar(used.returning(invitations.c.id))
    if invitation_id is None:
        raise Refusal("bad_invitation")
    player, token = Identity(secrets.token_hex(8), clean_name(name)), players.new_token()
    players.add(db, player, players.token_hash(token), time.time())
    db.execute(sa.insert(invited), {"player_id": player.id, "invitation_id": invitation_id})
    return player, token


def working(db: Connection) -> list[tuple[Invitation, int]]:
    """Each with how many came by it, the latest first."""
    query = sa.select(invitations, _came.scalar_subquery()).where(_works())
    rows = db.execute(query.order_by(invitations.c.made_at.desc()))
    return [(Invitation(*row[:-1]), row[-1]) for row in rows]


def were_made(db: Connection) -> bool:
    return db.scalar(sa.select(invitations.c.id).limit(1)) is not None


def of_player(db: Connection, player: str) -> Invitation | None:
    query = sa.select(invitations).join(invited).where(invited.c.player_id == player)
    row = db.execute(query).first()
    return Invitation(*row) if row else None


def clear_dead(db: Connection) -> None:
    """Those that no longer work, and by which nobody here came."""
    db.execute(sa.delete(invitations).where(~_works(), _came.scalar_subquery() == 0))


def _works() -> sa.ColumnElement[bool]:
    expires_at, uses_left = invitations.c.expires_at, invitations.c.uses_left
    in_time = expires_at.is_(None) | (expires_at > time.time())
    return in_time & (uses_left.is_(None) | (uses_left > 0))
