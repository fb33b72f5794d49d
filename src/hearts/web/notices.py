"""What the site has to tell people, on every page and at every table.

A node keeps it in memory, so that showing it costs no query. A feature keeps it up to date.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from starlette.requests import HTTPConnection
from starlette.responses import Response

from hearts.table.messages import Notice
from hearts.web.base_path import SitePath
from hearts.web.i18n import language_of, translate

READ_COOKIE: Final = "hearts_read"
"""The ids of those that the reader has closed, with dots between."""
_READ_SECONDS: Final = 90 * 24 * 3600


def mark_read(response: Response, notice_id: str) -> None:
    """For a browser that has just become another player, whose read notices start afresh."""
    response.set_cookie(READ_COOKIE, notice_id, max_age=_READ_SECONDS, samesite="lax")


class OwnNotice(NamedTuple):
    id: str
    msgid: str
    url: SitePath
    at_tables: bool = True
    """Whether it is worth showing over a game."""


@dataclass
class NoticeBoard:
    for_everyone: Sequence[Notice] = ()
    by_token: Mapping[str, Sequence[OwnNotice]] = field(default_factory=dict)
    """By a token's hash, as a device that has been logged out may have to be told why."""

    def unread(
        self, connection: HTTPConnection, token_hash: str, at_table: bool = False
    ) -> list[Notice]:
        own = [each for each in self.by_token.get(token_hash, ()) if each.at_tables or not at_table]
        if not (own or self.for_everyone):
            return []
        language, read = language_of(connection), connection.cookies.get(READ_COOKIE, "").split(".")
        found = [Notice(id=n.id, text=translate(language, n.msgid), url=n.url) for n in own]
        if not getattr(connection.state, "may_be_outsider", False):
            found += self.for_everyone
        return [notice for notice in found if notice["id"] not in read]
