"""What an operator may do about a player: rename, mute or ban them, or give them the role.

Each act is logged. With no operator named, it came from the command line.
"""

import math
import re
import time
from typing import Final

import sqlalchemy as sa

from hearts.accounts import credentials, operators, players
from hearts.accounts.operators import Operator
from hearts.accounts.passwords import fold
from hearts.accounts.players import Details
from hearts.accounts.text import MAX_NAME, clean_name
from hearts.store.database import Connection
from hearts.store.schema import metadata, player_column, put
from hearts.table.refusal import Refusal

_MATCHES_SHOWN: Final = 10
_DAY_SECONDS: Final = 24 * 3600

mutes = sa.Table("mutes", metadata, player_column(), sa.Column("until", sa.Double))


class WrongRequest(Exception):
    """The message says what is wrong, for the operator."""


def rename(db: Connection, who: str, name: str, by: Operator | None = None) -> tuple[Details, str]:
    """The player as they were, and their new name."""
    found = find(db, who)
    try:
        name = clean_name(name)
    except Refusal:
        raise WrongRequest(f"a name is 1 to {MAX_NAME} characters of plain text") from None
    players.rename(db, found.id, name)
    operators.record(db, by, "rename", found.id, f"{found.name} → {name}")
    return found, name


def set_banned(
    db: Connection, who: str, banned: bool, by: Operator | None = None, reason: str | None = None
) -> Details:
    """The player as they were."""
    found = find(db, who)
    if found.banned != banned:
        players.set_banned(db, found.id, banned)
        operators.record(db, by, "ban" if banned else "unban", found.id, reason)
    return found


def set_operator(db: Connection, who: str, has_role: bool) -> tuple[Details, bool]:
    """The player, and whether they had the role before."""
    found = find(db, who)
    players.lock(db, [found.id])
    if has_role and not credentials.of_player(db, found.id):
        raise WrongRequest(f"{found.name} is a guest. First make an account, at /account")
    if has_role and found.banned:
        raise WrongRequest(f"{found.name} is banned. First run: hearts ban --undo {found.id}")
    if (had_role := operators.has_role(db, found.id)) != has_role:
        operators.set_role(db, found.id, has_role)
        operators.record(db, None, "appoint" if has_role else "dismiss", found.id)
    return found, had_role


def mute(db: Connection, by: Operator, player: str, days: int | None, reason: str | None) -> None:
    """Stop a locked player's chat, and their changes of name."""
    until = time.time() + days * _DAY_SECONDS if days else None
    put(db, mutes, {"player_id": player}, {"until": until})
    operators.record(db, by, "mute", player, reason)


def unmute(db: Connection, by: Operator, player: str) -> None:
    if db.execute(sa.delete(mutes).where(mutes.c.player_id == player)).rowcount:
        operators.record(db, by, "unmute", player)


def muted_until(db: Connection, player: str) -> float | None:
    """Infinity for a mute with no end, and None for none."""
    row = db.execute(sa.select(mutes.c.until).where(mutes.c.player_id == player)).first()
    until = (row.until or math.inf) if row else 0
    return until if until > time.time() else None


def check_not_muted(db: Connection, player: str) -> None:
    if (until := muted_until(db, player)) == math.inf:
        raise Refusal("muted")
    if until:
        days_left = math.ceil((until - time.time()) / _DAY_SECONDS)
        raise Refusal("muted", cause="muted_for_a_time", days=days_left)


def clear_ended_mutes(db: Connection) -> None:
    db.execute(sa.delete(mutes).where(mutes.c.until < time.time()))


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
