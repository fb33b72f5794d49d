"""Guests, and knowing a player by their token."""

import contextlib
import secrets
import time
from hashlib import sha256
from typing import Final

from hearts.accounts.text import clean_name
from hearts.store import players as stored
from hearts.store.database import Database
from hearts.store.errors import StoreUnavailable
from hearts.store.players import Player

SEEN_PRECISION_SECONDS: Final = 12 * 3600


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_guest(self, name: str) -> tuple[Player, str]:
        """Make a player, and the token that proves who they are. Only its hash is kept."""
        player, token = Player(secrets.token_hex(8), clean_name(name)), new_token()
        await self._database.write(stored.add, player, token_hash(token), time.time())
        return player, token

    async def with_token(self, token: str) -> Player | None:
        found = await self._database.read(stored.with_token, token_hash(token))
        if found is None:
            return None
        player, seen_at = found
        if (now := time.time()) - seen_at > SEEN_PRECISION_SECONDS:
            with contextlib.suppress(StoreUnavailable):
                await self._database.write(stored.note_seen, player.id, now)
        return player

    async def rename(self, player: Player, name: str) -> Player:
        renamed = player._replace(name=clean_name(name))
        await self._database.write(stored.rename, player.id, renamed.name)
        return renamed


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_hash(token: str) -> str:
    # A token is too random to guess, so a fast hash is as safe as a slow one.
    return sha256(token.encode(errors="replace")).hexdigest()
