"""Keeps a deal that others have yet to play off the pages that they may be sent a link to.

This prevents accidents, not cheating: the API shows a table to whoever has its id.
"""

from fastapi import Request, Response

from hearts.accounts.players import Identity
from hearts.table.table import Table
from hearts.web.context import Site
from hearts.web.feature import SecretDeal
from hearts.web.rendering import render


def secret_at(site: Site, table: Table) -> SecretDeal | None:
    secrets = (feature.secret_deal for feature in site.features.values())
    return next((each for each in secrets if each and each.is_at(site, table)), None)


async def cover(
    request: Request, site: Site, table: Table, visitor: Identity | None
) -> Response | None:
    """The page to show in place of one about this table, if that would spoil its deal."""
    if visitor and visitor.id in table.people:
        return None
    secret = secret_at(site, table)
    if secret is None or (visitor and await secret.was_played_by(site, visitor.id)):
        return None
    return render(request, secret.cover)
