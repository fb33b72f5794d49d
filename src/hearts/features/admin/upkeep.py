"""What every node does unasked: it follows the notices, and clears out what has run its time."""

import asyncio
import logging
import time
from typing import Final

from hearts.accounts import invitations, login_links, moderation
from hearts.features.admin import notices, reports
from hearts.store.database import Connection
from hearts.store.errors import StoreUnavailable
from hearts.web.context import Site

logger = logging.getLogger(__name__)

_FOLLOW_SECONDS: Final = 2
_FIRST_CLEARING_SECONDS: Final = 60
_CLEARING_SECONDS: Final = 6 * 3600


async def run(site: Site) -> None:
    clear_at = time.time() + _FIRST_CLEARING_SECONDS
    while True:
        try:
            await notices.refresh(site)
            if time.time() > clear_at:
                clear_at = time.time() + _CLEARING_SECONDS
                await site.database.write(_clear)
        except StoreUnavailable:
            pass  # The store has logged why.
        except Exception:
            logger.exception("The notices could not be followed, and will be tried again")
        await asyncio.sleep(_FOLLOW_SECONDS)


def _clear(db: Connection) -> None:
    login_links.clear_expired(db)
    invitations.clear_dead(db)
    moderation.clear_ended_mutes(db)
    reports.clear_closed(db)
