"""What an operator may do about a player: rename them, ban them, or lift the ban."""

import re
from typing import Final

from hearts.accounts import credentials, players
from hearts.accounts.passwords import fold
from hearts.accounts.players import Details
from hearts.accounts.text import MAX_NAME, clean_name
from hearts.store.database import Connection
from hearts.table.refusal import Refusal

_MATCHES_SHOWN: Final = 10


class WrongRequest(Exception):
    """The message says what is wrong, for the operator."""


def rename(db: Connection, who: str, name: str) -> tuple[Details, str]:
    """The player as they were, and their new name."""
    found = find(db, who)
    try:
        name = clean_name(name)
    except Refusal:
        raise WrongRequest(f"a name is 1 to {MAX_NAME} characters of plain text") from None
    players.rename(db, found.id, name)
    return found, name


def set_banned(db: Connection, who: str, banned: bool) -> Details:
    """The player as they were."""
    found = find(db, who)
    if found.banned != banned:
        players.set_banned(db, found.id, banned)
    return found


def find(db: Connection, who: str) -> Details:
    """A player by id, profile address, user name or name. Anyone can take another's name, so
    an id always wins, and any other text must fit just one player."""
    who = who.strip()
    if not who.isprintable():
        raise WrongRequest(f"no player is called {who!r}")
    address = re.search(r"/players/(\w+)", who)
    if found := players.details(db, (address[1] if address else who).lower()):
        return found
    account = credentials.with_username(db, fold(who))
    ids = {*players.with_name(db, who, _MATCHES_SHOWN), *([account.player_id] if account else [])}
    matches = [found for player in sorted(ids) if (found := players.details(db, player))]
    if not matches:
        raise WrongRequest(f"no player has the id, user name or name {who!r}")
    if len(matches) > 1:
        listed = "".join(f"\n  {match.id}  {_known_as(db, match)}" for match in matches)
        raise WrongRequest(f"{who!r} fits more than one player. Give an id:{listed}")
    return matches[0]


def _known_as(db: Connection, player: Details) -> str:
    account = credentials.of_player(db, player.id)
    return f"{player.name} ({f'user name {account.username}' if account else 'guest'})"
