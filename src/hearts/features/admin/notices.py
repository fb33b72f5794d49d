"""The notice to everyone, and filling a node's board with that and each player's own news."""

import secrets
import time
from collections import defaultdict
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts import login_links, operators, players
from hearts.accounts.operators import Operator
from hearts.features.admin import reports
from hearts.store.database import Connection
from hearts.store.schema import metadata
from hearts.table.messages import Notice, millis
from hearts.web.context import Site
from hearts.web.i18n import N_
from hearts.web.notices import OwnNotice

LINK_TOLD_DAYS: Final = 30

_LINK_MADE: Final = N_(
    "An operator made a log-in link for you. If you did not ask for one, look here."
)
_LINK_USED: Final = N_(
    "The log-in link that an operator made for you was used. If that was not you, look here."
)
_LOGGED_OUT: Final = N_(
    "This device was logged out because a log-in link that an operator made for you was used. "
    "If that was not you, speak to whoever runs this site."
)
_REPORTS_WAIT: Final = N_("There are reports for you to look at.")

site_notices = sa.Table(
    "site_notices",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("posted_at", sa.Double, nullable=False),
    sa.Column("ends_at", sa.Double),
)

_LATEST = sa.select(site_notices).order_by(site_notices.c.posted_at.desc()).limit(1)


class PostedNotice(NamedTuple):
    id: str
    text: str
    posted_at: float
    ends_at: float | None


def post(db: Connection, by: Operator, text: str, hours: int | None) -> None:
    now = time.time()
    notice = PostedNotice(secrets.token_hex(4), text, now, now + 3600 * hours if hours else None)
    db.execute(sa.delete(site_notices))
    db.execute(sa.insert(site_notices), notice._asdict())
    operators.record(db, by, "post_notice", detail=text)


def remove(db: Connection, by: Operator) -> None:
    if db.execute(sa.delete(site_notices)).rowcount:
        operators.record(db, by, "remove_notice")


def current(db: Connection) -> PostedNotice | None:
    row = db.execute(_LATEST).first()
    return PostedNotice(*row) if row and (not row.ends_at or row.ends_at > time.time()) else None


async def refresh(site: Site) -> None:
    posted, site.notices.by_token = await site.database.read(_board)
    site.notices.for_everyone = [Notice(id=posted.id, text=posted.text)] if posted else []


def _board(db: Connection) -> tuple[PostedNotice | None, dict[str, list[OwnNotice]]]:
    own: dict[str, list[OwnNotice]] = defaultdict(list)
    told = set()
    for link in login_links.from_operators(db, since=time.time() - LINK_TOLD_DAYS * 24 * 3600):
        name = login_links.news_id(link.made_at, is_used=bool(link.used_at))
        for token in (link.logged_out or "").split():
            own[token].append(OwnNotice(name, _LOGGED_OUT, "/account#log-in"))
        if link.player_id not in told:
            told.add(link.player_id)
            news = OwnNotice(name, _LINK_USED if link.used_at else _LINK_MADE, "/account#links")
            for token in players.tokens_of(db, link.player_id):
                own[token].append(news)
    if latest := reports.waiting(db)[1]:
        news = OwnNotice(f"report{millis(latest)}", _REPORTS_WAIT, "/admin/reports", False)
        for token in players.working_tokens(db, [each.id for each in operators.everyone(db)]):
            own[token].append(news)
    return current(db), dict(own)
