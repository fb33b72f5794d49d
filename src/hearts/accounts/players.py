"""Guests, and knowing a player by their token."""

import secrets
import time
from hashlib import sha256

from hearts.accounts.text import clean_name
from hearts.store import players as stored
from hearts.store.database import Database
from hearts.store.players import Player


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_guest(self, name: str) -> tuple[Player, str]:
        """Make a player, and the token that proves who they are. Only its hash is kept."""
        player, token = Player(secrets.token_hex(8), clean_name(name)), secrets.token_urlsafe(32)
        await self._database.write(stored.add, player, token_hash(token), time.time())
        return player, token

    async def with_token(self, token: str) -> Player | None:
        return await self._database.read(stored.with_token, token_hash(token))

    async def rename(self, player: Player, name: str) -> Player:
        renamed = player._replace(name=clean_name(name))
        await self._database.write(stored.rename, player.id, renamed.name)
        return renamed


def token_hash(token: str) -> str:
    # A token is 256 random bits, so a fast hash is as safe as a slow one.
    return sha256(token.encode(errors="replace")).hexdigest()
