"""Links that log a device in, once. Only a hash of each is kept.

A player makes one for another device of their own. An operator makes one for a player who is locked
out. That kind shows no hand in play, then or later: it is refused while the player holds one, and
using it shuts out every other device, the old password and the old recovery code.
"""

import time
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts import credentials, login, operators, passwords, players
from hearts.accounts.login import Session
from hearts.accounts.operators import Operator
from hearts.accounts.players import token_hash
from hearts.store import log, schema
from hearts.store.database import Connection
from hearts.store.errors import DamagedLog
from hearts.table.messages import millis
from hearts.table.refusal import Refusal

PAGE: Final = "/login"
OWN_SECONDS: Final = 5 * 60
OPERATORS_SECONDS: Final = 24 * 3600

_player = sa.ForeignKey("players.id", ondelete="CASCADE")
links = sa.Table(
    "login_links",
    schema.metadata,
    sa.Column("hash", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, _player, nullable=False, index=True),
    sa.Column("made_at", sa.Double, nullable=False, index=True),
    sa.Column("expires_at", sa.Double, nullable=False),
    sa.Column("made_with", sa.Text),
    sa.Column("operator_id", sa.Text),
    sa.Column("used_at", sa.Double),
    sa.Column("logged_out", sa.Text),
)

_by_an_operator = links.c.operator_id.is_not(None)


class LoginLink(NamedTuple):
    hash: str
    player_id: str
    made_at: float
    expires_at: float
    made_with: str | None = None
    """The hash of the token that made a player's own link. The link ends with that token."""
    operator_id: str | None = None
    used_at: float | None = None
    logged_out: str | None = None
    """The hashes of the tokens that its use revoked, so that those devices can be told why."""

    @property
    def is_open(self) -> bool:
        return self.used_at is None and self.expires_at > time.time()


class Offer(NamedTuple):
    """What using a link would do."""

    player: players.Details
    username: str | None
    by_operator: bool
    made_at: float

    @property
    def needs_password(self) -> bool:
        return self.by_operator and self.username is not None


def make_own(db: Connection, player: str, token: str) -> tuple[str, float]:
    """The link's path, and when it expires. It replaces their last."""
    _lock(db, player)
    db.execute(sa.delete(links).where(links.c.player_id == player, ~_by_an_operator))
    return _make(db, player, OWN_SECONDS, made_with=token_hash(token))


def make_for(db: Connection, by: Operator, player: str) -> tuple[str, float]:
    """The same from an operator, who has first called `check_no_hand_in_play`."""
    _lock(db, player)
    cancel(db, player)
    operators.record(db, by, "login_link", player)
    return _make(db, player, OPERATORS_SECONDS, operator_id=by.id)


def cancel(db: Connection, player: str) -> None:
    now = time.time()
    unused = sa.update(links).where(links.c.player_id == player, links.c.expires_at > now)
    db.execute(unused.values(expires_at=now))


def offer_of(db: Connection, pasted: str) -> Offer:
    """Look at a link without using it."""
    link = _working(db, pasted)
    found, account = players.details(db, link.player_id), credentials.of_player(db, link.player_id)
    if found is None or found.banned:
        raise Refusal("banned")
    return Offer(
        found, account.username if account else None, link.operator_id is not None, link.made_at
    )


def use(db: Connection, pasted: str, password_hash: str | None, guest: str | None) -> Session:
    """`guest` is whoever the caller is now, unless they have agreed to give that up."""
    player = _working(db, pasted).player_id
    players.lock(db, [player])
    link = _working(db, pasted)  # Of two who came at once, the second finds it used.
    revoked = list(players.tokens_of(db, player)) if link.operator_id else []
    if link.operator_id and (account := credentials.of_player(db, player)):
        if password_hash is None:
            raise Refusal("bad_password")
        unknown_code = passwords.recovery_hash(passwords.new_recovery_code())
        credentials.save(
            db, account._replace(password_hash=password_hash, recovery_hash=unknown_code)
        )
    players.revoke_tokens(db, player, revoked)
    used = sa.update(links).where(links.c.hash == link.hash)
    db.execute(used.values(used_at=time.time(), logged_out=" ".join(revoked)))
    return login.start_session(db, player, None if guest == player else guest)


def news_id(made_at: float, is_used: bool) -> str:
    """Names the notice that tells a player of an operator's link."""
    return f"{'used' if is_used else 'link'}{millis(made_at)}"


def games_in_play(db: Connection, player: str) -> list[str]:
    """The tables at which they hold cards. Only its log knows of a game that they have left."""
    tables, rows = schema.tables, schema.table_log
    names_them = sa.exists().where(
        rows.c.table_id == tables.c.id, rows.c.events.contains(f'"{player}"', autoescape=True)
    )
    named_at = db.scalars(sa.select(tables.c.id).where(tables.c.stage == "started", names_them))
    return [table_id for table_id in named_at.all() if _holds_cards(db, table_id, player)]


def check_no_hand_in_play(db: Connection, player: str) -> None:
    """It looks through every unfinished game, so call it in a read."""
    if games_in_play(db, player):
        raise Refusal("player_in_game")


def from_operators(db: Connection, player: str | None = None, since: float = 0) -> list[LoginLink]:
    """The latest first."""
    query = sa.select(links).where(_by_an_operator, links.c.made_at > since)
    if player:
        query = query.where(links.c.player_id == player)
    return [LoginLink(*row) for row in db.execute(query.order_by(links.c.made_at.desc()))]


def clear_expired(db: Connection) -> None:
    """An operator's stay, for their player to see."""
    db.execute(sa.delete(links).where(~_by_an_operator, links.c.expires_at < time.time()))


def _lock(db: Connection, player: str) -> None:
    if not players.lock(db, [player]):
        raise Refusal("unknown_player")


def _make(db: Connection, player: str, seconds: int, **maker: str) -> tuple[str, float]:
    secret, now = players.new_link_secret(), time.time()
    link = LoginLink(token_hash(secret), player, now, now + seconds)
    db.execute(sa.insert(links), link._asdict() | maker)
    # A browser sends no fragment, so neither a log nor a preview's fetch ever has the secret.
    return f"{PAGE}#{secret}", link.expires_at


def _working(db: Connection, pasted: str) -> LoginLink:
    hashed = token_hash(players.link_secret_in(pasted))
    row = db.execute(sa.select(links).where(links.c.hash == hashed)).first()
    link = LoginLink(*row) if row else None
    if not (link and link.is_open and _maker_still_may(db, link)):
        raise Refusal("bad_link")
    return link


def _maker_still_may(db: Connection, link: LoginLink) -> bool:
    if link.operator_id is None:
        return link.made_with in players.tokens_of(db, link.player_id)
    is_operator = operators.acting(db, link.operator_id) is not None
    return is_operator and not operators.has_role(db, link.player_id)


def _holds_cards(db: Connection, table_id: str, player: str) -> bool:
    try:
        return log.replay(db, table_id).seat_of(player) is not None
    except DamagedLog:
        return False  # Such a table shows nothing to anyone.
